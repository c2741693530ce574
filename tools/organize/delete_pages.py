from lembar.base.errors import Refusal
from lembar.base.messages import _
from lembar.framework.declaration import query, tool
from lembar.framework.job import Job
from lembar.framework.proposals import Proposal
from lembar.pdf.document.assembly import assemble
from lembar.pdf.document.document import EVERY_STANDARD, Document

from .page_choice import BY_WORDS, PageChoice, chosen_pages, proposed_pages


@tool(
    title=_("Delete pages"),
    summary=_("Remove pages for good, and keep the rest as it was."),
    action=_("Delete pages"),
    how_to=(
        _("Choose one or more PDFs."),
        _("Click the pages to delete, or type their numbers."),
        _("Press Delete pages, then download the result."),
    ),
    keywords=_("remove, drop, erase, discard, take out, get rid of"),
    icon="trash-2",
    suffix=_("trimmed"),
    keeps=EVERY_STANDARD,
    rank=40,
    panel="page_grid",
    divides=BY_WORDS,
    chosen_pages="removed",
)
def delete_pages(document: Document, options: PageChoice, job: Job) -> Document:
    """Remove the given pages, or those containing some words. Their content is gone from the file,
    with the bookmarks and links that led to them."""
    unwanted = set(chosen_pages(document, options, job))
    kept = [page for index, page in enumerate(document.pages) if index not in unwanted]
    if not kept:
        raise Refusal("no_pages_left", _("No page would be left. Keep at least one."))
    return assemble(kept)


@query
def proposal(document: Document, options: PageChoice) -> Proposal:
    return proposed_pages(document, options)
