"""Types a file's tables, checks their arithmetic, and marks the cells that disagree."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from lembar.base.ocr_languages import OcrLanguage
from lembar.office.cell_values import ValueConventions
from lembar.office.sheets.balances import Ledger, balance_mismatches, ledger_of
from lembar.office.sheets.figures import Figures, Mismatch
from lembar.office.sheets.totals import total_mismatches
from lembar.office.spreadsheets import Place, WorksheetTable, values_in
from lembar.office.values.printed import plain
from lembar.pdf.document.document import Document

_MOST_READ_AGAIN = 200
"""Cells of one table. With more the scan is too poor for a second reading to settle them."""
_SPECKS = " |_'‘’`\"~:;!"
_PUNCTUATED = re.compile(r"(?<![\d.,])(\d{1,3})((?:[., ]{1,2}\d{3})*)[., ]{1,2}(\d\d)(?![\d.,])")


class TableCheck:
    def __init__(self, table: WorksheetTable, convention: ValueConventions) -> None:
        self.table, self.convention = table, convention
        self._stated_opening: Decimal | None = None
        self._unproved: set[Place] = set()
        """They were read again, and no sum can confirm the new reading."""
        self._type()
        self.ledger: Ledger | None = ledger_of(self.figures)
        self._mark()

    def adopt(self, ledger: Ledger) -> None:
        """That of a table with the same columns, where this one is too short to show its own."""
        self.ledger = ledger
        self._mark()

    def open_with(self, balance: Decimal) -> None:
        """A scan's first amount has no balance before it, but the summary may state that."""
        self._stated_opening = balance
        self._mark()

    def suspects(self) -> list[Place]:
        """The scanned cells that may have been misread, the likeliest first."""
        marked = [place for it in self._mismatches for place in it.marked]
        others = [place for it in self._mismatches for place in it.suspects]
        scanned = (it for it in dict.fromkeys(marked + others) if self.figures.is_scanned(it[0]))
        return list(scanned)[:_MOST_READ_AGAIN]

    def try_reading(self, place: Place, reading: str) -> bool:
        """It is kept if less then disagrees. Its digits are always ones that OCR read there."""
        y, x = place
        row, count = self.table.rows[y], len(self._mismatches)
        first = row[x]
        # OCR misses a minus far more often than it makes one up, and two misses can agree.
        if "-" in plain(first.text) and "-" not in plain(reading):
            return False
        for text in self._spellings(reading.strip(_SPECKS)):
            if text != first.text:
                row[x] = first._replace(text=text)
                self._type()
                self._mark()
                if y in self.figures.columns.get(x, ()) and len(self._mismatches) < count:
                    if self._is_before_first_balance(y, x):
                        self._unproved.add(place)
                        self._mark()
                    return True
        if row[x] is not first:
            row[x] = first
            self._type()
            self._mark()
        return False

    def _is_before_first_balance(self, y: int, x: int) -> bool:
        ledger = self.ledger
        if not ledger or x == ledger.balance or self._stated_opening is not None:
            return False
        rows = [row for row, _balance in ledger.balances(self.figures)]
        return all(y >= it if ledger.is_newest_first else y <= it for it in rows)

    def _spellings(self, text: str) -> Iterator[str]:
        """OCR takes a comma for a point, and the places of the digits tell which it is."""
        yield text
        if mark := self.convention.decimal_mark:
            gap = "," if mark == "." else "."
            respelt = _PUNCTUATED.sub(
                lambda it: gap.join([it[1], *re.findall(r"\d+", it[2])]) + mark + it[3], text
            )
            if respelt != text:
                yield respelt

    def _type(self) -> None:
        self.table.values = None
        self.table.values = values_in(self.table, self.convention)
        self.figures = Figures(self.table, self.table.values)

    def _mark(self) -> None:
        figures, ledger = self.figures, self.ledger
        found = [*balance_mismatches(figures, ledger), *self._at_opening(ledger)] if ledger else []
        self._mismatches = found + (
            list(total_mismatches(figures, ledger)) if figures.columns else []
        )
        self.table.marked = self._unproved.union(*(it.marked for it in self._mismatches))

    def _at_opening(self, ledger: Ledger) -> Iterator[Mismatch]:
        opening = ledger.opening(self.figures)
        if self._stated_opening is None or opening is None:
            return
        if abs(opening) != abs(self._stated_opening):
            y = ledger.balances(self.figures)[0][0]
            cells = [(y, x) for x in (*dict(ledger.terms), ledger.balance)]
            if self.figures.is_scanned(y):
                yield Mismatch([it for it in cells if self.figures.text(*it)], cells)


async def checked(
    tables: Sequence[WorksheetTable],
    convention: ValueConventions,
    document: Document,
    languages: Sequence[OcrLanguage],
) -> list[TableCheck]:
    """The scanned cells that disagree are read again, if there are `languages` to read them in."""
    checks = [TableCheck(it, convention) for it in tables]
    with_ledgers = [it for it in checks if it.ledger]
    openings = [it for check in checks if not check.ledger for it in _openings_in(check.figures)]
    if len(with_ledgers) == len(openings) == 1:
        with_ledgers[0].open_with(openings[0])
    if languages and any(it.suspects() for it in checks):
        from lembar.office.sheets.rereading import read_again

        await read_again(checks, document, languages)
    return checks


def _openings_in(figures: Figures) -> list[Decimal]:
    return [
        numbers[y]
        for numbers in figures.columns.values()
        for y in numbers
        if figures.kinds[y] == "opening"
    ]
