"""What changed between two versions, page by page."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby

import msgspec

from lembar.pdf.document.geometry import Box, Matrix
from lembar.pdf.graphics.rendering import render_to_size
from lembar.pdf.operations.comparison.alignment import facing_pages, matching_words
from lembar.pdf.operations.comparison.areas import changed_areas
from lembar.pdf.operations.comparison.version import ComparedDocument

_LONG_SIDE = 800
_WHOLE_PAGE = Box(0, 0, 1, 1)
_STILL = 0.0002
"""A word that moved by less than this share of the page is where it was."""
_LEADING_WORDS = 4
_SAME_SIZE = 2
"""In points, width and height together: programs round the same paper differently."""


class ChangeLocation(msgspec.Struct):
    """Where a passage stands."""

    place: int
    """How many words before it stayed. The passage that replaces it has the same."""
    lead: str
    """The words just before it."""
    boxes: list[Box]


class ComparedPage(msgspec.Struct):
    """One page. Boxes are in shares of its width and height."""

    page: int
    width: float
    height: float
    word_count: int
    """Of the words that the other version lacks, as are `passages` and `boxes`."""
    passages: list[str]
    boxes: list[Box]
    spots: list[ChangeLocation]
    """One for each passage."""


class Difference(msgspec.Struct):
    old: ComparedPage | None
    new: ComparedPage | None
    areas: list[Box]
    """What looks different, besides the words."""


class Comparison:
    """Words are matched through the whole text, so a paragraph that only moved is no change."""

    def __init__(self, old: ComparedDocument, new: ComparedDocument) -> None:
        self._old, self._new = old, new
        matches = matching_words(old.words, new.words)
        self._in_new, self._in_old = dict(matches), {b: a for a, b in matches}
        self._stayed = list(self._in_new), list(self._in_old)
        self._has_same_words = len(matches) == len(old.words) == len(new.words)
        shared = ((old.page_of(a), new.page_of(b)) for a, b in matches)
        self.pairs = list(facing_pages(shared, len(old.views), len(new.views)))

    def difference(self, old_page: int | None, new_page: int | None) -> Difference | None:
        of_old, of_new = self._stayed
        old = None if old_page is None else _side(self._old, old_page, self._in_new, of_old)
        new = None if new_page is None else _side(self._new, new_page, self._in_old, of_new)
        if not (old and new):
            return Difference(old, new, [])
        areas = self._areas(old, new)
        return Difference(old, new, areas) if areas or old.boxes or new.boxes else None

    def _areas(self, old: ComparedPage, new: ComparedPage) -> list[Box]:
        if abs(old.width - new.width) + abs(old.height - new.height) > _SAME_SIZE:
            return [_WHOLE_PAGE]
        scale = _LONG_SIDE / max(old.width, old.height)
        size = max(round(old.width * scale), 1), max(round(old.height * scale), 1)
        before = render_to_size(self._old.pdf, old.page, size)
        after = render_to_size(self._new.pdf, new.page, size)
        return changed_areas(before, after, self._displaced_words(old.page, new.page))

    def _displaced_words(self, old_page: int, new_page: int) -> Iterator[Box]:
        """One new word pushes all the rest along. With no new word, moving is the change."""
        if self._has_same_words:
            return
        in_new = {word: _share(self._new, word) for word in self._new.words_on(new_page)}
        for word in self._old.words_on(old_page):
            box, twin = _share(self._old, word), self._in_new.get(word, -1)
            if twin in in_new and _distance(box, in_new[twin]) < _STILL:
                del in_new[twin]
            else:
                yield box
        yield from in_new.values()


def _side(
    version: ComparedDocument, page: int, matched: dict[int, int], stayed: list[int]
) -> ComparedPage:
    """`stayed` has the keys of `matched`, in order."""
    words = version.words_on(page)
    groups = groupby(words, matched.__contains__)
    runs = [list(run) for has_stayed, run in groups if not has_stayed]
    spots = [
        ChangeLocation(
            bisect_left(stayed, run[0]),
            version.text_of(range(max(run[0] - _LEADING_WORDS, words.start), run[0])),
            _joined([_share(version, word) for word in run]),
        )
        for run in runs
    ]
    boxes = [box for spot in spots for box in spot.boxes]
    view, passages = version.views[page], list(map(version.text_of, runs))
    return ComparedPage(page, view.width, view.height, sum(map(len, runs)), passages, boxes, spots)


def _share(version: ComparedDocument, word: int) -> Box:
    page = version.views[version.page_of(word)].box
    return Matrix.between(page, _WHOLE_PAGE).box(version.box_of(word))


def _joined(boxes: list[Box]) -> list[Box]:
    """One box for neighbours on a line."""
    joined = boxes[:1]
    for box in boxes[1:]:
        last = joined[-1]
        is_level = abs(box.centre[1] - last.centre[1]) < last.height / 3
        if is_level and abs(box.left - last.right) < 2 * last.height:
            corners = (last.left, last.top), (last.right, last.bottom), (box.right, box.bottom)
            joined[-1] = Box.around(corners)
        else:
            joined.append(box)
    return joined


def _distance(one: Box, other: Box) -> float:
    return max(abs(a - b) for a, b in zip(one.edges, other.edges, strict=True))
