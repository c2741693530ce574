"""Tiling patterns under a mark. One tile is drawn in many places, so it cannot be edited in one."""

from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.operations.redaction.marks import RedactionMarks, UnsafeToEdit
from lembar.pdf.syntax.objects import Dictionary, Rectangle, Stream, as_number

LARGEST_TEXTURE = 12
"""In points. A pattern cell no larger is a hatching or a texture, too small to hold content."""
_MOST_COVERED_SHARE = 0.25
"""With less of a repeating pattern under the marks, its cell also shows elsewhere."""


def require_plain_paint(
    pattern: Dictionary | None, scope: ContentScope, painted: Rectangle, marks: RedactionMarks
) -> None:
    """A texture hides nothing, nor does a tile that also shows outside the marks.

    Some programs draw a whole picture, or a whole page, as a pattern of one tile.
    """
    if not isinstance(pattern, Stream):
        return
    steps = abs(as_number(pattern.get("/XStep"))), abs(as_number(pattern.get("/YStep")))
    matrix = Matrix.read(pattern.get("/Matrix")) @ scope.initial.ctm
    x0, y0, x1, y1 = matrix.rectangle((0, 0, *steps))
    is_texture = max(x1 - x0, y1 - y0) <= LARGEST_TEXTURE
    repeats = painted[2] - painted[0] >= 2 * (x1 - x0) and painted[3] - painted[1] >= 2 * (y1 - y0)
    hides_nothing = is_texture or (repeats and marks.share_of(painted) < _MOST_COVERED_SHARE)
    if not (all(steps) and hides_nothing):
        raise UnsafeToEdit
