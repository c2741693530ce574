"""The document model: the one input of every writer.

It streams its pages. Any run of them is the same as it is in the whole, so runs can be read apart.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from lembar.pdf.reading.blocks import PageLayout
from lembar.pdf.reading.continuous_text import ContinuousPage, continuous_pages
from lembar.pdf.reading.extraction_warnings import ExtractionWarnings
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.words import Line

LEAD_IN = 3
"""Nothing on a page depends on more pages before it than these, which a run reads first."""

Tracker = Callable[[Sequence[int]], Iterable[int]]
"""It gives the pages back, and reports progress as each is taken."""


class DocumentModel:
    def __init__(
        self,
        reader: Reader,
        chosen: Sequence[int],
        track: Tracker = iter,
        run: Sequence[int] | None = None,
    ) -> None:
        """With a `run`, which is a slice of the chosen pages, it gives only those."""
        self._reader, self._track = reader, track
        self._run = chosen if run is None else run
        start = chosen.index(self._run[0]) if self._run else 0
        self._lead_in = min(start, LEAD_IN)
        self._read = chosen[start - self._lead_in :]
        self.warnings = ExtractionWarnings()
        """Of the pages given so far. Writers add what they leave out."""

    def pages(self) -> Iterator[PageLayout]:
        """What runs on from one to the next is linked."""
        linked = islice(self._reader.pages(self._read), self._lead_in, None)
        for _index, page in zip(self._track(self._run), linked, strict=False):
            self.warnings.note(page)
            yield page

    def separate_pages(self) -> Iterator[PageLayout]:
        """For a format that keeps its pages apart. A run of these needs no lead-in."""
        return self.warnings.watching(map(self._reader.page, self._track(self._run)))

    def continuous_pages(self) -> Iterator[ContinuousPage]:
        """For a format without pages."""
        pages = islice(continuous_pages(self._reader.pages(self._read)), self._lead_in, None)
        for _index, page in zip(self._track(self._run), pages, strict=False):
            self.warnings.note(page.layout)
            yield page

    @property
    def sample_lines(self) -> list[Line]:
        """Those of a few pages, which are the same for every run."""
        return [line for it in self._reader.samples for line in it.phrases]
