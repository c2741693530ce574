"""How a sheet asks to be printed: ECMA-376 part 1, 18.3.1."""

import math
import re
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from lembar.base.measures import PAPERS
from lembar.office.to_pdf.package import PackageReader, parsed

PAPER_CODES = {"letter": 1, "legal": 5, "a3": 8, "a4": 9, "a5": 11}
_PAPERS = {code: PAPERS[name] for name, code in PAPER_CODES.items()} | {
    3: (792, 1224),  # Tabloid
    12: (728.5, 1031.8),  # JIS B4
    13: (515.9, 728.5),  # JIS B5
    14: (612, 936),  # Folio
}
_USUAL_MARGINS = {
    "left": 0.7,
    "top": 0.75,
    "right": 0.7,
    "bottom": 0.75,
    "header": 0.3,
    "footer": 0.3,
}
_WIDEST_MARGIN = 2.5
"""In inches, as the usual ones are."""
_LEAST_PERCENT, _MOST_PERCENT = 10, 400
"""The scales that Excel prints at."""
_CELLS = re.compile(rb"<((?:\w+:)?sheetData)>.*</\1>", re.DOTALL)
_REFERENCE = re.compile(r"!\$?([A-Z]{0,3})\$?(\d{0,7})(?::\$?([A-Z]{0,3})\$?(\d{0,7}))?(?=,|$)")


class CellRange(NamedTuple):
    """Counted from 0. None is every row, or every column."""

    rows: range | None = None
    columns: range | None = None


@dataclass
class PrintSetup:
    paper: tuple[float, float] = PAPERS["a4"]
    is_landscape: bool | None = None
    margins: dict[str, float] = field(
        default_factory=lambda: {side: 72 * inches for side, inches in _USUAL_MARGINS.items()}
    )
    scale: float = 1
    pages_across: int = 0
    pages_down: int = 0
    """How many pages it is shrunk onto. 0 is as many as it takes."""
    areas: list[CellRange] = field(default_factory=list)
    title_rows: range = range(0)
    title_columns: range = range(0)
    row_breaks: frozenset[int] = frozenset()
    column_breaks: frozenset[int] = frozenset()
    """The rows and columns that start a page."""
    is_across_first: bool = False
    is_centred: tuple[bool, bool] = (False, False)
    has_gridlines: bool = False
    header_footer: Element = field(default_factory=lambda: Element("headerFooter"))


def read_print_setups(package: PackageReader) -> list[PrintSetup]:
    names = {
        (it.get("name"), it.get("localSheetId")): ranges_in(it.text or "")
        for it in package.tree(package.main).iterfind("*/{*}definedName")
    }
    setups = []
    for index, (_entry, part) in enumerate(package.listed("sheet")):
        setup = _setup_of(parsed(_CELLS.sub(b"", package.read(part))))
        setup.areas = names.get(("_xlnm.Print_Area", str(index)), [])
        for titles in names.get(("_xlnm.Print_Titles", str(index)), []):
            setup.title_rows = titles.rows or setup.title_rows
            setup.title_columns = titles.columns or setup.title_columns
        setups.append(setup)
    return setups


def is_on(element: Element, name: str) -> bool:
    return element.get(name) in ("1", "true")


def is_shown_sheet(entry: Element) -> bool:
    return entry.get("state", "visible") == "visible"


def _setup_of(sheet: Element) -> PrintSetup:
    def child(path: str) -> Element:
        return next(sheet.iterfind(path), Element("none"))

    def breaks(tag: str) -> frozenset[int]:
        return frozenset(int(_number(it, "id", 0)) for it in child(tag))

    page, options, margins = map(child, ("{*}pageSetup", "{*}printOptions", "{*}pageMargins"))
    is_fitted = is_on(child("{*}sheetPr/{*}pageSetUpPr"), "fitToPage")
    percent = min(max(_number(page, "scale", 100) or 100, _LEAST_PERCENT), _MOST_PERCENT)
    return PrintSetup(
        paper=_PAPERS.get(int(_number(page, "paperSize", 0)), PAPERS["a4"]),
        is_landscape={"landscape": True, "portrait": False}.get(page.get("orientation", "")),
        margins={
            side: 72 * min(_number(margins, side, usual), _WIDEST_MARGIN)
            for side, usual in _USUAL_MARGINS.items()
        },
        scale=1 if is_fitted else percent / 100,
        pages_across=int(_number(page, "fitToWidth", 1)) if is_fitted else 0,
        pages_down=int(_number(page, "fitToHeight", 1)) if is_fitted else 0,
        row_breaks=breaks("{*}rowBreaks"),
        column_breaks=breaks("{*}colBreaks"),
        is_across_first=page.get("pageOrder") == "overThenDown",
        is_centred=(is_on(options, "horizontalCentered"), is_on(options, "verticalCentered")),
        has_gridlines=is_on(options, "gridLines"),
        header_footer=child("{*}headerFooter"),
    )


def _number(element: Element, name: str, default: float) -> float:
    try:
        value = float(element.get(name, default))
    except ValueError:
        return default
    return value if math.isfinite(value) and value >= 0 else default


def ranges_in(formula: str) -> list[CellRange]:
    found = []
    for left, top, right, bottom in _REFERENCE.findall(formula):
        rows = range(max(int(top) - 1, 0), int(bottom or top)) if top else None
        columns = range(column_number(left) - 1, column_number(right or left)) if left else None
        found.append(CellRange(rows, columns))
    return [it for it in found if it.rows or it.columns]


def column_number(letters: str) -> int:
    """A is 1, and AA is 27."""
    number = 0
    for letter in letters:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
