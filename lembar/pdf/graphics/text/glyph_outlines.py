"""Text as an SVG path, so that a panel shows the very letters that will be saved."""

from collections.abc import Iterable
from functools import cache

import msgspec

from lembar.pdf.document.geometry import Box
from lembar.pdf.graphics.text import Align, ShapedText
from lembar.pdf.graphics.text.fonts import ShippedFont, harfbuzz_font
from lembar.pdf.graphics.text.typesetter import line_origins


class TextOutline(msgspec.Struct, frozen=True):
    path: str
    width: float
    height: float


def outline_of(placed: Iterable[tuple[ShapedText, Box, Align]], frame: Box) -> TextOutline:
    path = "".join(command for piece in placed for command in _commands(*piece))
    return TextOutline(path, frame.width, frame.height)


def _commands(block: ShapedText, box: Box, align: Align) -> Iterable[str]:
    for line, (left, baseline) in line_origins(block, box, align):
        for run in line.runs:
            scale = run.scale
            for letter in run.letters:
                for part in letter.parts:
                    x, y = left + part.x * scale, baseline - part.y * scale
                    for command, points in _contours(run.font, part.glyph):
                        spots = (f"{x + dx * scale:.2f} {y - dy * scale:.2f}" for dx, dy in points)
                        yield command + " ".join(spots)
                left += letter.advance * scale


@cache
def _contours(font: ShippedFont, glyph: int) -> list[tuple[str, list[tuple[float, float]]]]:
    import uharfbuzz

    pen = uharfbuzz.DrawFuncs()
    pen.set_move_to_func(lambda x, y, path: path.append(("M", [(x, y)])))
    pen.set_line_to_func(lambda x, y, path: path.append(("L", [(x, y)])))
    pen.set_quadratic_to_func(lambda a, b, x, y, path: path.append(("Q", [(a, b), (x, y)])))
    contours: list[tuple[str, list[tuple[float, float]]]] = []
    harfbuzz_font(font).draw_glyph(glyph, pen, contours)
    return contours
