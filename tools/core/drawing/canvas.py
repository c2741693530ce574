"""Operators for a content stream, and the resources that they name."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal

from pypdf.generic import DictionaryObject, IndirectObject, NameObject, PdfObject

from tools.core.document import Document
from tools.core.geometry import Box, Matrix, Point
from tools.core.measures import Colour
from tools.core.objects import build, ensure_dict

Artifact = Literal["Watermark", "Header", "Footer", "Layout"]
"""Why content is no part of the document's text, for readers that follow its tags."""

IDENTITY = Matrix()


class Canvas:
    """Its y runs down, as in seen space."""

    def __init__(self, resources: DictionaryObject | None = None) -> None:
        self.resources = DictionaryObject() if resources is None else resources
        self._operators: list[str] = []

    @property
    def content(self) -> bytes:
        return "\n".join(self._operators).encode("ascii")

    def write(self, operator: str, *operands: float | str) -> None:
        """Text operands are PDF syntax, so they must never be a user's words."""
        words = [word if isinstance(word, str) else _number(word) for word in operands]
        self._operators.append(" ".join([*words, operator]))

    def name_of(self, category: str, resource: PdfObject) -> str:
        """Lists the resource, under a name that nothing else there has."""
        listed = ensure_dict(self.resources, category)
        number = resource.idnum % 100_000 if isinstance(resource, IndirectObject) else 0
        while listed.setdefault(name := NameObject(f"/Lb{number}"), resource) != resource:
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
        self._set_colour(colour, "g", "rg")

    def stroke_with(self, colour: Colour, width: float) -> None:
        self._set_colour(colour, "G", "RG")
        self.write("w", width)

    def set_opacity(self, opacity: float, blend_mode: str = "/Normal") -> None:
        """From 0 to 1, for fills, strokes and images alike."""
        if opacity < 1 or blend_mode != "/Normal":
            blend = None if blend_mode == "/Normal" else blend_mode
            state = build({"/ca": opacity, "/CA": opacity, "/BM": blend})
            self.write("gs", self.name_of("/ExtGState", state))

    def rectangle(self, box: Box, paint: str) -> None:
        """`paint` is `f` to fill, `S` to stroke, `B` for both, or `W n` to clip."""
        self.write(f"re {paint}", box.left, box.top, box.width, box.height)

    def path(self, points: Sequence[Point], paint: str = "S") -> None:
        for index, point in enumerate(points):
            self.write("l" if index else "m", *point)
        self.write(paint)

    def place(self, xobject: IndirectObject, matrix: Matrix) -> None:
        """Draws an image or a form. `Matrix.onto(box)` puts an image upright in a box."""
        with self.saved(matrix):
            self.write("Do", self.name_of("/XObject", xobject))

    def as_form(
        self, document: Document, width: float, height: float, matrix: Matrix = IDENTITY
    ) -> IndirectObject:
        """A form XObject, such as an appearance, with the usual BBox and y running up."""
        flip = f"1 0 0 -1 0 {_number(height)} cm\n".encode()
        entries = {
            "/Type": "/XObject",
            "/Subtype": "/Form",
            "/BBox": [0, 0, width, height],
            "/Matrix": list(matrix),
            "/Resources": self.resources,
        }
        return document.add_stream(flip + self.content, entries)

    def _set_colour(self, colour: Colour, grey_operator: str, rgb_operator: str) -> None:
        # Grey prints with black ink alone, and suits any output intent.
        if colour.is_grey:
            self.write(grey_operator, colour.rgb[0])
        else:
            self.write(rgb_operator, *colour.rgb)


@lru_cache(maxsize=256)  # Page after page is stamped at the same place.
def _number(value: float) -> str:
    """PDF has no exponents."""
    return f"{round(value, 6) + 0.0:.6f}".rstrip("0").rstrip(".")
