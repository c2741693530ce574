"""A page as far as it can be edited. It is read by itself, so every reading of it is the same."""

import re
from contextlib import suppress
from functools import cached_property, lru_cache

from lembar.base.errors import DamagedFile
from lembar.pdf.document.annotations.entries import is_shown, subtype_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView, read_rectangle
from lembar.pdf.operations.editing.glyph_coverage import GlyphCoverage, UsedGlyphs
from lembar.pdf.operations.editing.measure import Measure, measure_of
from lembar.pdf.operations.editing.pictures import EditablePicture, pictures_of
from lembar.pdf.operations.editing.text_blocks import TextBlock, text_blocks_of
from lembar.pdf.reading.blocks import PageLayout
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.font_sizes import FontSizeStats
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.layout import LayoutAnalyser
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.tags import Tags
from lembar.pdf.syntax.objects import dicts_in

_PAGES_HELD = 6
_NEIGHBOURS = 1


class _CautiousVocabulary(Vocabulary):
    """Where words are hardly ever broken, a hyphen goes only from a word that is known whole."""

    def is_broken(self, before: str, after: str) -> bool:
        halves = re.findall(r"\w+", before)[-1:] + re.findall(r"\w+", after)[:1]
        is_likely = self.is_hyphenated or "".join(halves).lower() in self
        return (is_likely or before.endswith("\xad")) and super().is_broken(before, after)


class EditablePages:
    def __init__(self, document: Document, reader: Reader | None = None) -> None:
        """A reader that is given must leave out the annotations."""
        self.document = document
        self.reader, self.tags = reader or Reader(document, annotations=False), Tags(document)
        self.glyph_coverage = GlyphCoverage(document, self.reader.fonts)
        self.page = lru_cache(_PAGES_HELD)(lambda index: EditablePage(self, index))

    @staticmethod
    @lru_cache(maxsize=1)
    def of(document: Document) -> "EditablePages":
        """Kept, for a panel that asks about the same document again and again."""
        return EditablePages(document)


class EditablePage:
    def __init__(self, pages: EditablePages, index: int) -> None:
        self.pages, self.index = pages, index
        self.text_page = pages.reader.text_page(index)
        self.view = PageView(self.text_page.page)
        self._obstacles: dict[float, list[Extent]] = {}

    @cached_property
    def layout(self) -> PageLayout:
        text_page = self.text_page
        layouter = LayoutAnalyser(
            text_page, self.pages.tags.on(text_page.page, text_page.phrases), None
        )
        return layouter.layout([], FontSizeStats.of(text_page.phrases))

    @cached_property
    def passages(self) -> list[TextBlock]:
        return [] if self.layout.is_vertical else text_blocks_of(self.layout, self._vocabulary)

    @property
    def _vocabulary(self) -> Vocabulary:
        """The pages around it help to tell which hyphens only break a word."""
        vocabulary = _CautiousVocabulary()
        has_hyphens = any(phrase.text.endswith("-") for phrase in self.text_page.phrases)
        reach = _NEIGHBOURS if has_hyphens else 0
        last = min(self.index + reach, len(self.pages.document.pages) - 1)
        for index in range(max(self.index - reach, 0), last + 1):
            with suppress(DamagedFile):
                vocabulary.learn(self.pages.reader.text_page(index).phrases)
        return vocabulary

    @cached_property
    def pictures(self) -> list[EditablePicture]:
        return (
            pictures_of(self.text_page.page, self.view) if self.text_page.artwork.pictures else []
        )

    @cached_property
    def seen(self) -> UsedGlyphs:
        return UsedGlyphs(
            it.run for it in self.text_page.display_list.text_runs if not it.is_invisible
        )

    def beside(self, passage: TextBlock) -> list[TextBlock]:
        return [it for it in self.passages if it.frame is passage.frame and it is not passage]

    def measure(self, passage: TextBlock) -> Measure:
        return measure_of(passage, self.beside(passage), self.obstacles(passage.frame))

    def obstacles(self, frame: ReadingFrame) -> list[Extent]:
        """Rules, shaded boxes, pictures and form fields."""
        if frame.degrees not in self._obstacles:
            artwork = self.text_page.display_list.artwork
            painted = [it for it in (*artwork.rules, *artwork.fills) if not it.is_white]
            fields = [
                self.view.to_viewport.rectangle(rectangle)
                for it in dicts_in(self.text_page.page.get("/Annots"))
                if subtype_of(it) == "/Widget" and is_shown(it)
                if (rectangle := read_rectangle(it.get("/Rect")))
            ]
            edges = [*(it.edges for it in (*painted, *artwork.pictures)), *fields]
            self._obstacles[frame.degrees] = [
                Extent(*frame.from_viewport.rectangle(it)) for it in edges
            ]
        return self._obstacles[frame.degrees]
