"""A page as Word is to set it. It is plain data, so it can go to another process.

Places are those of the PDF's page, in points from its top left corner.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from lembar.office.artwork.drawings import Drawing
from lembar.office.fonts import OfficeFont
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.list_markers import Marker
from lembar.pdf.reading.page_numbers import NumberFormat

SOFT_HYPHEN = "\xad"
LEAST_LINE = 1.0
"""In points: the height of an empty paragraph that is there only because Word needs one."""

Justification = Literal["start", "center", "end", "both"]
Wording = tuple[tuple[str, ...], ...]
"""The text of each paragraph, in pieces between which the page's number stands."""


class RunFormat(NamedTuple):
    font: OfficeFont
    size: float
    is_bold: bool = False
    is_italic: bool = False
    colour: str = "000000"
    spacing: int = 0
    """After each letter, in twentieths of a point."""
    shift: int = 0
    is_underlined: bool = False
    is_struck: bool = False
    ground: str = ""

    @property
    def plain(self) -> "RunFormat":
        """What a style may hold of it."""
        return RunFormat(self.font, self.size, self.is_bold, self.is_italic, self.colour)


class Destination(NamedTuple):
    page: int
    top: float


@dataclass(eq=False)
class Comment:
    author: str
    date: str
    """As XML Schema writes it, or empty."""
    text: str


class FormControl(NamedTuple):
    kind: Literal["text", "check", "combo", "list"]
    title: str
    name: str
    is_checked: bool = False
    is_multiline: bool = False
    choices: tuple[tuple[str, str], ...] = ()
    """Each one's value, and what it shows."""


@dataclass(slots=True, eq=False)
class Run:
    text: str
    """With tabs, newlines for forced breaks, and soft hyphens."""
    format: RunFormat
    link: str | Destination = ""
    footnote: "list[ParagraphPlan] | None" = None
    """That which its text calls."""
    is_page_number: bool = False
    """That of its own page, or with a link, that of the page which it leads to."""
    comments: tuple[Comment, ...] = ()


class ListLabel(NamedTuple):
    """A bullet or a number, which Word may make by itself."""

    marker: Marker
    format: RunFormat
    is_spaced: bool
    """A space follows it, and no tab."""


class DropCapital(NamedTuple):
    run: Run
    lines: int


class TabStop(NamedTuple):
    offset: float
    """From where the paragraph's lines start."""
    is_flush_end: bool = False
    has_leader: bool = False


class Border(NamedTuple):
    colour: str
    width: float
    space: int = 0
    """To a paragraph's text, in points."""


Borders = tuple[Border | None, Border | None, Border | None, Border | None]
"""Left, top, right and bottom."""
NO_BORDERS: Borders = (None, None, None, None)


@dataclass(slots=True, eq=False)
class ParagraphPlan(Extent):
    """Its height is that of its lines and borders. Its width is the least that keeps its lines."""

    runs: list[Run]
    style: str
    leading: float
    line_count: int = 1
    widest: float = float("inf")
    """The most width that keeps its lines."""
    is_exact: bool = True
    """Else its lines grow for larger type."""
    justification: Justification = "start"
    is_right_to_left: bool = False
    first_indent: float = 0
    label: ListLabel | None = None
    list_level: int = 0
    """From 1, for a list's item."""
    tabs: list[TabStop] = field(default_factory=list)
    borders: Borders = NO_BORDERS
    shading: str = ""
    joint: str | None = None
    """What stands between it and its next part, if it has one. A soft hyphen replaces its own."""
    is_continuation: bool = False
    control: FormControl | None = None
    drop_capital: DropCapital | None = None

    @property
    def text(self) -> str:
        return "".join([run.text for run in self.runs])


@dataclass(slots=True, eq=False)
class CellPlan:
    columns: range
    rows: range
    items: "list[Item]"
    shading: str = ""
    borders: Borders = NO_BORDERS
    is_turned: bool = False


@dataclass(slots=True, eq=False)
class TablePlan(Extent):
    xs: list[float]
    ys: list[float]
    cells: list[CellPlan]
    padding: float = 0
    is_layout: bool = False
    """It only keeps parts of the page side by side."""
    header_rows: int = 0
    is_continuation: bool = False
    repeated_rows: int = 0
    has_split_row: bool = False
    """The row after the repeated ones only ends the last row of the page before."""
    goes_on: bool = False
    ends_in_split_row: bool = False
    borders_above: list[float] = field(default_factory=lambda: [0.0])
    """The width that they take of each row's height."""


@dataclass(slots=True, eq=False)
class TextBox(Extent):
    """Its place is that before it is turned about its centre."""

    items: "list[Item]"
    room: Extent
    """The same place, in the frame of its items."""
    degrees: float = 0


@dataclass(slots=True, eq=False)
class Graphic(Extent):
    """One object in Word, in the line or anchored to the page. With several parts it is a group."""

    parts: list[Drawing | TextBox]
    description: str = ""
    is_behind_text: bool = False
    wrap_distance: float | None = None
    """How far text keeps from it. Without one, text takes no notice of it."""
    link: str = ""

    @classmethod
    def of(cls, part: Drawing | TextBox, *, is_behind_text: bool = False) -> "Graphic":
        description = part.description if isinstance(part, Drawing) else ""
        return cls(*part.edges, [part], description, is_behind_text)


@dataclass(slots=True, eq=False)
class Gap(Extent):
    """An empty paragraph."""

    is_column_break: bool = False

    @classmethod
    def at(cls, top: float, height: float = LEAST_LINE) -> "Gap":
        return cls(0, top, 0, top + max(height, LEAST_LINE))


Item = ParagraphPlan | TablePlan | Graphic | Gap
Band = list[list[Item]]
"""A stretch of the page's height, with the items of each column in the order of their flow."""


class RunningText(NamedTuple):
    wording: tuple[Wording, Wording]
    """Of the header and the footer."""
    number: int | None
    number_format: NumberFormat | None
    is_page_bound: bool
    """It would be wrong on any other page."""


class DueText(NamedTuple):
    """A stretch of text that must reach the file."""

    text: str
    line: tuple[int, str]
    """What tells its line from others, and the whole of that."""


@dataclass(eq=False)
class PagePlan:
    index: int
    size: Extent
    is_vertical: bool
    bands: list[Band]
    floats: list[Graphic]
    """From the back to the front."""
    header: list[Item]
    footer: list[Item]
    running_text: RunningText
    footnotes: Extent | None
    """The room of those that Word sets by itself."""
    due: list[DueText]

    @property
    def items(self) -> list[Item]:
        return [item for band in self.bands for column in band for item in column]


def extent_of(items: Iterable[Item]) -> Extent:
    """With the labels that hang out of paragraphs."""
    edges = []
    for it in items:
        hanging = max(-it.first_indent, 0) if isinstance(it, ParagraphPlan) else 0
        if isinstance(it, ParagraphPlan) and it.is_right_to_left:
            edges.append(Extent(it.left, it.top, it.right + hanging, it.bottom))
        else:
            edges.append(Extent(it.left - hanging, it.top, it.right, it.bottom))
    return around(edges)


def move(item: Item, across: float, down: float) -> None:
    """One of the flow, with all that it holds."""
    item.left, item.right = item.left + across, item.right + across
    item.top, item.bottom = item.top + down, item.bottom + down
    if isinstance(item, TablePlan):
        item.xs, item.ys = [x + across for x in item.xs], [y + down for y in item.ys]
        for inner in (it for cell in item.cells for it in cell.items):
            move(inner, across, down)


def paragraphs_on(page: PagePlan) -> Iterator[ParagraphPlan]:
    return paragraphs_within([*page.header, *page.items, *page.floats, *page.footer])


def paragraphs_in_flow(items: Iterable[Item]) -> Iterator[ParagraphPlan]:
    """With those of cells, but none of a text box or a footnote."""
    for item in items:
        if isinstance(item, ParagraphPlan):
            yield item
        elif isinstance(item, TablePlan):
            yield from paragraphs_in_flow(it for cell in item.cells for it in cell.items)


def paragraphs_within(items: Iterable[Item]) -> Iterator[ParagraphPlan]:
    """At any depth: in cells, text boxes and footnotes too."""
    for item in items:
        if isinstance(item, ParagraphPlan):
            yield item
            for run in item.runs:
                if run.footnote:
                    yield from paragraphs_within(run.footnote)
        elif isinstance(item, TablePlan):
            yield from paragraphs_within(it for cell in item.cells for it in cell.items)
        elif isinstance(item, Graphic):
            boxes = (it for it in item.parts if isinstance(it, TextBox))
            yield from paragraphs_within(it for box in boxes for it in box.items)
