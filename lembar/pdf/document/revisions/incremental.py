"""Saves a signed document as an incremental update (ISO 32000, 7.5.6), so its signatures hold."""

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.revisions.history import RevisionHistory
from lembar.pdf.document.saving import INCREMENTAL, can_append_to, document_bytes
from lembar.pdf.document.signatures import signed_fields
from lembar.pdf.syntax.byte_source import ByteSource

SIGNATURE_KEPT = Notice(
    "signature_kept",
    _(
        "The change was appended, so the file’s digital signatures are as valid as they were. "
        "Viewers will say that it was made after signing."
    ),
    tone="success",
)


def as_incremental_update(document: Document) -> bytes | None:
    """The file with its edits as an update. None unless its signatures permit just those."""
    if not can_append_to(document):
        return None
    data = document_bytes(document, INCREMENTAL)
    history = RevisionHistory(ByteSource(data), document.file.password if document.file else None)
    size = document.store.source.size
    changes, original = history.changes_since(size), history.revision(size)
    if original is None or not all(map(changes.are_permitted_by, signed_fields(original.catalog))):
        return None
    document.notify(SIGNATURE_KEPT)
    if changes.replaced_values or changes.replaces_comments:
        document.notify(_earlier_version_kept(sorted(changes.replaced_values)))
    return data


def _earlier_version_kept(fields: list[str]) -> Notice:
    message = _(
        "The values or comments that you changed or removed can still be read in the signed "
        "version, which stays inside the file. To be rid of them, and of the signatures, use "
        "Sanitize on the result."
    )
    detail = _("The fields are: {names}.", names=", ".join(fields)) if fields else None
    return Notice("earlier_values_remain", message, detail)
