"""Rewrites a content stream without what lies outside the kept area."""

import math
from collections.abc import Hashable, Sequence

from lembar.pdf.content.glyphs import Glyph, GlyphRun
from lembar.pdf.content.interpreter import ContentScope, is_form
from lembar.pdf.content.operators import CLIPS, FILLS, STROKES
from lembar.pdf.content.paths import Path, rough_bounds
from lembar.pdf.content.rewriter import ContentRewriter, MovedContent, RewrittenStream
from lembar.pdf.content.state import FIRST_CLIPPING_MODE, INVISIBLE, GraphicsState
from lembar.pdf.content.tokenizer import Instruction
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import (
    UNIT_SQUARE,
    Matrix,
    contains,
    intersection,
    read_rectangle,
    touches,
)
from lembar.pdf.fonts.dictionaries import is_composite
from lembar.pdf.operations.redaction.cropping.glyph_visibility import GlyphVisibility
from lembar.pdf.operations.redaction.cropping.images import ImageCropper
from lembar.pdf.operations.redaction.cropping.path_clipping import EDGE_TOLERANCE, cut_to
from lembar.pdf.operations.redaction.cropping.tiling_patterns import TilingPatterns
from lembar.pdf.syntax.objects import Dictionary, Rectangle, Stream, as_name

_CLIP_EVERYTHING = b"0 0 0 0 re W n"
_UNBOUNDED = (-1e9, -1e9, 1e9, 1e9)
_THINNEST_LINE = 0.5
"""In points. A thinner one is drawn about this wide."""
_CLOSES = (b"s", b"b", b"b*")
_INHERITED = ("ctm", "clip", "line_width", "is_dashed", "font_size", "render_mode")


class TextCropper(ContentRewriter):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.has_cut = False
        self.lost_glyphs = 0
        self.guessed_widths = 0
        """How often glyphs went from a font whose widths are not all known."""
        self._ink = GlyphVisibility(UNIT_SQUARE)
        self._forms: dict[Hashable, tuple[Stream, Stream | None, int, int]] = {}
        self._clipping_glyphs: list[bool] = []
        """Whether each run of the open text object that is a clip has kept any glyph."""

    def crop(
        self, scope: ContentScope, ink: GlyphVisibility, into: Dictionary | None = None
    ) -> bool:
        self._ink = ink
        is_changed = self.rewrite(scope, into=into)
        self.has_cut |= is_changed
        return is_changed

    def new_glyphs(
        self, run: GlyphRun, state: GraphicsState, at: RewrittenStream
    ) -> Sequence[Glyph] | None:
        kept = self._ink.visible_glyphs(run, state)
        if state.render_mode >= FIRST_CLIPPING_MODE:
            self._clipping_glyphs.append(kept != [])
        if kept is not None and len(kept) < len(run.glyphs):
            self.lost_glyphs += len(run.glyphs) - len(kept)
            if state.render_mode != INVISIBLE and not _has_stated_widths(run):
                self.guessed_widths += 1
        return kept

    def new_instruction(self, instruction: Instruction, at: RewrittenStream) -> bytes | None:
        if instruction.operator != b"ET" or not self._clipping_glyphs:
            return None
        runs, self._clipping_glyphs = self._clipping_glyphs, []
        # Viewers take a text object with no glyph for no clip at all.
        return None if any(runs) else b"ET " + _CLIP_EVERYTHING

    def new_form(self, form: Stream, state: GraphicsState, at: RewrittenStream) -> Stream | None:
        """Pages that share a form, and cut it alike, share the copy."""
        has_own_resources = "/Resources" in form
        if has_own_resources and contains(self._ink.kept, self._extent(form, state)):
            return None
        outer = None if has_own_resources else tuple(map(id, at.scope.resources))
        inherited = *(getattr(state, name) for name in _INHERITED), id(state.font), outer
        key = id(form), self._ink.kept, inherited
        lost, guessed = self.lost_glyphs, self.guessed_widths
        if key not in self._forms:
            copy = super().new_form(form, state, at)
            self._forms[key] = form, copy, self.lost_glyphs - lost, self.guessed_widths - guessed
        _form, copy, own_lost, own_guessed = self._forms[key]
        self.lost_glyphs, self.guessed_widths = lost + own_lost, guessed + own_guessed
        return copy

    def _extent(self, drawn: Stream, state: GraphicsState) -> Rectangle:
        if not is_form(drawn):
            return state.ctm.rectangle(UNIT_SQUARE)
        box = read_rectangle(drawn.get("/BBox")) or _UNBOUNDED
        return (Matrix.read(drawn.get("/Matrix")) @ state.ctm).rectangle(box)


class Cropper(TextCropper):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.pictures = ImageCropper(document)
        self._tiles = TilingPatterns()

    def crop(
        self, scope: ContentScope, ink: GlyphVisibility, into: Dictionary | None = None
    ) -> bool:
        is_changed = super().crop(scope, ink, into)
        tiles, self._tiles = self._tiles, TilingPatterns()
        for tile, kept, copy in tiles.to_crop(scope.ancestors):
            self.crop(tile, GlyphVisibility(kept), copy)
        return is_changed

    def new_glyphs(
        self, run: GlyphRun, state: GraphicsState, at: RewrittenStream
    ) -> Sequence[Glyph] | None:
        if state.fill.pattern or state.stroke.pattern:
            self._tiles.note(state, run.bounds, self._ink.kept, at)
        return super().new_glyphs(run, state, at)

    def new_path(
        self, painter: Instruction, state: GraphicsState, at: RewrittenStream
    ) -> bytes | None:
        built, kept, operator = at.scope.path, self._ink.kept, painter.operator
        own = rough_bounds(built)
        if own is None or not state.ctm.determinant:
            return None
        extent, is_painted = state.ctm.rectangle(own), operator != b"n"
        pen = _stroke_width(state) if operator in STROKES else 0
        if is_painted:
            self._tiles.note(state, extent, kept, at, pen)
        if contains(kept, extent):
            return None
        clips = [step.operator for step in built if step.operator in CLIPS]
        is_backdrop = not pen and (not is_painted or contains(extent, kept))
        if is_backdrop and [step.operator for step in built] == [b"re", *clips]:
            return None
        path = Path(built, state.ctm)
        if operator in _CLOSES and path.subpaths:
            path.subpaths[-1].closed = True
        count, is_filled = len(path.subpaths), operator in FILLS or bool(clips)
        is_dashed = state.is_dashed and bool(pen)
        if not cut_to(path, kept, pen=pen, is_filled=is_filled, is_dashed=is_dashed):
            return None
        if not path.subpaths:
            return _CLIP_EVERYTHING if clips else b""
        rest = b" ".join([bytes(path), *clips, operator])
        return rest if is_painted or len(path.subpaths) < count else MovedContent(rest)

    def new_xobject(self, drawn: Stream, state: GraphicsState, at: RewrittenStream) -> bytes | None:
        extent, kept = self._extent(drawn, state), self._ink.kept
        self._tiles.note(state, extent, kept, at, may_cut=False)
        if contains(kept, extent):
            return None
        seen = intersection(kept, state.clip or kept)
        if seen is None or not touches(extent, seen, EDGE_TOLERANCE):
            return self.replace_xobject(drawn, None, at)
        is_clipped_inside = contains(kept, intersection(extent, state.clip or extent) or extent)
        if is_form(drawn) or is_clipped_inside or not state.ctm.determinant:
            return None
        copy = self.pictures.cut_to(drawn, state.ctm, kept)
        return None if copy is None else self.replace_xobject(drawn, copy, at)


def _stroke_width(state: GraphicsState) -> float:
    stretch = max(math.hypot(*state.ctm[:2]), math.hypot(*state.ctm[2:4]))
    return max(abs(state.line_width) * stretch, _THINNEST_LINE)


def _has_stated_widths(run: GlyphRun) -> bool:
    font = run.font.dictionary
    if is_composite(font):
        # Where a font is not embedded, viewers narrow the Latin letters of other CMaps.
        return as_name(font.get("/Encoding")).startswith("/Identity")
    return "/Widths" in font or all(glyph.character.advance for glyph in run.glyphs)
