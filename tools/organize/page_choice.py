"""Choosing pages by their numbers, by their words, or by both."""

from typing import Annotated

from lembar.base.errors import InvalidInput
from lembar.base.messages import _
from lembar.base.page_ranges import ALL_PAGES, PageRanges, describe_pages
from lembar.framework.declaration import Division
from lembar.framework.job import Job
from lembar.framework.options import PAGES_OPTION, Option
from lembar.framework.proposals import Finder, Proposal, ProposedPlace, SearchingOptions
from lembar.pdf.document.document import Document


class PageChoice(SearchingOptions):
    pages: Annotated[PageRanges | None, PAGES_OPTION] = None
    containing: Annotated[
        str,
        Option(
            _("Pages that hold these words"),
            "Only the pages that hold this word or phrase. With pages too, both must hold.",
            about_file=True,
            searches=True,
        ),
    ] = ""

    def __post_init__(self) -> None:
        if self.pages is None and not self.containing.strip():
            message = _("Choose the pages: type their numbers, or words that they hold.")
            raise InvalidInput(message, option="pages")


BY_WORDS = Division(lambda options: options.containing.strip(), is_usual=False)
"""Only the search takes long enough to share."""


def chosen_pages(document: Document, options: PageChoice, job: Job) -> list[int]:
    """In the order typed."""
    indices = (options.pages or ALL_PAGES).indices(len(document.pages))
    if not options.containing.strip():
        return list(indices)
    finder = Finder(document, job)
    found = {place.page for place in finder.approved(_places(finder, options), options)}
    job.summaries.append(_("Pages chosen: {pages}.", pages=describe_pages(sorted(found))))
    return [index for index in indices if index in found]


def proposed_pages(document: Document, options: PageChoice) -> Proposal:
    finder = Finder(document, None)
    return finder.proposal(_places(finder, options))


def _places(finder: Finder, options: PageChoice) -> list[ProposedPlace]:
    among = sorted((options.pages or ALL_PAGES).distinct(len(finder.document.pages)))
    return finder.pages_holding(options.containing, among)
