"""What lies under a run of text, and whether the text has its colour and so does not show."""

from lembar.pdf.content.colours import Paint
from lembar.pdf.content.state import NORMAL
from lembar.pdf.document.geometry import Point, contains
from lembar.pdf.reading.display_list import TextRun
from lembar.pdf.reading.graphics_objects import GraphicsObject, are_alike

PAPER = Paint(components=(1,))
_FILLED, _STROKED = (0, 2), (1, 2)
"""Rendering modes."""


class Backdrop:
    """What lies under a run, from the top down."""

    def __init__(
        self,
        graphics_objects: list[GraphicsObject],
        runs: list[TextRun],
        inks: list[Paint],
        is_paper: bool,
    ) -> None:
        """`is_paper` if the inks have the colour of the bare page."""
        self._objects, self._is_paper = graphics_objects, is_paper
        self._inks = inks
        self._known: dict[GraphicsObject, bool] = {}
        self._glyphs = [
            (it.order, it.run.box_of(glyph))
            for it in runs
            for glyph in it.run.glyphs
            if not glyph.character.text.isspace()
        ]

    def swallows(self, spot: Point) -> bool:
        for graphics_object in self._objects:
            if graphics_object.holds(*spot):
                if not self._is_in_ink(graphics_object):
                    return False
                if graphics_object.is_opaque:
                    return not self._has_glyph(spot, graphics_object.runs_before)
        return self._is_paper and not self._has_glyph(spot, 0)

    def _is_in_ink(self, graphics_object: GraphicsObject) -> bool:
        if graphics_object not in self._known:
            self._known[graphics_object] = is_in(graphics_object, self._inks)
        return self._known[graphics_object]

    def _has_glyph(self, spot: Point, first_run: int) -> bool:
        """A white digit may stand on a black bullet, or on its own shadow."""
        return any(at >= first_run and contains(box, (*spot, *spot)) for at, box in self._glyphs)


def is_in(graphics_object: GraphicsObject, inks: list[Paint]) -> bool:
    paint = graphics_object.paint
    return bool(inks) and paint is not None and all(are_alike(paint, it) for it in inks)


def inks_of(text_run: TextRun) -> list[Paint]:
    """No inks if they do not settle its look, as a Type 3 glyph may bring colours of its own."""
    state = text_run.state
    is_blended = state.blend_mode != NORMAL or state.group_blend_mode != NORMAL
    is_type_3 = "/CharProcs" in text_run.run.font.dictionary
    if is_blended or is_type_3 or text_run.is_invisible or text_run.annotation:
        return []
    mode = state.render_mode
    return [state.fill] * (mode in _FILLED) + [state.stroke] * (mode in _STROKED)
