"""The horizontal measures of a paragraph: where its lines start, its tabs, and its width."""

import math
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from lembar.office.font_metrics import has_glyphs
from lembar.office.word.plan import Justification, ListLabel, Run, TabStop
from lembar.office.word.planning.line_fitting import TWIP, Fit, LineFitter, Piece
from lembar.office.word.planning.runs import (
    condensed,
    glued,
    may_break,
    pieces_of,
    split_at_tabs,
    width_of,
)
from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.spans import tabs_in
from lembar.pdf.reading.tables.entries import is_numeric
from lembar.pdf.reading.words import Line

_SLACK, _SLACK_SHARE, _UNMEASURED_SLACK_SHARE = 0.3, 0.001, 0.04
"""What a line keeps spare: in points, and of its width, more where its font is unknown."""
_UNNOTICED_WIDTH, _UNNOTICED_SHARE = 1.5, 0.02
"""In points, and of the PDF's line. A line that differs by less is left at its natural width."""
_WIDEST_TRACKING, _TIGHTEST_TRACKING = 0.6, -0.06
"""In ems."""
_MOST_UNSCALED_TRACKING = 0.025
"""In ems. Text that needs more is in a narrower or wider face of its family."""
_SAME_START, _FARTHEST_WRAP = 1.5, 24.0
"""In points."""
_LEAST_GAP_BEFORE_TAB = 1.0
"""In points. Text that passed its tab stop would send the rest on to the next."""


@dataclass
class Measure:
    """Places are counted in the direction of reading, so they are negative from right to left."""

    paragraph: Paragraph
    lines: list[Line]
    """Without the label."""
    justification: Justification
    is_reversed: bool
    label: ListLabel | None
    obstacles: Sequence[Extent]
    """The pictures that it flows round, with the distance that it keeps."""
    start: float = field(init=False)
    first_indent: float = 0
    tabs: list[TabStop] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.start = self.start_of(self.paragraph)
        self._insets = [0.0] * len(self.lines)
        if self.justification in ("start", "both") and self.paragraph.role != "code":
            self._find_indents()
        elif self.label:
            self._insets[0] = _width_with_gap(self.label)
        if self.obstacles and not self.label and self.start_of(self.paragraph) < self.start:
            self.start, self.first_indent, self._insets[0] = self.start_of(self.paragraph), 0, 0
        for obstacle in self.obstacles:
            self._flow_round(obstacle)

    def start_of(self, extent: Extent) -> float:
        return -extent.right if self.is_reversed else extent.left

    def end_of(self, extent: Extent) -> float:
        return -extent.left if self.is_reversed else extent.right

    @property
    def width(self) -> float:
        return self.end_of(self.paragraph) - self.start

    def fitted(self, texts: list[list[Run]], limit: Extent) -> Fit:
        """`texts` are the runs of each line. It stays within the `limit`."""
        own_tabs = self.tabs.copy()
        fit, excess = self._fitted(texts, limit)
        if excess != 1:
            runs = [it for line in texts for it in line]
            is_guess = not all(map(_is_measurable, runs))
            for run in runs:
                run.format = condensed(run.format, excess, in_word_too=not is_guess)
            self.tabs = own_tabs
            fit, _excess = self._fitted(texts, limit)
        return fit

    def _fitted(self, texts: list[list[Run]], limit: Extent) -> tuple[Fit, float]:
        """With how many times too wide its letters are, if spacing cannot make up for them."""
        size, pieces, ends = self.paragraph.size, list[Piece](), list[int]()
        is_measured = all(_is_measurable(it) for runs in texts for it in runs)
        self._loosest, self._surplus, self._letters, self._natural = math.inf, 0.0, 0, 0.0
        is_code = self.paragraph.role == "code"
        for at, runs in enumerate(texts):
            own = pieces_of(runs) if is_code else self._pieces(at, runs, is_measured)
            is_glued = (
                at and len(pieces) > [0, *ends][-2] + 1 and not may_break(texts[at - 1], runs)
            )
            if is_glued and pieces[-1].width + own[0].width < self.width:
                own[0], ends[-1] = glued(pieces.pop(), own[0]), ends[-1] - 1
            pieces += own
            ends.append(len(pieces))
        insets = self._insets + [0.0] * (len(texts) - len(self._insets))
        share = _SLACK_SHARE if is_measured else _UNMEASURED_SLACK_SHARE
        fitter = LineFitter(pieces, ends, insets, size, _SLACK + share * self.width)
        if not is_measured:
            fit = fitter.broken(0, min(self.width + fitter.slack, limit.width))
            return fit, self._natural / max(self._natural + self._surplus, 1)
        is_justified = self.justification == "both" and len(texts) > 1
        tolerance = 0 if is_justified else _UNNOTICED_WIDTH + _UNNOTICED_SHARE * self.width
        widest = min(self.width + tolerance + fitter.slack, self._width_within(limit))
        tracking = self._tracking()
        loosest = min(self._loosest, _WIDEST_TRACKING * size / TWIP)
        if any(run.format.font.in_office for runs in texts for run in runs):
            loosest = min(loosest, tracking)  # The real font may need the room.
        fit = fitter.fitted(tracking, loosest, widest, is_justified=is_justified)
        is_over = len(fit.ends) > len(ends) or fit.least > widest + TWIP
        excess = fitter.needed(0) / widest if is_over and widest > 0 else 1
        if abs(tracking) * TWIP > _MOST_UNSCALED_TRACKING * size:
            excess = max(self._natural / max(self._natural + self._surplus, 1), excess * is_over)
        if not is_justified:
            return fit, excess
        least = max(fit.least, widest - _UNNOTICED_WIDTH / 2)
        return fit._replace(least=least, most=min(fit.most, widest + _UNNOTICED_WIDTH)), excess

    def edges(self, width: float) -> tuple[float, float]:
        """Left and right, if it is so wide."""
        share = {"center": 0.5, "end": 1}.get(self.justification, 0)
        start = self.start + share * (self.width - width)
        return (-start - width, -start) if self.is_reversed else (start, start + width)

    def _width_within(self, limit: Extent) -> float:
        before = max(self.start - self.start_of(limit), 0)
        after = max(self.end_of(limit) - self.end_of(self.paragraph), 0)
        spare = {"center": 2 * min(before, after), "end": before}.get(self.justification, after)
        return min(self.width + spare, limit.width)

    def _find_indents(self) -> None:
        first, *later = map(self.start_of, self.paragraph.lines)
        text = self.start_of(self.lines[0])
        if self.label:
            after_label = first + _width_with_gap(self.label)
            text = after_label if self.label.is_spaced else max(text, after_label)
        is_tabbed = bool(self.label and not self.label.is_spaced)
        self.start = min(later, default=text if is_tabbed else first)
        if is_tabbed and abs(self.start - self.start_of(self.lines[0])) < _SAME_START:
            self.start = text
        elif is_tabbed:
            self.tabs.append(TabStop(text - self.start))
        elif abs(first - self.start) < _SAME_START:
            self.start = min(first, self.start)
            text, first = text - first + self.start, self.start
        self.first_indent, self._insets[0] = first - self.start, text - self.start

    def _flow_round(self, obstacle: Extent) -> None:
        is_at_start = self.start_of(obstacle) + self.end_of(obstacle) < 2 * self.start + self.width
        for at, line in enumerate(self.lines):
            if obstacle.shared_height(line) <= 0:
                continue
            if not is_at_start:
                self._insets[at] += self.start + self.width - self.start_of(obstacle)
            else:
                self._insets[at] = self.end_of(obstacle) - self.start
                self.first_indent *= at > 0

    def _pieces(self, at: int, runs: list[Run], is_measured: bool) -> list[Piece]:
        line, is_last = self.lines[at], at + 1 == len(self.lines)
        if not any("\t" in run.text for run in runs):
            is_stretched = (self.justification == "both" and not is_last) or (
                is_last and self.paragraph.next_part is not None
            )
            return self._weighed(pieces_of(runs), line, is_measured, is_stretched)
        *heads, tail = split_at_tabs(runs)
        tabs, words = tabs_in(line), line.words
        cuts = [0, *(n for n, word in enumerate(words) if n and word in tabs), len(words)]
        parts = [
            Line.of([it for it in words[first:last] if not it.is_leader] or words[first:last])
            for first, last in pairwise(cuts)
        ]
        for head, part, following in zip(heads, parts, parts[1:], strict=False):
            own = self._weighed(pieces_of(head), part, is_measured, False)
            width, letters = _extent_of(own)
            spare = self.start_of(following) - self.start_of(part) - width - _LEAST_GAP_BEFORE_TAB
            self._loosest = min(self._loosest, spare / max(letters, 1) / TWIP)
            self.tabs.append(TabStop(self.start_of(following) - self.start))
        self._loosest = max(self._loosest, _TIGHTEST_TRACKING * line.size / TWIP)
        last, pieces = parts[-1], self._weighed(pieces_of(tail), parts[-1], is_measured, False)
        has_leader = tabs[words[cuts[-2]]]
        is_at_end = self.end_of(self.paragraph.room) - self.end_of(line) < line.size
        if has_leader or ((is_at_end or is_numeric(last)) and (is_last or len(last.words) < 4)):
            end = self.end_of(last) - self.start
            self.tabs[-1] = TabStop(end, is_flush_end=True, has_leader=has_leader)
            return [
                Piece(end - self._insets[at], 0, pieces[-1].space, 0, pieces[-1].is_before_break)
            ]
        before = self.tabs[-1].offset - self._insets[at]
        return [pieces[0]._replace(width=before + pieces[0].width), *pieces[1:]]

    def _weighed(
        self, pieces: list[Piece], line: Line, is_measured: bool, is_stretched: bool
    ) -> list[Piece]:
        """Compares them with the PDF's line, which stands in for a font that is not known."""
        if is_stretched and is_measured:
            return pieces
        width, letters = _extent_of(pieces)
        if not line.words[0].is_leader:
            self._surplus += line.width - width
            self._letters, self._natural = self._letters + letters, self._natural + width
        if not is_measured:
            scale = line.width / width if width else 1
            return [it._replace(width=it.width * scale, space=it.space * scale) for it in pieces]
        return pieces

    def _tracking(self) -> int:
        """The spacing, in twips, at which its lines are as wide as the PDF's."""
        if abs(self._surplus) < max(_UNNOTICED_WIDTH, _UNNOTICED_SHARE * self._natural):
            return 0
        if self.justification == "both" and self._natural < self.width / 2:
            return 0  # A short last line says too little.
        least = _TIGHTEST_TRACKING * self.paragraph.size
        return round(max(self._surplus / max(self._letters, 1), least) / TWIP)


def obstacles_of(paragraph: Paragraph, pictures: Sequence[Extent]) -> list[Extent]:
    """Those that reach into its box, while its lines keep clear of them."""
    if len(paragraph.lines) < 2 or paragraph.alignment not in ("left", "justify"):
        return []
    size = paragraph.size
    return [
        it
        for it in pictures
        if it.shared_width(paragraph) > size < it.height
        and (beside := [line for line in paragraph.lines if it.shared_height(line) > size / 2])
        and beside[0] is not paragraph.lines[-1]
        and it.shared_width(around(beside)) <= 0
    ]


def _width_with_gap(label: ListLabel) -> float:
    gap = width_of(" ", label.format) if label.is_spaced else _LEAST_GAP_BEFORE_TAB
    return width_of(label.marker.shown, label.format) + gap


def distance_from(picture: Extent, paragraph: Paragraph) -> float:
    """That of the lines beside it. Where they end at it, they need some slack."""
    beside = around(it for it in paragraph.lines if picture.shared_height(it) > it.size / 2)
    gap = -picture.shared_width(beside) - 3 * _SLACK * (beside.left < picture.left)
    return min(max(gap, 0), _FARTHEST_WRAP)


def _extent_of(pieces: list[Piece]) -> tuple[float, int]:
    """The width of a line of them, and its letters and spaces."""
    widths, letters, spaces, *_ = zip(*pieces, strict=True)
    width = sum(widths) + sum(spaces[:-1]) + pieces[-1].hyphen
    return width, sum(letters) + sum(map(bool, spaces[:-1]))


def _is_measurable(run: Run) -> bool:
    """Not letters that join or change with their neighbours, as Arabic and Indic ones do."""
    return has_glyphs(run.text, run.format.font.stand_in) or not any(
        unicodedata.category(it) == "Lo" and unicodedata.east_asian_width(it) == "N"
        for it in run.text
    )
