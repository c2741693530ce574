"""A story is the content of one part of the file: the body, a header, or the footnotes."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count

from lembar.office.package import PackageWriter, Relationships
from lembar.office.word.markup import drawings
from lembar.office.word.markup.cross_references import CrossReferences
from lembar.office.word.markup.notes import Comments, Footnotes
from lembar.office.word.markup.numbering import Numbering
from lembar.office.word.markup.paragraphs import empty_paragraph, picture_paragraph, text_paragraph
from lembar.office.word.markup.styles import StyleSheet
from lembar.office.word.markup.tables import table_xml
from lembar.office.word.pagination.flow import PlacedPage
from lembar.office.word.pagination.sections import Section
from lembar.office.word.plan import (
    Graphic,
    ParagraphPlan,
    TablePlan,
    paragraphs_in_flow,
    paragraphs_on,
)
from lembar.office.word.stacking import Placement, stacked
from lembar.pdf.reading.extent import Extent


class Definitions:
    """What all stories share."""

    def __init__(self, pages: Sequence[PlacedPage], package: PackageWriter) -> None:
        self.package, self.identifiers = package, count(1)
        self.references = CrossReferences(pages)
        paragraphs = [it for page in pages for it in paragraphs_on(page.plan)]
        self.styles = StyleSheet(paragraphs, (it for page in pages for it in page.placements))
        self.numbering = Numbering()
        flowing = paragraphs_in_flow(it for page in pages for it in page.plan.items)
        self.numbering.survey(it for it in flowing if not it.style.startswith("TOC"))
        self.comments = Comments(paragraphs)
        self.footnote_story = Story(self)
        self.footnotes = Footnotes(self._footnote)
        self.room = Extent(0, 0, 0, 0)
        """That of the page being written."""
        self.has_dropped_link = False

    def _footnote(self, note: list[ParagraphPlan]) -> str:
        return self.footnote_story.xml(stacked(note, self.room, note[0].top))


class Story:
    def __init__(
        self, shared: Definitions, write_section: Callable[[Section], str] | None = None
    ) -> None:
        self.shared, self.links, self._write_section = shared, Relationships(), write_section

    def xml(self, placements: Iterable[Placement]) -> str:
        return "".join(map(self.placed, placements))

    def placed(self, placement: Placement) -> str:
        item = placement.item
        if isinstance(item, ParagraphPlan):
            return text_paragraph(placement, item, self)
        if isinstance(item, TablePlan):
            return table_xml(placement, item, self)
        if isinstance(item, Graphic):
            return picture_paragraph(placement, item, self)
        return empty_paragraph(placement, item, self)

    def marks(self, placement: Placement) -> str:
        """Its bookmarks, and the anchors of the drawings that it holds to the page."""
        marks = [drawings.anchored(it, self) for it in placement.anchored]
        for name in placement.bookmarks:
            number = next(self.shared.identifiers)
            marks.append(
                f'<w:bookmarkStart w:id="{number}" w:name="{name}"/>'
                f'<w:bookmarkEnd w:id="{number}"/>'
            )
        return "".join(marks)

    def section_ended_by(self, placement: Placement) -> str:
        section = placement.ends_section
        return self._write_section(section) if section and self._write_section else ""
