"""Rewrites a content stream without what lies under the marks."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lembar.pdf.content.glyphs import Glyph, GlyphRun
from lembar.pdf.content.interpreter import ContentScope, is_form
from lembar.pdf.content.marked_content import marked_content_texts
from lembar.pdf.content.operators import CLIPS, FILLS, STROKES
from lembar.pdf.content.paths import Path
from lembar.pdf.content.rewriter import ContentRewriter, MarkedContent, RewrittenStream
from lembar.pdf.content.state import GraphicsState
from lembar.pdf.content.tokenizer import Instruction
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import UNIT_SQUARE, Matrix, contains, grown
from lembar.pdf.graphics.images.xobjects import is_stencil
from lembar.pdf.operations.redaction.fonts import RemovedGlyphs
from lembar.pdf.operations.redaction.marks import RedactionMarks
from lembar.pdf.operations.redaction.paths import cut
from lembar.pdf.operations.redaction.pixels import has_covered_pixels, overwrite
from lembar.pdf.operations.redaction.tiling_patterns import require_plain_paint
from lembar.pdf.reading.display_list import TextFonts
from lembar.pdf.reading.search.matcher import Matcher
from lembar.pdf.syntax.objects import Rectangle, Stream, shallow_copy

_LEAST_COVERED_SHARE = 0.2
"""The share of a glyph's middle that must be under the marks for it to go."""
_ORIGIN_TOLERANCE = 0.1
"""In ems. PDFium rounds widths, so it drifts along a line."""
_CLIP_EVERYTHING = b"0 0 0 0 re W n"


@dataclass
class RedactionTarget:
    """What to clear in one page or appearance."""

    marks: RedactionMarks
    origins: RedactionMarks = field(default_factory=RedactionMarks)
    """Of the glyphs whose ink is under the marks. Only a renderer knows where ink is."""
    disturbed: list[Rectangle] = field(default_factory=list)
    """Filled in by the editing: where the text that can be copied was meant to change."""


class Redactor(ContentRewriter):
    def __init__(self, document: Document, matcher: Matcher) -> None:
        super().__init__(document)
        self.fonts: TextFonts = TextFonts()
        self.matcher = matcher
        self.losses: dict[int, RemovedGlyphs] = {}
        self._target = RedactionTarget(RedactionMarks())
        self._to_repaint: list[tuple[Stream, Matrix, RedactionMarks]] = []

    async def clear(self, scope: ContentScope, target: RedactionTarget, *, paint: bool) -> None:
        """With `paint`, the marks are drawn over it."""
        self._target, self._to_repaint = target, []
        self.rewrite(scope, target.marks.painted() if paint and target.marks else b"")
        for image, placement, marks in self._to_repaint:
            await overwrite(self.document, image, placement, marks)

    def new_glyphs(
        self, run: GlyphRun, state: GraphicsState, at: RewrittenStream
    ) -> Sequence[Glyph] | None:
        near = self._target.marks.touching(run.bounds)
        if not near:
            return None
        # Within a replacement text PDFium gives every letter the first glyph's origin.
        has_actual_text = any("/ActualText" in marked.texts for marked in at.marked)
        origins = RedactionMarks() if has_actual_text else self._target.origins.touching(run.bounds)
        kept = []
        for glyph in run.glyphs:
            if _is_covered(run, glyph, near, origins):
                self._target.disturbed.append(run.box_of(glyph))
                loss = self.losses.setdefault(
                    id(run.font.dictionary), RemovedGlyphs(run.font, set())
                )
                loss.codes.add(glyph.character.code)
            else:
                kept.append(glyph)
        return kept

    def new_path(
        self, painter: Instruction, state: GraphicsState, at: RewrittenStream
    ) -> bytes | None:
        path, marks = Path(at.scope.path, state.ctm), self._target.marks
        if (extent := path.bounds) is None or not marks.touching(extent):
            return None
        if painter.operator in FILLS:
            require_plain_paint(state.fill.pattern, at.scope, extent, marks)
        if painter.operator in STROKES:
            require_plain_paint(state.stroke.pattern, at.scope, extent, marks)
        if not cut(path, marks):
            return None
        clips = [step.operator for step in at.scope.path if step.operator in CLIPS]
        if rest := bytes(path):
            return b" ".join([rest, *clips, painter.operator])
        return _CLIP_EVERYTHING if clips else b""

    def new_xobject(self, drawn: Stream, state: GraphicsState, at: RewrittenStream) -> bytes | None:
        extent = state.ctm.rectangle(UNIT_SQUARE)
        if is_form(drawn) or not (near := self._target.marks.touching(extent)):
            return None
        if is_stencil(drawn):
            require_plain_paint(state.fill.pattern, at.scope, extent, near)
        if any(contains(mark, extent) for mark in near) or not state.ctm.determinant:
            return self.replace_xobject(drawn, None, at)
        if not has_covered_pixels(drawn, state.ctm, near):
            return None
        copy = shallow_copy(drawn)
        self._to_repaint.append((copy, state.ctm, near))
        return self.replace_xobject(drawn, copy, at)

    def new_instruction(self, instruction: Instruction, at: RewrittenStream) -> bytes | None:
        is_marked_point = instruction.operator == b"DP"
        return (
            b""
            if is_marked_point and self._holds_match(marked_content_texts(instruction, at.scope))
            else None
        )

    def opened(self, marked: MarkedContent, at: RewrittenStream) -> None:
        marked.is_touched = self._holds_match(marked.texts)

    def lost_texts(self, marked: MarkedContent) -> None:
        self._target.disturbed += [run.bounds for run in marked.runs]

    def _holds_match(self, texts: dict[str, str]) -> bool:
        return any(map(self.matcher.find, texts.values()))


def _is_covered(
    run: GlyphRun, glyph: Glyph, marks: RedactionMarks, origins: RedactionMarks
) -> bool:
    origin = run.point(glyph.start)
    slack = _ORIGIN_TOLERANCE * abs(run.em) * run.matrix.scale
    has_covered_ink = bool(origins.touching(grown((*origin, *origin), slack, slack)))
    return has_covered_ink or marks.share_of(run.core_of(glyph)) >= _LEAST_COVERED_SHARE
