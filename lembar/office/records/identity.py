"""An invoice's number and its date. The most telling label wins, and a tie is unsure."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from lembar.office.records import vocabulary
from lembar.office.records.printed_page import CodeSpan, PrintedPage, Side
from lembar.office.records.typing_values import Habits, Value
from lembar.pdf.reading.labelled_page import Span

_SHORTEST_LOOSE_CODE = 3
"""Without a label of its own, a shorter one counts items or pages."""
_GOES_ON_AS_A_CODE = re.compile(r"[-/]?[\d_]")
"""`INV2026-01` is a number, and not the title before one."""
_YEAR_AND_SERIAL = re.compile(r"\d{4}[./-]")
"""The first invoice of March may be `2026-03-01`."""
_TITLE_REACH = 9
"""In ems: how far under the title a bare `No.` is still the invoice's."""
_LONGEST_TITLE = 3
"""In words, as in `Original tax invoice`."""


class _Rank(IntEnum):
    OWN_LABEL = 0
    """`Invoice date`."""
    WITH_THE_TITLE = 1
    """`Invoice 123 of 1 May 2026`."""
    OF_A_RECEIPT = 2
    BARE_LABEL = 3
    DATELINE = 4
    GUESS = 5


class _Candidate(NamedTuple):
    rank: _Rank
    value: Value
    span: Span


def number_and_date(
    pages: Sequence[PrintedPage], habits: Habits
) -> tuple[Value | None, Value | None]:
    numbers = {page: list(_numbers(page, habits)) for page in pages}
    number = _best([it for some in numbers.values() for it in some])
    dates = [
        date
        for page, some in numbers.items()
        for date in _dates(
            page, habits, [it.span for it in some if number and it.value.text == number.text]
        )
    ]
    return number, _best(dates)


def _best(candidates: list[_Candidate]) -> Value | None:
    if not candidates:
        return None
    best = min(candidates, key=lambda it: it.rank)
    peers = [it.value for it in candidates if it.rank == best.rank]
    is_agreed = len({it.content for it in peers}) == 1 and any(it.is_sure for it in peers)
    return replace(best.value, is_sure=is_agreed and best.rank < _Rank.GUESS)


def _numbers(page: PrintedPage, habits: Habits) -> Iterator[_Candidate]:
    for rank, pattern in (
        (_Rank.OWN_LABEL, vocabulary.INVOICE_NUMBER),
        (_Rank.OF_A_RECEIPT, vocabulary.RECEIPT_NUMBER),
    ):
        for label in page.labels(pattern):
            found = page.value_of(label, partial(_code_of, page, label), among_headings=True)
            if found and not _is_of_another(page, label):
                (span, _alone), side = found
                is_sure = side is not Side.UNCLEAR and " / " not in span.text
                is_sure = is_sure and page.code_at(span) is not None
                yield _Candidate(rank, habits.code(page, span, is_sure), span)
    for rank, span in (*_after_titles(page), *_after_bare_labels(page)):
        yield _Candidate(rank, habits.code(page, span), span)


def _after_titles(page: PrintedPage) -> Iterator[tuple[_Rank, Span]]:
    loose = partial(_loose_code, page)
    for label in page.labels(vocabulary.TITLE):
        if _GOES_ON_AS_A_CODE.match(label.rest.text):
            if code := loose(label._replace(end=label.rest.end)):
                yield _Rank.GUESS, code.span
        elif not _is_of_another(page, label) and (found := page.value_of(label, loose)):
            (span, stands_alone), side = found
            if side is Side.IN_PHRASE or label.phrase.text.endswith(":"):
                is_mention = vocabulary.PAYMENT_OF.search(page.words_before(label))
                yield _Rank.GUESS if is_mention else _Rank.WITH_THE_TITLE, span
            elif stands_alone:
                yield _Rank.GUESS, span


def _after_bare_labels(page: PrintedPage) -> Iterator[tuple[_Rank, Span]]:
    loose = partial(_loose_code, page)
    for pattern in (vocabulary.BARE_NUMBER, vocabulary.REFERENCE):
        for label in page.labels(pattern):
            found = None if label.start else page.value_of(label, loose)
            if not (found and found[0].stands_alone) or _is_about_other_matter(page, label):
                continue
            if found[1] is Side.IN_PHRASE or not page.heads_items(label):
                is_own = pattern is vocabulary.BARE_NUMBER and _is_by_the_title(page, label)
                yield _Rank.BARE_LABEL if is_own else _Rank.GUESS, found[0].span


def _code_of(page: PrintedPage, label: Span, span: Span) -> CodeSpan | None:
    """Digits after a label are its value, but elsewhere they may open an address."""
    code, date = page.code_at(span), page.date_at(span)
    if date and not code and _YEAR_AND_SERIAL.match(date.span.text):
        return CodeSpan(date.span, stands_alone=True)
    return code if code and (code.stands_alone or span.phrase is label.phrase) else None


def _loose_code(page: PrintedPage, span: Span) -> CodeSpan | None:
    code = page.code_at(span)
    if not code or len(code.span.text) < _SHORTEST_LOOSE_CODE:
        return None
    is_money = any(it.is_money and it.span == code.span for it in page.amounts[span.phrase])
    return None if is_money or (code.span.text.isdigit() and not code.stands_alone) else code


def _dates(page: PrintedPage, habits: Habits, numbers: list[Span]) -> Iterator[_Candidate]:
    for rank, pattern in (
        (_Rank.OWN_LABEL, vocabulary.INVOICE_DATE),
        (_Rank.OF_A_RECEIPT, vocabulary.RECEIPT_DATE),
        (_Rank.BARE_LABEL, vocabulary.BARE_DATE),
        (_Rank.GUESS, vocabulary.DATE_OF_PAYMENT),
    ):
        for label in page.labels(pattern):
            found = page.value_of(label, page.date_at, among_headings=rank is _Rank.OWN_LABEL)
            if found and not _is_of_another(page, label):
                date, side = found
                own = _bare_rank(page, label, side, numbers) if rank is _Rank.BARE_LABEL else rank
                if own is not None:
                    value = habits.date(page, date, side is not Side.UNCLEAR)
                    yield _Candidate(own, value, date.span)
    for number in numbers:
        for date in page.dates[number.phrase]:
            between = page.words_of(Span(number.phrase, number.end, date.span.start)).strip(" ,/|-")
            if date.span.start > number.end and (
                not between or vocabulary.AFTER_A_NUMBER.fullmatch(between)
            ):
                yield _Candidate(_Rank.WITH_THE_TITLE, habits.date(page, date), date.span)
    yield from _unlabelled_dates(page, habits)


def _bare_rank(page: PrintedPage, label: Span, side: Side, numbers: list[Span]) -> _Rank | None:
    """None for `Due date`. One that follows an order's number may be that order's."""
    row = page.layout.row_of(label.phrase)
    before = page.words_before(label).split()
    if before and vocabulary.OTHER_MATTER.search(before[-1]):
        return None
    if not before and _is_about_other_matter(page, label):
        return None
    if any(it.phrase in row for it in numbers) and not (before and before[-1].isalpha()):
        return _Rank.WITH_THE_TITLE
    earlier = [page.folded[it] for it in page.layout.beside(label, before=True)[:2]]
    if side is not Side.UNDER and vocabulary.ORDER.search(" ".join([*earlier, *before])):
        return _Rank.GUESS
    if side is Side.UNDER:
        return _Rank.GUESS if before or page.heads_items(label) else _Rank.BARE_LABEL
    return _Rank.GUESS if before and before[-1].isalpha() else _Rank.BARE_LABEL


def _unlabelled_dates(page: PrintedPage, habits: Habits) -> Iterator[_Candidate]:
    """As a letter has: `Berlin, 3. Mai 2026`, or the date by itself."""
    for phrase, dates in page.dates.items():
        if len(dates) != 1 or dates[0].span.rest.stripped.text:
            continue
        date = dates[0]
        before = page.words_before(date.span)
        if before:
            if vocabulary.DATELINE.fullmatch(before) and not _names_other_matter(before):
                rank = _Rank.DATELINE if "," in before else _Rank.GUESS
                yield _Candidate(rank, habits.date(page, date), date.span)
            continue
        around = [*page.layout.beside(date.span, before=True)[:2], page.layout.over(date.span)]
        is_item = any(it.is_money for on in page.layout.row_of(phrase) for it in page.amounts[on])
        if not is_item and not any(it and _names_other_matter(page.folded[it]) for it in around):
            yield _Candidate(_Rank.GUESS, habits.date(page, date), date.span)


def _names_other_matter(words: str) -> bool:
    return bool(vocabulary.OTHER_MATTER.search(words) or vocabulary.DUE.search(words))


def _is_of_another(page: PrintedPage, label: Span) -> bool:
    return bool(vocabulary.OF_ANOTHER_DOCUMENT.search(page.words_before(label)))


def _is_about_other_matter(page: PrintedPage, label: Span) -> bool:
    """A heading may take two lines: `Due` over `Date`. A label with its own value is not one."""
    over = page.layout.over(label)
    if not over or not vocabulary.OTHER_MATTER.fullmatch(page.folded[over]):
        return False
    return not any(page.dates[it] or page.amounts[it] for it in page.layout.beside(over.whole)[:1])


def _is_by_the_title(page: PrintedPage, label: Span) -> bool:
    own = label.phrase
    return any(
        -own.height < own.bottom - it.phrase.bottom < _TITLE_REACH * own.height
        and len(it.phrase.text.split()) <= _LONGEST_TITLE
        for it in page.labels(vocabulary.TITLE)
    )
