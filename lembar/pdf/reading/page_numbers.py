"""The numbers in a row at a page's edge, and which of them may count the pages."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from lembar.pdf.reading.lines import Row
from lembar.pdf.reading.list_markers import roman_value
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line, Word

_MOST_DIGITS = 4

NUMERAL = re.compile(r"\d{1,18}|(?<![\w'’])(?ai:(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3}))(?!\w)")
_PAGE_WORD = (
    r"(?:\b(?:page|pg|[ps](?=\.)|seite|halaman|hal|hlm|p[áa]gina|p[áa]g|blad|sheet|sida|side|strona"
    r"|sayfa|trang|стр|страница|صفحة|الصفحة)[.:]?(?: no\.?:?)?|第)"
)
_OUT_OF = r"\s*(?:of|/|von|van|dari|de|di|sur|av|z|из|من)\s*"
_OF = rf"{_OUT_OF}(?P<total>[1-9]\d{{0,3}})"
_ALONE = re.compile(
    rf"[-–—\[(\s]*(?:{_PAGE_WORD}\s*)?(?:\d{{1,4}}|[ivxl]{{1,7}})(?:{_OF})?[-–—\])页頁\s]*", re.I
)
_NAMES_A_PAGE = re.compile(rf"{_PAGE_WORD}\s*$", re.I)
_NAMES_ANOTHER_THING = re.compile(
    r"(?:[:#№]|\b(?:no|nr|n[°º]|num|number|nomor|n[úu]m[eé]ro|nummer|id|ref|invoice|receipt|order"
    r"|ticket|voucher|faktur|kuitansi|factura|fatura|fattura|facture|factuur|rechnung|recibo"
    r"|chapter|section|lesson|question|exercise|week|day|table|figure)\.?)\s*(?:[^\W\d]*[-/\d]*)$",
    re.I,
)
_ENDS_A_NUMBER = re.compile(r"\d[.,:/]$")
_GOES_ON_AS_A_NUMBER = re.compile(r"[.,:]\d|[-/]\d+[-/]\d| ?[%€]")
_CHAPTER, _PAGE_OF_CHAPTER = re.compile(r"\d{1,2} ?- ?$"), re.compile(r" ?- ?\d{1,3}\b")
"""In `Page 4-2`, only the second number counts the pages."""
_PARTED_BEFORE = re.compile(r"(?:^|\t|\s[|•·–—-]\s+)(?:[-–—\[(] ?|\w{1,2}-)?$")
_PARTED_AFTER = re.compile(rf"(?:{_OF})?(?: ?[-–—\])])?(?:$|\t|\s+[|•·–—-]\s)", re.I)
_TOTAL = re.compile(_OF, re.I)
_BEFORE_A_TOTAL = re.compile(rf"\d{_OUT_OF}$", re.I)

NumberFormat = Literal["decimal", "lowerRoman", "upperRoman"]


@dataclass(frozen=True, eq=False)
class Numeral:
    line: Line
    word: Word
    start: int
    """In the word's text."""
    text: str
    before: str
    after: str
    """The rest of its row. Two spaces stand between phrases, or a tab if they are far apart."""

    @property
    def value(self) -> int:
        return int(self.text) if self.text.isdecimal() else roman_value(self.text.lower())

    @property
    def format(self) -> NumberFormat | None:
        """None if a word processor would not print a page's number so."""
        if not self.text.isdecimal():
            return "lowerRoman" if self.text.islower() else "upperRoman"
        return "decimal" if self.text == str(self.value) else None

    @cached_property
    def is_named_a_page(self) -> bool:
        return (
            len(self.text) <= _MOST_DIGITS
            and bool(_NAMES_A_PAGE.search(_CHAPTER.sub("", self.before)))
            and not _PAGE_OF_CHAPTER.match(self.after)
            and not _GOES_ON_AS_A_NUMBER.match(self.after)
        )

    @cached_property
    def may_count(self) -> bool:
        """An invoice's number, a date or an amount may rise by one from page to page, too."""
        return (
            self.is_named_a_page
            or not (
                _NAMES_ANOTHER_THING.search(self.before)
                or _ENDS_A_NUMBER.search(self.before)
                or _GOES_ON_AS_A_NUMBER.match(self.after)
                # As in the headings "Lesson 1" and "Lesson 2".
                or (self.line.is_bold and self.before[-2:-1].isalpha())
            )
        )

    @property
    def is_serial(self) -> bool:
        """A Bates number names its page wherever that goes, and does not only count it."""
        is_padded = self.text.isdecimal() and int(self.text[0]) == 0 and len(self.text) > 2
        is_prefixed = self.before[-1:].isalpha() or self.before.endswith(("-", "_"))
        return is_padded or is_prefixed or len(self.text) > _MOST_DIGITS

    def looks_like_a_page_number(self, index: int) -> bool:
        """By its company and its size, on the page with that index."""
        if self.is_named_a_page:
            return True
        is_total = _BEFORE_A_TOTAL.search(self.before)
        if is_total or not self.may_count or (self.text[0] == "0" and len(self.text) > 2):
            return False
        if (total := _TOTAL.match(self.after)) and self.value > int(total["total"]):
            return False
        if total and (self.text[0] == "0" or int(total["total"]) > LAYOUT.highest_bare_page_number):
            return False  # A month and its year.
        is_in_step = self.value <= index + 1 + LAYOUT.unnumbered_front_pages
        is_alone = is_page_number(self.line.text)
        has_no_label = not self.before or self.line.text.startswith(("-", "–", "—"))
        if self.stands_apart or (is_alone and has_no_label):
            return is_in_step or self.value <= LAYOUT.highest_bare_page_number
        return is_in_step and is_alone

    @property
    def stands_apart(self) -> bool:
        return bool(_PARTED_BEFORE.search(self.before) and _PARTED_AFTER.match(self.after))


def is_page_number(text: str) -> bool:
    """By its shape alone."""
    return _ALONE.fullmatch(text) is not None


def numerals_in(row: Row, above: str) -> Iterator[Numeral]:
    """`above` are the words right over the row, which may be its label."""
    if not NUMERAL.search(" ".join([word.text for line in row for word in line.words])):
        return
    text, starts = f"{above} " if _NAMES_ANOTHER_THING.search(f"{above} ") else "", []
    for left, line in zip([None, *row], row, strict=False):
        if left:
            text += "\t" if line.left - left.right > LAYOUT.number_label_reach * line.size else "  "
        for word in line.words:
            text += " " * (word.follows_space and word is not line.words[0])
            starts += [(line, word, len(text))] * (not word.shift)
            text += word.plain
    for line, word, at in starts:
        for found in NUMERAL.finditer(word.text):
            before, after = text[: at + found.start()], text[at + found.end() :]
            yield Numeral(line, word, found.start(), found[0], before, after)


def labels_a_number(text: str) -> bool:
    """As `Invoice no. 1041` does."""
    return any(
        _NAMES_ANOTHER_THING.search(before := text[: it.start()])
        and not _NAMES_A_PAGE.search(before)
        for it in re.finditer(r"\d+", text)
    )


def around_numerals(lines: Iterable[Line], numerals: Iterable[Numeral]) -> tuple[str, ...]:
    """The text before, between and after those of the numerals that are in the lines."""
    pieces, ordered = [""], sorted(numerals, key=lambda it: it.start)
    for word in (word for line in lines for word in line.words):
        done = 0
        pieces[-1] += " " * word.follows_space
        for numeral in (it for it in ordered if it.word is word):
            pieces[-1:] = pieces[-1] + word.text[done : numeral.start], ""
            done = numeral.start + len(numeral.text)
        pieces[-1] += word.text[done:]
    return tuple(pieces)


def without_numbers(text: str) -> str:
    """What lines that only look alike have in common. It never shows that they are the same."""
    return re.sub(r"#(?:[.,' ]#)+", "#", NUMERAL.sub("#", text))
