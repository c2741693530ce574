"""The mark in a ticked box. Forms name it by a ZapfDingbats character, a font that many lack."""

import math

from lembar.pdf.document.fields.model import Field, Widget
from lembar.pdf.document.geometry import Point
from lembar.pdf.syntax.objects import as_text


def _radial_polygon(count: int, *radii: float) -> list[Point]:
    """Corners evenly round the centre, at each of the radii in turn."""
    angles = [2 * math.pi * step / count for step in range(count)]
    reaches = [radii[step % len(radii)] for step in range(count)]
    return [
        (round(0.5 + reach * math.sin(angle), 3), round(0.5 - reach * math.cos(angle), 3))
        for angle, reach in zip(angles, reaches, strict=True)
    ]


_TICK = [(0.16, 0.55), (0.26, 0.45), (0.4, 0.6), (0.75, 0.18), (0.86, 0.27), (0.41, 0.81)]
_DOT = _radial_polygon(32, 0.27)
_CROSS = [
    *[(0.5, 0.41), (0.73, 0.18), (0.82, 0.27), (0.59, 0.5), (0.82, 0.73), (0.73, 0.82)],
    *[(0.5, 0.59), (0.27, 0.82), (0.18, 0.73), (0.41, 0.5), (0.18, 0.27), (0.27, 0.18)],
]
_SYMBOLS = {
    **dict.fromkeys("34", _TICK),
    **dict.fromkeys("5678", _CROSS),
    "l": _DOT,
    "n": [(0.25, 0.25), (0.75, 0.25), (0.75, 0.75), (0.25, 0.75)],  # A square.
    "u": _radial_polygon(4, 0.35),  # A diamond.
    "H": _radial_polygon(10, 0.38, 0.15),  # A star.
}


def symbol_of(field: Field, widget: Widget) -> list[Point]:
    """A polygon in a unit square whose y runs down."""
    usual = _DOT if field.kind == "radio" else _TICK
    return _SYMBOLS.get(as_text(widget.characteristics.get("/CA")), usual)


def is_round(field: Field, widget: Widget) -> bool:
    return field.kind == "radio" and symbol_of(field, widget) is _DOT
