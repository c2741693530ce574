"""What an Office file cannot take over from a PDF."""

from collections.abc import Iterable, Iterator

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.office.fonts import OfficeFonts
from lembar.pdf.document.annotations.entries import subtype_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.embedded_files import embedded_files
from lembar.pdf.reading.annotations import address_of
from lembar.pdf.syntax.objects import dicts_in

_READ_AS_TEXT = ("/Widget", "/FreeText", "/Popup")


def substitution_notices(families: set[str]) -> Iterator[Notice]:
    if families:
        names = ", ".join(sorted(filter(None, families)))
        message = _(
            "Fonts that Office lacks gave way to similar ones, so lines may break elsewhere."
        )
        yield Notice(
            "fonts_substituted", message, _("Replaced: {names}.", names=names) if names else None
        )


def loss_notices(
    document: Document, indices: Iterable[int], fonts: OfficeFonts
) -> Iterator[Notice]:
    annotations = [it for index in indices for it in dicts_in(document.pages[index].get("/Annots"))]
    kinds = {subtype_of(it) for it in annotations if not address_of(it)}
    yield from substitution_notices(fonts.substituted)
    if "/Widget" in kinds:
        yield Notice("fields_became_text", _("Form fields became plain text, with their values."))
    if "/Link" in kinds:
        yield Notice(
            "links_left_out", _("Links to other places in the document became plain text.")
        )
    if kinds - {"/Link", *_READ_AS_TEXT} or embedded_files(document):
        message = _(
            "Comments, markup, stamps and attachments were left out. Flatten the PDF first to "
            "keep their look."
        )
        yield Notice("annotations_left_out", message)
