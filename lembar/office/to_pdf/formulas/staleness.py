"""A quick look for formulas that await calculation, which a workbook that Excel saved has not."""

import re
from xml.etree.ElementTree import Element

from lembar.office.to_pdf.package import PackageReader
from lembar.office.to_pdf.print_setup import is_on

_FORMULA = re.compile(rb"<(?:\w+:)?f[\s>/]")
_FORMULAS_END = rb"<(?:/(?:\w+:)?f|(?:\w+:)?f\b[^>]*/)>"
_VALUE = rb"\s*<(?:\w+:)?v\b[^>/]*>"
_WITHOUT_VALUE = re.compile(_FORMULAS_END + rb"(?!%s[^<])(\s*<(?:\w+:)?v\b)?" % _VALUE)
"""The end of a formula that no value follows. The group matches if there is an empty `<v>`."""
_NOT_ZERO = re.compile(_FORMULAS_END + _VALUE + rb"(?!0(?:\.0*)?<)[^<]")


def may_await_calculation(package: PackageReader) -> bool:
    sheets = [_cells_of(package.read(part)) for _entry, part in package.listed("sheet")]
    if has_full_calc_on_load(package) or may_hold_only_placeholders(package):
        return any(map(_FORMULA.search, sheets))
    return any(map(_lacks_a_result, sheets))


def calculation_settings(package: PackageReader) -> Element:
    return next(package.tree(package.main).iterfind("{*}calcPr"), Element("calcPr"))


def has_full_calc_on_load(package: PackageReader) -> bool:
    return is_on(calculation_settings(package), "fullCalcOnLoad")


def may_hold_only_placeholders(package: PackageReader) -> bool:
    """No result is other than 0, and the workbook names nothing that calculated it."""
    sheets = (package.read(part) for _entry, part in package.listed("sheet"))
    is_anonymous = calculation_settings(package).get("calcId", "0") == "0"
    return is_anonymous and not any(map(_NOT_ZERO.search, sheets))


def _cells_of(sheet: bytes) -> bytes:
    """Without the rules for validation and colours that follow them, which have formulas too."""
    return sheet[: sheet.rfind(b"sheetData>") + 1]


def _lacks_a_result(sheet: bytes) -> bool:
    """Empty text is a result."""
    for found in _WITHOUT_VALUE.finditer(sheet):
        start = max(sheet.rfind(b"c r=", 0, found.start()), 0)
        if not found[1] or b't="str"' not in sheet[start : found.start()]:
            return True
    return False
