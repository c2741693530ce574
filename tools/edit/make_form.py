from typing import Annotated

import msgspec

from lembar.base.errors import InvalidInput, Refusal
from lembar.base.messages import _
from lembar.framework.declaration import Ask, query, tool
from lembar.framework.job import Job
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.operations.editing.pages import EditablePages
from lembar.pdf.operations.form_making.making import add_fields
from lembar.pdf.operations.form_making.plans import FieldPlan
from lembar.pdf.operations.form_making.proposals import proposed_fields
from lembar.pdf.reading.reader import Reader

from .mark_options import EditorPageOptions


class Options(ToolOptions):
    fields: Annotated[
        dict[str, list[FieldPlan]],
        Option(_("Fields"), access="person", widget="panel", about_file=True),
    ] = msgspec.field(default_factory=dict)
    """By file id, in the order in which Tab goes through them."""
    detect: Annotated[
        bool,
        Option(
            _("Find fields"),
            "Propose fields on the blanks, boxes and empty cells, for the person to check.",
            widget="panel",
        ),
    ] = False


@tool(
    title=_("Make a form"),
    summary=_("Add fields that people can fill in: text, ticks, lists, dates and signatures."),
    action=_("Make the form"),
    how_to=(
        _("Choose a PDF."),
        _("Press Find fields, or pick a kind of field and place it on the page."),
        _("Check their names, and press Make the form."),
    ),
    keywords=_("fillable, create form, add fields, text box, checkbox, dropdown, interactive"),
    icon="square-dashed-mouse-pointer",
    suffix=_("form"),
    rank=22,
    asks=Ask("input_needed", _("Place or check the fields, and press Make the form.")),
    panel="make_form",
)
def make_form(document: Document, options: Options, job: Job) -> Document:
    """Make a PDF fillable, by adding text, tick, radio, choice, date and signature fields. The
    person places or checks them in the page. To enter values in a form, use fill_form."""
    assert document.file
    plans = options.fields.get(document.file.id)
    if plans is None and options.detect:
        reader, taken = Reader(document, annotations=False), set[str]()
        pages = job.track(range(len(document.pages)))
        plans = [it for index in pages for it in proposed_fields(reader.text_page(index), taken)]
        if not plans:
            message = _("No blanks, boxes or empty cells were found. Place the fields by hand.")
            raise Refusal("no_blanks", message)
    if not plans:
        raise InvalidInput(_("There are no fields yet. Place one, or press Find fields."))
    add_fields(document, plans)
    return document


class ProposalOptions(EditorPageOptions):
    taken: Annotated[list[str], Option(_("Name"), widget="panel")] = msgspec.field(
        default_factory=list
    )


@query
def field_proposals(document: Document, options: ProposalOptions) -> list[FieldPlan]:
    if options.page >= len(document.pages):
        return []
    return proposed_fields(
        EditablePages.of(document).reader.text_page(options.page), set(options.taken)
    )
