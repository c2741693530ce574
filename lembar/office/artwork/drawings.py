"""A page's artwork as plain data. Every drawing is upright: a turn is in its pixels or its path."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from lembar.pdf.content.colours import Rgb
from lembar.pdf.content.paths import Subpath
from lembar.pdf.reading.extent import Extent

Geometry = Literal["rect", "roundRect", "ellipse", "line", "custom"]
"""DrawingML's presets, or a path."""


@dataclass(slots=True, eq=False, kw_only=True)
class Drawing(Extent):
    description: str = ""
    """Its alternative text."""
    is_over_text: bool = False
    figure: int | None = None
    """The index in `page.blocks` of the figure that it is a part of."""


@dataclass(slots=True, eq=False)
class Picture(Drawing):
    """It holds only the pixels that show, so it needs no cropping."""

    data: bytes
    extension: str


class Fill(NamedTuple):
    colour: Rgb
    opacity: float = 1


class Outline(NamedTuple):
    colour: Rgb
    width: float
    opacity: float = 1
    dashes: tuple[float, ...] = ()
    """The lengths of dashes and gaps in turn, in points."""
    cap: int = 0
    join: int = 0
    """As PDF numbers them."""


@dataclass(slots=True, eq=False)
class Shape(Drawing):
    """Its extent leaves out the outline's width, so that of a level line has no height."""

    geometry: Geometry
    fill: Fill | None = None
    outline: Outline | None = None
    corner_radius: float = 0
    is_rising: bool = False
    """Of a line: it runs from the bottom left to the top right."""
    paths: tuple[list[Subpath], ...] = ()
    """Of a custom geometry, in the page's frame. Each is filled by itself, by the even-odd rule."""
