"""How a page's content is moved onto another page, for all that points at it to follow."""

from dataclasses import dataclass

from lembar.pdf.document.document import Page
from lembar.pdf.document.geometry import Box, Matrix, PageView
from lembar.pdf.syntax.objects import Rectangle


@dataclass(frozen=True)
class PageMove:
    source: Page
    view: PageView
    """Of the source, before anything moved."""
    region: Rectangle
    """What moves, in the source's user space."""
    target: Page
    matrix: Matrix
    """From the source's user space to the target's. The page stays the way up that it is seen."""

    @classmethod
    def fitted(cls, source: Page, target: Page, space: Box) -> "PageMove":
        """Fits all that is seen of the source into a box on the target."""
        view = PageView(source)
        fitting = Matrix.between(view.box, space.fit(view.width, view.height))
        matrix = view.to_viewport @ fitting @ PageView(target).to_user
        return cls(source, view, view.visible, target, matrix)

    @property
    def rotation(self) -> int:
        """How much of the source's /Rotate the matrix does in its place, clockwise."""
        a, b = self.matrix.a, self.matrix.b
        if abs(a) > abs(b):
            return 0 if a > 0 else 180
        return 90 if b < 0 else 270

    def distance_to(self, x: float | None, y: float | None) -> float:
        """How far a point of the source lies outside the region. None stands for anywhere."""
        x0, y0, x1, y1 = self.region
        across = 0 if x is None else max(x0 - x, x - x1, 0)
        return across + (0 if y is None else max(y0 - y, y - y1, 0))


PageMoves = dict[int, list[PageMove]]
"""By the `id` of the source page. A page that is cut up has several, in reading order."""
