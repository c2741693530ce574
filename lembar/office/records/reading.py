"""Reads the values of some labels from a document's pages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from lembar.office.records.identity import number_and_date
from lembar.office.records.mends import Mend, choices_in, is_same_layout, layout_of, value_at
from lembar.office.records.printed_page import PrintedPage
from lembar.office.records.totals import Totals
from lembar.office.records.typing_values import Habits, Value
from lembar.pdf.document.embedded_files import embedded_files
from lembar.pdf.reading.labelled_page import LabelledPage
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.search.labels import LabelDoubt, value_after

INVOICE_LABELS = ("number", "date", "total")

_FIRST_PAGES, _LAST_PAGES = 8, 4
"""An invoice's own values stand at its start or its end, and lists of items or calls between."""


class Record:
    """Of a whole document, or of one page."""

    def __init__(self, reader: Reader, indices: Sequence[int]) -> None:
        self._reader, self._indices = reader, indices
        outer = [*indices[:_FIRST_PAGES], *indices[_FIRST_PAGES:][-_LAST_PAGES:]]
        self.pages = [self._read(index) for index in outer]
        self.habits = Habits(self.pages)

    @property
    def has_text(self) -> bool:
        return any(page.layout.phrases for page in self.pages)

    @property
    def is_recognised(self) -> bool:
        return any(page.layout.kind == "recognised" for page in self.pages)

    def value(self, label: str, mends: Sequence[Mend] = ()) -> Value | None:
        """Of the mends that fit its layout, the latest counts."""
        own = (it for it in reversed(mends) if it.label == label)
        mend = next((it for it in own if is_same_layout(it.layout, layout_of(self.pages[0]))), None)
        if mend and (pointed := value_at(mend, self.pages, self.habits)):
            return pointed
        found = self._of_invoice(label) if label in INVOICE_LABELS else self._after(label)
        return replace(found, is_sure=False) if found and mend else found

    def _of_invoice(self, label: str) -> Value | None:
        """What an e-invoice states is its value. It is unsure if the page plainly says another."""
        printed, stated = self._printed[label], self._stated.get(label)
        if stated is None:
            return printed and self._checked(label, printed)
        if same := self._printed_as(label, stated):
            return replace(stated, page=same[0].page, box=same[0].box)
        return replace(stated, is_sure=not (printed and printed.is_sure))

    def _checked(self, label: str, value: Value) -> Value:
        """OCR misreads digits. A total has its sum to show for it, and others a second printing."""
        page = next(it for it in self.pages if it.layout.index == value.page)
        if page.layout.kind == "recognised" and label != "total":
            return replace(value, is_sure=value.is_sure and len(self._printed_as(label, value)) > 1)
        return value

    def _printed_as(self, label: str, value: Value) -> list[Value]:
        """Wherever the pages have it, the place with its label first."""
        printed = self._printed[label]
        choices = (
            it
            for page in self.pages
            for phrase in page.layout.phrases
            for _span, it in choices_in(page, phrase, label, self.habits)
        )
        places = {(it.page, it.box): it for it in (printed, *choices) if it}
        return [it for it in places.values() if it.content == value.content]

    @cached_property
    def _printed(self) -> dict[str, Value | None]:
        number, date = number_and_date(self.pages, self.habits)
        total = Totals(self.pages, self.habits).total()
        if total and not (number or total.currency):
            total = replace(total, is_sure=False)  # Any table may have a row of totals.
        return {"number": number, "date": date, "total": total}

    @cached_property
    def _stated(self) -> dict[str, Value]:
        document = self._reader.document
        if len(self._indices) < len(document.pages) or not embedded_files(document):
            return {}
        from lembar.office.records.e_invoices import stated_values  # It loads the XML parser.

        return stated_values(document)

    def _after(self, label: str) -> Value | None:
        """On the first page that has the label itself, or else words that resemble it."""
        held, resembling = {it.layout.index: it for it in self.pages}, None
        for index in self._indices:
            page = held.get(index) or self._read(index)
            if found := value_after(label, page.layout):
                is_label = found.doubt < LabelDoubt.AMONG_WORDS
                is_sure = is_label and page.layout.kind != "recognised"
                value = self.habits.any_value(page, found.value, is_sure)
                if is_label:
                    return value
                resembling = resembling or value
        return resembling

    def _read(self, index: int) -> PrintedPage:
        return PrintedPage(LabelledPage(self._reader.text_page(index)))
