"""Reads a document's pages in turn, and holds only a few of them at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from lembar.pdf.content.resource_usage import readable_scope
from lembar.pdf.document.annotations.entries import subtype_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView
from lembar.pdf.document.optional_content import OptionalContentVisibility
from lembar.pdf.reading.annotation_appearances import add_appearance, as_applied
from lembar.pdf.reading.annotations import AnnotationTexts
from lembar.pdf.reading.blocks import PageLayout, Paragraph
from lembar.pdf.reading.display_list import DisplayList, TextFonts
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.flow import ContinuationLinker
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.layout import LayoutAnalyser
from lembar.pdf.reading.margins import number_page, place_edges
from lembar.pdf.reading.occlusion import mark_covered
from lembar.pdf.reading.picture_samples import PictureSamples
from lembar.pdf.reading.roles import FontSizeStats
from lembar.pdf.reading.tables.areas import TableArea
from lembar.pdf.reading.tags import Tags
from lembar.pdf.reading.text_page import TextPage
from lembar.pdf.syntax.objects import dicts_in

_REACH = 2
"""Facing pages differ, so a running header is looked for this many pages to each side."""
_SAMPLES = 6
_MOST_HELD = 12


class Reader:
    def __init__(
        self, document: Document, *, annotations: bool = True, covered: bool = False
    ) -> None:
        """With `annotations`, form values and text boxes are read with the page. With `covered`,
        so are the words that do not show because they are painted over or clipped away.
        """
        self.document = document
        self.fonts = TextFonts()
        self.vocabulary = Vocabulary()
        self._visibility, self._tags = OptionalContentVisibility(document), Tags(document)
        self._annotations = AnnotationTexts(document) if annotations else None
        self._reads_covered, self._samples = covered, PictureSamples()
        self._sheets: dict[int, TextPage] = {}
        self.text_areas: list[tuple[Extent, Extent]] = []
        """The size and the text area of each page that `scale` was taken from."""

    @staticmethod
    @lru_cache(maxsize=1)
    def of(document: Document) -> "Reader":
        """Kept, for a panel that asks about the same document again and again."""
        return Reader(document)

    def sheet(self, index: int) -> TextPage:
        if index not in self._sheets:
            if len(self._sheets) > 2 * _REACH + _SAMPLES:
                del self._sheets[
                    max(
                        self._sheets, key=lambda held: abs(held - index) * (1 + 99 * (held < index))
                    )
                ]
            page = self.document.pages[index]
            view = PageView(page)
            drawing = DisplayList(self.fonts, view.to_viewport, self._visibility)
            drawing.add(readable_scope(page))
            if recognised := self.document.recognised_text.get(index):
                drawing.add_recognised(readable_scope(recognised))
            for annotation in dicts_in(page.get("/Annots")):
                if self._annotations:
                    self._annotations.add_to(drawing, as_applied(annotation), view)
                elif subtype_of(annotation) != "/Widget":
                    add_appearance(drawing, as_applied(annotation), view)
            if not self._reads_covered:
                mark_covered(drawing, view, self._samples)
            self._sheets[index] = sheet = TextPage.of(index, page, view, drawing)
            self.vocabulary.learn(sheet.phrases)
            place_edges(sheet.edges, index)
        return self._sheets[index]

    def page(self, index: int, tables: Sequence[TableArea] | None = None) -> PageLayout:
        """By itself: nothing in it is linked to another page."""
        return self._layout(index, self.scale, tables)

    def pages(
        self, indices: Iterable[int], tables: Mapping[int, Sequence[TableArea]] | None = None
    ) -> Iterator[PageLayout]:
        """A page is given once its last paragraph is linked to all its parts."""
        flow, held = ContinuationLinker(), list[PageLayout]()
        for index in indices:
            page = self.page(index, (tables or {}).get(index))
            flow.link(page)
            last = flow.open_paragraph
            if not (last and last.is_continuation and last in page.blocks):
                yield from held
                held.clear()
            held.append(page)
            if len(held) > _MOST_HELD or last not in page.blocks:
                flow.open_paragraph = None
        yield from held

    @cached_property
    def scale(self) -> FontSizeStats:
        """From a few pages spread through the document."""
        last = len(self.document.pages) - 1
        samples = sorted({round(last * step / (_SAMPLES - 1)) for step in range(_SAMPLES)})
        sheets = [self.sheet(index) for index in samples]
        scale = FontSizeStats.of([line for sheet in sheets for line in sheet.phrases])
        for sheet in sheets:
            others = [it for it in sheets if it is not sheet]
            layout = LayoutAnalyser(sheet, self._tags.on(sheet.page, sheet.phrases), None).layout(
                others, scale
            )
            scale.learn(it for it in layout.blocks if isinstance(it, Paragraph))
            self.text_areas += [(sheet.frame.page, layout.text_area)] * bool(layout.blocks)
        return scale

    def _layout(
        self, index: int, scale: FontSizeStats, tables: Sequence[TableArea] | None
    ) -> PageLayout:
        near = range(max(index - _REACH, 0), min(index + _REACH + 1, len(self.document.pages)))
        neighbours = [self.sheet(other) for other in near if other != index]
        sheet = self.sheet(index)
        layout = LayoutAnalyser(sheet, self._tags.on(sheet.page, sheet.phrases), tables).layout(
            neighbours, scale
        )
        number_page(layout, sheet.edges, [it.edges for it in neighbours])
        return layout
