"""What a column's heading and its cells say about each of them."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from lembar.office.values.amounts import CREDITS, DEBITS, Amount, amount_in
from lembar.office.values.currencies import currency_named_in
from lembar.office.values.dates import DAY_FIRST, MONTH_FIRST, YEAR_FIRST, PrintedDate, date_in
from lembar.office.values.printed import folded, plain

LONGEST_PLAIN = 9
"""More digits with nothing between them are an account's or a phone's number."""
_SHORTEST_PHONE_NUMBER = 7
"""In characters, after its plus."""
_MAJORITY = 3
"""A habit has at least so many times the votes of the others together."""

_NAMES_CODES = re.compile(
    r"(?:.* )?(?:id|code|kode|codigo|phone|tel|telp|telepon|telefon[oe]?|fax|zip|sku|cpf|nik|npwp"
    r"|dni|ip|version|versi|section|pasal|clause|pos|account|acct|konto|rekening|ref|reference)"
    r"\.?(?: (?:no|nr|number|address)\.?)?|(?:.* )?(?:no|nr|#)\.?|no\. (?!of\b|de\b).*"
)
_NAMES_TIMES = re.compile(r"date|datum|tanggal|tgl\.?|fecha|jam|pukul|uhrzeit")
_LIKE_A_CODE = re.compile(r"0\d[\d .]*|\d+(?:\.\d+){2,}")
_ROUND = re.compile(r"\d{2,3}|[1-9]\d{0,2}[.,]000")
_HUNDREDS = re.compile(r"\d{3}(?:[.,]000)?")
_SECTION = re.compile(r"(\d\d?)\.(\d\d?)")
_SPELT_ORDERS = {
    DAY_FIRST: re.compile(r"\b(?:dd|tt|jj|gg)[./-](?:mm|bb)"),
    MONTH_FIRST: re.compile(r"(?<![./-])\bmm[./-]dd"),
    YEAR_FIRST: re.compile(r"\byy[./-]mm"),
}


def consensus(votes: Iterable[str | None]) -> str | None:
    """What nearly all agree on."""
    counts = Counter(filter(None, votes))
    leader, count = next(iter(counts.most_common(1)), (None, 0))
    return leader if count >= _MAJORITY * (counts.total() - count) else None


class ColumnProfile:
    def __init__(self, heading: str, cells: list[str], is_first: bool) -> None:
        self._heading, self._is_first = folded(plain(heading)), is_first
        self._cells = [plain(it) for it in cells if it]
        self.currency = currency_named_in(heading)
        self._all_amounts = [it for it in map(amount_in, self._cells) if it]
        self.dates = [it for it in map(date_in, self._cells) if it]

    @cached_property
    def amounts(self) -> list[Amount]:
        return [it for it in self._all_amounts if not self.is_code(it)]

    def unit_of(self, amount: Amount) -> str:
        return "%" if amount.is_percentage else amount.currency or self.currency

    @cached_property
    def marks(self) -> dict[str, str | None]:
        """The decimal mark that its amounts show, for each unit."""
        units = set(map(self.unit_of, self.amounts))
        return {
            unit: consensus(it.mark for it in self.amounts if self.unit_of(it) == unit)
            for unit in units
        }

    @cached_property
    def votes(self) -> Counter[str | None]:
        return Counter(it.mark for it in self.amounts if it.mark)

    @cached_property
    def may_be_whole(self) -> bool:
        """Among numbers with three decimals, 50 would be `50.000`, and few end in `000`."""
        return any(_ROUND.fullmatch(it.digits) for it in self.amounts)

    @cached_property
    def looks_whole(self) -> bool:
        """A weight may be `12` or `1.000`, but hardly `980` or `350.000` beside `1.250`."""
        return any(_HUNDREDS.fullmatch(it.digits) for it in self.amounts)

    def is_code(self, amount: Amount) -> bool:
        """If `007` stands in a column, the `120` under it is a code too."""
        if not amount.is_bare or "," in amount.digits:
            return False
        is_plain = amount.digits.isdigit()
        if (
            amount.signs == "+"
            and len(amount.digits) >= _SHORTEST_PHONE_NUMBER
            and "." not in amount.digits
        ):
            return True
        if is_plain and len(amount.digits) > LONGEST_PLAIN and not self.currency:
            return True
        if amount.signs or (not is_plain and self.currency):
            return False
        if is_plain:
            return self._has_codes
        return self._has_parted_codes or self.names_codes or self._names_times

    def is_sided(self, amount: Amount) -> bool:
        """`20 C` is a temperature and `50 K` a sum, unless debits and credits take turns."""
        return len(amount.side) != 1 or (self._has_both_sides and not amount.digits.isdigit())

    @cached_property
    def has_unsigned_credits(self) -> bool:
        """A card's statement marks only its credits, which then count against the other rows."""
        return not any(it.is_negative for it in self.amounts) and self._unmarked > 0

    @cached_property
    def is_of_charges(self) -> bool:
        """Where few are unmarked, those may as well be the credits' totals."""
        return self._unmarked > sum(bool(it.side) for it in self.amounts)

    @cached_property
    def _unmarked(self) -> int:
        sums = (it for it in self.amounts if not it.digits.isdigit() and it.digits.strip("0.,"))
        return sum(not it.side for it in sums)

    @cached_property
    def spelt_order(self) -> str | None:
        return next((key for key, it in _SPELT_ORDERS.items() if it.search(self._heading)), None)

    @cached_property
    def date_order(self) -> str | None:
        return self.spelt_order or consensus(it.order for it in self.dates)

    @cached_property
    def has_mixed_dates(self) -> bool:
        return not self.date_order and any(it.order for it in self.dates)

    @cached_property
    def is_of_dates(self) -> bool:
        return 2 * len(self.dates) > len(self._cells)

    def is_coded(self, date: PrintedDate) -> bool:
        """As a bank's sort code is, which may be a date by chance."""
        return date.has_short_year and date.separator in ("-", ".") and self._has_false_dates

    @cached_property
    def names_codes(self) -> bool:
        return bool(_NAMES_CODES.fullmatch(self._heading))

    @cached_property
    def _names_times(self) -> bool:
        return bool(_NAMES_TIMES.fullmatch(self._heading))

    @cached_property
    def _has_false_dates(self) -> bool:
        return self.names_codes or any(not it.readings for it in self.dates)

    @cached_property
    def _has_both_sides(self) -> bool:
        sides = {it.side for it in self._all_amounts}
        return not (sides.isdisjoint(DEBITS) or sides.isdisjoint(CREDITS))

    @cached_property
    def _has_codes(self) -> bool:
        return not self.currency and any(
            it.isdigit() and ((it.startswith("0") and it != "0") or len(it) > LONGEST_PLAIN)
            for it in self._cells
        )

    @cached_property
    def _has_parted_codes(self) -> bool:
        """Such as `01.03`, `1.2.1`, or sections that count up from `1.1`."""
        odd = (it for it in self._cells if _LIKE_A_CODE.fullmatch(it) and not it.isdigit())
        if not all(map(_is_amount_or_date, odd)):
            return True
        sections = [(int(it[1]), int(it[2])) for it in map(_SECTION.fullmatch, self._cells) if it]
        steps = [
            (next_major, next_minor) == (major, minor + 1)
            or (next_major > major and next_minor == 1)
            for (major, minor), (next_major, next_minor) in pairwise([(0, 0), *sections])
        ]
        return self._is_first and len(steps) > 1 and all(steps)


def _is_amount_or_date(text: str) -> bool:
    if amount_in(text):
        return True
    date = date_in(text)
    return bool(date and date.readings)
