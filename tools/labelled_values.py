"""What the tools share that read labelled values: their mends, their notices and their review."""

from collections.abc import Sequence
from typing import Annotated

import msgspec

from lembar.base.errors import Notice
from lembar.base.messages import Message, _, ngettext
from lembar.framework.job import Job
from lembar.framework.options import Option
from lembar.framework.scans import ScanOptions
from lembar.office.records.mends import Landmark, Mend, Spot, choices_in, layout_of, spot_of
from lembar.office.records.reading import Record
from lembar.office.records.sheet import Row, heading_of
from lembar.office.records.typing_values import Value
from lembar.pdf.document.geometry import Box

_MOST_NAMED = 10


class ValueOptions(ScanOptions, kw_only=True):
    mends: Annotated[
        list[Mend], Option(_("Values that you pointed at"), widget="panel", access="person")
    ] = msgspec.field(default_factory=list)


class ShownValue(msgspec.Struct):
    label: str
    heading: str
    text: str
    """As it will be written. Empty if it was not found."""
    is_sure: bool
    page: int | None
    box: Box | None


class ShownRecord(msgspec.Struct):
    page: int | None
    """If it is that of one page."""
    values: list[ShownValue]
    new_name: str | None = None


class ShownRecords(msgspec.Struct):
    records: list[ShownRecord]
    next_page: int | None = None
    """Where a further question goes on."""


class ValueChoice(msgspec.Struct):
    text: str
    box: Box
    spot: Spot


class ValueChoices(msgspec.Struct):
    """What the person can point at on a page. With the layout and a label, a spot is a mend."""

    layout: list[Landmark]
    choices: list[ValueChoice]


def shown(labels: Sequence[str], values: Sequence[Value | None]) -> list[ShownValue]:
    found = (it or Value("", is_sure=False) for it in values)
    return [
        ShownValue(label, heading_of(label), it.text, it.is_sure, it.page, it.box)
        for label, it in zip(labels, found, strict=True)
    ]


def choices_on(record: Record, index: int, label: str) -> ValueChoices:
    choices = []
    for position, page in enumerate(record.pages):
        if page.layout.index == index:
            counted = -1 if position and page is record.pages[-1] else position
            choices = [
                ValueChoice(value.text, page.layout.box_of(span), spot_of(page, counted, span))
                for phrase in page.layout.phrases
                for span, value in choices_in(page, phrase, label, record.habits)
            ]
    return ValueChoices(layout_of(record.pages[0]), choices)


def tell_of_doubts(labels: Sequence[str], rows: Sequence[Row], job: Job) -> None:
    """Which values, and in which files, is for the person alone."""
    cells = [
        (f"{row.file}{'' if row.page is None else f' ({row.page + 1})'}: {heading_of(label)}", it)
        for row in rows
        for label, it in zip(labels, row.values, strict=True)
    ]
    if missing := [place for place, it in cells if it is None]:
        message = ngettext(
            "{count} value was not found.", "{count} values were not found.", len(missing)
        )
        job.notify(Notice("values_not_found", message, _listed(missing)))
    if unsure := [place for place, it in cells if it and not it.is_sure]:
        message = ngettext(
            "{count} value is unsure. Check it against its page.",
            "{count} values are unsure. Check them against their pages.",
            len(unsure),
        )
        job.notify(Notice("values_unsure", message, _listed(unsure)))
    if any(row.is_recognised for row in rows):
        message = _("Scanned pages were read by OCR, which makes mistakes. Check their values.")
        job.notify(Notice("ocr_used", message))


def _listed(places: list[str]) -> Message:
    named = [*places[:_MOST_NAMED], "…"] if len(places) > _MOST_NAMED else places
    return _("Files: {numbers}.", numbers="; ".join(named))
