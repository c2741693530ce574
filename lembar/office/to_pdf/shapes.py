"""Recorded paths and gradients, as PDF operators."""

from itertools import islice, pairwise

from lembar.office.to_pdf.recording import (
    RecordedClip,
    RecordedGradient,
    RecordedPath,
    RecordedShape,
    RecordedStroke,
)
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.syntax.objects import Name

_OPERANDS = {"m": 2, "l": 2, "c": 6, "h": 0}
_AXIAL, _RADIAL = 2, 3
_EXPONENTIAL, _STITCHING = 2, 3


def draw_shape(canvas: Canvas, shape: RecordedShape, document: Document) -> None:
    if shape.gradient:
        with canvas.saved():
            clip(canvas, RecordedClip(shape.path, shape.is_even_odd))
            canvas.write("cm", *Matrix(*shape.gradient.matrix))
            canvas.write("sh", canvas.name_of("/Shading", document.add(_shading(shape.gradient))))
    elif shape.pen:
        canvas.set_colour(shape.colour, stroking=True)
        _set_stroke_style(canvas, shape.pen)
        _write_path(canvas, shape.path, "S")
    else:
        canvas.set_colour(shape.colour)
        _write_path(canvas, shape.path, "f*" if shape.is_even_odd else "f")


def clip(canvas: Canvas, outline: RecordedClip) -> None:
    _write_path(canvas, outline.path, "W* n" if outline.is_even_odd else "W n")


def _write_path(canvas: Canvas, path: RecordedPath, paint: str) -> None:
    numbers = (f"{number:.2f}" for number in path.points)
    words = (word for verb in path.verbs for word in (*islice(numbers, _OPERANDS[verb]), verb))
    canvas.write(paint, " ".join(words))


def _set_stroke_style(canvas: Canvas, pen: RecordedStroke) -> None:
    dashes = pen.dashes if any(pen.dashes) else []
    canvas.write("d", pen.width, "w", pen.cap, "J", pen.join, "j [", *dashes, "] 0")


def _shading(gradient: RecordedGradient) -> dict[str, object]:
    """ISO 32000, 8.7.4.5.3 and 7.10.4."""
    stops = list(zip(gradient.offsets, gradient.colours, strict=True))
    spans = [
        (end, {"/FunctionType": _EXPONENTIAL, "/Domain": [0, 1], "/C0": a, "/C1": b, "/N": 1})
        for (start, a), (end, b) in pairwise([(0, stops[0][1]), *stops, (1, stops[-1][1])])
        if end > start
    ]
    return {
        "/ShadingType": _AXIAL if len(gradient.coordinates) == 4 else _RADIAL,
        "/ColorSpace": Name.DeviceRGB,
        "/Coords": gradient.coordinates,
        "/Extend": [True, True],
        "/Function": {
            "/FunctionType": _STITCHING,
            "/Domain": [0, 1],
            "/Functions": [function for _end, function in spans],
            "/Bounds": [end for end, _function in spans[:-1]],
            "/Encode": [0, 1] * len(spans),
        },
    }
