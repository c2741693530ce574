"""Text that runs in one direction is read in a frame of its own, in which it is level.

So turned pages, notes up a margin, vertical writing and tilted scans all take the same steps.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from lembar.pdf.document.geometry import Matrix, PageView
from lembar.pdf.reading.drawing import Setting
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.scripts import is_unspaced

_SAME_DIRECTION = 6
"""In degrees."""
_DOWNWARDS = 90.0
_FEWEST_STACKED = 4


@dataclass(frozen=True)
class Frame:
    degrees: float
    """Clockwise, as the page is seen."""
    from_viewport: Matrix
    to_viewport: Matrix
    page: Extent

    @classmethod
    def turned(cls, degrees: float, view: PageView, *, is_mirrored: bool = False) -> "Frame":
        turn = Matrix.rotation(-degrees) @ Matrix.scaling(1, -1 if is_mirrored else 1)
        left, top, right, bottom = turn.rectangle(view.box.edges)
        matrix = turn @ Matrix.translation(-left, -top)
        return cls(degrees, matrix, matrix.inverse(), Extent(0, 0, right - left, bottom - top))


def by_direction(settings: list[Setting], view: PageView) -> list[tuple[Frame, list[Setting]]]:
    """The frame with the most text comes first."""
    stacked = set(_stacked(settings))
    angles = [_DOWNWARDS if it in stacked else _direction(it) for it in settings]
    weights: Counter[float] = Counter()
    for setting, angle in zip(settings, angles, strict=True):
        weights[angle] += sum([len(string.text) for string, _start, _end in setting.run.strings])
    leaders: dict[float, float] = {}
    for angle, _weight in weights.most_common():
        near = (
            it for it in leaders.values() if abs((it - angle + 180) % 360 - 180) <= _SAME_DIRECTION
        )
        leaders[angle] = next(near, angle)
    groups: dict[float, list[Setting]] = defaultdict(list)
    for setting, angle in zip(settings, angles, strict=True):
        groups[leaders[angle]].append(setting)
    totals: Counter[float] = Counter()
    for angle, weight in weights.items():
        totals[leaders[angle]] += weight
    return [
        (
            Frame.turned(angle, view, is_mirrored=all(map(_is_mirrored, groups[angle]))),
            groups[angle],
        )
        for angle, _total in totals.most_common()
    ]


def _is_mirrored(setting: Setting) -> bool:
    """A Type 3 font may turn its glyphs over by itself."""
    return setting.matrix.determinant > 0 and "/FontMatrix" not in setting.run.font.dictionary


def _direction(setting: Setting) -> float:
    a, b, c, d, _e, _f = setting.matrix
    x, y = (-c, -d) if setting.run.font.is_vertical else (a, b)
    if setting.run.size < 0:
        x, y = -x, -y
    return 0 if x > 0 and not y else round(math.degrees(math.atan2(y, x)) * 4) / 4 % 360


def _stacked(settings: list[Setting]) -> Iterator[Setting]:
    """Most programs set vertical writing in a horizontal font, placing each glyph by itself."""
    column: list[Setting] = []
    for setting in [*settings, None]:
        is_single = setting is not None and _is_one_ideograph(setting)
        if not (setting and is_single and column and _is_just_under(setting, column[-1])):
            if len(column) >= _FEWEST_STACKED:
                yield from column
            column = []
        if setting and is_single:
            column.append(setting)


def _is_one_ideograph(setting: Setting) -> bool:
    text = setting.run.strings[0][0].text
    return len(text) == 1 and len(setting.run.strings) == 1 and is_unspaced(text)


def _is_just_under(setting: Setting, above: Setting) -> bool:
    size = abs(setting.run.em) * setting.matrix.scale
    x, y = setting.matrix.e - above.matrix.e, setting.matrix.f - above.matrix.f
    return abs(x) < 0.7 * size and 0.3 * size < y < 1.15 * size
