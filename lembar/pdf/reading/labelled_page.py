"""A page's phrases, and which of them stand after, under and over a label.

It holds no glyphs, so it is small enough to keep. Extents are in the page's reading frame, in which
a turned page or a tilted scan is level.
"""

import re
from dataclasses import dataclass
from typing import NamedTuple

from lembar.pdf.document.geometry import Box
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.search.readings import kind_of
from lembar.pdf.reading.text_page import TextPage
from lembar.pdf.reading.words import Line, is_right_to_left

_SEPARATORS = re.compile(r"(?:[\s:：=#_.…|]|[–—-](?!\d|[$€£]))*")
"""Between a label and its value. A dash that touches a figure is its sign."""
_UNSEEN = dict.fromkeys(map(ord, "\u200b\u200e\u200f\u061c\ufeff")) | {0xAD: "-"}
_LEAST_SHARED_HEIGHT = 0.4
"""Of the lower of two phrases in one row. A total is often set larger than its label."""
_DEEPEST_GAP = 1.9
"""In ems, between a heading and its value: a table pads both cells."""


class _PlacedWord(NamedTuple):
    start: int
    end: int
    left: float
    right: float


@dataclass(slots=True, eq=False)
class Phrase(Extent):
    text: str
    """With single, plain spaces."""
    is_bold: bool
    words: list[_PlacedWord]

    @classmethod
    def of(cls, line: Line) -> "Phrase":
        text, words = "", []
        for word in line.words:
            if spelt := " ".join(word.plain.translate(_UNSEEN).split()):
                text += " " if text and word.follows_space else ""
                words.append(_PlacedWord(len(text), len(text) + len(spelt), word.left, word.right))
                text += spelt
        return cls(*line.edges, text, line.is_bold, words)

    @property
    def whole(self) -> "Span":
        return Span(self, 0, len(self.text))


class Span(NamedTuple):
    """Some characters of a phrase."""

    phrase: Phrase
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.phrase.text[self.start : self.end]

    @property
    def rest(self) -> "Span":
        """What follows it in its phrase."""
        return Span(self.phrase, self.end, len(self.phrase.text))

    @property
    def stripped(self) -> "Span":
        """Without the colon, dots or dashes that lead to it."""
        leading = _SEPARATORS.match(self.phrase.text, self.start, self.end)
        return self._replace(start=leading.end()) if leading else self

    @property
    def extent(self) -> Extent:
        """Inside a word, letters are taken to be of one width."""
        phrase, edges = self.phrase, list[float]()
        for start, end, left, right in phrase.words:
            if start < self.end and end > self.start:
                if is_right_to_left(phrase.text[start:end]):
                    left, right = right, left
                step = (right - left) / (end - start)
                places = max(self.start, start), min(self.end, end)
                edges += [left + step * (place - start) for place in places]
        edges = edges or [phrase.left, phrase.right]
        return Extent(min(edges), phrase.top, max(edges), phrase.bottom)


class LabelledPage:
    def __init__(self, text_page: TextPage) -> None:
        self.index, self.kind = text_page.index, kind_of(text_page)
        self.width, self._to_viewport = text_page.frame.page.width, text_page.frame.to_viewport
        phrases = list(map(Phrase.of, text_page.phrases))
        for frame, lines in text_page.turned:
            for line in lines:
                placed, text = text_page.in_main_frame(line, frame), Phrase.of(line).text
                words = [_PlacedWord(0, len(text), placed.left, placed.right)]
                phrases.append(Phrase(*placed.edges, text, line.is_bold, words))
        self.phrases = sorted(
            (it for it in phrases if it.text), key=lambda it: (round(it.bottom), it.left)
        )

    def box_of(self, span: Span) -> Box:
        """In viewport space."""
        return Box.from_edges(self._to_viewport.rectangle(span.extent.edges))

    def row_of(self, phrase: Extent) -> list[Phrase]:
        """From the left, with the phrase itself."""
        level = (
            it
            for it in self.phrases
            if it.top < phrase.bottom
            and it.bottom > phrase.top
            and it.shared_height(phrase) > _LEAST_SHARED_HEIGHT * min(it.height, phrase.height)
        )
        return sorted(level, key=lambda it: it.left)

    def beside(self, label: Span, *, before: bool = False) -> list[Phrase]:
        """The rest of its row, the nearest first, in the direction in which it is read."""
        own, row = label.phrase, self.row_of(label.phrase)
        if is_right_to_left(label.text) != before:
            return [it for it in reversed(row) if it.right < own.centre_x]
        return [it for it in row if it.left > own.centre_x]

    def under(self, label: Span) -> Span | None:
        """Where headings or their values run together, only the words under this one."""
        own, extent = label.phrase, label.extent
        lower = self._nearest(extent, 1)
        if lower is None:
            return None
        is_shared = label.start > 0 or bool(label.rest.stripped.text)
        if is_shared or any(
            it is not own and it.shared_width(lower) > 0 for it in self.row_of(own)
        ):
            words = [it for it in lower.words if it.right > extent.left and it.left < extent.right]
            return Span(lower, words[0].start, words[-1].end) if words else None
        return lower.whole

    def over(self, span: Span) -> Phrase | None:
        return self._nearest(span.extent, -1)

    def _nearest(self, extent: Extent, way: int) -> Phrase | None:
        """Downwards if `way` is 1, and upwards if it is -1."""
        near = [
            it
            for it in self.phrases
            if way * (it.centre_y - extent.centre_y) > extent.height / 2
            and -it.shared_height(extent) < _DEEPEST_GAP * max(extent.height, it.height)
            and it.shared_width(extent) > 0
        ]
        first = min(near, key=lambda it: way * it.centre_y, default=None)
        level = (it for it in near if first and it.shared_height(first) > first.height / 2)
        return max(level, key=extent.shared_width, default=first)
