"""Inserts pages in place, and keeps destinations and page labels (ISO 32000, 12.4.2) true."""

from bisect import bisect_right
from collections.abc import Sequence
from string import ascii_uppercase

from lembar.pdf.document.annotations.entries import annotations_of
from lembar.pdf.document.destinations import Destinations, destination_of
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.outline.tree import outline_items
from lembar.pdf.document.selection import PageSource
from lembar.pdf.syntax.objects import (
    as_array,
    as_dict,
    as_int,
    as_name,
    as_text,
    put,
    resolve,
    text,
)
from lembar.pdf.syntax.trees import number_tree, read_number_tree

_ROMAN_NUMERALS = dict(
    zip(
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"],
        strict=True,
    )
)
_LARGEST_NUMERAL = 5000


def insert_pages(document: Document, at: int, pages: Sequence[Page], label: str) -> None:
    """Where pages have labels they keep them, and the new ones get `label`."""
    holders = [
        *(item for item, _level in outline_items(document.catalog)),
        *annotations_of(document),
    ]
    named = Destinations(PageSource(document)).named.values()
    for destination in [*map(destination_of, holders), *map(resolve, named)]:
        explicit = as_array(as_dict(destination).get("/D", destination))
        # Some programs give a page's number, where the standard wants the page.
        if explicit and isinstance(explicit[0], int) and 0 <= explicit[0] < len(document.pages):
            explicit[0] = document.add(document.pages[explicit[0]])
    if ranges := read_number_tree(document.catalog.get("/PageLabels")):
        moved: dict[int, object] = {
            (start + len(pages) if start >= at else start): rule for start, rule in ranges.items()
        }
        if before := [start for start in ranges if start < at and at not in ranges]:
            rule = as_dict(ranges[max(before)])
            number = as_int(rule.get("/St"), 1) + at - max(before)
            moved[at + len(pages)] = {**rule, "/St": number}
        moved[at] = {"/P": text(label)}
        put(document.catalog, {"/PageLabels": number_tree(moved)})
    document.set_pages([*document.pages[:at], *pages, *document.pages[at:]])


def page_labels(document: Document) -> list[str]:
    """As viewers show them: ISO 32000, 12.4.2. A page that has none shows its position."""
    ranges = read_number_tree(document.catalog.get("/PageLabels"))
    starts, labels = sorted(ranges), []
    for index in range(len(document.pages)):
        label = ""
        if following := bisect_right(starts, index):
            rule = as_dict(ranges[starts[following - 1]])
            number = as_int(rule.get("/St"), 1) + index - starts[following - 1]
            label = as_text(rule.get("/P")) + _numeral(number, as_name(rule.get("/S")))
        labels.append(label.strip() or str(index + 1))
    return labels


def _numeral(number: int, style: str) -> str:
    if style.upper() not in ("/R", "/A") or not 0 < number < _LARGEST_NUMERAL:
        return str(number) if style else ""
    rounds, letter = divmod(number - 1, len(ascii_uppercase))
    written = ascii_uppercase[letter] * (rounds + 1)  # A to Z, then AA to ZZ, and so on.
    if style.upper() == "/R":
        written = ""
        for value, letters in _ROMAN_NUMERALS.items():
            count, number = divmod(number, value)
            written += letters * count
    return written.lower() if style.islower() else written
