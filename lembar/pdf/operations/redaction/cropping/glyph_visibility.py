"""Which glyphs show inside the kept area. Near its edge only a renderer knows where ink is."""

from collections.abc import Callable
from functools import cached_property

from lembar.pdf.content.glyphs import Glyph, GlyphRun
from lembar.pdf.content.state import INVISIBLE, GraphicsState
from lembar.pdf.document.geometry import Point, area, centre, contains, grown, touches
from lembar.pdf.operations.redaction.marks import RedactionMarks
from lembar.pdf.syntax.objects import Rectangle

GlyphInk = tuple[Point, Rectangle]
"""Its origin, and the box round its ink."""

_FURTHEST_INK = 2
"""In ems beyond a run's bounds. The tall brackets of mathematics hang that far."""
_OVERHANG = 0.15
"""In ems: how far an italic, an accent or a tail goes beyond a glyph's usual box."""
_ORIGIN_TOLERANCE = 0.1
"""In ems. PDFium rounds widths, so it drifts along a line."""
_RENDERER_TOLERANCE = 0.25
"""In points. Another viewer may hint a glyph, or stand another font in for it."""
_STROKING_MODES = (1, 2, 5, 6)
"""Text rendering modes: ISO 32000, 9.3.6."""


class GlyphVisibility:
    def __init__(self, kept: Rectangle, letters: Callable[[], list[GlyphInk]] = list) -> None:
        """Without `letters`, every glyph is taken to fill its usual box."""
        self.kept, self._read_letters = kept, letters

    def visible_glyphs(self, run: GlyphRun, state: GraphicsState) -> list[Glyph] | None:
        """None if all of them do."""
        if not run.strings or contains(self.kept, run.body):
            return None
        if state.render_mode == INVISIBLE:
            return [glyph for glyph in run.glyphs if touches(centre(run.core_of(glyph)), self.kept)]
        em = abs(run.em) * run.matrix.scale
        pen = abs(state.line_width) * state.ctm.scale if state.render_mode in _STROKING_MODES else 0
        seen = grown(self.kept, pen + _RENDERER_TOLERANCE, pen + _RENDERER_TOLERANCE)
        near = grown(seen, _FURTHEST_INK * em, _FURTHEST_INK * em)
        if not touches(run.bounds, near):
            return []
        return [glyph for glyph in run.glyphs if self._shows(run, glyph, seen, near, em)]

    def _shows(
        self, run: GlyphRun, glyph: Glyph, seen: Rectangle, near: Rectangle, em: float
    ) -> bool:
        box = grown(run.box_of(glyph), _OVERHANG * em, _OVERHANG * em)
        if not touches(box, grown(near, em, em)):
            return False
        if touches(centre(box), self.kept):
            return True
        origin, (origins, boxes) = run.point(glyph.start), self._letters
        own = origins.indices_touching(
            grown((*origin, *origin), _ORIGIN_TOLERANCE * em, _ORIGIN_TOLERANCE * em)
        )
        if own:
            return any(touches(boxes[place], seen) for place in own)
        return touches(box, seen)

    @cached_property
    def _letters(self) -> tuple[RedactionMarks, list[Rectangle]]:
        # A letter whose font is missing has an empty box.
        letters = [(origin, box) for origin, box in self._read_letters() if area(box) > 0]
        origins = RedactionMarks((*origin, *origin) for origin, _box in letters)
        return origins, [box for _origin, box in letters]
