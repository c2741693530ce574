from collections.abc import Iterator
from typing import Annotated

from lembar.base.messages import _
from lembar.framework.declaration import tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.pdf.document.assembly import Assembler, assemble
from lembar.pdf.document.document import EVERY_STANDARD, Document

from .part_names import pages_suffix


class Options(ToolOptions):
    pages: Pages
    separate: Annotated[
        bool, Option(_("Make one file for each page"), "Make one file for each page.")
    ] = False


@tool(
    title=_("Extract pages"),
    summary=_("Copy the pages that you need into a new PDF."),
    action=_("Extract pages"),
    how_to=(
        _("Choose one or more PDFs."),
        _("Click the pages to keep, or type them in the order that you want."),
        _("Press Extract pages, then download the result."),
    ),
    keywords=_("pick, select, keep, pull out, copy pages, save pages, excerpt"),
    icon="file-output",
    suffix=_("extracted"),
    keeps=EVERY_STANDARD,
    rank=30,
    panel="page_grid",
    chosen_pages="taken",
)
def extract_pages(document: Document, options: Options, job: Job) -> Iterator[Output]:
    """Make a new PDF of the given pages, in the order given. For one file per range, use
    split_pdf."""
    count = len(document.pages)
    if not options.separate:
        yield Output(assemble([document.pages[index] for index in options.pages.indices(count)]))
        return
    assembler = Assembler()
    for index in job.track(options.pages.distinct(count)):
        yield Output(assembler.assemble([document.pages[index]]), pages_suffix([index], count))
