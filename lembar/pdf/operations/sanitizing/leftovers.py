"""What a sanitized file still carries that its sender may not think of."""

from collections.abc import Iterator

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.annotations.entries import annotations_of, subtype_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.embedded_files import file_specifications
from lembar.pdf.document.fields.model import OFF, read_fields
from lembar.pdf.document.graph import dictionaries
from lembar.pdf.document.optional_content import OptionalContentVisibility
from lembar.pdf.operations.sanitizing.actions import leads_outside, runs_code
from lembar.pdf.operations.sanitizing.comments import is_comment


def leftovers(document: Document) -> Iterator[Notice]:
    comments = list(map(subtype_of, filter(is_comment, annotations_of(document))))
    actions = [entries for entries in dictionaries(document) if "/S" in entries]
    xmp_packets = 1 if "/Metadata" in document.catalog else 0
    for code, count, message in (
        (
            "redactions_not_applied",
            comments.count("/Redact"),
            _(
                "Marks for redaction were never applied, so what they mark may still be "
                "there. Use Redact PDF."
            ),
        ),
        ("scripts_left", sum(map(runs_code, actions)), _("Scripts were left in the file.")),
        (
            "attachments_left",
            len(file_specifications(document)),
            _("Attachments were left in the file."),
        ),
        (
            "metadata_left",
            len(document.info) + xmp_packets,
            _("Metadata was left in the file."),
        ),
        (
            "layers_left",
            len(OptionalContentVisibility(document).hidden),
            _("Hidden layers were left in the file."),
        ),
        (
            "comments_left",
            len(comments) - comments.count("/Popup"),
            _("Comments were left in the file. To take them out, turn on “Remove comments”."),
        ),
        (
            "links_left",
            sum(map(leads_outside, actions)),
            _(
                "External links were left in the file. To take them out, turn on "
                "“Remove external links”."
            ),
        ),
        (
            "field_values_left",
            sum(bool(field.value) and field.value != OFF for field in read_fields(document)),
            _("Form fields were left in the file with their values, hidden fields too."),
        ),
    ):
        if count:
            yield Notice(code, message, _("Found: {count}.", count=count))
