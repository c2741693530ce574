from typing import Annotated

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import FileId, Option, ToolOptions
from lembar.pdf.document.conformance import pdfa_part
from lembar.pdf.document.document import Document
from lembar.pdf.document.embedded_files import attach, file_specification
from lembar.pdf.syntax.objects import Name, as_list, put

RENAMED = Notice(
    "attachments_renamed", _("An attachment’s name was already taken, so it was given a number.")
)


class Options(ToolOptions):
    attachments: Annotated[
        list[FileId],
        Option(
            _("Files to attach"),
            "Ids of loaded files of any kind. They are embedded unchanged.",
            minimum=1,
            accepts=("pdf", "image", "other"),
        ),
    ]


@tool(
    title=_("Add attachments"),
    summary=_("Put files of any kind inside a PDF."),
    action=_("Attach"),
    how_to=(
        _("Choose the PDF, and the files to go inside it."),
        _("Tick the files to attach."),
        _("Press Attach. Viewers list them beside the pages, often under a paper clip."),
    ),
    keywords=_("embed, include, enclose, paper clip, spreadsheet, invoice XML"),
    icon="paperclip",
    suffix=_("with-attachments"),
    keeps=("PDF/UA",),
    knows_portfolios=True,
    rank=80,
)
def add_attachments(document: Document, options: Options, job: Job) -> Document:
    """Embed files of any kind in a PDF as attachments. They do not become pages: use merge_pdf
    for that."""
    files = [job.file(file_id) for file_id in dict.fromkeys(options.attachments)]
    specifications = [file_specification(document, file) for file in job.track(files)]
    if attach(document, specifications):
        document.notify(RENAMED)
    if pdfa_part(document) == "3":
        # Only this part of PDF/A allows any file, and it wants each tied to the document.
        for specification in specifications:
            put(specification, {"/AFRelationship": Name.Unspecified})
        put(document.catalog, {"/AF": [*as_list(document.catalog.get("/AF")), *specifications]})
        document.kept_claims.add("PDF/A")
    return document
