"""Pages that fill from the top, line by line."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from lembar.office.missing_glyphs import MissingGlyphFiller
from lembar.office.page_writer import PagePosition, PageWriter
from lembar.office.typesetting.blocks import InlineText
from lembar.office.typesetting.struct_tree import StructElement, StructTreeBuilder
from lembar.pdf.document.document import Page
from lembar.pdf.document.geometry import Box
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.text import Align, CharacterStyle, Typesetter, lay_out
from lembar.pdf.graphics.text.layout import ShapedLine, StyledText, lay_out_paragraph
from lembar.pdf.graphics.text.shaping import ShapedRun
from lembar.pdf.syntax.objects import put, text

MONOSPACED = "Cousine"
CODE_SCALE = 0.9
SHADE, RULE_COLOUR, MUTED = (0.95,), (0.75,), (0.4,)
_LINK_COLOUR = (0.05, 0.3, 0.7)
_LINE_SPACING = 1.12
_PAGE_NUMBER_SIZE = 9
_UNDERLINE, _STRIKE, _LINE_THICKNESS = 0.12, -0.3, 0.05
"""In ems, below the baseline."""
_NOTE_MARK_SCALE, _NOTE_MARK_RISE = 0.7, 0.45


class FlowColumn(NamedTuple):
    left: float
    width: float
    bars: tuple[float, ...] = ()
    """Where the quotations that it lies in have their bars."""

    def indented(self, distance: float, *, from_right: bool = False) -> "FlowColumn":
        """Never to less than a few letters' width, however deep a list goes."""
        distance = min(distance, self.width / 8)
        left = self.left if from_right else self.left + distance
        return FlowColumn(left, self.width - distance, self.bars)


class LaidOutText(NamedTuple):
    lines: list[ShapedLine]
    spans: Sequence[InlineText]

    @property
    def height(self) -> float:
        return sum(map(height_of, self.lines))


def height_of(line: ShapedLine) -> float:
    return line.height * _LINE_SPACING


class PageFlow:
    def __init__(
        self,
        writer: PageWriter,
        typesetter: Typesetter,
        paper: Box,
        margin: float,
        on_page: Callable[[], None],
    ) -> None:
        self.writer, self.typesetter, self.paper = writer, typesetter, paper
        self.room = paper.inset(margin)
        self.structure = StructTreeBuilder(writer.document)
        self.missing_glyphs = MissingGlyphFiller()
        self.anchors: dict[str, PagePosition] = {}
        self._links: list[tuple[StructElement, Page, Box, str]] = []
        self._canvases: list[Canvas] = []
        self._on_page = on_page
        self.new_page()

    @property
    def place(self) -> PagePosition:
        return PagePosition(len(self.writer.pages) - 1, self.y)

    @property
    def is_at_top(self) -> bool:
        return self.y == self.room.top

    def new_page(self) -> None:
        self.page, self.canvas = self.writer.add_page(self.paper.width, self.paper.height), Canvas()
        self._canvases.append(self.canvas)
        self.y: float = self.room.top
        self._on_page()

    def fits(self, height: float) -> bool:
        return self.y + height <= self.room.bottom

    def ensure_space(self, height: float) -> None:
        if not (self.fits(height) or self.is_at_top):
            self.new_page()

    def skip(self, height: float, column: FlowColumn) -> None:
        """Space between blocks, of which the top of a page has none."""
        if not self.is_at_top:
            self.advance(min(height, max(self.room.bottom - self.y, 0)), column)

    def advance(self, height: float, column: FlowColumn) -> None:
        for left in column.bars:
            self.shade(Box(left, self.y, 2, height), RULE_COLOUR)
        self.y += height

    def shade(self, box: Box, colour: tuple[float, ...]) -> None:
        with self.canvas.as_artifact("Layout"), self.canvas.saved():
            self.canvas.set_colour(colour)
            self.canvas.rectangle(box, "f")

    def set(self, spans: Sequence[InlineText], style: CharacterStyle, width: float) -> LaidOutText:
        filled = [span._replace(text=self.missing_glyphs.filled(span.text)) for span in spans]
        return set_text(filled, style, width)

    def draw_line(
        self,
        line: ShapedLine,
        spans: Sequence[InlineText],
        box: Box,
        align: Align,
        element: StructElement | None,
    ) -> None:
        share = {"start": float(line.right_to_left), "left": 0, "center": 0.5, "right": 1}[align]
        x = box.left + (box.width - line.width) * share
        baseline = box.top + (height_of(line) - line.height) / 2 + line.ascent
        for link, same in groupby(line.runs, lambda run: spans[run.style.span].link):
            runs, owner = list(same), element
            if link and element is not None:
                owner = self.structure.add(element, "Link")
                width = sum(run.width for run in runs)
                self._links.append(
                    (owner, self.page, Box(x, box.top, width, height_of(line)), link)
                )
            with self.structure.marked(owner, self.page, self.canvas):
                for run in runs:
                    self._draw_run(run, spans[run.style.span], x, baseline)
                    x += run.width

    def finish(self) -> None:
        for element, page, box, address in self._links:
            if link := self.writer.add_link(page, box, self.anchors.get(address.lower(), address)):
                put(link, {"/Contents": text(address)})
                self.structure.add_annotation(element, page, link)
        for number, (page, canvas) in enumerate(
            zip(self.writer.pages, self._canvases, strict=True)
        ):
            self._number_page(canvas, number + 1)
            self.writer.paint(page, canvas)
        self.structure.finish()

    def _draw_run(self, run: ShapedRun, span: InlineText, x: float, baseline: float) -> None:
        size = run.style.size
        if span.is_note_mark:
            self.typesetter.draw_runs(self.canvas, [run], x, baseline - _NOTE_MARK_RISE * size)
            return
        self.typesetter.draw_runs(self.canvas, [run], x, baseline)
        for is_drawn, drop in ((span.link, _UNDERLINE), (span.is_struck, _STRIKE)):
            if is_drawn:
                with self.canvas.saved():
                    self.canvas.set_colour(run.style.colour or ())
                    stroke = Box(x, baseline + drop * size, run.width, _LINE_THICKNESS * size)
                    self.canvas.rectangle(stroke, "f")

    def _number_page(self, canvas: Canvas, number: int) -> None:
        margin = self.paper.bottom - self.room.bottom
        if len(self._canvases) > 1 and margin > 3 * _PAGE_NUMBER_SIZE:
            block = lay_out(str(number), _PAGE_NUMBER_SIZE)
            top = self.room.bottom + (margin - block.height) / 2
            with canvas.as_artifact("Footer"), canvas.saved():
                canvas.set_colour(MUTED)
                self.typesetter.draw(canvas, block, Box(0, top, self.paper.width, 0), "center")


def set_text(
    spans: Sequence[InlineText], style: CharacterStyle, width: float | None
) -> LaidOutText:
    paragraphs: list[list[StyledText]] = [[]]
    for index, span in enumerate(spans):
        own = _style_of(span, style)._replace(span=index)
        first, *others = span.text.split("\n")
        paragraphs[-1].append((first, own))
        paragraphs += [[(words, own)] for words in others]
    lines = (lay_out_paragraph(it or [("", style)], width) for it in paragraphs)
    return LaidOutText([line for some in lines for line in some], spans)


def _style_of(span: InlineText, style: CharacterStyle) -> CharacterStyle:
    if span.is_code:
        style = style._replace(family=MONOSPACED, size=style.size * CODE_SCALE)
    if span.is_note_mark:
        style = style._replace(size=style.size * _NOTE_MARK_SCALE)
    return style._replace(
        is_bold=style.is_bold or span.is_bold,
        is_italic=span.is_italic,
        colour=_LINK_COLOUR if span.link else style.colour,
    )
