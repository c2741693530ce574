"""The month that a person means by a name that they type."""

from functools import cache

from lembar.pdf.reading.cldr import FULL_MONTHS
from lembar.pdf.reading.search.matcher import fold

SHORT_NAME = 3
"""The letters of a name that is cut short."""


def month_named(word: str) -> int | None:
    """Counted from 1, by its name or the start of that, in any of the languages."""
    return _months_by_name().get(fold(word))


@cache
def _months_by_name() -> dict[str, int]:
    months: dict[str, set[int]] = {}
    for names in FULL_MONTHS.values():
        for number, name in enumerate(map(fold, names), 1):
            for length in range(SHORT_NAME, len(name) + 1):
                months.setdefault(name[:length], set()).add(number)
    return {name: numbers.pop() for name, numbers in months.items() if len(numbers) == 1}
