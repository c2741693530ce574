"""The rows of a workbook's first visible sheet that holds anything, as that sheet shows them."""

import io
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.datetime import from_excel

from lembar.base.errors import LembarError, Notice
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.office.number_formats import (
    DateOrTime,
    format_date_or_time,
    format_number,
    rounded_as_shown,
)
from lembar.office.opening import damaged_package, open_package
from lembar.office.rows import MAX_COLUMNS, DataCell, DataRows, within_limits
from lembar.office.text_files import Notify

_SYSTEM_DATES = {14, 22, *range(27, 32), *range(34, 37), *range(50, 59)}
"""Built-in formats that each computer shows in its own way: ECMA-376, 18.8.30."""
_MISQUOTED_FORMATS = {
    44: r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)',
    47: "mm:ss.0",
}
"""Built-in formats that openpyxl has wrong."""
_TRUE = ("1", "true")

_NO_RESULT = _("Its formula has no saved result. Open the workbook in Excel, and save it again.")
_ERROR = _("Its cell shows an error. Mend the formula.")
_HIDDEN = Notice(
    "hidden_cells_skipped",
    _("Hidden rows or columns of the spreadsheet were skipped. To use them, unhide them."),
)
_DATES_AS_ISO = _(
    "Some dates are written year first, as in 2026-03-14, because their format depends on the "
    "computer’s region. To choose, give their cells a custom format such as dd/mm/yyyy."
)


@dataclass
class _SheetDetails:
    """What openpyxl does not tell when it reads row by row. Rows and columns count from 1."""

    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    formulas: dict[tuple[int, int], str | None] = field(default_factory=dict)
    """Each with its saved result."""
    merged: list[tuple[int, int, int, int]] = field(default_factory=list)


def workbook_rows(file: InputFile, notify: Notify) -> DataRows:
    open_package(file).close()
    try:
        with warnings.catch_warnings(action="ignore"):
            package = ExcelReader(io.BytesIO(file.read()), read_only=True, data_only=True)
            package.read()
            used = [it for it in package.wb.worksheets if _holds_anything(it)]
            sheet = next((it for it in used if it.sheet_state == "visible"), None)
            if sheet and len(used) > 1:
                message = _(
                    "Only the first visible sheet of the workbook was read. To use another, "
                    "move it to the front."
                )
                notify(Notice("sheets_skipped", message, _("It is “{title}”.", title=sheet.title)))
            return _SheetReader(package, sheet, notify).rows() if sheet else {}
    except (LembarError, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error class of its own.
        raise damaged_package() from error


def _holds_anything(sheet: Any) -> bool:
    sheet.reset_dimensions()  # Some programs state a wrong size.
    return any(it not in (None, "") for row in sheet.iter_rows(values_only=True) for it in row)


class _SheetReader:
    def __init__(self, package: ExcelReader, sheet: Any, notify: Notify) -> None:
        self._sheet, self._notify, self._markup = sheet, notify, _read_details(package, sheet.title)
        formulas = self._markup.formulas
        # A program that cannot calculate saves no result, or 0 for all and a request to Excel.
        are_placeholders = set(formulas.values()) == {"0"} and _asks_for_calculation(
            package.archive
        )
        self._uncalculated = {at for at, it in formulas.items() if it is None or are_placeholders}

    def rows(self) -> DataRows:
        rows = within_limits(self._visible_rows())
        for column, top, _right, bottom in self._markup.merged:
            cell = rows.get(top, [])[column - 1 : column]
            for number in range(top + 1, min(bottom, max(rows, default=0)) + 1) if cell else ():
                if row := rows.get(number):
                    row += [DataCell("")] * (column - len(row))
                    row[column - 1] = cell[0]
        return rows

    def _visible_rows(self) -> Iterator[tuple[int, list[DataCell]]]:
        for number, row in enumerate(self._sheet.iter_rows(), 1):
            yield number, [self._cell(it, number, column) for column, it in enumerate(row, 1)]

    def _cell(self, cell: Any, row: int, column: int) -> DataCell:
        value = cell.value
        if row in self._markup.hidden_rows or column in self._markup.hidden_columns:
            if value is not None:
                self._notify(_HIDDEN)
            return DataCell("")
        if (row, column) in self._uncalculated:
            return DataCell("=", fault=_NO_RESULT)
        if cell.data_type == "e":
            return DataCell(str(value), fault=_ERROR)
        if isinstance(value, bool):
            return DataCell(str(value).upper())
        if not isinstance(value, int | float | DateOrTime):
            return DataCell("" if value is None else str(value).strip())
        built_in = cell.style_array.numFmtId
        code = _MISQUOTED_FORMATS.get(built_in, cell.number_format)
        if isinstance(value, int | float) and built_in not in _SYSTEM_DATES:
            return DataCell(format_number(value, code), rounded_as_shown(value, code))
        if isinstance(value, int | float):
            value = from_excel(value, self._sheet.parent.epoch)
        return self._moment(value, None if built_in in _SYSTEM_DATES else code)

    def _moment(self, moment: DateOrTime, code: str | None) -> DataCell:
        shown = format_date_or_time(moment, code) if code else None
        if isinstance(moment, time | timedelta):
            return DataCell(str(moment) if shown is None else shown)
        if shown is None:
            self._notify(Notice("dates_year_first", _DATES_AS_ISO))
            shown = moment.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        assert isinstance(moment, datetime)
        return DataCell(shown, moment)


def _read_details(package: ExcelReader, title: str) -> _SheetDetails:
    markup, row, column = _SheetDetails(), 0, 0
    part = next(link.target for sheet, link in package.parser.find_sheets() if sheet.name == title)
    with package.archive.open(part) as source:
        for event, element in ElementTree.iterparse(source, ("start", "end")):
            tag, is_hidden = element.tag.rpartition("}")[2], element.get("hidden") in _TRUE
            if (event, tag) == ("start", "row"):
                row, column = int(float(element.get("r", row + 1))), 0
                if is_hidden or float(element.get("ht", 1)) == 0:
                    markup.hidden_rows.add(row)
            elif (event, tag) == ("end", "c"):
                column = coordinate_to_tuple(at)[1] if (at := element.get("r")) else column + 1
                if element.find("{*}f") is not None:
                    markup.formulas[row, column] = _saved_result(element)
            elif (event, tag) == ("end", "row"):
                element.clear()
            elif (event, tag) == ("end", "col") and is_hidden:
                first, last = int(element.get("min")), int(element.get("max"))
                markup.hidden_columns.update(range(first, min(last, MAX_COLUMNS) + 1))
            elif (event, tag) == ("end", "mergeCell"):
                markup.merged.append(range_boundaries(element.get("ref")))
    return markup


def _saved_result(cell: ElementTree.Element) -> str | None:
    """An empty one is a result only of a formula that gives text."""
    result = cell.findtext("{*}v")
    return result if cell.get("t") == "str" else result or cell.findtext("{*}is")


def _asks_for_calculation(archive: ZipFile) -> bool:
    """openpyxl says so of every workbook that is silent on it."""
    parts = (it for it in archive.namelist() if it.endswith("/workbook.xml"))
    settings = (ElementTree.fromstring(archive.read(it)).find("{*}calcPr") for it in parts)
    return any(it is not None and it.get("fullCalcOnLoad") in _TRUE for it in settings)
