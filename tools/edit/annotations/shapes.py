"""Outlines that have no operator of their own."""

from tools.core.drawing import Canvas
from tools.core.geometry import Box

_QUARTER_CIRCLE = 0.5523
"""How far the control points of a quarter of a circle lie from its ends."""


def ellipse(canvas: Canvas, box: Box, paint: str) -> None:
    x, y = box.centre
    across, down = box.width / 2 * _QUARTER_CIRCLE, box.height / 2 * _QUARTER_CIRCLE
    canvas.write("m", box.right, y)
    canvas.write("c", box.right, y + down, x + across, box.bottom, x, box.bottom)
    canvas.write("c", x - across, box.bottom, box.left, y + down, box.left, y)
    canvas.write("c", box.left, y - down, x - across, box.top, x, box.top)
    canvas.write("c", x + across, box.top, box.right, y - down, box.right, y)
    canvas.write(f"h {paint}")
