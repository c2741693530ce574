"""Reads a document's pages in turn, and holds only a few of them at a time."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from weakref import WeakKeyDictionary

from lembar.pdf.content.resource_usage import readable_scope
from lembar.pdf.document.annotations.entries import subtype_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView
from lembar.pdf.document.optional_content import OptionalContentVisibility
from lembar.pdf.reading.accounting import restore_dropped_words, restore_unlinked_parts
from lembar.pdf.reading.annotation_appearances import add_appearance, as_applied
from lembar.pdf.reading.annotations import AnnotationTexts
from lembar.pdf.reading.blocks import PageLayout
from lembar.pdf.reading.decoration import decorate
from lembar.pdf.reading.display_list import DisplayList, TextFonts
from lembar.pdf.reading.flow import ContinuationLinker
from lembar.pdf.reading.font_sizes import FontSizeStats
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.illustrations import describe_figures
from lembar.pdf.reading.layout import LayoutAnalyser
from lembar.pdf.reading.margins import number_page, place_edges
from lembar.pdf.reading.occlusion import mark_covered
from lembar.pdf.reading.picture_samples import PictureSamples
from lembar.pdf.reading.survey import font_sizes_in
from lembar.pdf.reading.tables.areas import TableArea
from lembar.pdf.reading.tags import Tags
from lembar.pdf.reading.text_page import TextPage
from lembar.pdf.syntax.objects import dicts_in

_REACH = 2
"""Facing pages differ, so a running header is looked for this many pages to each side."""
_SAMPLES = 6
"""So many pages, spread through the document, tell its sizes of type and its usual words."""
_RECENT = 2 * _REACH + 2
"""So many other pages are held: one, its neighbours, and the next to be read."""
_LONGEST_RUN = 32
"""A paragraph that fills a page whose number is a multiple of this ends there, so that the pages
that wait for its end stay few.
"""


class Reader:
    def __init__(
        self,
        document: Document,
        *,
        annotations: bool = True,
        covered: bool = False,
        fields_apart: bool = False,
        decorated: bool = True,
    ) -> None:
        """With `annotations`, form values and text boxes are read with the page. With `covered`,
        so are the words that do not show because they are painted over or clipped away. With
        `fields_apart`, form values are in no block, but in `PageLayout.field_values`. Without
        `decorated`, words, cells and paragraphs are not given their grounds and borders.
        """
        self._keeps_fields_apart, self._decorates = fields_apart, decorated
        self.document = document
        self.fonts = TextFonts()
        self._visibility, self._tags = OptionalContentVisibility(document), Tags(document)
        self._annotations = AnnotationTexts(document) if annotations else None
        self._reads_covered, self._samples = covered, PictureSamples()
        self._sampled: dict[int, TextPage] = {}
        self._recent: OrderedDict[int, TextPage] = OrderedDict()
        """The one that was asked for longest ago comes first."""
        self._vocabularies: WeakKeyDictionary[TextPage, Vocabulary] = WeakKeyDictionary()

    def text_page(self, index: int) -> TextPage:
        if index in self._sampled:
            return self._sampled[index]
        if index not in self._recent:
            # First, so that the new page is made in memory that the processor has just had.
            if len(self._recent) >= _RECENT:
                self._recent.popitem(last=False)
            self._recent[index] = self._read(index)
        self._recent.move_to_end(index)
        return self._recent[index]

    def page(self, index: int, tables: Sequence[TableArea] | None = None) -> PageLayout:
        """By itself: nothing in it is linked to another page, or depends on those read before."""
        scale = self.scale
        near = range(max(index - _REACH, 0), min(index + _REACH + 1, len(self.document.pages)))
        text_pages = [self.text_page(other) for other in near]
        text_page = text_pages[near.index(index)]
        neighbours = [it for it in text_pages if it is not text_page]
        tags = self._tags.on(text_page.page, text_page.phrases)
        layout = LayoutAnalyser(text_page, tags, tables).layout(neighbours, scale)
        if self._decorates:
            decorate([*layout.header, *layout.blocks], text_page.artwork)
        number_page(layout, text_page.edges, [it.edges for it in neighbours])
        restore_dropped_words(layout, text_page)
        describe_figures(layout, text_page.page, self._tags)
        layout.artwork, layout.field_values = text_page.artwork, text_page.field_values
        _text_runs, layout.graphics_objects = text_page.display_list.sound_part()
        layout.alternative_texts = partial(self._tags.alternative_texts, text_page.page)
        layout.scan = text_page.display_list.scan
        layout.vocabulary = Vocabulary.union(
            [self.vocabulary, *map(self._vocabulary_of, text_pages)]
        )
        return layout

    def pages(
        self, indices: Iterable[int], tables: Mapping[int, Sequence[TableArea]] | None = None
    ) -> Iterator[PageLayout]:
        """A page is given once its last paragraph is linked to all its parts."""
        flow, held = ContinuationLinker(), list[PageLayout]()
        for index in indices:
            page = self.page(index, (tables or {}).get(index))
            flow.link(page)
            restore_unlinked_parts(page, held[-1] if held else None)
            last = flow.open_paragraph
            ends_in_it = last is not None and last in page.blocks
            runs_through = last is not None and ends_in_it and last.is_continuation
            if not runs_through:
                yield from held
                held.clear()
            held.append(page)
            if not ends_in_it or (runs_through and (index + 1) % _LONGEST_RUN == 0):
                flow.open_paragraph = None
        yield from held

    @cached_property
    def samples(self) -> list[TextPage]:
        last = len(self.document.pages) - 1
        indices = sorted({round(last * step / (_SAMPLES - 1)) for step in range(_SAMPLES)})
        self._sampled = {index: self.text_page(index) for index in indices}
        return list(self._sampled.values())

    @cached_property
    def scale(self) -> FontSizeStats:
        return font_sizes_in(self.samples, self._tags)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """That of the samples. A page's own adds the words of the pages around it."""
        return Vocabulary.union(map(self._vocabulary_of, self.samples))

    def _vocabulary_of(self, text_page: TextPage) -> Vocabulary:
        if text_page not in self._vocabularies:
            self._vocabularies[text_page] = Vocabulary()
            self._vocabularies[text_page].learn(text_page.phrases)
        return self._vocabularies[text_page]

    def _read(self, index: int) -> TextPage:
        page = self.document.pages[index]
        view = PageView(page)
        display_list = DisplayList(self.fonts, view.to_viewport, self._visibility)
        display_list.add(readable_scope(page))
        if scan := self.document.recognised_text.get(index):
            display_list.add_recognised(scan)
        for annotation in dicts_in(page.get("/Annots")):
            if self._annotations:
                self._annotations.add_to(display_list, as_applied(annotation), view)
            elif subtype_of(annotation) != "/Widget":
                add_appearance(display_list, as_applied(annotation), view)
        if not self._reads_covered:
            mark_covered(display_list, view, self._samples)
        text_page = TextPage.of(index, page, view, display_list)
        if self._keeps_fields_apart and page.get("/Annots"):
            text_page.set_fields_apart()
        place_edges(text_page.edges, index)
        return text_page
