from collections.abc import AsyncIterator, Mapping
from typing import Annotated

import msgspec

from lembar.base.errors import InvalidInput, LembarError, Notice, Refusal
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.declaration import Append, Ask, query, tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import LONGEST_VALUE, Field, Value, read_fields
from lembar.pdf.document.fields.tree import list_in_form
from lembar.pdf.document.fields.values import give_value, set_value
from lembar.pdf.document.xfa import remove_xfa
from lembar.pdf.graphics.appearances.field_layout import WidgetFrame, arrange
from lembar.pdf.graphics.appearances.widgets import WidgetAppearances
from lembar.pdf.graphics.text import Typesetter, lay_out
from lembar.pdf.graphics.text.glyph_outlines import TextOutline, outline_of
from lembar.pdf.operations.forms.answers import Answers
from lembar.pdf.operations.forms.controls import FormControl, list_controls
from lembar.pdf.operations.forms.labels import FormLabels
from lembar.pdf.operations.forms.scripts import ScriptResults, run_form_scripts

from .form_answers import AnswerAssignment, AnswerOptions, FormProposal
from .form_reports import faults, guesses, in_row, rows_not_filled, tally, values_of, why_none_fits

PASSWORD_NOT_STORED = Notice(
    "password_not_stored",
    _("A password field was left empty, as anyone with the file could read what it holds."),
)


class Options(AnswerOptions):
    values: Annotated[
        dict[str, dict[str, Value]],
        Option(_("Values"), access="person", widget="panel", about_file=True),
    ] = msgspec.field(default_factory=dict)
    """By file id, then by field. Fields that are left out stay as they are."""


class CalculationOptions(ToolOptions, kw_only=True):
    values: Annotated[dict[str, Value], Option(_("Values"), widget="panel")]


class FieldTextOptions(ToolOptions, kw_only=True):
    text: Annotated[str, Option(_("Text"), maximum=LONGEST_VALUE)] = ""
    frame: Annotated[WidgetFrame, Option(_("Field"), widget="panel")]


@tool(
    title=_("Fill in a form"),
    summary=_("Type into a form's fields, tick its boxes, and save it."),
    action=_("Save form"),
    how_to=(
        _("Choose a PDF that has form fields."),
        _("Fill in the fields on the page. The Tab key moves to the next one."),
        _("Press Save form. The values show and print in every viewer."),
    ),
    keywords=_(
        "fill out, complete, fields, application, tax form, check box, acroform, mail merge, "
        "from a spreadsheet"
    ),
    icon="text-cursor-input",
    suffix=_("filled"),
    keeps=("PDF/A", "PDF/UA"),
    appends=Append("values"),
    rank=10,
    asks=Ask("input_needed", _("Fill in the fields on the page, and press Save form.")),
    panel="fill_form",
)
async def fill_form(file: InputFile, options: Options, job: Job) -> AsyncIterator[Output]:
    """Fill in a form's fields: with answers that you give by label, once for each row of data, or
    by the person's hand. You never see the fields. For a form without fields, use add_text."""
    document, typed = _open_form(file, job), options.values.get(file.id, {})
    if not (options.answers or options.data):
        yield Output(await _filled(document, typed))
        return
    filling = AnswerAssignment(Answers(FormLabels(document)), options, file.id, job)
    async for output in _copies(file, filling, typed, job):
        yield output


async def _copies(
    file: InputFile, filling: AnswerAssignment, typed: Mapping[str, Value], job: Job
) -> AsyncIterator[Output]:
    """A row that cannot be filled in is named, and the others are made."""
    rows = {number: list(filling.placed(number)) for number in filling.rows}
    if not (typed or any(map(values_of, rows.values()))):
        message = _(
            "No answer fits a field, so no file was made. Check the labels against the form."
        )
        raise Refusal("no_match", message, why_none_fits(rows, job.notices))
    failed: dict[int, LembarError] = {}
    for position, number in enumerate(job.track(list(rows)), 1):
        copy = job.open(file)
        try:
            filling.check_row(number)
            # What the person has typed into a field is never overwritten.
            await _filled(copy, {**values_of(rows[number]), **typed})
        except LembarError as problem:
            failed[number] = problem
        else:
            place = f"{_('filled').translated()}-{position:0{len(str(len(rows)))}}"
            yield Output(copy, place if filling.is_table else None, title=filling.title(number))
        job.opened.remove(copy)
    made = {number: row for number, row in rows.items() if number not in failed}
    if not made:
        number, first = next(iter(failed.items()))
        first.detail = in_row(number, first) if filling.is_table else first.detail
        raise first
    job.summaries.append(tally(made))
    for notice in filter(None, (rows_not_filled(failed), faults(made), guesses(made))):
        job.notify(notice)


@query
def placed_answers(file: InputFile, options: Options, job: Job) -> FormProposal:
    document = _open_form(file, job)
    return AnswerAssignment(Answers(FormLabels.of(document)), options, file.id, job).proposal(
        document
    )


def _open_form(file: InputFile, job: Job) -> Document:
    document = job.open(file)
    if not read_fields(document):
        raise Refusal(
            "no_fields", _("This file has no form fields. Use Annotate PDF to write on its pages.")
        )
    return document


async def _filled(document: Document, values: Mapping[str, Value]) -> Document:
    fields, entered = _changes(document, values)
    workings = await run_form_scripts(document, fields, entered)
    for key, reason in workings.rejections.items():
        labels = {it.field.key: it.label for it in FormLabels(document).named(thorough=False)}
        raise InvalidInput(
            _("The form does not accept one of the values. Correct it."),
            _("The field is “{field}”. {reason}", field=labels[key], reason=reason),
        )
    worked = {
        key: it for key, it in workings.values.items() if key in entered or it != fields[key].value
    }
    list_in_form(document, (it.entries for field in fields.values() for it in field.widgets))
    with Typesetter(document) as typesetter:
        appearances = WidgetAppearances(document, typesetter)
        for key, value in {**entered, **worked}.items():
            if fields[key].is_password and value:
                document.notify(PASSWORD_NOT_STORED)
            store = give_value if key in entered else set_value
            store(fields[key], value)
            appearances.redraw(
                fields[key], None if fields[key].is_password else workings.shown.get(key)
            )
        appearances.complete(it for key, it in fields.items() if key not in {*entered, *worked})
    remove_xfa(document)
    return document


def _changes(
    document: Document, values: Mapping[str, Value]
) -> tuple[dict[str, Field], dict[str, Value]]:
    fields = {field.key: field for field in read_fields(document)}
    if not values.keys() <= fields.keys():
        raise InvalidInput(_("A value belongs to no field of this file. Fill in the form again."))
    return fields, {key: value for key, value in values.items() if value != fields[key].value}


@query
async def workings(document: Document, options: CalculationOptions) -> ScriptResults:
    return await run_form_scripts(document, *_changes(document, options.values))


@query
def controls(document: Document, _options: ToolOptions) -> list[FormControl]:
    return list_controls(document)


@query
def letters(_file: InputFile, options: FieldTextOptions) -> TextOutline:
    return outline_of(arrange(options.frame, options.text, lay_out), options.frame.box)
