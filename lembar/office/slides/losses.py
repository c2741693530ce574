"""What a presentation could not take over as it was, and the notices that say so."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.office.losses import substitution_notices
from lembar.pdf.document.annotations.entries import is_shown, subtype_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.embedded_files import embedded_files
from lembar.pdf.reading.extraction_warnings import notices_by_page
from lembar.pdf.syntax.objects import Dictionary, as_text, dicts_in

_KEPT_WHOLE = ("/Link", "/Widget", "/FreeText", "/Popup")
_DRAWN = ("/Stamp", "/Ink", "/Line", "/Square", "/Circle", "/Polygon", "/PolyLine", "/Redact")
"""These keep their look, and lose any comment."""


@dataclass
class SlideLosses:
    """Each set but the first holds the indices of pages."""

    fonts: set[str] = field(default_factory=set)
    with_pictured_text: set[int] = field(default_factory=set)
    scaled: set[int] = field(default_factory=set)
    without_links: set[int] = field(default_factory=set)

    def extend(self, later: "SlideLosses") -> None:
        for name, found in vars(later).items():
            getattr(self, name).update(found)

    def notices(self, source: Document, indices: Iterable[int]) -> Iterator[Notice]:
        yield from substitution_notices(self.fonts)
        yield from notices_by_page(
            (
                "text_as_pictures",
                _("Text whose font does not say what its characters are became pictures."),
                sorted(self.with_pictured_text),
            ),
            (
                "pages_scaled",
                _("All slides have one size, of 1 to 56 inches. Some pages were scaled to fit it."),
                sorted(self.scaled),
            ),
            (
                "links_left_out",
                _("Some links were left out, such as those to other files or to pages not chosen."),
                sorted(self.without_links),
            ),
        )
        annotations = [it for at in indices for it in dicts_in(source.pages[at].get("/Annots"))]
        if any(subtype_of(it) == "/Widget" for it in annotations):
            yield Notice(
                "fields_became_text", _("Form fields became plain text, with their values.")
            )
        if any(map(_is_left_out, annotations)) or embedded_files(source):
            yield Notice(
                "annotations_left_out", _("Comments, highlights and attachments were left out.")
            )


def _is_left_out(annotation: Dictionary) -> bool:
    subtype = subtype_of(annotation)
    if subtype in _DRAWN:
        return bool(as_text(annotation.get("/Contents"))) or not is_shown(annotation)
    return subtype not in _KEPT_WHOLE
