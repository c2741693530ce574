"""Makes one table of those that have the same columns, whichever files they are from."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lembar.base.messages import _
from lembar.office.cell_values import Ambiguity, ValueConventions
from lembar.office.sheets.balances import Ledger
from lembar.office.sheets.checking import TableCheck
from lembar.office.sheets.headings import Heading, column_kinds, have_same_kinds, likeness
from lembar.office.spreadsheets import WorksheetCell, WorksheetTable, values_in
from lembar.office.values.columns import consensus
from lembar.office.values.printed import folded

_SAME_COLUMN = 0.06
"""Of a table's width. A column line lies in the middle of a gap, which its entries move."""
_LEAST_LIKENESS = 0.85
"""From 0 to 1, of the labels down the side of two summaries."""
_MOST_LABELS = 12


class SourceTable(NamedTuple):
    source: str
    """Its file's name."""
    check: TableCheck
    heading: Heading

    @classmethod
    def of(cls, source: str, check: TableCheck) -> "SourceTable":
        return cls(source, check, Heading.of(check.table))

    @property
    def body(self) -> list[list[WorksheetCell]]:
        return self.check.table.rows[self.heading.rows.stop :]


def combined(tables: Sequence[SourceTable]) -> list[WorksheetTable]:
    """The longest comes first. Rows keep the order of their files."""
    groups: list[list[SourceTable]] = []
    for table in tables:
        group = next((it for it in groups if _have_same_columns(_leader(it), table)), None)
        if group is None:
            groups.append([table])
        else:
            group.append(table)
    for group in groups:
        _check_across(group)
    return sorted(map(_as_one, groups), key=lambda it: -len(it.rows))


def _leader(group: list[SourceTable]) -> SourceTable:
    """The one with the surest heading."""
    return next(
        (it for it in group if it.heading.names and not it.heading.is_scanned), None
    ) or next((it for it in group if it.heading.names), group[0])


def _have_same_columns(one: SourceTable, other: SourceTable) -> bool:
    if len(one.check.table.rows[0]) != len(other.check.table.rows[0]):
        return False
    if one.heading.names and other.heading.names:
        return one.heading.matches(other.heading)
    if not have_same_kinds(one.body, other.body):
        return False
    if not (one.heading.names or other.heading.names) and not column_kinds(one.body)[0]:
        return likeness(_labels_of(one), _labels_of(other)) >= _LEAST_LIKENESS
    own, others = (it.check.table.origins[0].xs for it in (one, other))
    slack = _SAME_COLUMN * (own[-1] - own[0])
    return all(abs(a - b) < slack for a, b in zip(own, others, strict=True))


def _labels_of(table: SourceTable) -> str:
    return folded(" ".join(row[0].text for row in table.body[:_MOST_LABELS]))


def _as_one(group: list[SourceTable]) -> WorksheetTable:
    leader, whole = _leader(group), WorksheetTable("", values=[])
    whole.header_rows = len(whole.take(leader.check.table, leader.heading.rows))
    whole.rows = _without_spans_below(whole.rows)
    sources = [WorksheetCell()] * whole.header_rows
    if sources:
        last = whole.rows[0][-1]
        sources[0] = WorksheetCell(
            _("File").translated(), len(sources), 1, True, last.colours, True
        )
    for it in group:
        table, skipped = it.check.table, it.heading.rows
        titles = whole.take(table, range(skipped.start))
        whole.rows[titles.start :] = _without_spans_below(whole.rows[titles.start :])
        count = len(titles) + len(whole.take(table, range(skipped.stop, len(table.rows))))
        sources += [WorksheetCell(it.source, is_text=True)] * count
    _settle(whole, [it.check.convention for it in group])
    whole.rows = [[*row, source] for row, source in zip(whole.rows, sources, strict=True)]
    whole.values = [[*row, None] for row in whole.values or ()]
    return whole


def _without_spans_below(rows: list[list[WorksheetCell]]) -> list[list[WorksheetCell]]:
    return [
        [it._replace(row_span=min(it.row_span, len(rows) - y)) for it in row]
        for y, row in enumerate(rows)
    ]


def _settle(whole: WorksheetTable, conventions: list[ValueConventions]) -> None:
    """What one file leaves open, such as the order in 03/04/2026, the others may tell."""
    own = whole.values or []
    if not any(isinstance(it, Ambiguity) for row in own for it in row):
        return
    shared = ValueConventions(
        consensus(it.decimal_mark for it in conventions),
        consensus(it.date_order for it in conventions),
    )
    together = values_in(WorksheetTable("", whole.rows), shared)
    whole.values = [
        [
            (other or it) if isinstance(it, Ambiguity) else it
            for it, other in zip(*rows, strict=True)
        ]
        for rows in zip(own, together, strict=True)
    ]


def _check_across(group: list[SourceTable]) -> None:
    """If most statements open as the one before closed, one that does not is marked."""
    checks = [it.check for it in group]
    if not (ledger := _usual_ledger(checks)):
        return
    for check in checks:
        if not check.ledger:
            check.adopt(ledger)
    seams = list(_seams(checks))
    if 2 * sum(agrees for _check, _row, agrees in seams) >= len(seams):
        for check, y, agrees in seams:
            if not agrees and check.ledger:
                check.table.marked.add((y, check.ledger.balance))


def _usual_ledger(checks: list[TableCheck]) -> Ledger | None:
    """The ledger that most of them show, if at least half show one."""
    shown = Counter(it.ledger for it in checks if it.ledger)
    return shown.most_common(1)[0][0] if 2 * shown.total() >= len(checks) else None


def _seams(checks: list[TableCheck]) -> Iterator[tuple[TableCheck, int, bool]]:
    """Each table that follows another, the row of its first balance, and whether that follows."""
    spans = {it: (min(days), max(days)) for it in checks if (days := it.figures.dates)}
    if len(spans) == len(checks):
        in_time = sorted(checks, key=spans.__getitem__)
        # Those of several accounts overlap, and keep their order.
        if all(spans[a][1] <= spans[b][0] for a, b in pairwise(in_time)):
            checks = in_time
    for before, check in pairwise(checks):
        if before in spans and check in spans and spans[check][0] < spans[before][1]:
            continue
        if before.ledger and check.ledger:
            closing, opening = (
                before.ledger.closing(before.figures),
                check.ledger.opening(check.figures),
            )
            if closing is not None and opening is not None:
                yield check, check.ledger.balances(check.figures)[0][0], closing == opening
