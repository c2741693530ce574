"""Text that runs in one direction is read in a frame of its own, in which it is level.

So turned pages, notes up a margin, vertical writing and tilted scans all take the same steps.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from lembar.pdf.document.geometry import Matrix, PageView
from lembar.pdf.reading.display_list import TextRun
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.scripts import is_unspaced

_SAME_DIRECTION = 6
"""In degrees."""
_DOWNWARDS = 90.0
_FEWEST_STACKED = 4


@dataclass(frozen=True)
class ReadingFrame:
    degrees: float
    """Clockwise, as the page is seen."""
    from_viewport: Matrix
    to_viewport: Matrix
    page: Extent

    @classmethod
    def turned(cls, degrees: float, view: PageView, *, is_mirrored: bool = False) -> "ReadingFrame":
        turn = Matrix.rotation(-degrees) @ Matrix.scaling(1, -1 if is_mirrored else 1)
        left, top, right, bottom = turn.rectangle(view.box.edges)
        matrix = turn @ Matrix.translation(-left, -top)
        return cls(degrees, matrix, matrix.inverse(), Extent(0, 0, right - left, bottom - top))


def by_direction(
    settings: list[TextRun], view: PageView
) -> list[tuple[ReadingFrame, list[TextRun]]]:
    """The frame with the most text comes first."""
    stacked = set(_stacked(settings))
    angles = [_DOWNWARDS if it in stacked else _direction(it) for it in settings]
    weights: Counter[float] = Counter()
    for text_run, angle in zip(settings, angles, strict=True):
        weights[angle] += sum([len(string.text) for string, _start, _end in text_run.run.strings])
    leaders: dict[float, float] = {}
    for angle, _weight in weights.most_common():
        near = (
            it for it in leaders.values() if abs((it - angle + 180) % 360 - 180) <= _SAME_DIRECTION
        )
        leaders[angle] = next(near, angle)
    groups: dict[float, list[TextRun]] = defaultdict(list)
    for text_run, angle in zip(settings, angles, strict=True):
        groups[leaders[angle]].append(text_run)
    totals: Counter[float] = Counter()
    for angle, weight in weights.items():
        totals[leaders[angle]] += weight
    return [
        (
            ReadingFrame.turned(angle, view, is_mirrored=all(map(_is_mirrored, groups[angle]))),
            groups[angle],
        )
        for angle, _total in totals.most_common()
    ]


def _is_mirrored(text_run: TextRun) -> bool:
    """A Type 3 font may turn its glyphs over by itself."""
    return text_run.matrix.determinant > 0 and "/FontMatrix" not in text_run.run.font.dictionary


def _direction(text_run: TextRun) -> float:
    a, b, c, d, _e, _f = text_run.matrix
    x, y = (-c, -d) if text_run.run.font.is_vertical else (a, b)
    if text_run.run.size < 0:
        x, y = -x, -y
    return 0 if x > 0 and not y else round(math.degrees(math.atan2(y, x)) * 4) / 4 % 360


def _stacked(settings: list[TextRun]) -> Iterator[TextRun]:
    """Most programs set vertical writing in a horizontal font, placing each glyph by itself."""
    column: list[TextRun] = []
    for text_run in [*settings, None]:
        is_single = text_run is not None and _is_one_ideograph(text_run)
        if not (text_run and is_single and column and _is_just_under(text_run, column[-1])):
            if len(column) >= _FEWEST_STACKED:
                yield from column
            column = []
        if text_run and is_single:
            column.append(text_run)


def _is_one_ideograph(text_run: TextRun) -> bool:
    text = text_run.run.strings[0][0].text
    return len(text) == 1 and len(text_run.run.strings) == 1 and is_unspaced(text)


def _is_just_under(text_run: TextRun, above: TextRun) -> bool:
    size = abs(text_run.run.em) * text_run.matrix.scale
    x, y = text_run.matrix.e - above.matrix.e, text_run.matrix.f - above.matrix.f
    return abs(x) < 0.7 * size and 0.3 * size < y < 1.15 * size
