"""Writes a content stream (ISO 32000, 7.8): its operators, and the resources that they name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

from lembar.base.measures import Colour
from lembar.pdf.document.annotations.entries import Border
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, Matrix, Point
from lembar.pdf.syntax.objects import Dictionary, Name, Reference, build, ensure_dict

Artifact = Literal["Watermark", "Header", "Footer", "Layout"]
"""Why content is no part of the document's text, for readers that follow its tags."""

IDENTITY = Matrix()
_COLOUR_OPERATORS = {1: "g", 3: "rg", 4: "k"}
"""By the number of components."""


class Canvas:
    """Its y runs down, as in viewport space."""

    def __init__(self, resources: Dictionary | None = None) -> None:
        self.resources = Dictionary() if resources is None else resources
        self._operators: list[str] = []

    @property
    def content(self) -> bytes:
        return "\n".join(self._operators).encode("ascii")

    def write(self, operator: str, *operands: float | str) -> None:
        """Text operands are PDF syntax, so they must never be a user's words."""
        words = [word if isinstance(word, str) else _number(word) for word in operands]
        self._operators.append(" ".join([*words, operator]))

    def name_of(self, category: str, resource: object) -> str:
        """Lists the resource, under a name that nothing else there has."""
        listed = ensure_dict(self.resources, category)
        number = resource.number % 100_000 if isinstance(resource, Reference) else 0
        while listed.setdefault(name := Name(f"/Lb{number}"), resource) != resource:
            number += 1
        return name

    @contextmanager
    def saved(self, matrix: Matrix = IDENTITY) -> Iterator[None]:
        """Colours, clips and the matrix last until the block ends."""
        self.write("q")
        if matrix != IDENTITY:
            self.write("cm", *matrix)
        yield
        self.write("Q")

    @contextmanager
    def as_artifact(self, kind: Artifact | None) -> Iterator[None]:
        if kind:
            properties = "/Layout" if kind == "Layout" else f"/Pagination/Subtype/{kind}"
            self.write("BDC", "/Artifact", f"<</Type{properties}>>")
        yield
        if kind:
            self.write("EMC")

    def fill_with(self, colour: Colour) -> None:
        self.set_colour(colour.components)

    def stroke_with(self, colour: Colour, width: float) -> None:
        self.set_colour(colour.components, stroking=True)
        self.write("w", width)

    def set_colour(self, components: Sequence[float], *, stroking: bool = False) -> bool:
        """Grey, RGB or CMYK. Any other number of components means no colour, and gives False."""
        operator = _COLOUR_OPERATORS.get(len(components))
        if operator:
            self.write(operator.upper() if stroking else operator, *components)
        return operator is not None

    def set_border(self, border: Border) -> None:
        self.write("w", border.width)
        if any(border.dashes):
            self.write("d", "[", *map(abs, border.dashes), "]", 0)

    def set_opacity(self, opacity: float, blend_mode: str = "/Normal") -> None:
        """From 0 to 1, for fills, strokes and images alike."""
        if opacity < 1 or blend_mode != "/Normal":
            blend = None if blend_mode == "/Normal" else Name(blend_mode)
            state = build({"/ca": opacity, "/CA": opacity, "/BM": blend})
            self.write("gs", self.name_of("/ExtGState", state))

    def rectangle(self, box: Box, paint: str) -> None:
        """`paint` is `f` to fill, `S` to stroke, `B` for both, or `W n` to clip."""
        self.write(f"re {paint}", box.left, box.top, box.width, box.height)

    def path(self, points: Sequence[Point], paint: str = "S") -> None:
        for index, point in enumerate(points):
            self.write("l" if index else "m", *point)
        self.write(paint)

    def place(self, xobject: Reference, matrix: Matrix) -> None:
        """Draws an image or a form. `Matrix.onto(box)` puts an image upright in a box."""
        with self.saved(matrix):
            self.write("Do", self.name_of("/XObject", xobject))

    def as_form(
        self, document: Document, width: float, height: float, matrix: Matrix = IDENTITY
    ) -> Reference:
        """A form XObject, such as an appearance, with the usual BBox and y running up."""
        flip = f"1 0 0 -1 0 {_number(height)} cm\n".encode()
        entries = {
            "/Type": Name.XObject,
            "/Subtype": Name.Form,
            "/BBox": [0, 0, width, height],
            "/Matrix": list(matrix),
            "/Resources": self.resources,
        }
        return document.add_stream(flip + self.content, entries)


@lru_cache(maxsize=256)  # Page after page is stamped at the same place.
def _number(value: float) -> str:
    """PDF has no exponents. Adding zero turns -0 into 0."""
    return f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")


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
