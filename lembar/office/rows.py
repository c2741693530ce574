"""The table in a CSV or XLSX file."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from lembar.base.errors import DamagedFile, TooLarge
from lembar.base.files import InputFile
from lembar.base.messages import Message, _
from lembar.office.opening import is_office_file
from lembar.office.text_files import Notify, read_text

MAX_ROWS = 100_000
MAX_COLUMNS = 500

_SEPARATORS = "\t;,|"
_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?(?=[\r\n])')
_ROWS_SAMPLED = 50


class DataCell(NamedTuple):
    text: str
    """As the sheet shows it."""
    value: datetime | Decimal | None = None
    """What a workbook's date or number is, however it is shown."""
    fault: Message | None = None


DataRows = dict[int, list[DataCell]]
"""Those that hold anything, by their number in the spreadsheet."""


class DataTable(NamedTuple):
    titles: list[list[str]]
    """The rows above the header."""
    header: list[str]
    records: DataRows
    """Each is as long as the header."""
    overlong: set[int]
    """The records of a CSV file that were saved with more cells than its header."""


def read_table(file: InputFile, notify: Notify) -> DataTable:
    if not is_office_file(file):
        return csv_table(read_text(file, notify))
    from lembar.office.workbook_rows import workbook_rows

    return _table(workbook_rows(file, notify))._replace(overlong=set())


def csv_table(text: str) -> DataTable:
    named = _NAMED_SEPARATOR.match(text)
    body = text[named.end() :] if named else text
    lines = io.StringIO(body, newline="").readlines()
    separator = named[1] if named else max(_SEPARATORS, key=lambda it: _separator_score(lines, it))
    rows = ([DataCell(it.strip()) for it in row] for row in _checked_rows(lines, separator))
    # A spreadsheet does not show the line that names the separator.
    return _table(within_limits(enumerate(rows, 0 if named else 1)))


def within_limits(rows: Iterable[tuple[int, list[DataCell]]]) -> DataRows:
    """Without the empty rows, of which a styled sheet has very many."""
    kept: DataRows = {}
    for number, row in rows:
        if not any(cell.text for cell in row):
            continue
        if number > MAX_ROWS or any(cell.text for cell in row[MAX_COLUMNS:]):
            raise TooLarge(
                _(
                    "A table may have at most {rows} rows and {columns} columns. Split it into "
                    "smaller files.",
                    rows=MAX_ROWS,
                    columns=MAX_COLUMNS,
                )
            )
        kept[number] = row[:MAX_COLUMNS]
    return kept


def _table(rows: DataRows) -> DataTable:
    """Without empty columns. The header is the first row that is about as full as most."""
    used = sorted({index for row in rows.values() for index, it in enumerate(row) if it.text})
    filled = {at: sum(bool(it.text) for it in rows[at]) for at in islice(rows, _ROWS_SAMPLED)}
    fullest = max(filled.values(), default=0)
    start = next((at for at, count in filled.items() if 2 * count > fullest), 0)
    even = {
        at: [row[n] if n < len(row) else DataCell("") for n in used] for at, row in rows.items()
    }
    above = [[cell.text for cell in row] for at, row in even.items() if at <= start]
    records = {at: row for at, row in even.items() if at > start}
    overlong = {at for at in records if any(it.text for it in rows[at][len(rows[start]) :])}
    return DataTable(above[:-1], above[-1] if above else [], records, overlong)


def _checked_rows(lines: list[str], separator: str) -> Iterator[list[str]]:
    """A stray quotation mark in a line does no harm. One that runs past its line must be closed."""
    lines = [*lines, "\n"]
    reader, first = _reader(lines, separator), 0
    try:
        for row in reader:
            if reader.line_num > first + 1:
                next(_reader(lines[first : reader.line_num], separator, strict=True))
            first = reader.line_num
            yield row
    except csv.Error:
        message = _(
            "The row on line {line} of this CSV file has a quotation mark that is never closed. "
            "Mend it, and try again.",
            line=first + 1,
        )
        raise DamagedFile(message) from None


def _reader(lines: list[str], separator: str, *, strict: bool = False) -> Any:
    """`csv` has no public name for the type."""
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator_score(lines: list[str], separator: str) -> tuple[bool, int]:
    """Whether it explains each quotation mark, and how many rows it parts alike.

    `csv.Sniffer` is misled by a title above the header.
    """
    reader, lengths = _reader(lines, separator), Counter[int]()
    with suppress(csv.Error):
        for row in islice(reader, _ROWS_SAMPLED):
            if len(row) > 1:
                lengths[len(row)] += 1
    alike = max(lengths.values(), default=0)
    quoted_cell = rf'(?<![^{separator}\r\n]) *+"(?>[^"]|"")*+"(?![^{separator}\r\n])'
    sample = "".join(lines[: reader.line_num])
    explains_quotes = alike > 0 and '"' not in re.sub(quoted_cell, "", sample)
    return explains_quotes, alike
