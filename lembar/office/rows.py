"""The rows of a CSV or XLSX file, as text."""

import csv
import datetime
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from lembar.base.errors import DamagedFile, TooLarge
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.office.opening import damaged_package, is_office_file, open_package

MAX_TEXT_BYTES = 10_000_000
MAX_ROWS = 100_000
MAX_COLUMNS = 500

Row = list[str]

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""Those that Excel and Notepad save in."""
_SEPARATORS = "\t;,|"
_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?[\r\n]+')
_ROWS_SAMPLED = 50
_PLAIN_NUMBER_FORMAT = re.compile(r"(0+)(?:\.(0+))?(%?)")


class Table(NamedTuple):
    titles: list[Row]
    """The rows above the header."""
    header: Row
    records: list[Row]
    """Each is as long as the header."""


def read_table(file: InputFile) -> Table:
    """Without empty rows and columns. The header is the first row that is about as full as most."""
    rows = [row for row in read_rows(file) if any(row)]
    used = sorted({index for row in rows for index, cell in enumerate(row) if cell})
    rows = [[row[index] if index < len(row) else "" for index in used] for row in rows]
    filled = [sum(map(bool, row)) for row in rows[:_ROWS_SAMPLED]]
    fullest = max(filled, default=0)
    start = next((at for at, count in enumerate(filled) if 2 * count > fullest), 0)
    return Table(rows[:start], rows[start] if rows else [], rows[start + 1 :])


def read_rows(file: InputFile) -> list[Row]:
    """Of a workbook, the first visible sheet that holds anything."""
    return _sheet_rows(file) if is_office_file(file) else csv_rows(read_text(file))


def read_text(file: InputFile) -> str:
    from charset_normalizer import from_bytes

    if file.size > MAX_TEXT_BYTES:
        raise TooLarge(
            _(
                "A text or CSV file may have at most {limit} MB. Split it into smaller files.",
                limit=MAX_TEXT_BYTES // 1_000_000,
            )
        )
    text = from_bytes(file.read(), cp_isolation=_ENCODINGS).best()
    if text is None or "\0" in str(text):
        raise DamagedFile(
            _("This file could not be read as text. Save it again as UTF-8, and use that.")
        )
    return str(text)


def csv_rows(text: str) -> list[Row]:
    named = _NAMED_SEPARATOR.match(text)
    body = text[named.end() :] if named else text
    try:
        separator = named[1] if named else max(_SEPARATORS, key=lambda it: _evenness(body, it))
        return _within_limits([cell.strip() for cell in row] for row in _parse(body, separator))
    except (csv.Error, ValueError):
        raise DamagedFile(
            _("This CSV file has a quotation mark that is never closed. Mend it, and try again.")
        ) from None


def _parse(text: str, separator: str) -> Iterable[Row]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _evenness(text: str, separator: str) -> int:
    """How many rows it parts alike. `csv.Sniffer` is misled by a title above the header."""
    try:
        rows = list(islice(_parse(text, separator), _ROWS_SAMPLED))
    except csv.Error:
        return 0
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _sheet_rows(file: InputFile) -> list[Row]:
    import openpyxl

    open_package(file).close()
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(file.read()), read_only=True, data_only=True)
            for sheet in (it for it in book.worksheets if it.sheet_state == "visible"):
                sheet.reset_dimensions()  # Some programs state a wrong size.
                rows = _within_limits(list(map(_shown, row)) for row in sheet.iter_rows())
                if rows:
                    return rows
    except (TooLarge, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error class of its own.
        raise damaged_package() from error
    return []


def _within_limits(rows: Iterable[Row]) -> list[Row]:
    """Without the empty cells and rows at the ends, of which a styled sheet has very many."""
    kept: list[Row] = []
    for index, row in enumerate(rows):
        if not any(row):
            continue
        cells = _without_empty_end(row)
        if index >= MAX_ROWS or len(cells) > MAX_COLUMNS:
            raise TooLarge(
                _(
                    "A table may have at most {rows} rows and {columns} columns. Split it into "
                    "smaller files.",
                    rows=MAX_ROWS,
                    columns=MAX_COLUMNS,
                )
            )
        kept += [*([] for _gap in range(index - len(kept))), cells]
    return kept


def _without_empty_end(row: Sequence[str]) -> Row:
    return list(row[: max(index for index, cell in enumerate(row) if cell) + 1])


def _shown(cell: Any) -> str:
    """Dates are as in ISO 8601. Numbers keep their leading zeros, decimals and percent sign."""
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds").removesuffix(" 00:00:00")
    if not isinstance(value, int | float):
        return "" if value is None else str(value).strip()
    if plain := _PLAIN_NUMBER_FORMAT.fullmatch(cell.number_format or ""):
        digits, decimals, percent = plain.groups("")
        width = len(digits) + len(decimals) + bool(decimals)
        return f"{value * (100 if percent else 1):0{width}.{len(decimals)}f}{percent}"
    return str(value) if isinstance(value, int) else f"{value:.15g}"
