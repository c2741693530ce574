from collections.abc import Iterator

import msgspec

from lembar.base.errors import DamagedFile, Notice, Refusal
from lembar.base.messages import _, ngettext
from lembar.framework.declaration import query, tool
from lembar.framework.job import Job, Output
from lembar.framework.options import ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.embedded_files import embedded_files
from lembar.pdf.syntax.objects import as_dict, as_int
from lembar.pdf.syntax.streams import stream_data


class ListedAttachment(msgspec.Struct):
    name: str
    size: int | None
    """As the file states it."""
    page: int | None


@tool(
    title=_("Extract attachments"),
    summary=_("Save the files that are inside a PDF."),
    action=_("Extract attachments"),
    how_to=(
        _("Choose a PDF that has files attached."),
        _("Look through the list of what it holds."),
        _("Press Extract attachments, and download them one by one or as a ZIP."),
    ),
    keywords=_("embedded files, unpack, detach, portfolio, paper clip, invoice XML"),
    icon="package-open",
    suffix=_("attachment"),
    knows_portfolios=True,
    rank=85,
    exports=True,
    makes=(),
    panel="attachments",
)
def extract_attachments(document: Document, _options: ToolOptions, job: Job) -> Iterator[Output]:
    """Save the files embedded in a PDF, whether attached to the document or pinned to a page.
    For the pictures on its pages, use extract_images."""
    files = embedded_files(document)
    if not files:
        raise Refusal(
            "no_attachments",
            _("This file has no attachments. For the pictures on its pages, use Extract images."),
        )
    damaged = 0
    for file in job.track(files):
        try:
            data = stream_data(file.stream)
        except DamagedFile:
            damaged += 1
            continue
        # The extension that an agent sees must not come from the document's words.
        extension = "pdf" if data.startswith(b"%PDF-") else "bin"
        yield Output(data, extension=extension, own_name=file.name or f"attachment.{extension}")
        stated_size = as_int(as_dict(file.stream.get("/Params")).get("/Size"))
        if len(data) < stated_size:
            damaged += 1
    if damaged:
        message = ngettext(
            "{count} attachment is damaged, so it is missing or incomplete.",
            "{count} attachments are damaged, so they are missing or incomplete.",
            damaged,
        )
        job.notify(Notice("attachments_damaged", message))


@query
def attachments(document: Document, _options: ToolOptions) -> list[ListedAttachment]:
    return [
        ListedAttachment(
            file.name, as_int(as_dict(file.stream.get("/Params")).get("/Size")) or None, file.page
        )
        for file in embedded_files(document)
    ]
