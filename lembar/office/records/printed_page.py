"""The dates, amounts and codes in a page's phrases, and those that a label points to."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from lembar.office.records import vocabulary
from lembar.office.values.amounts import Amount, amount_in
from lembar.office.values.currencies import SIGN
from lembar.office.values.dates import PrintedDate, date_in
from lembar.office.values.printed import folded, plain
from lembar.pdf.reading.cldr import WEEKDAYS
from lembar.pdf.reading.labelled_page import LabelledPage, Phrase, Span

Read = TypeVar("Read")

_MONTH = r"[^\W\d_]{3,}(?: ال\w+)?\.?"
_DAY = r"\d\d?(?: ?(?:st|nd|rd|th|er|o))?"
_DATE = re.compile(
    r"(?<![0-9a-z])(?<!\d[./-])(?="
    r"(\d{1,4} ?([./-]) ?\d\d? ?\2 ?(?:\d{4}|\d\d?)(?![./-]?\d)"
    r"|\d{4} ?年 ?\d\d? ?月 ?\d\d? ?日"
    rf"|{_DAY}\.?[ /-]?(?:de |of )?{_MONTH},?[ /-]?(?:del? )?(?:\d{{4}}|\d\d)(?![.,:]?\d)"
    rf"|{_MONTH}[ -]{_DAY}(?: ?, ?|[ -])\d{{4}}(?!\d)))"
)
"""It only looks ahead, so that what turns out to be no date hides none."""
_LOOSE_SPACE = re.compile(
    r"(?<=\d) (?=[,./-]|(?:st|nd|rd|th|er|o) )|(?<=[./-]) (?=\d+(?: ?[./-]|$))"
)
_WEEKDAYS = {
    folded(it)[:length] for week in WEEKDAYS.values() for it in week for length in (2, 3, 20)
}
_BEFORE_A_DATE = re.compile(rf"(?:(?:{'|'.join(sorted(_WEEKDAYS))})\.?,? )?(?:(?:le|den|am|on) )?")
_UNIT = rf"(?:{SIGN}|[Ee]uros?|EURO)"
_AMOUNT = re.compile(
    r"(?<![0-9A-Za-z/])(?<!\d[.,:-])(?P<open>\()?(?P<minus>-(?: (?=[$€£]))?)?"
    rf"(?:(?P<lead>{_UNIT})\.? ?(?P<inner>- ?)?)?"
    r"(?P<digits>\d{1,3}(?: \d{3})+(?:[.,]\d\d)?(?![.,]?\d)|\d(?:[\d.,'٫٬]*\d)?)(?P<round>[.,]--?)?"
    rf"(?: ?(?P<tail>{_UNIT})(?![A-Za-z])(?(lead)(?! ?\d)))?(?(open)\))(?P<after>-(?!\w)| ?CR\b)?"
    r"(?![0-9A-Za-z]|[.,:/'-]\d| ?%)"
)
UNIT = re.compile(rf"(?<![A-Za-z]){_UNIT}(?![A-Za-z])")
_CODE = re.compile(
    r"(?:(?P<prefix>[A-Z]{1,4}) (?:- )?)?(?=[\w./-]*\d)[A-Za-z\d](?:[\w./-]*[A-Za-z\d])?"
    r"(?:(?: | ?[/-] )(?=[A-Z./-]*\d)[A-Z\d](?:[A-Z\d./-]*[A-Z\d])?(?![\w,]))*(?!\w|,\d)",
    re.ASCII,
)
_CLOSES_A_CODE = re.compile(r"$|[.,;)]| ?[(|/•·–—-]| [^\d:]{1,24}:")
_TRANSLATION = re.compile(r" ?(?:/[^\d:]{1,30}(?::|$)|\([^)\d]*\))")
"""Of a label, as in `Rechnung / Invoice:`."""
_WORD = re.compile(r"[^\W\d]{2,}")
_LONGEST_LABEL = 6
"""In words."""
_LONE_DIGIT = re.compile(r"(?<!\d)\d(?!\d)")
_NEAR = 12
"""In ems. What stands further along the row may belong to another block."""


class _Folding(dict[int, str]):
    """One letter for each, so that places in the folded text are those in the printed one."""

    def __missing__(self, code: int) -> str:
        self[code] = "#" if chr(code) == "№" else folded(plain(chr(code)))[:1] or " "
        return self[code]


_FOLDING = _Folding()


class DateSpan(NamedTuple):
    span: Span
    date: PrintedDate


class AmountSpan(NamedTuple):
    span: Span
    amount: Amount
    """Its digits alone."""
    unit: str
    is_negative: bool
    is_money: bool
    """A bare whole number may count anything."""


class CodeSpan(NamedTuple):
    span: Span
    stands_alone: bool
    """The house number of an address does not."""


class Side(Enum):
    """Where a value stands."""

    IN_PHRASE = auto()
    BESIDE = auto()
    UNDER = auto()
    UNCLEAR = auto()
    """There is one under the label, and another far along its row."""


class PrintedPage:
    def __init__(self, layout: LabelledPage) -> None:
        self.layout = layout
        self.folded = {it: it.text.translate(_FOLDING) for it in layout.phrases}
        self.dates: dict[Phrase, list[DateSpan]] = {}
        self.amounts: dict[Phrase, list[AmountSpan]] = {}
        for phrase, text in self.folded.items():
            has_digits = any(map(str.isdecimal, text))
            dates = self.dates[phrase] = list(_dates_in(phrase, text)) if has_digits else []
            self.amounts[phrase] = list(_amounts_in(phrase, dates)) if has_digits else []

    def words_of(self, span: Span) -> str:
        return self.folded[span.phrase][span.start : span.end]

    def words_before(self, span: Span) -> str:
        return self.folded[span.phrase][: span.start]

    def labels(self, pattern: re.Pattern[str]) -> Iterator[Span]:
        for phrase, text in self.folded.items():
            for found in pattern.finditer(text):
                yield Span(phrase, *found.span())

    def value_of(
        self, label: Span, read: Callable[[Span], Read | None], *, among_headings: bool = False
    ) -> tuple[Read, Side] | None:
        """What `read` makes of the words after the label, or else of those beside or under it.

        With `among_headings`, the next heading of a row may follow in the label's own phrase.
        """
        if translation := _TRANSLATION.match(self.folded[label.phrase], label.end):
            label = label._replace(end=translation.end())
        rest, beside = label.rest.stripped, None
        if rest.text:
            if value := read(rest):
                return value, Side.IN_PHRASE
            has_digits = any(map(str.isdecimal, label.phrase.text))
            if not (among_headings and rest.text[0].isupper()) or has_digits:
                return None
        elif is_sentence(label.phrase.text) and not label.phrase.text.endswith(":"):
            return None
        else:
            row = (it.whole.stripped for it in self.layout.beside(label))
            beside = next((it for it in row if it.text), None)
        lower = self.layout.under(label)
        under = read(lower.stripped) if lower else None
        if beside and (value := read(beside)):
            is_near = -beside.phrase.shared_width(label.phrase) < _NEAR * label.phrase.height
            return (under, Side.UNCLEAR) if under and not is_near else (value, Side.BESIDE)
        return (under, Side.UNDER) if under else None

    def date_at(self, span: Span) -> DateSpan | None:
        """The one that it begins with, after a weekday at most."""
        for it in self.dates[span.phrase]:
            if it.span.end > span.start and (
                it.span.start <= span.start
                or _BEFORE_A_DATE.fullmatch(self.folded[span.phrase], span.start, it.span.start)
            ):
                return it
        return None

    def code_at(self, span: Span) -> CodeSpan | None:
        """The one that it begins with. It may be printed in groups, and ends before a date."""
        phrase = span.phrase
        dates = [it.span.start for it in self.dates[phrase] if _is_apart(it.span, span)]
        end = min([span.end, *dates])
        found = _CODE.match(plain(phrase.text), span.start, end)
        if not found or found["prefix"] in vocabulary.NO_PREFIX:
            return None
        text, code = self.folded[phrase], span._replace(end=found.end())
        if any(it.unit and it.span.start == code.start for it in self.amounts[phrase]):
            return None
        stands_alone = (
            code.end >= end - 1
            or _CLOSES_A_CODE.match(text, code.end)
            or vocabulary.AFTER_A_NUMBER.match(text, code.end + 1)
        )
        return CodeSpan(code, bool(stands_alone))

    def heads_items(self, label: Span) -> bool:
        """Whether it is a heading of the table of what was sold."""
        row = self.layout.row_of(label.phrase)
        return any(vocabulary.ITEM_HEADING.search(self.folded[it]) for it in row)


def is_sentence(text: str) -> bool:
    """One points to nothing beside it or under it, as a label does."""
    return len(_WORD.findall(text)) > _LONGEST_LABEL


def _is_apart(date: Span, within: Span) -> bool:
    """A code may hold what looks like a date, as `RE-2026-03-14` does."""
    if date.start <= within.start:
        return date.end > within.start
    return date.phrase.text[date.start - 1] == " "


def _dates_in(phrase: Phrase, text: str) -> Iterator[DateSpan]:
    done = 0
    for found in _DATE.finditer(text):
        if found.start() >= done:
            is_numeric = bool(found[2])
            spelt = (
                _LONE_DIGIT.sub(r"0\g<0>", found[1].replace(" ", "")) if is_numeric else found[1]
            )
            date = date_in(spelt) or date_in(_LOOSE_SPACE.sub("", spelt))
            if date and date.readings:
                done = found.end(1)
                yield DateSpan(Span(phrase, *found.span(1)), date)


def _amounts_in(phrase: Phrase, dates: list[DateSpan]) -> Iterator[AmountSpan]:
    text = plain(phrase.text)
    for (_phrase, start, end), _date in dates:
        text = text[:start] + "\0" * (end - start) + text[end:]
    for found in _AMOUNT.finditer(text):
        if amount := amount_in(found["digits"]):
            unit = max(found["lead"] or "", found["tail"] or "", key=len)
            is_negative = any(found[it] for it in ("open", "minus", "inner", "after"))
            has_form = any(it.is_grouped or len(it.part) == 2 for it in amount.readings.values())
            is_money = bool(unit or has_form or found["round"])
            yield AmountSpan(Span(phrase, *found.span()), amount, unit, is_negative, is_money)
