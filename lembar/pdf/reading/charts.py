"""Finds charts by their axes: numbers that rise at even steps along the side of a drawing."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from lembar.pdf.reading.artwork import Artwork, Painted
from lembar.pdf.reading.clusters import clusters
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line

_TICK = re.compile(r"([-−–]?)[$€£¥₹]?(\d[\d., ]{0,12}) ?[%kKM°€]?")
_THOUSANDS = re.compile(r"(?<!^0)[., ](?=\d{3}(?!\d))")

_Turn = Callable[[Extent], Extent]
"""Turns a box so that its axis stands at the left of the plot. Doing it twice undoes it."""


@dataclass(slots=True, eq=False)
class _Tick(Extent):
    value: float
    size: float


def _as_it_is(box: Extent) -> Extent:
    return box


def _mirrored(box: Extent) -> Extent:
    return Extent(-box.right, box.top, -box.left, box.bottom)


def _transposed(box: Extent) -> Extent:
    return Extent(-box.bottom, -box.right, -box.top, -box.left)


def plots_among(artwork: Artwork, lines: list[Line]) -> list[Extent]:
    """The plot area of each chart, without its labels."""
    if not (artwork.rules or artwork.fills or artwork.shapes):
        return []
    ticks = list(filter(None, map(_tick_of, lines)))
    if len(ticks) < LAYOUT.axis_min_ticks:
        return []
    parts = (*artwork.rules, *artwork.fills, *artwork.shapes)
    text, drawn = ExtentIndex(lines), ExtentIndex(parts)
    plots = []
    for turns in ((_as_it_is, _mirrored), (_transposed,)):
        for axis in _axes(ticks, turns[0]):
            for turn in turns:
                plot = _plot_beside(axis, drawn.near(around(axis), _reach(axis)), turn)
                if plot and not _are_entries(axis, plot, text, turn):
                    plots.append(plot)
                    break
    return [around(it) for it in clusters(plots, 0)]


def _tick_of(line: Line) -> _Tick | None:
    if line.text[0].isalpha() or not (found := _TICK.fullmatch(line.text)):
        return None
    try:
        value = float(_THOUSANDS.sub("", found[2].strip()).replace(",", "."))
    except ValueError:
        return None
    value = -value if found[1] else value
    return _Tick(line.left, line.top, line.right, line.bottom, value, line.size)


def _reach(axis: list[_Tick]) -> float:
    return LAYOUT.axis_max_gap * axis[0].size


def _axes(ticks: list[_Tick], turn: _Turn) -> Iterator[list[_Tick]]:
    """Each from its highest value."""
    turned = sorted(((turn(it), it) for it in ticks), key=lambda pair: pair[0].left)
    stacks: list[list[tuple[float, _Tick]]] = []
    end = float("-inf")
    for box, tick in turned:
        if box.left > end:
            stacks.append([])
            end = box.right
        stacks[-1].append((box.centre_y, tick))
        end = min(end, box.right)
    for stack in stacks:
        stack.sort(key=lambda pair: pair[0])
        yield from filter(_is_scale, _even_runs(stack))


def _is_scale(run: list[_Tick]) -> bool:
    """Linear or logarithmic."""
    pairs = list(pairwise(it.value for it in run))
    ratios = [upper / lower if lower > 0 else 0 for upper, lower in pairs]
    return any(
        max(steps) - min(steps) <= LAYOUT.axis_value_slack * min(steps) > 0
        for steps in ([upper - lower for upper, lower in pairs], [it - 1 for it in ratios])
    )


def _even_runs(stack: list[tuple[float, _Tick]]) -> Iterator[list[_Tick]]:
    run: list[_Tick] = []
    usual = 0.0
    for (y, upper), (lower_y, lower) in pairwise(stack):
        step, falls = lower_y - y, upper.value > lower.value
        if not (run and falls and abs(step - usual) <= LAYOUT.axis_step_slack * usual):
            if len(run) >= LAYOUT.axis_min_ticks:
                yield run
            run, usual = [upper] * falls, step
        run += [lower] * falls
    if len(run) >= LAYOUT.axis_min_ticks:
        yield run


def _plot_beside(axis: list[_Tick], near: list[Painted], turn: _Turn) -> Extent | None:
    """Around the axis line, the ticks' marks, the grid and the bars that begin at the numbers."""
    first, last, labels = turn(axis[0]), turn(axis[-1]), turn(around(axis))
    span = last.centre_y - first.centre_y
    step = span / (len(axis) - 1)
    parts = [
        it
        for it in (turn(part) for part in near if not part.is_white)
        if it.left > labels.right - LAYOUT.rule_max_thickness
        and first.top - step < it.top
        and it.bottom < last.bottom + step
    ]
    if not parts:
        return None
    plot = around(parts)
    is_along = plot.height > LAYOUT.axis_min_cover * span
    return turn(plot) if is_along and plot.width > LAYOUT.chart_min_side else None


def _are_entries(axis: list[_Tick], plot: Extent, text: ExtentIndex[Line], turn: _Turn) -> bool:
    """Whether most of the numbers have others in line with them, as a table's do."""
    inside = turn(plot)
    in_line = 0
    for tick in map(turn, axis):
        start = tick.left - (_reach(axis) if turn is _transposed else 0)
        others = text.near(turn(Extent(start, tick.centre_y, inside.right, tick.centre_y)))
        in_line += len(others) > 1
    return in_line > LAYOUT.axis_max_entry_share * len(axis)
