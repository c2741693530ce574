"""A page as far as it can be read by itself: its phrases in their frames, and its artwork."""

from dataclasses import dataclass, field
from functools import cached_property

from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.document.geometry import PageView
from lembar.pdf.reading.annotations import Link, links_on
from lembar.pdf.reading.artwork import Artwork
from lembar.pdf.reading.display_list import DisplayList, TextRun
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.field_values import FieldValues, without_field_values
from lembar.pdf.reading.frames import ReadingFrame, by_direction
from lembar.pdf.reading.graphics_objects import ImageObject
from lembar.pdf.reading.margins import Edge
from lembar.pdf.reading.occlusion import has_words, lost_texts
from lembar.pdf.reading.scan_covers import SCAN_SHARE
from lembar.pdf.reading.words import Line
from lembar.pdf.syntax.objects import Dictionary


@dataclass(eq=False)
class TextPage:
    index: int
    page: Dictionary
    display_list: DisplayList
    frame: ReadingFrame
    """That of most of its text."""
    phrases: list[Line]
    turned: list[tuple[ReadingFrame, list[Line]]]
    """The phrases that run other ways."""
    field_values: FieldValues = field(default_factory=dict)

    @classmethod
    def of(
        cls, index: int, page: Dictionary, view: PageView, display_list: DisplayList
    ) -> "TextPage":
        # These load numpy, which a tool that only may read a page does not wait for.
        from lembar.pdf.reading.glyph_accounting import dropped_phrases
        from lembar.pdf.reading.letter_table import LetterTable
        from lembar.pdf.reading.phrases import phrases_of

        framed: list[tuple[ReadingFrame, list[Line]]] = []
        directions = by_direction(display_list, view)
        if display_list.scan:
            directions = _led_by(ReadingFrame.of_scan(display_list.scan), directions)
        for frame, text_runs in directions:
            if not text_runs:
                framed.append((frame, []))
                continue
            table = LetterTable(display_list, text_runs, frame)
            phrases = phrases_of(table)
            if phrases := phrases + dropped_phrases(table, phrases):
                framed.append((frame, phrases))
        (frame, phrases), *turned = framed or [(ReadingFrame.turned(0, view), [])]
        return cls(index, page, display_list, frame, phrases, turned)

    def set_fields_apart(self) -> None:
        self.phrases = without_field_values(self.frame, self.phrases, self.field_values)
        self.turned = [
            (frame, kept)
            for frame, phrases in self.turned
            if (kept := without_field_values(frame, phrases, self.field_values))
        ]

    @cached_property
    def artwork(self) -> Artwork:
        if scan := self.display_list.scan:
            drawn = DisplayList(self.display_list.fonts, PageView(scan.artwork).to_viewport)
            drawn.add(ContentScope.of(scan.artwork))
            return drawn.artwork.within(self.frame.page)
        artwork = self.display_list.artwork
        turned = artwork.transformed(self.frame.from_viewport) if self.frame.degrees else artwork
        return turned.within(self.frame.page)

    @cached_property
    def edges(self) -> tuple[Edge, Edge]:
        return Edge.both(self.phrases, self.frame.page)

    @property
    def links(self) -> list[Link]:
        return links_on(self.page, self.display_list.to_viewport @ self.frame.from_viewport)

    @property
    def has_unseen_words(self) -> bool:
        """Whether reading left out any that are covered, or on a hidden layer."""
        text_runs, visible = self.display_list.text_runs, PageView(self.page).visible
        lost = lost_texts(text_runs, visible).values()
        return any(it.marking.is_hidden for it in text_runs) or has_words(lost)

    @property
    def is_scan(self) -> bool:
        if not any(isinstance(it, ImageObject) for it in self.display_list.graphics_objects):
            return False  # A search then needs no artwork.
        artwork = self.display_list.artwork if self.display_list.scan else self.artwork
        return sum(it.area for it in artwork.pictures) >= SCAN_SHARE * self.frame.page.area

    def all_phrases(self) -> list[Line]:
        return [*self.phrases, *(phrase for _frame, some in self.turned for phrase in some)]

    def in_main_frame(self, extent: Extent, frame: ReadingFrame) -> Extent:
        return Extent(*(frame.to_viewport @ self.frame.from_viewport).rectangle(extent.edges))


def _led_by(
    level: ReadingFrame, directions: list[tuple[ReadingFrame, list[TextRun]]]
) -> list[tuple[ReadingFrame, list[TextRun]]]:
    """A scan's own frame comes first, and takes all the text that runs its way."""
    along = [run for frame, runs in directions if frame.runs_along(level) for run in runs]
    others = [it for it in directions if not it[0].runs_along(level)]
    return [(level, sorted(along, key=lambda it: it.order)), *others]
