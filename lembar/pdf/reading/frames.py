"""Text that runs in one direction is read in a frame of its own, in which it is level.

So turned pages, notes up a margin, vertical writing and tilted scans all take the same steps.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from lembar.pdf.document.geometry import Matrix, PageView
from lembar.pdf.document.stand_in import ScanStandIn
from lembar.pdf.reading.display_list import DisplayList, TextRun
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.scripts import is_unspaced

_DOWNWARDS = 90.0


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

    @classmethod
    def of_scan(cls, scan: ScanStandIn) -> "ReadingFrame":
        """The sheet keeps its size, as if it had been scanned level and upright."""
        matrix = scan.to_viewport
        degrees = round(math.degrees(math.atan2(matrix.b, matrix.a)), 2) % 360
        return cls(degrees, matrix.inverse(), matrix, Extent(*PageView(scan.artwork).box.edges))

    def runs_along(self, other: "ReadingFrame") -> bool:
        return _are_alike(self.degrees, other.degrees)


def _are_alike(degrees: float, others: float) -> bool:
    return abs((degrees - others + 180) % 360 - 180) <= LAYOUT.same_direction


def by_direction(
    display_list: DisplayList, view: PageView
) -> list[tuple[ReadingFrame, list[TextRun]]]:
    """Of the runs that show. The frame with the most text comes first."""
    text_runs = [
        it
        for it in display_list.text_runs
        if not (it.covered or it.marking.is_hidden) or it.is_shown
    ]
    if not text_runs:
        return []
    angles = _directions(display_list, text_runs)
    if not any(angles):
        is_mirrored = all(map(_is_mirrored, text_runs))
        return [(ReadingFrame.turned(0, view, is_mirrored=is_mirrored), text_runs)]
    weights: dict[float, int] = defaultdict(int)
    for text_run, angle in zip(text_runs, angles, strict=True):
        weights[angle] += text_run.run.glyph_count
    leaders: dict[float, float] = {}
    for angle in sorted(weights, key=lambda it: -weights[it]):
        near = (it for it in leaders.values() if _are_alike(it, angle))
        leaders[angle] = next(near, angle)
    groups: dict[float, list[TextRun]] = defaultdict(list)
    for text_run, angle in zip(text_runs, angles, strict=True):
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


def _directions(display_list: DisplayList, text_runs: list[TextRun]) -> list[float]:
    glyphs = display_list.glyphs
    a, b, *_rest = display_list.run_matrices
    is_level = ((a > 0) & (b == 0) & (glyphs.size > 0) & ~glyphs.is_vertical).tolist()
    angles = [0 if is_level[it.order] else _direction(it) for it in text_runs]
    if not is_unspaced("".join([it.text for it in glyphs.characters])):
        return angles
    stacked = set(_stacked(text_runs))
    return [_DOWNWARDS if it in stacked else own for it, own in zip(text_runs, angles, strict=True)]


def _direction(text_run: TextRun) -> float:
    a, b, c, d, _e, _f = text_run.matrix
    x, y = (-c, -d) if text_run.run.font.is_vertical else (a, b)
    if text_run.run.size < 0:
        x, y = -x, -y
    return 0 if x > 0 and not y else round(math.degrees(math.atan2(y, x)) * 4) / 4 % 360


def _stacked(text_runs: list[TextRun]) -> Iterator[TextRun]:
    """Most programs set vertical writing in a horizontal font, placing each glyph by itself."""
    column: list[TextRun] = []
    for text_run in filter(_is_one_ideograph, text_runs):
        if column and not _is_just_under(text_run, column[-1]):
            yield from column if len(column) >= LAYOUT.stacked_min_glyphs else ()
            column = []
        column.append(text_run)
    yield from column if len(column) >= LAYOUT.stacked_min_glyphs else ()


def _is_one_ideograph(text_run: TextRun) -> bool:
    run = text_run.run
    return run.glyph_count == 1 and is_unspaced(run.table.characters[run.shown.keys].text)


def _is_just_under(text_run: TextRun, above: TextRun) -> bool:
    matrix, upper = text_run.matrix, above.matrix
    size, x, y = abs(text_run.run.em) * matrix.scale, matrix.e - upper.e, matrix.f - upper.f
    least, most = LAYOUT.stacked_step
    is_next = text_run.order == above.order + 1
    return is_next and abs(x) < LAYOUT.stacked_max_offset * size and least * size < y < most * size
