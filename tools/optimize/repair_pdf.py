import zlib

from pypdf.generic import StreamObject

from tools.core.declaration import tool
from tools.core.document import Document, Page
from tools.core.files import InputFile
from tools.core.job import Job
from tools.core.limits import MAX_IMAGE_BYTES, inflates_too_far
from tools.core.messages import _, ngettext
from tools.core.objects import as_list, as_stream, resolve
from tools.core.options import ToolOptions
from tools.core.outcomes import Notice
from tools.core.page_ranges import describe_pages
from tools.core.streams import encoded_data, filters_of, inflate, set_encoded_data
from tools.core.structure.resources import everything_listed
from tools.core.syntax.store import Repair

_STEP = 4_000_000
_FINDINGS: dict[Repair, Notice] = {
    "header": Notice("junk_removed", _("Stray bytes before the start of the PDF were removed.")),
    "index": Notice("index_rebuilt", _("The file's index of objects was wrong, and was rebuilt.")),
    "lengths": Notice("lengths_corrected", _("Wrongly stated lengths of data were corrected.")),
    "pages": Notice(
        "pages_recovered",
        _("The list of pages was damaged. Pages may be missing or out of order: check them."),
    ),
}


@tool(
    title=_("Repair a PDF"),
    summary=_("Recover what can be read from a damaged PDF."),
    action=_("Repair"),
    how_to=(
        _("Choose the PDF that does not open properly."),
        _("Press Repair."),
        _("Read what was recovered, then download the result."),
    ),
    keywords=_("fix, recover, corrupt, broken, damaged, will not open, truncated, rebuild"),
    icon="wrench",
    suffix=_("repaired"),
    keeps=("PDF/A", "PDF/UA"),
    knows_portfolios=True,
    takes_damaged=True,
)
def repair_pdf(file: InputFile, options: ToolOptions, job: Job) -> Document:
    """Rebuild a damaged PDF from what can still be read. The notices say what was recovered and
    what was not."""
    document = job.open(file, salvage=True)
    # Whatever is parsed is written afresh, which mends its syntax.
    streams = [value for value in document.objects() if isinstance(value, StreamObject)]
    mended = {id(stream) for stream in job.track(streams) if _mend(stream)}
    if mended:
        document.store.repairs.add("lost")
    for repair, finding in _FINDINGS.items():
        if repair in document.store.repairs:
            job.notify(finding)
    if incomplete := [n for n, page in enumerate(document.pages) if _is_incomplete(page, mended)]:
        message = _(
            "These pages could be read only in part: {pages}.", pages=describe_pages(incomplete)
        )
        job.notify(Notice("pages_incomplete", message))
    job.notify(_verdict(document))
    return document


def _mend(stream: StreamObject) -> bool:
    """Replaces corrupt compressed data with what can be read of it."""
    if filters_of(stream)[:1] != ["/FlateDecode"] or _inflates_cleanly(
        data := encoded_data(stream)
    ):
        return False
    entries = {key: stream.get(key) for key in ("/Filter", "/DecodeParms")}
    set_encoded_data(stream, zlib.compress(inflate(data, MAX_IMAGE_BYTES)), entries)
    return True


def _inflates_cleanly(data: bytes) -> bool:
    decompressor, size = zlib.decompressobj(), 0
    if not data:
        return True
    try:
        while not decompressor.eof and (piece := decompressor.decompress(data, _STEP)):
            data = decompressor.unconsumed_tail
            if (size := size + len(piece)) > MAX_IMAGE_BYTES:
                raise inflates_too_far(MAX_IMAGE_BYTES)
    except zlib.error:
        return False
    return decompressor.eof


def _is_incomplete(page: Page, mended: set[int]) -> bool:
    contents = list(map(as_stream, as_list(page.get("/Contents"))))
    if "/Contents" in page and resolve(page.get("/Contents")) is None:
        return True
    pictures = everything_listed([page]) if mended else ()
    return any(stream is None or id(stream) in mended for stream in (*contents, *pictures))


def _verdict(document: Document) -> Notice:
    if not document.store.repairs:
        return Notice("no_damage_found", _("No damage was found. The file was saved afresh."))
    count = len(document.pages)
    message = ngettext("{count} page was recovered.", "{count} pages were recovered.", count)
    return Notice("recovered", message)
