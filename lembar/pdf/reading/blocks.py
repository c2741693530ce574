"""What a page is made of, once it has been read. Places are in the page's frame."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from lembar.pdf.content.colours import Rgb
from lembar.pdf.document.geometry import PageView
from lembar.pdf.document.stand_in import ScanStandIn
from lembar.pdf.reading.artwork import Artwork, Painted
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.field_values import FieldValues
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.graphics_objects import GraphicsObject
from lembar.pdf.reading.hyphens import Vocabulary
from lembar.pdf.reading.list_markers import Marker
from lembar.pdf.reading.page_numbers import Numeral
from lembar.pdf.reading.scripts import is_unspaced
from lembar.pdf.reading.tags import Tag
from lembar.pdf.reading.verbatim import verbatim_text
from lembar.pdf.reading.words import Line, Word, is_right_to_left, usual_size

Role = Literal["body", "heading", "item", "caption", "footnote", "code", "formula"]
Alignment = Literal["left", "center", "right", "justify"]


@dataclass(slots=True, eq=False)
class Paragraph(Extent):
    lines: list[Line]
    room: Extent
    """The column or the cell that it is set in."""
    alignment: Alignment = "left"
    role: Role = "body"
    level: int = 0
    """Of a heading or a list item, from 1."""
    marker: Marker | None = None
    """An item's bullet or number, or a footnote's mark. It is the first word."""
    tag: Tag | None = None
    shading: Rgb | None = None
    rule_below: Painted | None = None
    notes: dict[Word, "Paragraph"] = field(default_factory=dict)
    """The footnotes, by the marks in it that call them."""
    next_part: "Paragraph | None" = None
    """Where it goes on, in the next column or on the next page."""
    is_continuation: bool = False
    follows_line_break: bool = False
    """Only a forced line break parts it from the one before, as in an address or inside an item."""
    forced_lines: frozenset[Line] = frozenset()
    """Those of its own that follow a forced line break, in a title."""
    is_turned: bool = False
    """It runs up or down in its cell, so its places are in another frame."""

    @classmethod
    def of_line(cls, line: Line) -> "Paragraph":
        return cls(*line.edges, [line], line)

    @property
    def size(self) -> float:
        size = self.lines[0].size
        return round(size, 1) if size == self.lines[-1].size else usual_size(self.lines)

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])

    @property
    def verbatim(self) -> str:
        """The text of code, with its line breaks, indents and blank lines."""
        return verbatim_text([part.lines for part in self.parts()])

    @property
    def is_bold(self) -> bool:
        return all(line.is_bold for line in self.lines)

    @property
    def is_right_to_left(self) -> bool:
        return is_right_to_left(self.text)

    @property
    def leading(self) -> float | None:
        """From one baseline to the next. The blank lines of code count too."""
        if self.role == "formula":
            return None
        is_code = self.role == "code"
        steps = verbatim_text([self.lines]).count("\n") if is_code else len(self.lines) - 1
        return (self.lines[-1].baseline - self.lines[0].baseline) / steps if steps else None

    def parts(self) -> Iterator["Paragraph"]:
        part: Paragraph | None = self
        while part:
            yield part
            part = part.next_part


@dataclass(slots=True, eq=False)
class Cell:
    rows: range
    columns: range
    lines: list[Line]
    paragraphs: list[Paragraph] = field(default_factory=list)
    shading: Rgb | None = None
    borders: tuple[Rgb | None, ...] = ()
    """The colour of each that is drawn: left, top, right and bottom."""


@dataclass(slots=True, eq=False)
class Table(Extent):
    xs: list[float]
    ys: list[float]
    """The edges of its columns and rows, the outer ones too."""
    cells: list[Cell]
    """Row by row, the empty ones too."""
    header_rows: int = 0
    is_continuation: bool = False
    """Of the table that ends the column or the page before."""
    repeated_rows: int = 0
    """How many of a continuation's rows only repeat the header."""
    carried_cells: list[Cell] = field(default_factory=list)
    """The end of a row that began on the page before. They are in no row here: their paragraphs
    are parts of those in that row's cells.
    """
    has_grounds: bool = False
    """Whether its cells have been given their shading, which a reader of text puts off."""

    @property
    def lines(self) -> list[Line]:
        cells = (*self.carried_cells, *self.cells)
        return [line for cell in cells for it in cell.paragraphs for line in it.lines]

    def rows(self) -> list[list[Cell]]:
        """The cells that begin in each."""
        rows: list[list[Cell]] = [[] for _top in self.ys[1:]]
        for cell in self.cells:
            rows[cell.rows.start].append(cell)
        return rows

    def extent_of(self, cell: Cell) -> Extent:
        xs, ys, columns, rows = self.xs, self.ys, cell.columns, cell.rows
        return Extent(xs[columns.start], ys[rows.start], xs[columns.stop], ys[rows.stop])


@dataclass(slots=True, eq=False)
class Figure(Extent):
    is_drawn: bool
    """Whether it has lines and shapes, and not only pictures."""
    lines: list[Line] = field(default_factory=list)
    """Its labels."""
    objects: list[GraphicsObject] = field(default_factory=list)
    """The display list's images, paths and shadings that it is made of, in the order drawn."""
    description: str = ""
    """Its alternative text."""


Block = Paragraph | Table | Figure


@dataclass(slots=True, eq=False)
class Column(Extent):
    blocks: list[Block]


Zone = list[Column]
"""A band of the page, in columns. Most have one."""


@dataclass(eq=False)
class Aside:
    """Text that runs another way than the page's: a note up the margin, or a watermark."""

    frame: ReadingFrame
    paragraphs: list[Paragraph]


@dataclass(eq=False)
class PageLayout:
    index: int
    frame: ReadingFrame
    zones: list[Zone]
    blocks: list[Block]
    """Those of the zones, in reading order."""
    header: list[Paragraph]
    footer: list[Paragraph]
    footnotes: list[Paragraph]
    asides: list[Aside]
    backdrops: list[Extent]
    """Pictures and drawings that lie under the text, or in its margins."""
    pictures: list[Painted]
    turned: dict[Line, ReadingFrame]
    """The lines in cells and figures that run another way, and so have their places in that frame.
    """
    has_unseen_words: bool
    """They are left out: covered, or on a hidden layer."""
    view: PageView
    annotation_objects: list[GraphicsObject]
    """What its annotations paint. Their places are in user space."""
    numbers: list[Numeral] = field(default_factory=list)
    """Where its header and footer print its number."""
    counters: list[Numeral] = field(default_factory=list)
    """Other numbers there that rise with the pages. They may mean more, so writers keep them."""
    starts_afresh: bool = False
    """Another letter, invoice or document begins with it."""
    line_numbers: list[Line] = field(default_factory=list)
    """Those that count the lines of a pleading or a manuscript in its margin. No block has them."""
    artwork: Artwork = field(default_factory=Artwork)
    """All that it draws besides text, for writers to account for."""
    graphics_objects: list[GraphicsObject] = field(default_factory=list)
    """The same as it is painted, in order, with what the annotations paint."""
    alternative_texts: Callable[[Iterable[int | None]], list[str]] = lambda _mcids: []
    """What its tags say of the marked content with these identifiers."""
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    """It tells which of the page's hyphens only break a word."""
    field_values: FieldValues = field(default_factory=dict)
    """Empty, unless the reader was told to keep them apart from the blocks."""
    scan: ScanStandIn | None = None
    """What OCR made of it. Its frame and its artwork are then those of the levelled scan."""
    has_restored_text: bool = False
    """The accounting put back words that the layout had dropped."""

    @property
    def number(self) -> int | None:
        return self.numbers[0].value if self.numbers else None

    @cached_property
    def text_area(self) -> Extent:
        """Around all but the running text."""
        return around([*self.blocks, *self.footnotes] or [self.frame.page])

    @cached_property
    def is_recognised(self) -> bool:
        """Whether its text is what OCR made of a scan."""
        if self.scan:
            return True
        text_runs = [line.words[0].text_run for line in self.lines()]
        return bool(self.pictures) and 2 * sum(it.is_invisible for it in text_runs) > len(text_runs)

    @property
    def is_vertical(self) -> bool:
        text = "".join(line.text for line in self.lines()[:20]) if self.frame.degrees == 90 else ""
        return not self.scan and 2 * sum(map(is_unspaced, text)) > len(text)

    def tables(self) -> list[Table]:
        return [block for block in self.blocks if isinstance(block, Table)]

    def in_order(self) -> list[Block]:
        asides = [paragraph for aside in self.asides for paragraph in aside.paragraphs]
        return [*self.header, *self.blocks, *self.footnotes, *self.footer, *asides]

    def lines(self) -> list[Line]:
        return [line for block in self.in_order() for line in block.lines]
