"""Appearances of text markup annotations: ISO 32000, 12.5.6.10."""

import math
from collections.abc import Callable, Iterator

from lembar.pdf.document.geometry import Point, pairs
from lembar.pdf.graphics.appearances.context import AppearanceContext

_YELLOW = [1.0, 1.0, 0.0]
_RULE_THICKNESS = 1 / 16
"""Of the height of the text that is underlined or struck out."""
_ZIGZAGS_PER_HEIGHT = 6
_MOST_ZIGZAGS = 2000


def _quadrilaterals(context: AppearanceContext) -> Iterator[list[Point]]:
    """The corners of each piece of marked text: top left, top right, bottom left, bottom right."""
    points = pairs(context.numbers("/QuadPoints"))
    if len(points) < 4:
        left, bottom, right, top = context.box.edges
        points = [(left, top), (right, top), (left, bottom), (right, bottom)]
    context.reach(points)
    for start in range(0, len(points) - 3, 4):
        a, b, c, d = points[start : start + 4]
        # The standard goes round from the bottom left, though Acrobat and most others zigzag.
        goes_round = (b[0] - a[0]) * (d[0] - c[0]) + (b[1] - a[1]) * (d[1] - c[1]) < 0
        yield [d, c, a, b] if goes_round else [a, b, c, d]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def highlight(context: AppearanceContext) -> None:
    context.canvas.set_colour(context.numbers("/C") or _YELLOW)
    for top_left, top_right, bottom_left, bottom_right in _quadrilaterals(context):
        context.canvas.path([top_left, top_right, bottom_right, bottom_left], "h")
    context.canvas.write("f")


def rule(*heights: float) -> Callable[[AppearanceContext], None]:
    """A line along marked text, at a share of its height. With several, it zigzags among them."""

    def paint(context: AppearanceContext) -> None:
        for top_left, top_right, bottom_left, bottom_right in _quadrilaterals(context):
            height = max(math.dist(top_left, bottom_left), 1)
            length = math.dist(top_left, top_right)
            zigzags = min(round(_ZIGZAGS_PER_HEIGHT * length / height), _MOST_ZIGZAGS)
            steps = max(zigzags, 1) if len(heights) > 1 else 1
            points = [
                _between(
                    _between(bottom_left, bottom_right, step / steps),
                    _between(top_left, top_right, step / steps),
                    heights[step % len(heights)],
                )
                for step in range(steps + 1)
            ]
            context.canvas.write("w", height * _RULE_THICKNESS)
            context.canvas.path(points)

    return paint
