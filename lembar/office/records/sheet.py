"""Records as the rows of one sheet."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from lembar.base.messages import _
from lembar.office.cell_values import ParsedCell
from lembar.office.records.typing_values import Value
from lembar.office.spreadsheets import WorksheetCell, WorksheetTable
from lembar.office.values.printed import FormattedValue

_HEADINGS = {"number": _("Number"), "date": _("Date"), "total": _("Total")}
_UNSURE_COLOURS = ("7F4B00", "FFE9A8")
_MOST_DIGITS = 15
"""A spreadsheet keeps no more."""


class Row(NamedTuple):
    file: str
    page: int | None
    """Counted from 0, if the row is that of one page."""
    values: list[Value | None]
    is_recognised: bool = False


def heading_of(label: str) -> str:
    return _HEADINGS[label].translated() if label in _HEADINGS else label.rstrip(":： ")


def label_meant(typed: str) -> str:
    """`Total`, and its word in the page's language, mean an invoice's. `Total:` is as printed."""
    names = {it: label for label in _HEADINGS for it in (label, heading_of(label).casefold())}
    return names.get(typed.strip().casefold(), typed.strip())


def sheet_of(labels: Sequence[str], rows: Sequence[Row]) -> WorksheetTable:
    """The last column names a row's unsure values, as CSV has no colours."""
    headings = list(map(heading_of, labels))
    has_pages = any(row.page is not None for row in rows)
    total = labels.index("total") if "total" in labels else None
    header = [
        _("File").translated(),
        *[_("Page").translated()] * has_pages,
        *headings,
        *[_("Currency").translated()] * (total is not None),
        _("Unsure").translated(),
    ]
    lines = [list(map(Value, header))]
    for file, page, values, _is_recognised in rows:
        found = [it or Value("") for it in values]
        line = [Value(file), *([] if page is None else [Value(Decimal(page + 1))]), *found]
        line += [] if total is None else [Value(found[total].currency)]
        unsure = (name for name, it in zip(headings, found, strict=True) if not it.is_sure)
        lines.append([*line, Value(", ".join(unsure))])
    cells = [[_cell(it, is_heading=y == 0) for it in line] for y, line in enumerate(lines)]
    typed = [list(map(_typed, line)) for line in lines]
    return WorksheetTable(_("Data").translated(), cells, header_rows=1, values=typed)


def _cell(value: Value, is_heading: bool) -> WorksheetCell:
    colours = None if value.is_sure else _UNSURE_COLOURS
    return WorksheetCell(value.text, is_bold=is_heading, colours=colours)


def _typed(value: Value) -> ParsedCell:
    if isinstance(value.content, datetime):
        return FormattedValue(value.content, r"yyyy\-mm\-dd")
    if isinstance(value.content, str) or sum(map(str.isdigit, value.text)) > _MOST_DIGITS:
        return None
    places = "0" * len(value.text.partition(".")[2])
    whole = "#,##0" if places or value.currency else "0"
    return FormattedValue(value.content, f"{whole}.{places}".rstrip("."))
