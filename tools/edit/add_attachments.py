import mimetypes
import zlib
from datetime import UTC, datetime
from typing import Annotated

from pypdf.generic import DictionaryObject

from tools.core.conformance import pdfa_part
from tools.core.declaration import tool
from tools.core.document import Document
from tools.core.embedded_files import attach
from tools.core.files import InputFile
from tools.core.job import Job
from tools.core.messages import _
from tools.core.objects import as_list, build, put, text
from tools.core.options import FileId, Option, ToolOptions
from tools.core.outcomes import Notice

RENAMED = Notice(
    "attachments_renamed", _("An attachment’s name was already taken, so it was given a number.")
)
_SAMPLE_BYTES = 100_000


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
    specifications = [_specification(document, file) for file in job.track(files)]
    if attach(document, specifications):
        document.notify(RENAMED)
    if pdfa_part(document) == "3":
        # Only this part of PDF/A allows any file, and it wants each tied to the document.
        for specification in specifications:
            put(specification, {"/AFRelationship": "/Unspecified"})
        put(document.catalog, {"/AF": [*as_list(document.catalog.get("/AF")), *specifications]})
        document.kept_claims.add("PDF/A")
    return document


def _specification(document: Document, file: InputFile) -> DictionaryObject:
    data = file.read()
    media_type = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
    now = text(f"{datetime.now(UTC):D:%Y%m%d%H%M%SZ}")
    entries = {
        "/Type": "/EmbeddedFile",
        "/Subtype": f"/{media_type}",
        "/Params": {"/Size": len(data), "/ModDate": now},
    }
    stream = document.add_stream(data, entries, compress=_is_compressible(data))
    return build({"/UF": text(file.name), "/EF": {"/F": stream, "/UF": stream}})


def _is_compressible(data: bytes) -> bool:
    """Photos, videos and archives are not, and trying would take long."""
    sample = data[:_SAMPLE_BYTES]
    return len(zlib.compress(sample, 1)) < 0.9 * len(sample)
