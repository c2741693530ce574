from typing import Annotated

import msgspec

from lembar.base.errors import InvalidInput, Notice, Refusal
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.declaration import Append, Ask, query, tool
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import LONGEST_VALUE, Field, Value, read_fields
from lembar.pdf.document.fields.tree import form_of, list_in_form
from lembar.pdf.document.fields.values import give_value
from lembar.pdf.document.xfa import remove_xfa
from lembar.pdf.graphics.appearances.field_layout import Frame, arrange
from lembar.pdf.graphics.appearances.widgets import Appearances
from lembar.pdf.graphics.text import Typesetter, lay_out
from lembar.pdf.graphics.text.outlines import Outline, outline_of
from lembar.pdf.operations.forms.controls import Control, list_controls
from lembar.pdf.syntax.objects import as_dict, dicts_in

SCRIPTS_NOT_RUN = Notice(
    "scripts_not_run",
    _("The form’s scripts, which add up, format or check values, were not run. Check totals."),
)


PASSWORD_NOT_STORED = Notice(
    "password_not_stored",
    _("A password field was left empty, as anyone with the file could read what it holds."),
)


class Options(ToolOptions):
    values: Annotated[
        dict[str, dict[str, Value]],
        Option(_("Values"), access="person", widget="panel", about_file=True),
    ] = msgspec.field(default_factory=dict)
    """By file id, then by field. Fields that are left out stay as they are."""


class LettersOptions(ToolOptions, kw_only=True):
    text: Annotated[str, Option(_("Text"), maximum=LONGEST_VALUE)] = ""
    frame: Annotated[Frame, Option(_("Field"), widget="panel")]


@tool(
    title=_("Fill in a form"),
    summary=_("Type into a form's fields, tick its boxes, and save it."),
    action=_("Save form"),
    how_to=(
        _("Choose a PDF that has form fields."),
        _("Fill in the fields on the page. The Tab key moves to the next one."),
        _("Press Save form. The values show and print in every viewer."),
    ),
    keywords=_("fill out, complete, fields, application, tax form, check box, acroform"),
    icon="text-cursor-input",
    suffix=_("filled"),
    keeps=("PDF/A", "PDF/UA"),
    appends=Append("values"),
    rank=10,
    asks=Ask("input_needed", _("Fill in the fields on the page, and press Save form.")),
    panel="fill_form",
)
def fill_form(document: Document, options: Options) -> Document:
    """Fill in a PDF form's fields. The person types the values into the page: you never see the
    fields or their values. For a form without fields, use annotate_pdf."""
    assert document.file
    fields = {field.key: field for field in read_fields(document)}
    if not fields:
        raise Refusal(
            "no_fields", _("This file has no form fields. Use Annotate PDF to write on its pages.")
        )
    values = options.values.get(document.file.id, {})
    if not values.keys() <= fields.keys():
        raise InvalidInput(_("A value belongs to no field of this file. Fill in the form again."))
    changed = {key: fields[key] for key, value in values.items() if value != fields[key].value}
    list_in_form(document, (it.entries for field in fields.values() for it in field.widgets))
    with Typesetter(document) as typesetter:
        appearances = Appearances(document, typesetter)
        for key, field in changed.items():
            if field.is_password and values[key]:
                document.notify(PASSWORD_NOT_STORED)
            give_value(field, values[key])
            appearances.redraw(field)
        appearances.complete(field for key, field in fields.items() if key not in changed)
    has_calculations = dicts_in(form_of(document).get("/CO"))
    if changed and (has_calculations or any(map(_has_value_scripts, changed.values()))):
        document.notify(SCRIPTS_NOT_RUN)
    remove_xfa(document)
    return document


@query
def controls(document: Document, _options: ToolOptions) -> list[Control]:
    return list_controls(document)


@query
def letters(_file: InputFile, options: LettersOptions) -> Outline:
    return outline_of(arrange(options.frame, options.text, lay_out), options.frame.box)


def _has_value_scripts(field: Field) -> bool:
    return not {"/K", "/F", "/V"}.isdisjoint(as_dict(field.widgets[0].holder.get("/AA")))
