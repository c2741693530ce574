"""What is at hand while an annotation's appearance stream is written."""

from dataclasses import dataclass

from lembar.pdf.document.annotations.entries import Border
from lembar.pdf.document.geometry import Box, Matrix, Point, corners, read_numbers
from lembar.pdf.graphics.appearances.fonts import AppearanceFonts
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.syntax.objects import Dictionary, as_int


@dataclass
class AppearanceContext:
    """The canvas is in user space, so `box.top` is the edge with the least y."""

    annotation: Dictionary
    canvas: Canvas
    appearance_fonts: AppearanceFonts
    box: Box
    border: Border

    def numbers(self, key: str) -> list[float]:
        return read_numbers(self.annotation.get(key))

    def choose_paint(self) -> str:
        """Sets the colours of a closed shape, and gives the operator that paints it."""
        filled = self.canvas.set_colour(self.numbers("/IC"))
        stroked = self.border.width > 0 and ("/C" not in self.annotation or self.numbers("/C"))
        if stroked:
            return "b" if filled else "s"
        return "f" if filled else "n"

    def reach(self, points: list[Point]) -> None:
        """Some programs give a `/Rect` that cuts off what they drew."""
        if points:
            drawn = Box.around(points).inset(-self.border.width / 2)
            self.box = Box.around([*corners(self.box.edges), *corners(drawn.edges)])

    def upright(self) -> tuple[Matrix, Box]:
        """Where text goes: a space whose y runs down, and the annotation's box in it."""
        turned = Matrix.scaling(1, -1) @ Matrix.rotation(as_int(self.annotation.get("/Rotate")))
        return turned, turned.inverse().box(self.box)
