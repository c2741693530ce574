from typing import Annotated

from lembar.base.errors import InvalidInput, Notice
from lembar.base.messages import _
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.annotations.entries import subtype_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import read_fields
from lembar.pdf.document.signatures import remove_signatures
from lembar.pdf.document.xfa import remove_xfa
from lembar.pdf.graphics.appearances.widgets import WidgetAppearances
from lembar.pdf.graphics.text import Typesetter
from lembar.pdf.operations.flattening import flatten
from lembar.pdf.syntax.objects import (
    Dictionary,
    put,
)

NOTHING_TO_FLATTEN = Notice(
    "nothing_to_flatten",
    _("There was nothing to flatten, so the pages are as they were."),
    tone="info",
    headline=_("Nothing to flatten"),
)


class Options(ToolOptions):
    forms: Annotated[
        bool, Option(_("Form fields"), "Turn form fields into page content, with their values.")
    ] = True
    annotations: Annotated[
        bool,
        Option(
            _("Annotations"),
            "Turn highlights, drawings, stamps and notes into page content.",
            hint=_("Highlights, drawings, stamps and notes. Links keep working."),
        ),
    ] = True

    def __post_init__(self) -> None:
        if not (self.forms or self.annotations):
            raise InvalidInput(_("Choose form fields, annotations or both."), option="forms")

    def covers(self, annotation: Dictionary) -> bool:
        subtype = subtype_of(annotation)
        return self.forms if subtype == "/Widget" else self.annotations and subtype != "/Link"


@tool(
    title=_("Flatten PDF"),
    summary=_("Make form values and annotations a fixed part of the pages."),
    action=_("Flatten"),
    how_to=(
        _("Choose a filled-in or annotated PDF."),
        _("Choose what to flatten: form fields, annotations or both."),
        _("Press Flatten. The pages look the same, but have nothing left to edit."),
    ),
    keywords=_("lock form, uneditable, read-only, burn in, bake, finalise, remove fields"),
    icon="layers-2",
    suffix=_("flattened"),
    keeps=("PDF/A", "PDF/UA"),
    rank=60,
)
def flatten_pdf(document: Document, options: Options, job: Job) -> Document:
    """Turn form fields and annotations into fixed page content that looks the same and can no
    longer be edited. Text stays text and links keep working."""
    remove_signatures(document)  # The writer would find none once the form has gone.
    if options.forms:
        with Typesetter(document) as typesetter:
            WidgetAppearances(document, typesetter).complete(read_fields(document))
    flattened = flatten(document, options.covers, job.track)
    if options.forms:
        remove_xfa(document)
        put(document.catalog, {"/AcroForm": None})
    if not flattened:
        document.notify(NOTHING_TO_FLATTEN)
    return document
