"""Finds the running balance of a table by its arithmetic, and the cells that disagree with it."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import combinations, islice, pairwise, product
from typing import NamedTuple

from lembar.office.sheets import labels
from lembar.office.sheets.figures import Figures, Mismatch
from lembar.office.spreadsheets import Place

_MOST_COLUMNS = 10
"""Of amounts. In a wider table, only a column that is headed as a balance is tried."""
_NEAREST_COLUMNS = 5
_SAMPLED_STEPS = 40
_FEWEST_NAMED, _LEAST_NAMED_SHARE = 2, 0.5
"""So many steps must agree under a heading such as "Balance"."""
_FEWEST_UNNAMED, _LEAST_UNNAMED_SHARE = 4, 0.75
"""And without one, each by another amount: row numbers also rise by a column of ones."""
_ROUNDED_SHARE = 0.15
"""If this share of the steps is out by one in the last digit, the figures were rounded."""
_ZERO = Decimal(0)

Terms = tuple[tuple[int, int], ...]
"""Columns, each with its sign."""


class Ledger(NamedTuple):
    """How a table's balance follows from its rows."""

    balance: int
    terms: Terms
    is_newest_first: bool = False
    is_unsigned: bool = False
    """Its one column of amounts does not say which way each goes."""

    def balances(self, figures: Figures) -> list[tuple[int, Decimal]]:
        """With their rows, oldest first."""
        return sorted(figures.columns.get(self.balance, {}).items(), reverse=self.is_newest_first)

    def opening(self, figures: Figures) -> Decimal | None:
        """The balance before the oldest row."""
        if not (balances := self.balances(figures)) or self.is_unsigned:
            return None
        (y, balance), rows = balances[0], figures.rows
        earlier = range(y, rows.stop) if self.is_newest_first else range(rows.start, y + 1)
        entries = [it for it in earlier if figures.kinds[it] == "entry" or it in figures.dated]
        if figures.kinds[y] in ("opening", "carried"):
            return balance
        return balance - _moved(figures, self.terms, entries)

    def closing(self, figures: Figures) -> Decimal | None:
        """The balance after the newest row."""
        rows = [
            it
            for it in self.balances(figures)
            if it[0] in figures.dated
            or figures.kinds[it[0]] == "carried"
            or (figures.kinds[it[0]] == "entry" and _moved(figures, self.terms, [it[0]]))
        ]
        return rows[-1][1] if rows else None


class _Step(NamedTuple):
    """From one balance to the next."""

    start: int
    end: int
    rows: range
    change: Decimal


def ledger_of(figures: Figures) -> Ledger | None:
    if len(figures.columns) < 2:
        return None
    found = [it for x in figures.columns for it in _ledgers_for(figures, x)]
    # Of equals, the first is the simplest.
    return max(found, key=lambda it: it[0])[1] if found else None


def balance_mismatches(figures: Figures, ledger: Ledger) -> list[Mismatch]:
    """One for each step that fails, and one for each scanned cell that is no number."""
    steps = [it for it in _steps(figures, ledger) if _is_checkable(figures, ledger, it)]
    errors = {it: error for it in steps if (error := _error(figures, ledger, it))}
    errors = _without_rounding(figures, ledger, errors, len(steps))
    starting, ending = ({it[side]: it for it in errors} for side in (0, 1))
    mismatches = []
    for step in errors:
        start, end = (step.start, ledger.balance), (step.end, ledger.balance)
        cells = [(y, x) for y in step.rows for x, _sign in ledger.terms]
        amounts = [it for it in cells if figures.text(*it)]
        if step.end in starting and _cancel(figures, ledger, step, starting[step.end]):
            marked = [end]
        elif step.start in ending and _cancel(figures, ledger, ending[step.start], step):
            marked = [start]
        else:
            marked = [it for it in cells if it in figures.unread] or [*amounts, end]
        mismatches.append(Mismatch(marked, [*marked, *amounts, end, start, *cells]))
    return mismatches + [Mismatch([it], [it]) for it in _illegible(figures, ledger)]


def _ledgers_for(figures: Figures, x: int) -> Iterator[tuple[tuple[int, bool], Ledger]]:
    """Those that hold with this column as the balance, each with how well."""
    is_named = bool(labels.BALANCE.search(figures.names[x]))
    if not is_named and len(figures.columns) > _MOST_COLUMNS:
        return
    others = [
        it
        for it in sorted(figures.columns, key=lambda it: abs(it - x))[1 : _NEAREST_COLUMNS + 1]
        if is_named or not labels.DIFFERENCE.search(figures.names[it])
    ]
    for is_newest_first in (False, True):
        ledger = Ledger(x, (), is_newest_first)
        steps = list(islice((it for it in _steps(figures, ledger) if it.change), _SAMPLED_STEPS))
        sums = {it: [_moved(figures, ((it, 1),), step.rows) for step in steps] for it in others}
        terms, agreeing = _best_terms(sums, [it.change for it in steps])
        if is_named:
            unsigned, count = _best_unsigned(sums, [it.change for it in steps])
            # One amount whose sign is wrong is a mismatch, and no sign of an unsigned column.
            if count > len(agreeing) + 1 and count >= _LEAST_NAMED_SHARE * len(steps):
                yield (count, True), Ledger(x, unsigned, is_newest_first, is_unsigned=True)
            # On a poor scan most steps may fail, and it needs its marks most.
            share = 0 if figures.is_scanned(figures.rows[0]) else _LEAST_NAMED_SHARE
            holds = len(agreeing) >= max(_FEWEST_NAMED, share * len(steps))
        else:
            holds = (
                len(set(map(abs, agreeing))) >= _FEWEST_UNNAMED
                and len(agreeing) >= _LEAST_UNNAMED_SHARE * len(steps)
                and (len(terms) > 1 or figures.is_money(x))
            )
        if holds:
            yield (len(agreeing), is_named), ledger._replace(terms=terms)


def _best_terms(
    sums: dict[int, list[Decimal]], changes: list[Decimal]
) -> tuple[Terms, list[Decimal]]:
    """With the changes that they explain. A third column, such as interest, may join a pair."""

    def explained(terms: Terms) -> list[Decimal]:
        left = changes
        for x, sign in terms:
            left = [rest - sign * it for rest, it in zip(left, sums[x], strict=True)]
        return [change for change, rest in zip(changes, left, strict=True) if not rest]

    tried: list[Terms] = [
        tuple(zip(columns, signs, strict=True))
        for count in (1, 2)
        for columns in combinations(sums, count)
        for signs in product((1, -1), repeat=count)
    ]
    best: Terms = ()
    while (better := max([best, *tried], key=lambda it: len(explained(it)))) != best:
        best = better
        tried = [(*best, (x, sign)) for x in sums if x not in dict(best) for sign in (1, -1)]
    return best, explained(best)


def _best_unsigned(sums: dict[int, list[Decimal]], changes: list[Decimal]) -> tuple[Terms, int]:
    counts = {
        x: sum(abs(change) == it for change, it in zip(changes, own, strict=True))
        for x, own in sums.items()
    }
    best = max(counts, key=counts.__getitem__)
    return ((best, 1),), counts[best]


def _steps(figures: Figures, ledger: Ledger) -> Iterator[_Step]:
    for (start, earlier), (end, later) in pairwise(ledger.balances(figures)):
        rows = range(end, start) if ledger.is_newest_first else range(start + 1, end + 1)
        yield _Step(start, end, rows, later - earlier)


def _moved(figures: Figures, terms: Terms, rows: range | list[int]) -> Decimal:
    columns = figures.columns
    return sum((sign * columns.get(x, {}).get(y, _ZERO) for x, sign in terms for y in rows), _ZERO)


def _is_checkable(figures: Figures, ledger: Ledger, step: _Step) -> bool:
    """Another account may open, and a line such as "Overdraft limit" may follow the last."""
    cells = [(y, x) for y in step.rows for x, _sign in ledger.terms]
    if any(it in figures.unread and not figures.is_scanned(it[0]) for it in cells):
        return False
    if any(figures.kinds[y] == "opening" for y in step.rows):
        return False
    if ledger.is_unsigned and len(step.rows) > 1:
        return False
    is_moving = any(figures.text(*it) for it in cells)
    return is_moving or step.end in figures.dated or figures.kinds[step.end] == "carried"


def _error(figures: Figures, ledger: Ledger, step: _Step) -> Decimal:
    """A row of totals moves nothing, and under "Balance" it may have the sum of that column."""
    moved = _moved(figures, ledger.terms, step.rows)
    error = (abs(step.change) if ledger.is_unsigned else step.change) - moved
    if not error:
        return error
    sums = [y for y in step.rows if _may_be_sum(figures, y)]
    if sums and step.change == moved - _moved(figures, ledger.terms, sums):
        return _ZERO
    ends = (step.start, step.end)
    is_total = any(figures.kinds[y] == "total" and y not in figures.dated for y in ends)
    return _ZERO if is_total else error


def _may_be_sum(figures: Figures, y: int) -> bool:
    if figures.kinds[y] != "entry":
        return True
    is_bold = any(it.is_bold for it in figures.table.rows[y])
    return y not in figures.dated and (is_bold or not figures.labels[y] or y == figures.rows[-1])


def _without_rounding(
    figures: Figures, ledger: Ledger, errors: dict[_Step, Decimal], step_count: int
) -> dict[_Step, Decimal]:
    unit = figures.units.get(ledger.balance, _ZERO)
    slight = {step for step, error in errors.items() if abs(error) <= unit}
    is_exact = bool(labels.BALANCE.search(figures.names[ledger.balance]))
    if is_exact and len(slight) <= max(2, _ROUNDED_SHARE * step_count):
        return errors
    return {step: error for step, error in errors.items() if step not in slight}


def _cancel(figures: Figures, ledger: Ledger, step: _Step, after: _Step) -> bool:
    """Whether the two agree without the balance between them."""
    first, second = (_moved(figures, ledger.terms, it.rows) for it in (step, after))
    change = step.change + after.change
    if ledger.is_unsigned:
        return abs(change) in (first + second, abs(first - second))
    return change == first + second


def _illegible(figures: Figures, ledger: Ledger) -> list[Place]:
    """Also an amount that lacks the decimals of its balance, as one whose point was missed does."""
    columns = {ledger.balance, *dict(ledger.terms)} & figures.columns.keys()
    unit = figures.units.get(ledger.balance, _ZERO).as_tuple().exponent
    oldest = [y for y, _balance in ledger.balances(figures)[:1]]
    # Any later one fails its step.
    odd = {
        (y, x)
        for y in oldest
        for x in columns
        if y in figures.columns[x] and figures.columns[x][y].as_tuple().exponent != unit
    }
    cells = figures.unread | odd
    return sorted((y, x) for y, x in cells if x in columns and figures.is_scanned(y))
