"""A locked file stays locked: whose passwords and permissions a result gets, and what is said."""

from collections.abc import Sequence

from lembar.base.errors import Notice
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.pdf.document.document import EVERY_STANDARD, Document
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.syntax.writer import SaveOptions

PROTECTION_REMOVED = Notice(
    "protection_removed",
    _(
        "The original was encrypted, with a password or with restrictions. The result has "
        "neither, so take care whom you give it to."
    ),
)


def locked_input(opened: Sequence[Document], targets: Sequence[InputFile]) -> Document | None:
    """The first that needs a password, or else the first target that only has restrictions.

    A letterhead's restrictions are not laid on the letter.
    """
    locks = [(it, lock) for it in opened if (lock := it.store.decryption)]
    needing_password = (it for it, lock in locks if lock.needs_password)
    restricted = (it for it, _lock in locks if it.file in targets)
    return next(needing_password, None) or next(restricted, None)


def locked_like(original: Document, data: bytes) -> bytes:
    """For a PDF that a tool has saved by itself, in order to check it."""
    document = open_bytes(data, original.file.password if original.file else None)
    if document.was_encrypted:
        return data
    document.kept_claims.update(EVERY_STANDARD)
    return document_bytes(document, SaveOptions(encryption=original.store.decryption))


def lock_notice(opened: Sequence[Document], locked: Document | None) -> Notice | None:
    """`locked` is the input whose lock the result has."""
    if locked is None:
        return PROTECTION_REMOVED if any(it.was_encrypted for it in opened) else None
    if locked.file is None or all(it.file == locked.file for it in opened):
        return None
    return Notice(
        "protection_shared",
        _("The whole result is locked as one of its files was, and no other lock is kept."),
        _("It has the passwords and restrictions of {name}.", name=locked.file.name),
    )
