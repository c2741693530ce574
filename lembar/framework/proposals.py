"""Working by content: what a tool's searching options find, for its run and for its panel.

A tool turns matches into `ProposedPlace`s in one function. Its run keeps those that the person
has not dropped, and its query `proposal` hands them all to the panel.
"""

import time
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Annotated

import msgspec

from lembar.base.errors import Notice, Refusal
from lembar.base.messages import _, ngettext
from lembar.base.page_ranges import describe_pages
from lembar.framework.job import Job
from lembar.framework.options import Option
from lembar.framework.scans import ScanOptions, no_text
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, PageView

if TYPE_CHECKING:
    from lembar.pdf.reading.search.matcher import Matcher
    from lembar.pdf.reading.search.readings import PageKind
    from lembar.pdf.reading.search.search import Match

_SECONDS_FOR_NEW_PAGES = 1.5


class SearchingOptions(ScanOptions, kw_only=True):
    dropped: Annotated[
        dict[str, list[str]],
        Option(_("Matches to leave out"), widget="panel", access="person", about_file=True),
    ] = msgspec.field(default_factory=dict)
    """The ids of places, or of a split's parts, by file id."""


class ProposedPlace(msgspec.Struct):
    """In viewport space."""

    id: str
    page: int
    boxes: list[Box]
    text: str
    """The words that were found there."""
    outcome: str = ""
    """What becomes of it: the new words, a field's value, a file's name."""
    written_in: Box | None = None
    """Where the outcome will stand on the page."""


class ProposedPart(msgspec.Struct):
    """One file that a split makes, unless its id is among those dropped."""

    id: str
    pages: list[int]
    name: str
    possible_cuts: list[int]
    """Its pages that match, and so start a part unless they are joined to the one before."""


class Proposal(msgspec.Struct, kw_only=True):
    places: list[ProposedPlace]
    unmatched: list[str]
    """What was asked for and not found."""
    unsearched_pages: list[int]
    ocr_pages: list[int]
    share_searched: float = 1
    """While it is under 1 the panel asks again, and the search goes on."""
    parts: list[ProposedPart] = []
    """The files that it makes, where those depend on the matches."""


class Finder:
    def __init__(
        self,
        document: Document,
        job: Job | None,
        *,
        annotations: bool = True,
        covered: bool = False,
    ) -> None:
        """Without a job it serves a panel, and remembers the pages for the next question."""
        # Reading is heavy, and page tools mostly go by numbers.
        from lembar.pdf.reading.reader import Reader
        from lembar.pdf.reading.search.search import Search

        self.document, self._job = document, job
        self.search = (
            Search(Reader(document, annotations=annotations, covered=covered))
            if job
            else Search.of(document, annotations, covered)
        )
        self.share_searched = 1.0
        self._deadline: float | None = None

    def pages(self, indices: Sequence[int] | None = None) -> Iterator[int]:
        """A job gets them all. A panel gets those that were read before, and a few more."""
        indices = range(len(self.document.pages)) if indices is None else indices
        for done, index in enumerate(self._job.track(indices) if self._job else indices, 1):
            known = self.search.first_readings
            yield index
            self.search.kinds[index] = self.search.digest(index).kind
            if not self._job and self.search.first_readings > known and done < len(indices):
                self._deadline = self._deadline or time.monotonic() + _SECONDS_FOR_NEW_PAGES
                if time.monotonic() > self._deadline:
                    self.share_searched = done / len(indices)
                    return

    def find(self, matcher: "Matcher", indices: Sequence[int] | None = None) -> list["Match"]:
        return self.find_each([matcher], indices) if matcher else []

    def find_each(
        self, matchers: Sequence["Matcher"], indices: Sequence[int] | None = None
    ) -> list["Match"]:
        """Page by page. The workers of a tool that `divides` share this search."""
        search = self.search

        def searched(run: Sequence[int]) -> tuple[list["Match"], dict[int, "PageKind"]]:
            found = (search.on_page(at, matcher) for at in self.pages(run) for matcher in matchers)
            return list(chain.from_iterable(found)), search.kinds

        indices = range(len(self.document.pages)) if indices is None else indices
        pieces = self._job.gather(indices, searched) if self._job else [searched(indices)]
        for _matches, kinds in pieces:
            search.kinds.update(kinds)
        return [match for matches, _kinds in pieces for match in matches]

    def place_of(self, match: "Match", outcome: str = "") -> ProposedPlace:
        view = PageView(self.document.pages[match.page])
        boxes = list(map(view.viewport_box, match.marks))
        return ProposedPlace(match.id, match.page, boxes, match.text, outcome)

    def pages_holding(
        self, words: str, indices: Sequence[int] | None = None, *, from_start: bool = False
    ) -> list[ProposedPlace]:
        """One place for each. With `from_start`, a match over a page break counts only once."""
        from lembar.pdf.reading.search.named import NamedMatcher

        places: dict[int, ProposedPlace] = {}
        for match in self.find(NamedMatcher([words]), indices):
            if not (from_start and match.is_continuation):
                empty = ProposedPlace(f"{match.page}", match.page, [], match.text)
                places.setdefault(match.page, empty).boxes += self.place_of(match).boxes
        return list(places.values())

    def proposal(self, places: list[ProposedPlace], unmatched: Iterable[str] = ()) -> Proposal:
        return Proposal(
            places=list({place.id: place for place in places}.values()),
            unmatched=list(unmatched) if self.share_searched == 1 else [],
            unsearched_pages=self.search.pages_of_kind("unsearchable"),
            ocr_pages=self.search.pages_of_kind("recognised"),
            share_searched=self.share_searched,
        )

    def undropped(
        self, places: list[ProposedPlace], options: SearchingOptions
    ) -> list[ProposedPlace]:
        assert self.document.file
        dropped = set(options.dropped.get(self.document.file.id, ()))
        return [place for place in places if place.id not in dropped]

    def approved(
        self, places: list[ProposedPlace], options: SearchingOptions
    ) -> list[ProposedPlace]:
        """Those that the person kept. Refuses if there are none."""
        if not (kept := self.undropped(places, options)):
            raise self._nothing_found(options)
        if self._job and (pages := self.search.pages_of_kind("unsearchable")):
            message = ngettext(
                "Page {pages} has no text that could be read, so it was not searched.",
                "Pages {pages} have no text that could be read, so they were not searched.",
                len(pages),
                pages=describe_pages(pages),
            )
            self._job.notify(Notice("pages_not_searched", message))
        if self._job and (pages := self.search.pages_of_kind("recognised")):
            message = ngettext(
                "The text of page {pages} comes from OCR, which can misread words. Look it over "
                "yourself.",
                "The text of pages {pages} comes from OCR, which can misread words. Look them over "
                "yourself.",
                len(pages),
                pages=describe_pages(pages),
            )
            self._job.notify(Notice("ocr_may_miss", message))
        return kept

    def _nothing_found(self, options: SearchingOptions) -> Refusal:
        if set(self.search.kinds.values()) == {"unsearchable"}:
            return no_text(options)
        return Refusal(
            "no_match",
            _("Nothing matches, so no file was made. Check the words against the page."),
        )


def terms_not_found(missing: Sequence[str], total: int) -> Notice:
    message = _("{found} of {total} terms were found.", found=total - len(missing), total=total)
    return Notice("terms_not_found", message, _("Not found: {terms}.", terms=", ".join(missing)))
