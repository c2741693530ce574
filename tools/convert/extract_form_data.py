from dataclasses import replace
from typing import Annotated, Literal

from lembar.base.errors import Notice, Refusal
from lembar.base.files import InputFile
from lembar.base.messages import _, ngettext
from lembar.framework.declaration import tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option, ToolOptions
from lembar.office.cell_values import ValueConventions
from lembar.office.spreadsheets import (
    WorksheetCell,
    WorksheetTable,
    ambiguity_notices,
    as_csv,
    as_xlsx,
    texts_in,
)
from lembar.pdf.operations.forms.answers import shown_value
from lembar.pdf.operations.forms.labels import FormLabels, LabelledField


class Options(ToolOptions):
    format: Annotated[
        Literal["xlsx", "csv"],
        Option(
            _("Format"),
            "The kind of spreadsheet.",
            choices={"xlsx": _("Excel"), "csv": _("CSV")},
        ),
    ] = "xlsx"


@tool(
    title=_("Extract form data"),
    summary=_("Gather the answers of filled forms in a spreadsheet, a row for each."),
    action=_("Extract data"),
    how_to=(
        _("Choose the filled forms."),
        _("Choose Excel or CSV."),
        _("Press Extract data, and download the spreadsheet."),
    ),
    keywords=_("form values, responses, answers, collect, survey, export fields, csv, spreadsheet"),
    icon="clipboard-list",
    suffix=_("form-data"),
    rank=65,
    exports=True,
)
def extract_form_data(files: list[InputFile], options: Options, job: Job) -> Output:
    """Save the field values of filled forms as one spreadsheet: a row for each file, a column for
    each label. The values are never returned to you. For printed tables, use pdf_to_excel."""
    known: dict[tuple[object, ...], list[LabelledField]] = {}
    rows = [_answers_in(file, known, job) for file in job.track(files)]
    labels = list(dict.fromkeys(label for row in rows for label in row))
    if not labels:
        message = _("There are no form fields to read. For printed tables, use PDF to Excel.")
        raise Refusal("no_fields", message)
    if bare := [file.name for file, row in zip(files, rows, strict=True) if not row]:
        message = ngettext(
            "{count} file has no form fields, so its row is empty.",
            "{count} files have no form fields, so their rows are empty.",
            len(bare),
        )
        job.notify(
            Notice("files_without_fields", message, _("Files: {numbers}.", numbers=", ".join(bare)))
        )
    header = [
        WorksheetCell(it, is_bold=True, is_text=True) for it in (_("File").translated(), *labels)
    ]
    grid = WorksheetTable(_("Form data").translated(), [header], header_rows=1)
    for file, row in zip(files, rows, strict=True):
        grid.rows.append(
            [WorksheetCell(file.name), *(WorksheetCell(row.get(label, "")) for label in labels)]
        )
    if options.format == "csv":
        return Output(as_csv(grid), extension="csv")
    convention = ValueConventions.of(texts_in([grid]))
    for notice in ambiguity_notices([grid], convention):
        job.notify(notice)
    return Output(as_xlsx([grid], convention), extension="xlsx")


def _answers_in(
    file: InputFile, known: dict[tuple[object, ...], list[LabelledField]], job: Job
) -> dict[str, str]:
    """Copies of one form have the same labels, so only the first is read for them."""
    labels = FormLabels(job.open(file))
    job.opened.clear()
    form = tuple((it.key, it.kind, str(it.entry("/Rect"))) for it in labels.fields)
    if form not in known:
        known[form] = labels.named(thorough=False)
    return {
        named.label: shown_value(replace(named, field=field), field.value)
        for named, field in zip(known[form], labels.fields, strict=True)
        if not field.is_password
    }
