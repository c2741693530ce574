"""An invoice's total: what it charges with tax, whatever was paid or owed before.

Labels name the candidates, and the invoice's own sums decide between them.
"""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from lembar.office.records import vocabulary
from lembar.office.records.printed_page import UNIT, AmountSpan, PrintedPage, is_sentence
from lembar.office.records.typing_values import Habits, Value
from lembar.office.values.currencies import currency_of
from lembar.pdf.reading.labelled_page import Phrase, Span

_ROUNDINGS = (Decimal(0), Decimal("0.01"), Decimal("-0.01"))
_HIGHEST_TAX_RATE = Decimal("0.3")
_REMARK = re.compile(r"\([^()]*[^\W\d][^()]*\)")
_LETTER = re.compile(r"[^\W\d_]")


class _Kind(IntEnum):
    INVOICE_TOTAL = 0
    TOTAL = 1
    DUE = 2
    PAID = 3
    GUESS = 4
    """`Amount`, or the total of what may be a part."""


class _Candidate(NamedTuple):
    kind: _Kind
    size: Decimal
    """Without its sign, so that a credit note is weighed as an invoice is."""
    page: PrintedPage
    found: AmountSpan


class Totals:
    def __init__(self, pages: Sequence[PrintedPage], habits: Habits) -> None:
        self._pages, self._habits = pages, habits
        self._money = {
            abs(habits.figure(it)): (page, it)
            for page in pages
            for some in page.amounts.values()
            for it in some
            if it.is_money
        }

    def total(self) -> Value | None:
        candidates = self._candidates()
        if not candidates:
            return self._unlabelled(max(filter(self._is_net_plus_tax, self._money), default=None))
        best, is_sure = self._chosen(candidates)
        if best.kind is not _Kind.INVOICE_TOTAL:
            with_tax = (best.size + tax for tax in self._taxes if tax)
            if gross := max((it for it in with_tax if it in self._money), default=None):
                return self._unlabelled(gross)
        if best.page.layout.kind == "recognised":
            is_sure = is_sure and self._adds_up(best.size)
        return self._habits.amount(best.page, best.found, is_sure)

    def _candidates(self) -> list[_Candidate]:
        """In the order of the pages. One that is nothing, or in a second currency, gives way."""
        found = [
            _Candidate(kind, abs(self._habits.figure(amount)), page, amount)
            for page in self._pages
            for kind, amounts in _labelled_amounts(page)
            for amount in [max(amounts, key=lambda it: abs(self._habits.figure(it)))]
        ]
        usual = ("", currency_of(self._habits.unit))
        found = [it for it in found if currency_of(it.found.unit) in usual] or found
        found = [it for it in found if it.found.is_money] or found
        nothing = [it for it in found if not it.size and it.kind <= _Kind.TOTAL]
        if nothing and not any(it.size and it.kind <= _Kind.PAID for it in found):
            return nothing
        return [it for it in found if it.size]

    def _chosen(self, candidates: list[_Candidate]) -> tuple[_Candidate, bool]:
        """And whether it is sure."""
        best = min(candidates, key=lambda it: (it.kind, -it.size))
        if best.kind is _Kind.GUESS:
            return best, False
        rivals = [it for it in candidates if it.kind <= _Kind.DUE]
        is_sure = best.found.is_money
        for other in sorted(rivals, key=lambda it: it.size):
            more = other.size - best.size
            if more <= 0 or more in self._brought_forward:
                continue
            if self._brought_forward - self._payments - {0}:
                is_sure = False
            elif other.kind is _Kind.DUE or self._is_printed(more):
                best, is_sure = other, self._is_printed(more) or self._adds_up(other.size)
            else:
                is_sure = False
        for other in rivals[rivals.index(best) :] if best in rivals else ():
            if best.size - other.size in self._discounts - {0} and not self._is_net(other, best):
                best = other
        for other in rivals:
            less = best.size - other.size
            if other.kind is _Kind.DUE and less > 0 and less not in self._payments:
                is_sure = False
        return best, is_sure and self._is_borne_out(best, candidates)

    def _is_net(self, part: _Candidate, whole: _Candidate) -> bool:
        return whole.size - part.size in self._taxes

    def _is_borne_out(self, best: _Candidate, candidates: list[_Candidate]) -> bool:
        peers = {it.size for it in candidates if it.kind is best.kind}
        if best.kind in (_Kind.INVOICE_TOTAL, _Kind.DUE) and len(peers) == 1:
            return best.kind is _Kind.INVOICE_TOTAL or not self._is_a_balance(best)
        is_named_twice = len({it.kind for it in candidates if it.size == best.size}) > 1
        outside_prose = (
            size
            for size, (_page, it) in self._money.items()
            if not is_sentence(it.span.phrase.text)
        )
        is_largest = best.size >= max(outside_prose, default=0) and len(peers) == 1
        return is_named_twice or is_largest or self._adds_up(best.size)

    def _is_a_balance(self, due: _Candidate) -> bool:
        """What is left to pay is not the total, if something was paid or owed before."""
        return bool((self._payments ^ self._brought_forward) - {0, due.size})

    def _is_printed(self, size: Decimal) -> bool:
        return any(size + it in self._money for it in _ROUNDINGS)

    def _adds_up(self, size: Decimal) -> bool:
        """Whether it is the sum or the difference of other amounts on the invoice."""
        parts = (sum(self._taxes, Decimal(0)), *self._money, *(-it for it in self._discounts))
        return any(part and part < size and self._is_printed(size - part) for part in parts)

    def _is_net_plus_tax(self, size: Decimal) -> bool:
        return any(
            0 < tax <= (size - tax) * _HIGHEST_TAX_RATE and self._is_printed(size - tax)
            for tax in self._taxes
        )

    def _unlabelled(self, size: Decimal | None) -> Value | None:
        return None if size is None else self._habits.amount(*self._money[size], is_sure=False)

    @cached_property
    def _taxes(self) -> set[Decimal]:
        return self._named(vocabulary.TAX, unless=vocabulary.INCLUDING)

    @cached_property
    def _discounts(self) -> set[Decimal]:
        return self._named(vocabulary.DISCOUNT)

    @cached_property
    def _payments(self) -> set[Decimal]:
        return self._named(vocabulary.PAID, unless=vocabulary.DUE)

    @cached_property
    def _brought_forward(self) -> set[Decimal]:
        return self._named(vocabulary.BROUGHT_FORWARD)

    def _named(self, label: re.Pattern[str], unless: re.Pattern[str] | None = None) -> set[Decimal]:
        """The last amount in the row of each such label, or else the one under it."""
        sizes = set()
        for page in self._pages:
            for span in page.labels(label):
                words = page.folded[span.phrase]
                if is_sentence(words) or (unless and unless.search(words)):
                    continue
                row = (span.phrase, *page.layout.beside(span))
                amounts = [it for phrase in row for it in page.amounts[phrase] if it.is_money]
                if last := (amounts or _amounts_under(page, span))[-1:]:
                    sizes.add(abs(self._habits.figure(last[0])))
        return sizes


def _labelled_amounts(page: PrintedPage) -> Iterator[tuple[_Kind, list[AmountSpan]]]:
    """A row of totals may give the net amount, the tax and their sum."""
    for phrase in page.layout.phrases:
        start = 0
        for amount in page.amounts[phrase]:
            label = Span(phrase, start, amount.span.start)
            is_last = not amount.span.rest.stripped.text and not page.layout.beside(label)
            if (amount.is_money or is_last) and not _is_in_a_remark(amount.span):
                start = amount.span.end
                is_net = vocabulary.NET_OF_TAX.match(page.folded[phrase], start)
                is_measure = not amount.unit and vocabulary.MEASURE.match(
                    page.folded[phrase], start
                )
                if (kind := _kind_of(page, label)) is not None and not (is_net or is_measure):
                    yield kind, [amount]
        label = Span(phrase, start, len(phrase.text))
        if not is_sentence(label.text) and (kind := _kind_of(page, label)) is not None:
            if amounts := _amounts_beside(page, label):
                yield kind, amounts
            elif not start and not page.heads_items(label):
                for amount in _amounts_under(page, label):
                    heads_column = _amounts_under(page, amount.span)
                    yield _Kind.GUESS if heads_column else kind, [amount]


def _kind_of(page: PrintedPage, label: Span) -> _Kind | None:
    words = page.words_of(label).strip(" :")
    is_due, is_whole = vocabulary.DUE.search(words), vocabulary.INVOICE_TOTAL.search(words)
    is_total, is_paid = vocabulary.TOTAL.search(words), vocabulary.PAID.search(words)
    if not (is_due or is_whole or is_total or is_paid or vocabulary.AMOUNT.search(words)):
        return None
    rest, with_tax = vocabulary.INCLUDING.subn(" ", words)
    if vocabulary.NO_TOTAL.search(vocabulary.DUE.sub(" ", rest)):
        return None
    if is_due:
        return _Kind.DUE
    if is_paid:
        return _Kind.PAID
    if is_whole or with_tax:
        return _Kind.INVOICE_TOTAL
    is_plain = not _LETTER.search(vocabulary.TOTAL.sub("", _telling_words(page, label)))
    return _Kind.TOTAL if is_total and is_plain else _Kind.GUESS


def _telling_words(page: PrintedPage, span: Span) -> str:
    """Without currencies, dates, remarks in brackets, and words such as `amount`."""
    words = list(page.folded[span.phrase])
    units = (it.span() for it in UNIT.finditer(span.phrase.text))
    for start, end in (*units, *(it.span[1:] for it in page.dates[span.phrase])):
        words[start:end] = " " * (end - start)
    return vocabulary.FILLER.sub("", _REMARK.sub("", "".join(words[span.start : span.end])))


def _is_in_a_remark(span: Span) -> bool:
    remarks = _REMARK.finditer(span.phrase.text)
    return any(it.start() < span.start and span.end < it.end() for it in remarks)


def _amounts_beside(page: PrintedPage, label: Span) -> list[AmountSpan]:
    """Up to the next label."""
    found: list[AmountSpan] = []
    for phrase in page.layout.beside(label):
        if not _holds_only_figures(page, phrase):
            break
        found += page.amounts[phrase]
    return [it for it in found if it.is_money] or found[-1:]


def _amounts_under(page: PrintedPage, label: Span) -> list[AmountSpan]:
    under = page.layout.under(label)
    if not under or not _holds_only_figures(page, under.phrase):
        return []
    amounts = page.amounts[under.phrase]
    return [it for it in amounts if it.is_money and it.span.end > under.start][:1]


def _holds_only_figures(page: PrintedPage, phrase: Phrase) -> bool:
    words = vocabulary.INCLUDING.sub("", _telling_words(page, phrase.whole))
    return not _LETTER.search(words.removesuffix(" cr"))
