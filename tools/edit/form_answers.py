"""The answers that a form is filled with: given by label, or in the rows of a spreadsheet."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, Annotated

import msgspec

from lembar.base.errors import InvalidInput, TooLarge
from lembar.base.messages import UserText, _
from lembar.framework.job import Job
from lembar.framework.options import FileId, Option, ToolOptions
from lembar.framework.proposals import Proposal, ProposedPlace
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import OFF
from lembar.pdf.document.geometry import PageView, read_rectangle
from lembar.pdf.operations.forms.answers import Answers, shown_value
from lembar.pdf.operations.forms.dates import orders_shown
from lembar.pdf.operations.forms.formats import as_field_takes
from lembar.pdf.operations.forms.invalid_value import InvalidFieldValue
from lembar.pdf.operations.forms.labels import LabelledField
from lembar.pdf.operations.forms.similarity import SURE, field_similarity, words_in

from .form_reports import PlacedAnswer

if TYPE_CHECKING:
    from lembar.office.rows import DataCell, DataTable

_MOST_ANSWERS = 500
_MOST_ROWS = 1000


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


class AnswerAssignment:
    """Which answer goes where, for one form. Rows go by their number in the spreadsheet."""

    def __init__(self, answers: Answers, options: AnswerOptions, file_id: str, job: Job) -> None:
        from lembar.office.rows import DataCell, read_table

        self._answers, self._chosen = answers, options.fields.get(file_id, {})
        self.is_table = options.data is not None
        table = read_table(job.file(options.data), job.notify) if options.data else None
        self._overlong = table.overlong if table else set()
        given = {label: DataCell(text) for label, text in options.answers.items()}
        rows = _rows(table) if table else {1: {}}
        self.rows = {number: {**given, **row} for number, row in rows.items()}
        labels = self.rows[min(self.rows)]
        self._found = answers.fields_for(labels, self._chosen)
        self._name_column = _column(options.name_after, labels) if self.is_table else None
        self._date_orders = {
            label: orders_shown(
                row[label].text for row in self.rows.values() if not row[label].value
            )
            for label in self._found
        }

    def title(self, number: int) -> str | None:
        return self.rows[number][self._name_column].text if self._name_column else None

    def check_row(self, number: int) -> None:
        if number in self._overlong:
            message = _(
                "A row has more cells than the header, so its values may have slipped. Put "
                "quotation marks round a value that holds the separator."
            )
            raise InvalidInput(message, option="data")

    def placed(self, number: int) -> Iterator[PlacedAnswer]:
        for label, cell in self.rows[number].items():
            named = self._found.get(label)
            if self._chosen.get(label) == "" or (self.is_table and not cell.text):
                yield PlacedAnswer(label, named, None)
                continue
            try:
                yield self._placed(label, cell, named)
            except InvalidFieldValue as unfit:
                yield PlacedAnswer(label, named, None, unfit.reason)

    def _placed(self, label: str, cell: "DataCell", named: LabelledField | None) -> PlacedAnswer:
        if cell.fault:
            raise InvalidFieldValue(cell.fault)
        # A field with a format of its own would misread the sheet's.
        own = as_field_takes(named.field, cell.value) if named and cell.value is not None else None
        is_chosen, orders = label in self._chosen, self._date_orders.get(label, set())
        taker, value = self._answers.place(
            label, own or cell.text, named, is_sure=is_chosen, column_orders=orders
        )
        is_guess = taker is named and not is_chosen and field_similarity(label, taker) < SURE
        return PlacedAnswer(label, taker, value, is_guess=is_guess)

    def proposal(self, document: Document) -> FormProposal:
        first = min(self.rows)
        placed = list(self.placed(first))
        places = {it.label: _place(document, it, it.named) for it in placed if it.named}
        return FormProposal(
            places=list(places.values()),
            unmatched=[],
            unsearched_pages=[],
            ocr_pages=[],
            answers=[
                ShownAnswer(
                    it.label,
                    self.rows[first][it.label].text,
                    it.named.field.key if it.named else "",
                    it.fault.translated() if it.fault else "",
                )
                for it in placed
            ],
            fields=[ShownField(key, it.label) for key, it in self._answers.named.items()],
            row_count=len(self.rows) if self.is_table else 0,
        )


def _rows(table: "DataTable") -> dict[int, dict[str, "DataCell"]]:
    header, records = table.header, table.records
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
    return {number: dict(zip(labels, row, strict=True)) for number, row in records.items()}


def _column(name: str, labels: Collection[str]) -> str | None:
    if not name.strip():
        return None
    wanted = words_in(name)
    found = [it for it in labels if words_in(it) == wanted][:1] or [
        it for it in labels if set(wanted) <= set(words_in(it))
    ]
    if len(found) != 1:
        message = _(
            "The spreadsheet has no column “{name}”. Type one of its header.", name=UserText(name)
        )
        raise InvalidInput(
            message, _("Columns: {names}.", names=", ".join(labels)), option="name_after"
        )
    return found[0]


def _place(document: Document, placed: PlacedAnswer, named: LabelledField) -> ProposedPlace:
    field, value = named.field, placed.value
    is_ticked = field.is_toggle and value not in (None, OFF)
    widget = field.widgets[field.state_keys.index(str(value)) if is_ticked else 0]
    rectangle = read_rectangle(widget.entries.get("/Rect")) or (0, 0, 0, 0)
    box = PageView(document.pages[widget.page]).viewport_box(rectangle)
    tick = "✓" if is_ticked else ""
    outcome = tick if field.is_toggle or value is None else shown_value(named, value)
    return ProposedPlace(placed.label, widget.page, [box], named.label, outcome, box)
