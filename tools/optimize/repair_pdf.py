from lembar.base.errors import Notice
from lembar.base.files import InputFile
from lembar.base.messages import _, ngettext
from lembar.base.page_ranges import describe_pages
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.operations.repair import is_incomplete, repair_stream
from lembar.pdf.syntax.objects import Stream
from lembar.pdf.syntax.store import Repair

_FINDINGS: dict[Repair, Notice] = {
    "header": Notice(
        "junk_removed", _("Stray bytes before the start of the PDF were removed."), tone="success"
    ),
    "index": Notice(
        "index_rebuilt",
        _("The file's index of objects was wrong, and was rebuilt."),
        tone="success",
    ),
    "lengths": Notice(
        "lengths_corrected", _("Wrongly stated lengths of data were corrected."), tone="success"
    ),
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
    streams = [value for value in document.objects() if isinstance(value, Stream)]
    mended = {id(stream) for stream in job.track(streams) if repair_stream(stream)}
    if mended:
        document.store.repairs.add("lost")
    for repair, finding in _FINDINGS.items():
        if repair in document.store.repairs:
            job.notify(finding)
    if incomplete := [n for n, page in enumerate(document.pages) if is_incomplete(page, mended)]:
        message = _(
            "These pages could be read only in part: {pages}.", pages=describe_pages(incomplete)
        )
        job.notify(Notice("pages_incomplete", message, headline=_("Repaired only in part")))
    job.notify(_verdict(document))
    return document


def _verdict(document: Document) -> Notice:
    if not document.store.repairs:
        return Notice(
            "no_damage_found",
            _("No damage was found. The file was saved afresh."),
            tone="success",
            headline=_("No damage found"),
        )
    count = len(document.pages)
    message = ngettext("{count} page was recovered.", "{count} pages were recovered.", count)
    return Notice("recovered", message, tone="success")
