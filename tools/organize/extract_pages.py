from collections.abc import Iterator
from typing import Annotated

from lembar.base.messages import _
from lembar.framework.declaration import query, tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option
from lembar.framework.proposals import Proposal
from lembar.pdf.document.assembly import Assembler
from lembar.pdf.document.document import EVERY_STANDARD, Document

from .page_choice import BY_WORDS, PageChoice, chosen_pages, proposed_pages
from .part_names import pages_suffix
from .part_options import KeepAttachments


class Options(PageChoice):
    separate: Annotated[
        bool, Option(_("Make one file for each page"), "Make one file for each page.")
    ] = False
    keep_attachments: KeepAttachments = False


@tool(
    title=_("Extract pages"),
    summary=_("Copy the pages that you need into a new PDF."),
    action=_("Extract pages"),
    how_to=(
        _("Choose one or more PDFs."),
        _("Click the pages to keep, or type them in the order that you want."),
        _("Press Extract pages, then download the result."),
    ),
    keywords=_("pick, select, keep, pull out, copy pages, save pages, excerpt, mention"),
    icon="file-output",
    suffix=_("extracted"),
    keeps=EVERY_STANDARD,
    rank=30,
    panel="page_grid",
    divides=BY_WORDS,
    chosen_pages="taken",
)
def extract_pages(document: Document, options: Options, job: Job) -> Iterator[Output]:
    """Make a new PDF of the given pages, in the order given, or of those containing some words.
    For one file per range, use split_pdf."""
    count, indices = len(document.pages), chosen_pages(document, options, job)
    assembler = Assembler(makes_parts=True, keep_attachments=options.keep_attachments)
    if not options.separate:
        yield Output(assembler.assemble([document.pages[index] for index in indices]))
        return
    for index in job.track(list(dict.fromkeys(indices))):
        yield Output(assembler.assemble([document.pages[index]]), pages_suffix([index], count))


@query
def proposal(document: Document, options: Options) -> Proposal:
    return proposed_pages(document, options)
