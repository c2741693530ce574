"""What a Word file could not take over as it was, and the notices that say so."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.office.losses import substitution_notices
from lembar.pdf.document.document import Document
from lembar.pdf.document.embedded_files import embedded_files
from lembar.pdf.reading.extraction_warnings import notices_by_page


@dataclass
class WordLosses:
    """Each set but the first holds the indices of pages."""

    fonts: set[str] = field(default_factory=set)
    with_rendered_figures: set[int] = field(default_factory=set)
    with_pictured_text: set[int] = field(default_factory=set)
    with_split_tables: set[int] = field(default_factory=set)
    with_fields: set[int] = field(default_factory=set)
    scaled: set[int] = field(default_factory=set)
    without_links: set[int] = field(default_factory=set)
    without_annotations: set[int] = field(default_factory=set)

    def extend(self, later: "WordLosses") -> None:
        for name, found in vars(later).items():
            getattr(self, name).update(found)

    def notices(self, source: Document) -> Iterator[Notice]:
        yield from substitution_notices(self.fonts)
        yield from notices_by_page(
            (
                "figures_as_pictures",
                _("The lines and shapes of charts and drawings became pictures."),
                sorted(self.with_rendered_figures),
            ),
            (
                "text_as_pictures",
                _("Text whose font does not say what its characters are became pictures."),
                sorted(self.with_pictured_text),
            ),
            (
                "table_split",
                _("Word takes 63 columns at most, so a wider table became several, side by side."),
                sorted(self.with_split_tables),
            ),
            (
                "pages_scaled",
                _("Word takes pages of 22 inches at most, so larger ones were scaled down."),
                sorted(self.scaled),
            ),
            (
                "fields_became_controls",
                _("Form fields can be filled in Word, but do not calculate, check or sign there."),
                sorted(self.with_fields),
            ),
            (
                "links_left_out",
                _("Some links were left out, such as those to other files or to pages not chosen."),
                sorted(self.without_links),
            ),
        )
        left_out = _("Attachments, media, and comments with no text to stand by were left out.")
        if self.without_annotations:
            pages = sorted(self.without_annotations)
            yield from notices_by_page(("annotations_left_out", left_out, pages))
        elif embedded_files(source):
            yield Notice("annotations_left_out", left_out)
