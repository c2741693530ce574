"""Where to cut."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lembar.base.errors import Refusal
from lembar.base.messages import _
from lembar.pdf.document.assembly import Assembler
from lembar.pdf.document.assembly.outline import OutlineIndex
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.saving import saved_size


@dataclass(frozen=True)
class SplitPart:
    pages: list[int]
    title: str | None = None
    is_oversized: bool = False


def every(page_count: int, length: int) -> list[SplitPart]:
    pages = list(range(page_count))
    return [SplitPart(pages[start : start + length]) for start in range(0, page_count, length)]


def at_bookmarks(assembler: Assembler, document: Document, level: int) -> list[SplitPart]:
    """A part begins at each bookmark down to the level. Pages before the first make one too."""
    titles: dict[int, str] = {}
    for bookmark in assembler.source(document).index(OutlineIndex).bookmarks:
        if bookmark.depth < level and bookmark.opening_page is not None:
            titles.setdefault(bookmark.opening_page, " ".join(bookmark.title.split()))
    if not titles:
        raise Refusal(
            "no_bookmarks",
            _(
                "This PDF has no bookmarks to split at. Make some with Edit bookmarks and its "
                "option from_headings, “Make them from the headings”, or split at words instead."
            ),
        )
    return at_pages(titles, len(document.pages))


def at_pages(titles: Mapping[int, str | None], page_count: int) -> list[SplitPart]:
    """A part begins at each of these pages, and at the first."""
    cuts = sorted({0, *titles, page_count})
    return [SplitPart(list(range(start, end)), titles.get(start)) for start, end in pairwise(cuts)]


def by_size(assembler: Assembler, document: Document, most_bytes: float) -> Iterator[SplitPart]:
    """Each part is as long as fits. It is measured, as pages share fonts and pictures."""
    start, length = 0, 1
    while start < len(document.pages):
        remaining = document.pages[start:]

        def fits(count: int, pages: Sequence[Page] = remaining) -> bool:
            return saved_size(assembler.assemble(pages[:count])) <= most_bytes

        fitting = _most_that_fit(fits, length, len(remaining))
        length = max(fitting, 1)
        yield SplitPart(list(range(start, start + length)), is_oversized=not fitting)
        start += length


def _most_that_fit(fits: Callable[[int], bool], guess: int, available: int) -> int:
    """Steps out from the guess in growing strides until it has passed the answer, then halves."""
    fitting, too_many = 0, available + 1
    trial, stride = min(guess, available), 1
    while too_many - fitting > 1:
        if fits(trial):
            fitting, trial = trial, trial + stride
        else:
            too_many, trial = trial, trial - stride
        stride *= 2
        if not fitting < trial < too_many:
            trial = available if trial > available == too_many - 1 else (fitting + too_many) // 2
    return fitting
