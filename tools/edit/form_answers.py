"""The answers that a form is filled with: given by label, or in the rows of a spreadsheet."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, NamedTuple

import msgspec

from lembar.base.errors import InvalidInput, Notice, TooLarge
from lembar.base.messages import Message, Typed, _
from lembar.framework.job import Job
from lembar.framework.options import FileId, Option, ToolOptions
from lembar.framework.proposals import Place, Proposal
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import OFF, Value
from lembar.pdf.document.geometry import PageView, read_rectangle
from lembar.pdf.operations.forms.answers import Answers, Unfit, shown_value
from lembar.pdf.operations.forms.labels import Named
from lembar.pdf.reading.search.matcher import fold

_MOST_ANSWERS = 500
_MOST_ROWS = 1000
_MOST_NAMED = 8


class AnswerOptions(ToolOptions):
    answers: Annotated[
        dict[str, str],
        Option(
            _("Answers by label"),
            'By the label that a person reads: {"City": "Bogor"}. A tick takes yes or no, and a '
            "choice its shown text.",
            maximum=_MOST_ANSWERS,
            access="private",
            advanced=True,
            searches=True,
            suffices=True,
        ),
    ] = msgspec.field(default_factory=dict)
    data: Annotated[
        FileId | None,
        Option(
            _("One form for each row of a spreadsheet"),
            "The id of a CSV or XLSX file whose header has the labels. Makes one PDF for each row.",
            hint=_("A CSV or Excel file, with the labels in its header."),
            accepts=("other",),
            advanced=True,
            searches=True,
            suffices=True,
        ),
    ] = None
    name_after: Annotated[
        str,
        Option(
            _("Name each file after a column"),
            "With data: the column whose value names each file.",
            advanced=True,
            searches=True,
        ),
    ] = ""
    fields: Annotated[
        dict[str, dict[str, str]],
        Option(_("Fields for the labels"), access="person", widget="panel", about_file=True),
    ] = msgspec.field(default_factory=dict)
    """By file id, then by label: the key of the field that the person chose, or "" for none."""


class Placed(NamedTuple):
    label: str
    named: Named | None
    value: Value | None
    fault: Message | None = None


class ShownAnswer(msgspec.Struct):
    label: str
    text: str
    key: str
    """Of its field, or empty."""
    fault: str


class ShownField(msgspec.Struct):
    key: str
    label: str


class FormProposal(Proposal):
    answers: list[ShownAnswer]
    """Of the first row."""
    fields: list[ShownField]
    row_count: int


class Filling:
    """Which answer goes where, for one form."""

    def __init__(self, answers: Answers, options: AnswerOptions, file_id: str, job: Job) -> None:
        self._answers, self._chosen = answers, options.fields.get(file_id, {})
        self._is_table = options.data is not None
        self.rows = [{**options.answers, **row} for row in _rows(options, job)]
        self._found = answers.fields_for(self.rows[0], self._chosen)
        self.name_column = _column(options.name_after, self.rows[0]) if self._is_table else None

    def placed(self, row: Mapping[str, str]) -> Iterator[Placed]:
        for label, answer in row.items():
            named = self._found.get(label)
            if self._chosen.get(label) == "" or (self._is_table and not answer):
                yield Placed(label, named, None)
                continue
            try:
                is_own = label in self._chosen
                yield Placed(label, *self._answers.place(label, answer, named, is_sure=is_own))
            except Unfit as unfit:
                yield Placed(label, named, None, unfit.reason)

    def proposal(self, document: Document) -> FormProposal:
        placed = list(self.placed(self.rows[0]))
        places = {it.label: _place(document, it, it.named) for it in placed if it.named}
        return FormProposal(
            places=list(places.values()),
            unmatched=[],
            unsearched_pages=[],
            ocr_pages=[],
            answers=[
                ShownAnswer(
                    it.label,
                    self.rows[0][it.label],
                    it.named.field.key if it.named else "",
                    it.fault.translated() if it.fault else "",
                )
                for it in placed
            ],
            fields=[ShownField(key, it.label) for key, it in self._answers.named.items()],
            row_count=len(self.rows) * self._is_table,
        )


def tally(rows: list[list[Placed]]) -> Message:
    answers = [it for row in rows for it in row if it.value is not None or it.fault]
    placed = sum(it.value is not None for it in answers)
    return _("{placed} of {total} answers were placed.", placed=placed, total=len(answers))


def faults(rows: list[list[Placed]]) -> Notice | None:
    found: dict[str, list[int]] = {}
    for number, row in enumerate(rows, 1):
        for it in row:
            if it.fault:
                found.setdefault(f"“{it.label}”: {it.fault.translated()}", []).append(number)
    lines = [
        f"{words} {_numbers(numbers)}" if len(numbers) < len(rows) else words
        for words, numbers in found.items()
    ]
    detail = _("Not placed: {answers}", answers=" ".join(lines[:_MOST_NAMED]))
    return Notice("answers_not_placed", tally(rows), detail) if found else None


def _numbers(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:_MOST_NAMED])) + "…" * (len(numbers) > _MOST_NAMED)
    return _("Files: {numbers}.", numbers=listed).translated()


def _rows(options: AnswerOptions, job: Job) -> list[dict[str, str]]:
    if options.data is None:
        return [{}]
    from lembar.office.rows import read_table

    _titles, header, records = read_table(job.file(options.data))
    if not records:
        message = _("The spreadsheet has no rows under its header. Add a row for each form.")
        raise InvalidInput(message, option="data")
    if len(records) > _MOST_ROWS or len(header) > _MOST_ANSWERS:
        raise TooLarge(
            _(
                "A table may have at most {rows} rows and {columns} columns. Split it into "
                "smaller files.",
                rows=_MOST_ROWS,
                columns=_MOST_ANSWERS,
            )
        )
    labels: list[str] = []
    for number, head in enumerate(header, 1):
        repeats = header[:number].count(head)
        unnamed = _("Column {number}", number=number).translated()
        labels.append(f"{head} ({repeats})" if head and repeats > 1 else head or unnamed)
    return [dict(zip(labels, record, strict=True)) for record in records]


def _column(name: str, labels: Iterable[str]) -> str | None:
    if not name.strip():
        return None
    wanted, folded = fold(name).strip(":"), {label: fold(label).strip(":") for label in labels}
    found = [it for it in folded if folded[it] == wanted] or [
        it for it in folded if wanted in folded[it]
    ]
    if not found:
        message = _(
            "The spreadsheet has no column “{name}”. Type one of its header.", name=Typed(name)
        )
        raise InvalidInput(
            message, _("Columns: {names}.", names=", ".join(folded)), option="name_after"
        )
    return found[0]


def _place(document: Document, placed: Placed, named: Named) -> Place:
    field, value = named.field, placed.value
    is_ticked = field.is_toggle and value not in (None, OFF)
    widget = field.widgets[field.state_keys.index(str(value)) if is_ticked else 0]
    rectangle = read_rectangle(widget.entries.get("/Rect")) or (0, 0, 0, 0)
    box = PageView(document.pages[widget.page]).viewport_box(rectangle)
    outcome = "✓" * is_ticked if field.is_toggle or value is None else shown_value(named, value)
    return Place(placed.label, widget.page, [box], named.label, outcome, box)
