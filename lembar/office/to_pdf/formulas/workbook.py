"""The cells of a workbook, with their formulas and saved values: ECMA-376 part 1, 18.3.1.4."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple
from xml.etree.ElementTree import Element

from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.formula.translate import Translator, TranslatorError
from openpyxl.utils.cell import get_column_letter

from lembar.office.to_pdf.markup import XmlPart, element_like, text_element
from lembar.office.to_pdf.package import PackageReader
from lembar.office.to_pdf.print_setup import column_number, is_on, is_shown_sheet
from lembar.office.to_pdf.recording import CellValue

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
_CORNER = re.compile(r"\$?([A-Z]{1,3})?\$?([1-9]\d{0,6})?")
_LARGEST_ARRAY = 10_000
"""In cells. An array formula may claim a whole sheet, without having any of its cells."""


class CellReference(NamedTuple):
    sheet: int
    row: int
    column: int
    """Sheets count from 0, and the others from 1."""

    @property
    def address(self) -> str:
        return f"{get_column_letter(self.column)}{self.row}"


class RangeReference(NamedTuple):
    sheet: int
    rows: range
    columns: range

    @property
    def size(self) -> int:
        return len(self.rows) * len(self.columns)

    def holds(self, cell: CellReference) -> bool:
        return cell.column in self.columns and cell.row in self.rows and cell.sheet == self.sheet

    def cells(self) -> Iterator[CellReference]:
        return (CellReference(self.sheet, *it) for it in product(self.rows, self.columns))


class Formula(NamedTuple):
    text: str
    """Empty if it cannot be read."""
    is_array: bool = False
    """Whether it is one formula for an array of cells."""


@dataclass
class Worksheet:
    name: str
    part: str
    markup: XmlPart
    is_shown: bool


class Workbook:
    def __init__(self, package: PackageReader) -> None:
        self.package = package
        self.sheets = [
            Worksheet(it.get("name", ""), part, XmlPart(package.read(part)), is_shown_sheet(it))
            for it, part in package.listed("sheet")
        ]
        self.values: dict[CellReference, CellValue] = {}
        self.formulas: dict[CellReference, Formula] = {}
        self.has_hidden_rows = False
        self._elements: dict[CellReference, Element] = {}
        self._edited: set[int] = set()
        strings = next(iter(package.related(package.main, "sharedStrings").values()), "")
        self._strings = [_text_of(it) for it in package.tree(strings)]
        for index in range(len(self.sheets)):
            self._read_sheet(index)

    def set_value(
        self, cell: CellReference, value: CellValue | None, *, keeps_formula: bool
    ) -> None:
        if value is None and cell not in self._elements:
            return
        element = self._elements[cell] if cell in self._elements else self._new_element(cell)
        element[:] = element.findall("{*}f") if keeps_formula else []
        for stale in ("t", "vm"):
            element.attrib.pop(stale, None)
        if value and value.kind == "str" and not keeps_formula:
            element.set("t", "inlineStr")
            element.append(element_like(element, "is"))
            element[0].append(text_element(element, value.text))
        elif value:
            element.set("t", value.kind)
            element.append(element_like(element, "v", value.text))
        self._edited.add(cell.sheet)

    def edited_parts(self) -> dict[str, bytes]:
        """Last: see `XmlPart.written`."""
        return {self.sheets[at].part: self.sheets[at].markup.written() for at in self._edited}

    def _read_sheet(self, sheet: int) -> None:
        shared: dict[str, tuple[str, CellReference]] = {}
        for cell, element in self._cells_of(sheet):
            self._elements[cell] = element
            if value := self._value_of(element):
                self.values[cell] = value
            if (formula := element.find("{*}f")) is None:
                continue
            text, kind = formula.text or "", formula.get("t")
            if kind == "shared" and text:
                shared[formula.get("si", "")] = text, cell
            elif kind == "shared":
                text = _moved(*shared.get(formula.get("si", ""), ("", cell)), cell)
            self.formulas[cell] = Formula(text)
            area = kind in ("array", "dataTable") and parse_range(sheet, formula.get("ref", ""))
            if area and area.size > 1:
                spread = area.cells() if area.size <= _LARGEST_ARRAY else [cell]
                self.formulas |= dict.fromkeys(spread, Formula(text, is_array=True))

    def _cells_of(self, sheet: int) -> Iterator[tuple[CellReference, Element]]:
        """A row or cell that does not state its place follows the one before it, and is told."""
        row = 0
        for line in self.sheets[sheet].markup.root.iterfind("{*}sheetData/{*}row"):
            stated = line.get("r", "")
            row = int(stated) if stated.isdecimal() else row + 1
            column = 0
            line.set("r", str(row))
            self.has_hidden_rows |= is_on(line, "hidden")
            for element in line.iterfind("{*}c"):
                column = min(_column_of(element) or column + 1, LAST_COLUMN)
                cell = CellReference(sheet, row, column)
                element.set("r", cell.address)
                yield cell, element

    def _value_of(self, element: Element) -> CellValue | None:
        kind, text = element.get("t", "n"), element.findtext("{*}v")
        if (inline := element.find("{*}is")) is not None:
            return CellValue("str", _text_of(inline))
        if text is None or (not text and kind != "str"):
            return None
        if kind == "s":
            is_listed = text.isdecimal() and int(text) < len(self._strings)
            return CellValue("str", self._strings[int(text)] if is_listed else "")
        return CellValue(kind, text)

    def _new_element(self, cell: CellReference) -> Element:
        rows = next(self.sheets[cell.sheet].markup.root.iterfind("{*}sheetData"))
        at = bisect_left(rows, cell.row, key=lambda it: int(it.get("r", 0)))
        if at == len(rows) or rows[at].get("r") != str(cell.row):
            rows.insert(at, element_like(rows, "row"))
            rows[at].set("r", str(cell.row))
        made = self._elements[cell] = element_like(rows, "c")
        made.set("r", cell.address)
        rows[at].insert(bisect_left(rows[at], cell.column, key=_column_of), made)
        return made


def parse_range(sheet: int, address: str) -> RangeReference | None:
    """Such as `A1`, `$A$1:B2`, `A:B` or `1:2`."""
    ends = address.upper().split(":")
    first, last = _CORNER.fullmatch(ends[0]), _CORNER.fullmatch(ends[-1])
    if not (first and last) or len(ends) > 2:
        return None
    rows = sorted(int(it[2]) for it in (first, last) if it[2])
    columns = sorted(column_number(it[1]) for it in (first, last) if it[1])
    has_both_corners = len(rows) == len(columns) == 2
    is_whole_rows_or_columns = len(ends) == 2 and {len(rows), len(columns)} == {0, 2}
    if not (has_both_corners or is_whole_rows_or_columns):
        return None
    (top, bottom), (left, right) = rows or (1, LAST_ROW), columns or (1, LAST_COLUMN)
    is_on_sheet = bottom <= LAST_ROW and right <= LAST_COLUMN
    return (
        RangeReference(sheet, range(top, bottom + 1), range(left, right + 1))
        if is_on_sheet
        else None
    )


def boolean_literal(value: CellValue) -> str:
    return "TRUE" if value.text in ("1", "true") else "FALSE"


def _column_of(cell: Element) -> int:
    corner = _CORNER.fullmatch(cell.get("r", ""))
    return column_number(corner[1] or "") if corner else 0


def _text_of(string: Element) -> str:
    return "".join(it.text or "" for path in ("{*}t", "{*}r/{*}t") for it in string.iterfind(path))


def _moved(text: str, origin: CellReference, cell: CellReference) -> str:
    try:
        return str(Translator(f"={text}", origin.address).translate_formula(cell.address))[1:]
    except (TokenizerError, TranslatorError, IndexError, ValueError):
        return ""
