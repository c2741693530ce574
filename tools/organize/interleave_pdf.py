from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Annotated, TypeVar

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.framework.declaration import query, tool
from lembar.framework.job import Job
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.assembly import assemble
from lembar.pdf.document.document import EVERY_STANDARD, Document

_Page = TypeVar("_Page")


class Options(ToolOptions):
    reverse_second: Annotated[
        bool,
        Option(
            _("Take the second file from its last page"),
            "Take the second file from its last page to its first.",
            hint=_("For backs that were scanned by turning the whole stack over."),
        ),
    ] = False


@tool(
    title=_("Interleave PDFs"),
    summary=_("Weave scanned fronts and backs into one document."),
    action=_("Interleave"),
    how_to=(
        _("Choose the PDF of the fronts, then the PDF of the backs."),
        _("Say whether the backs run from last to first."),
        _("Press Interleave, then download the result."),
    ),
    keywords=_("alternate, mix, collate, duplex, double-sided, odd and even, fronts and backs"),
    icon="shuffle",
    suffix=_("interleaved"),
    keeps=EVERY_STANDARD,
    rank=70,
    min_files=2,
    max_files=2,
    panel="woven_pages",
)
def interleave_pdf(documents: list[Document], options: Options, job: Job) -> Document:
    """Take pages from two PDFs by turns: the first's page 1, the second's page 1, and so on. Use
    it for fronts and backs from a one-sided scanner."""
    fronts, backs = (document.pages for document in documents)
    if len(fronts) - len(backs) not in (0, 1):
        message = _(
            "The files have {first} and {second} pages, so the pages left over were put at the "
            "end. Check that no sheet was missed.",
            first=len(fronts),
            second=len(backs),
        )
        job.notify(Notice("uneven_page_counts", message))
    return assemble(_woven(fronts, backs, options))


@query
def woven_pages(documents: list[Document], options: Options) -> list[int]:
    """Each page of the result, counted from 0 through both files."""
    fronts, backs = (len(document.pages) for document in documents)
    return _woven(range(fronts), range(fronts, fronts + backs), options)


def _woven(fronts: Sequence[_Page], backs: Sequence[_Page], options: Options) -> list[_Page]:
    pairs = zip_longest(fronts, backs[::-1] if options.reverse_second else backs)
    return [page for page in chain.from_iterable(pairs) if page is not None]
