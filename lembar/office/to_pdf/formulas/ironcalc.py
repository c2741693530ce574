"""Rewrites a formula so that IronCalc gives what Excel gives, or finds that it might not.

IronCalc is right with plain values, and often wrong in silence with ranges in other places than
these, so only the forms that agree with LibreOffice in the tests are let through.
"""

import re
from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple, TypeGuard

from lembar.office.to_pdf.formulas.tokens import FormulaToken
from lembar.office.to_pdf.formulas.workbook import CellReference, RangeReference, Workbook
from lembar.office.to_pdf.print_setup import is_on

_CALENDAR = "DATE DAY DAYS EDATE EOMONTH MONTH NETWORKDAYS NOW TEXT TODAY WEEKDAY WORKDAY YEAR"
_OF_VALUES = f"""{_CALENDAR} HOUR MINUTE SECOND TIME
    ABS CEILING EXP FLOOR INT LN LOG LOG10 MOD PI POWER ROUND ROUNDDOWN ROUNDUP SIGN SQRT TRUNC
    CHOOSE COLUMN FALSE IF IFERROR IFNA IFS ISBLANK ISNA ISNUMBER ISTEXT NA NOT ROW SWITCH TRUE
    CONCATENATE FIND HYPERLINK LEFT LEN LOWER MID PROPER REPT RIGHT SEARCH SUBSTITUTE TRIM UPPER
    VALUE FV IPMT PMT PPMT PV"""
_OF_RANGES = """AND AVERAGE COLUMNS CONCAT COUNT COUNTA COUNTBLANK IRR MAX MEDIAN MIN NPV OR PRODUCT
    ROWS STDEV STDEV.P STDEV.S SUBTOTAL SUM SUMPRODUCT TEXTJOIN VAR.P VAR.S"""
_MOST_ARGUMENTS = 255
_RANGE_ARGUMENTS: dict[str, Container[int]] = {
    **dict.fromkeys(_OF_VALUES.split(), ()),
    **dict.fromkeys(_OF_RANGES.split(), range(_MOST_ARGUMENTS)),
    **dict.fromkeys(("AVERAGEIF", "SUMIF", "COUNTIF", "COUNTIFS"), range(0, _MOST_ARGUMENTS, 2)),
    **dict.fromkeys(
        ("AVERAGEIFS", "MAXIFS", "MINIFS", "SUMIFS"), (0, *range(1, _MOST_ARGUMENTS, 2))
    ),
    **dict.fromkeys(("INDEX", "LARGE", "SMALL"), (0,)),
    **dict.fromkeys(("HLOOKUP", "MATCH", "RANK", "RANK.EQ", "VLOOKUP"), (1,)),
    "XLOOKUP": (1, 2),
}
"""Each function that is trusted, with the arguments that may be ranges."""
_MATCH_MODE_ARGUMENT = {"HLOOKUP": 3, "MATCH": 2, "VLOOKUP": 3, "XLOOKUP": 4}
_EXACT, _NEAREST = ("0", "FALSE", "FALSE()"), (None, "1", "TRUE", "TRUE()")
_ROUNDING = "LAMBDA(x,n,{}(x*10^TRUNC(n),0)/10^TRUNC(n))"
"""Only to whole numbers does it round in decimal: it makes 1.00 of 1.005."""
_CORRECTED = {
    **{name: _ROUNDING.format(name) for name in ("ROUND", "ROUNDDOWN", "ROUNDUP")},
    "TRUNC": _ROUNDING.format("ROUNDDOWN"),
    "INT": "LAMBDA(x,IF(x+0<0,ROUNDUP(x,0),ROUNDDOWN(x,0)))",
    # Only these two errors are surely the workbook's, and not something that IronCalc lacks.
    "IFERROR": "LAMBDA(x,y,IF(ISERROR(x),IF(OR(ERROR.TYPE(x)=2,ERROR.TYPE(x)=7),y,x),x))",
    "HYPERLINK": "LAMBDA(x,y,y)",
}
_IN_ONE_CELL = "=@LAMBDA(x,x)({})"
"""So it never spills into other cells. A bare @ fails on a cell of another sheet."""
_LOOKUP_VALUE = "LAMBDA(x,IF(ISBLANK(x),NA(),IF(x=0,#NUM!,x)))({})"
"""An exact search would take an empty cell for another one, or for 0."""
_BALANCED_PAIR = "LAMBDA(x,y,IF(ABS(x+y)*1E15<ABS(x),0,x+y))({},0{}({}))"
_BALANCED_SUM = "LAMBDA(x,IF(ABS(x)>1E-6,x,IF(ABS(x)*1E15<MAX({0}),0,x)))(SUM({0}))"
"""Excel makes 0 of what rounding leaves of a balance, such as 1 - 0.9 - 0.1."""
_DATE_FORMAT = re.compile(r'"[dmy]+([-/., ]+[dmy]+)*"')
"""TEXT rounds a number's halves to even, so it is trusted only with dates."""
_DEEPEST = 64
"""Excel's own limit for nested functions."""


class _Untrusted(Exception):
    pass


class _Call(NamedTuple):
    name: str
    """Empty for plain brackets."""
    arguments: list[list["FormulaToken | _Call"]]


_Expression = list[FormulaToken | _Call]


class IronCalcRewriter:
    def __init__(self, book: Workbook) -> None:
        self._book = book
        self._functions = set(_RANGE_ARGUMENTS)
        settings = book.package.tree(book.package.main).iterfind("{*}workbookPr")
        if any(is_on(it, "date1904") for it in settings):
            self._functions -= set(_CALENDAR.split())
        if book.has_hidden_rows:
            self._functions.remove("SUBTOTAL")

    def rewritten(self, terms: list[FormulaToken]) -> str | None:
        try:
            return _IN_ONE_CELL.format(self._balanced(_parsed(iter(terms), 0)[0]))
        except _Untrusted:
            return None

    def _balanced(self, formula: _Expression) -> str:
        match formula:
            case [_Call("SUM") as call]:
                return _BALANCED_SUM.format(",".join(self._arguments(call)))
        signs = {at: it.text for at, it in enumerate(formula) if _is_a(it, "infix")}
        additions = [at for at, sign in signs.items() if sign in "+-"]
        if not additions or not set(signs.values()) <= set("+-*/^"):
            return self._expression(formula)
        last = additions[-1]
        left, right = self._expression(formula[:last]), self._expression(formula[last + 1 :])
        return _BALANCED_PAIR.format(left, signs[last], right)

    def _expression(self, parts: _Expression, *, takes_ranges: bool = False) -> str:
        # It reads --x as x, which leaves TRUE no number.
        if [_is_a(it, "prefix") and it.text for it in parts[:2]] == ["-", "-"]:
            return "1*" + self._expression(parts[2:], takes_ranges=takes_ranges)
        if any(_is_a(one, "prefix") and _is_a(other, "prefix") for one, other in pairwise(parts)):
            raise _Untrusted
        return "".join(self._part(it, takes_ranges) for it in parts)

    def _part(self, part: FormulaToken | _Call, takes_ranges: bool) -> str:
        if isinstance(part, _Call):
            if part.name:
                return self._call(part)
            inner = (self._expression(it, takes_ranges=takes_ranges) for it in part.arguments)
            return f"({','.join(inner)})"
        if part.kind == "somewhere" or (part.area and part.area.size > 1 and not takes_ranges):
            raise _Untrusted
        return _reference(part.area) if part.area else part.text

    def _call(self, call: _Call) -> str:
        name, arguments = call.name, self._arguments(call)
        if name == "TEXT" and not _DATE_FORMAT.fullmatch(arguments[-1]):
            raise _Untrusted
        # "Other than" misses the empty cells past the last one that is used.
        takes_criteria = "IF" in name[1:]  # SUMIF, COUNTIFS and their like, but not IF or IFS.
        if takes_criteria and any(text.startswith('"<>') and text != '"<>"' for text in arguments):
            raise _Untrusted
        if name in _MATCH_MODE_ARGUMENT:
            match_mode = next(iter(arguments[_MATCH_MODE_ARGUMENT[name] :]), None)
            if match_mode in _EXACT or (name == "XLOOKUP" and match_mode is None):
                arguments[0] = _LOOKUP_VALUE.format(arguments[0])
            elif match_mode in _NEAREST and name != "XLOOKUP" and len(arguments) > 1:
                self._check_ascending(name, _area_in(call.arguments[1]))
                arguments[0] = f"({arguments[0]})*1"  # Text would be found after every number.
            else:
                raise _Untrusted
        if name == "TRUNC" and len(arguments) == 1:
            arguments.append("0")
        return f"{_CORRECTED.get(name, name)}({','.join(arguments)})"

    def _arguments(self, call: _Call) -> list[str]:
        if call.name not in self._functions:
            raise _Untrusted
        places, multiplies = _RANGE_ARGUMENTS[call.name], call.name == "SUMPRODUCT"
        return [
            self._expression(it, takes_ranges=multiplies or (at in places and bool(_area_in(it))))
            for at, it in enumerate(call.arguments)
        ]

    def _check_ascending(self, search: str, area: RangeReference | None) -> None:
        """It finds the nearest match only among rising numbers, with no gap or title."""
        if not area:
            raise _Untrusted
        if search == "VLOOKUP":
            area = area._replace(columns=area.columns[:1])
        elif search == "HLOOKUP":
            area = area._replace(rows=area.rows[:1])
        numbers = map(self._number_in, area.cells())
        if any(earlier >= later for earlier, later in pairwise(numbers)):
            raise _Untrusted

    def _number_in(self, cell: CellReference) -> float:
        value = self._book.values.get(cell)
        if not value or value.kind != "n" or cell in self._book.formulas:
            raise _Untrusted
        try:
            return float(value.text)
        except ValueError:
            raise _Untrusted from None


def _parsed(terms: Iterator[FormulaToken], depth: int) -> list[_Expression]:
    """The arguments up to the bracket that closes them."""
    arguments: list[_Expression] = [[]]
    name = ""
    for term in terms:
        if term.text == "{" or depth > _DEEPEST:
            raise _Untrusted
        match term.kind:
            case "closing":
                break
            case "function":
                name = term.text
            case "opening":
                arguments[-1].append(_Call(name, _parsed(terms, depth + 1)))
                name = ""
            case "separator":
                arguments.append([])
            case _:
                arguments[-1].append(term)
    return arguments


def _is_a(part: FormulaToken | _Call, kind: str) -> TypeGuard[FormulaToken]:
    return isinstance(part, FormulaToken) and part.kind == kind


def _area_in(expression: _Expression) -> RangeReference | None:
    return (
        expression[0].area
        if len(expression) == 1 and isinstance(expression[0], FormulaToken)
        else None
    )


def _reference(area: RangeReference) -> str:
    """By the name that IronCalc gives a new sheet."""
    corners = (CellReference(area.sheet, area.rows[at], area.columns[at]).address for at in (0, -1))
    return f"Sheet{area.sheet + 1}!" + ":".join(dict.fromkeys(corners))
