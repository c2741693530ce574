"""What Python and the browser's `office` service hand each other."""

from typing import Literal

from msgspec import Struct

from lembar.pdf.syntax.objects import Rectangle

Rgb = tuple[float, float, float]
MatrixEntries = tuple[float, float, float, float, float, float]


class PlannedFace(Struct):
    family: str
    is_bold: bool
    is_italic: bool
    asset: str
    coverage: str


class FontSubstitution(Struct):
    names: str
    """A pattern for the names of fonts, in any letter case."""
    family: str
    extent: tuple[float, float]
    """In ems: how far a single-spaced line of the named font reaches above and below its letters'
    baseline."""
    has_same_widths: bool = False
    stretch: float = 1


class FontPlan(Struct):
    faces: list[PlannedFace]
    fallbacks: list[str]
    """The families to try, in order, for a character that a face lacks."""
    stand_ins: list[FontSubstitution]


class LayoutSettings(Struct):
    format: Literal["docx", "pptx", "xlsx"]
    fonts: FontPlan
    max_pages: int
    sheets_with_gridlines: list[int]


class SheetGrid(Struct):
    """Sizes are in points, from row and column 1 to some way past those that are used."""

    index: int
    name: str
    column_widths: list[float]
    row_heights: list[float]
    used_rows: int
    used_columns: int
    is_chart: bool = False
    is_right_to_left: bool = False


class OfficeLayout(Struct):
    pages: list[int]
    """The pages or slides to draw."""
    sheets: list[SheetGrid]
    unreadable: int
    """How many slides or sheets are left out as damaged."""


class CellBlock(Struct, frozen=True):
    row: int
    column: int
    """Counted from 1."""
    rows: int
    columns: int
    width: float
    height: float


class RecordedPath(Struct):
    verbs: str
    """Of the operators m, l, c and h."""
    points: list[float]


class RecordedClip(Struct):
    path: RecordedPath
    is_even_odd: bool


class RecordedStroke(Struct):
    width: float
    cap: int
    join: int
    dashes: list[float]


class RecordedGradient(Struct):
    coordinates: list[float]
    """Four for one along a line, and six for one between circles."""
    offsets: list[float]
    colours: list[Rgb]
    matrix: MatrixEntries


class RecordedStyle(Struct, frozen=True):
    family: str
    is_bold: bool
    is_italic: bool
    size: float
    colour: Rgb
    is_kerned: bool


class _RecordedMark(Struct):
    clips: list[int]
    opacity: float


class RecordedShape(_RecordedMark, tag="shape"):
    path: RecordedPath
    is_even_odd: bool
    colour: Rgb
    gradient: RecordedGradient | None
    pen: RecordedStroke | None
    """Without one it is filled."""


class RecordedText(_RecordedMark, tag="text"):
    text: str
    style: RecordedStyle
    matrix: MatrixEntries
    """Its origin is the left end of the baseline."""
    width: float
    """Without the letter spacing."""
    letter_spacing: float
    is_right_to_left: bool


class RecordedPicture(_RecordedMark, tag="picture"):
    picture: int
    matrix: MatrixEntries
    """From a unit square whose y runs down."""


class RecordedLink(Struct):
    edges: Rectangle
    target: str | int
    """An address, `#` and a place in the workbook, or a page counted from 0."""


class RecordedHeading(Struct):
    title: str
    level: int
    top: float


class Recording(Struct):
    """Marks and clips are in the pixels of a canvas. Everything else is in points."""

    width: float
    height: float
    area: Rectangle
    """The pixels that the page covers."""
    marks: list[RecordedShape | RecordedText | RecordedPicture]
    clips: list[RecordedClip]
    links: list[RecordedLink]
    headings: list[RecordedHeading]
    substituted_fonts: list[str]
    pictures_not_drawn: int


class CellValue(Struct, frozen=True):
    kind: str
    """As a workbook states it: n for a number, str, b for true or false, e for an error."""
    text: str


class CellInput(Struct):
    sheet: int
    row: int
    column: int
    text: str


class Calculation(Struct):
    sheets: int
    values: list[CellInput]
    formulas: list[CellInput]


EXCHANGED_TYPES = (Recording, Calculation, CellValue)
"""Those that travel as JSON, and so are in no service's declaration."""
