"""A formula's tokens, with the ranges that its references, defined names and tables stand for."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError

from lembar.office.to_pdf.formulas.workbook import (
    CellReference,
    RangeReference,
    Workbook,
    parse_range,
)

_DEEPEST_NAME = 3
_NEWER_FUNCTION = re.compile(r"_xl(fn|ws)\.", re.IGNORECASE)
_OTHER_WORKBOOK = re.compile(r"\[[^\]]*\][^\[\]]*!")
_RELATIVE = re.compile(r"[!:]([A-Z]|\d|\$[A-Z]+\d)", re.IGNORECASE)
_TABLE_PART = re.compile(r"([^\[\]]*)\[(.*)\]", re.DOTALL)
_BRACKETED = re.compile(r"\[((?:'.|[^\[\]'])*)\]")


class FormulaToken(NamedTuple):
    kind: Literal[
        "function", "opening", "separator", "closing", "prefix", "infix", "constant",
        "area", "somewhere", "absent",
    ]  # fmt: skip
    """A reference to `somewhere` cannot be placed here. What is `absent` is not in the workbook."""
    text: str
    """Of a function, its name in capitals. Its opening bracket is the next term."""
    area: RangeReference | None = None


_UNREADABLE = FormulaToken("absent", "")


class FormulaTokenizer:
    def __init__(self, book: Workbook) -> None:
        package = book.package
        self._sheets = {it.name.lower(): index for index, it in enumerate(book.sheets)}
        self._names = {
            (it.get("name", "").lower(), it.get("localSheetId")): it.text or ""
            for it in package.tree(package.main).iterfind("*/{*}definedName")
        }
        self._tables = [
            (table, area)
            for index, sheet in enumerate(book.sheets)
            for table in map(package.tree, package.related(sheet.part, "/table").values())
            if (area := parse_range(index, table.get("ref", "")))
        ]

    def terms(self, formula: str, cell: CellReference, depth: int = 0) -> list[FormulaToken]:
        try:
            tokens = Tokenizer("=" + formula.removeprefix("=")).items
        except (TokenizerError, IndexError):
            tokens = []
        return [it for token in tokens for it in self._terms(token, cell, depth)] or [_UNREADABLE]

    def _terms(self, token: Token, cell: CellReference, depth: int) -> Iterator[FormulaToken]:
        if token.subtype == Token.RANGE:
            yield from self._reference(token.value, cell, depth)
        elif token.subtype == Token.OPEN:
            if token.type == Token.FUNC:
                yield FormulaToken("function", _NEWER_FUNCTION.sub("", token.value[:-1]).upper())
            yield FormulaToken("opening", token.value[-1])
        elif token.subtype == Token.CLOSE:
            yield FormulaToken("closing", token.value)
        elif token.type == Token.SEP:
            yield FormulaToken("separator", token.value)
        elif token.type in (Token.OP_PRE, Token.OP_IN):
            yield FormulaToken("prefix" if token.type == Token.OP_PRE else "infix", token.value)
        elif token.type != Token.WSPACE:
            yield FormulaToken("constant", token.value)

    def _reference(self, text: str, cell: CellReference, depth: int) -> list[FormulaToken]:
        if _OTHER_WORKBOOK.search(text):
            return [FormulaToken("absent", text)]
        if part := _TABLE_PART.fullmatch(text):
            area = self._table_part(part[1].lower(), part[2].lower(), cell)
            return [FormulaToken("area" if area else "absent", text, area)]
        place, _mark, address = text.rpartition("!")
        name = place.removeprefix("'").removesuffix("'").replace("''", "'").lower()
        sheet = self._sheets.get(name) if place else cell.sheet
        if sheet is not None and (area := parse_range(sheet, address)):
            return [FormulaToken("area", text, area)]
        meaning = self._names.get((address.lower(), str(sheet)))
        meaning = meaning or self._names.get((address.lower(), None))
        if meaning and depth < _DEEPEST_NAME and not _RELATIVE.search(meaning):
            terms = self.terms(meaning, cell, depth + 1)
            return (
                [FormulaToken("opening", "("), *terms, FormulaToken("closing", ")")]
                if terms[1:]
                else terms
            )
        if self._is_table(text):
            return self._reference(f"{text}[]", cell, depth)
        is_span = ":" in (place if sheet is None else address)
        is_lambda_parameter = "_xlpm." in text
        is_there = meaning or is_span or is_lambda_parameter
        return [FormulaToken("somewhere" if is_there else "absent", text)]

    def _is_table(self, name: str) -> bool:
        return any(_name_of(table) == name.lower() for table, _area in self._tables)

    def _table_part(self, name: str, part: str, cell: CellReference) -> RangeReference | None:
        """Such as `Sales[Price]` or `Sales[[#This Row],[Price]:[Tax]]`."""
        for table, area in self._tables:
            is_meant = _name_of(table) == name if name else area.holds(cell)
            if is_meant:
                items = _BRACKETED.findall(part) or ([part] if part else [])
                if "[" in part and _BRACKETED.sub("", part).strip(",: "):
                    return None
                rows = _rows_of(table, area, [it for it in items if it.startswith("#")], cell)
                columns = _columns_of(table, area, [it for it in items if not it.startswith("#")])
                return RangeReference(area.sheet, rows, columns) if rows and columns else None
        return None


def _name_of(table: Element) -> str:
    return table.get("displayName", "").lower()


def _rows_of(
    table: Element, area: RangeReference, kinds: list[str], cell: CellReference
) -> range | None:
    header_rows = 0 if table.get("headerRowCount") == "0" else 1
    totals_rows = 1 if table.get("totalsRowCount") == "1" else 0
    body = area.rows[header_rows : len(area.rows) - totals_rows]
    rows = {"#all": area.rows, "#data": body, "#headers": area.rows[:header_rows]}
    rows["#totals"] = range(body.stop, area.rows.stop)
    rows["#headers,#data"] = range(area.rows.start, body.stop)
    rows["#data,#totals"] = area.rows[header_rows:]
    rows["#this row"] = range(cell.row, cell.row + 1) if cell.row in body else range(0)
    return rows.get(",".join(kinds) or "#data")


def _columns_of(table: Element, area: RangeReference, names: list[str]) -> range | None:
    titles = [it.get("name", "").lower() for it in table.iterfind("*/{*}tableColumn")]
    wanted = [re.sub("'(.)", r"\1", it) for it in names]
    if not set(wanted) <= set(titles):
        return None
    places = [titles.index(it) for it in wanted]
    return area.columns[min(places) : max(places) + 1] if places else area.columns
