"""Rewrites a page's content stream with its edited text blocks and its changed images."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from lembar.pdf.content.glyphs import Glyph, GlyphRun, with_only_glyphs
from lembar.pdf.content.interpreter import ContentScope, is_form
from lembar.pdf.content.operands import serialize_operands
from lembar.pdf.content.operators import CLIPS
from lembar.pdf.content.paths import Path
from lembar.pdf.content.rewriter import ContentRewriter, MovedContent, RewrittenStream
from lembar.pdf.content.state import GraphicsState
from lembar.pdf.content.state_replay import spacing_of
from lembar.pdf.content.tokenizer import Instruction
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, Matrix, contains, grown
from lembar.pdf.graphics.text import Typesetter
from lembar.pdf.operations.editing.block_edit import BlockEdit
from lembar.pdf.operations.editing.pages import EditablePage
from lembar.pdf.operations.editing.pictures import PictureChange, placement_operators
from lembar.pdf.operations.editing.pieces import DocumentGlyph, PlacedGlyph
from lembar.pdf.operations.editing.text_showing import font_operator, paint_operators, show_glyphs
from lembar.pdf.reading.extent import Extent
from lembar.pdf.syntax.objects import Dictionary, Stream

_SHOW = Instruction(b"", b"TJ")
_LONGEST_DECORATION = 6
"""In path operators: a rectangle that is drawn side by side, and closed."""
_INK_DESCENT, _INK_ASCENT = 0.15, 0.7
"""In ems: the part of a glyph that a clip must not cut."""
_CLIP_TOLERANCE = 0.1
"""In user space units."""


@dataclass
class _RunChange:
    removed: set[Glyph] = field(default_factory=set)
    placed_glyphs: list[PlacedGlyph] = field(default_factory=list)
    """In user space."""
    changes_text: bool = False
    """It has lost or gained letters, and has not only moved them."""


class PageRewriter(ContentRewriter):
    """It counts runs and images as the reading of the page did, which is how it knows them."""

    enters_masks = False
    leaves_clips = True

    def __init__(self, document: Document, typesetter: Typesetter) -> None:
        super().__init__(document)
        self._typesetter = typesetter

    def apply(
        self,
        page: EditablePage,
        revisions: Sequence[BlockEdit],
        pictures: Sequence[PictureChange],
        into: Dictionary,
    ) -> None:
        self.fonts, self._view, self._revisions = page.pages.reader.fonts, page.view, revisions
        self._pictures = {it.picture.order: it for it in pictures}
        self._runs: dict[int, _RunChange] = defaultdict(_RunChange)
        self._run_count = self._image_count = 0
        for revision in revisions:
            self._plan(revision)
        self.rewrite(ContentScope.of(page.text_page.page), into=into)

    def new_text(
        self, instruction: Instruction, run: GlyphRun, state: GraphicsState, at: RewrittenStream
    ) -> bytes | None:
        if not run.strings:
            return None
        self._run_count += 1
        if (change := self._runs.get(self._run_count - 1)) is None:
            return None
        kept = [it for it in run.glyphs if it not in change.removed]
        if not change.placed_glyphs or _is_clipped(change.placed_glyphs, state):
            if change.placed_glyphs:
                shown = show_glyphs(change.placed_glyphs, Matrix(), at.root, self._typesetter)
                at.draw_unclipped(b"q %b BT\n%b\nET Q" % (paint_operators(state, at.root), shown))
            content = with_only_glyphs(instruction, run, kept)
        else:
            # The new glyphs are drawn where the old ones were, which is the order of reading.
            first = next(
                (at for at, it in enumerate(run.glyphs) if it in change.removed), len(kept)
            )
            lines = [
                with_only_glyphs(instruction, run, kept[:first]),
                show_glyphs(change.placed_glyphs, state.ctm.inverse(), at, self._typesetter),
                font_operator(run.font.dictionary, run.size, at),
                spacing_of(state),
                at.log.restore_text_position(state, run.length if kept[first:] else 0),
                with_only_glyphs(_SHOW, run, kept[first:]) if kept[first:] else b"",
            ]
            content = b"\n".join(lines)
        return content if change.changes_text else MovedContent(content)

    def new_path(
        self, painter: Instruction, state: GraphicsState, at: RewrittenStream
    ) -> bytes | None:
        """An underline or a highlight goes with its words."""
        built = at.scope.path
        if len(built) > _LONGEST_DECORATION or painter.operator == b"n":
            return None
        if any(instruction.operator in CLIPS for instruction in built):
            return None
        path = Path(built, state.ctm)
        for revision in self._revisions if path.bounds and state.ctm.determinant else ():
            to_frame = self._view.to_viewport @ revision.passage.frame.from_viewport
            old = Extent(*to_frame.rectangle(path.bounds or (0, 0, 0, 0)))
            if revision.is_decoration(old) and (places := revision.follow(old)) is not None:
                return MovedContent(b"\n".join(self._redrawn(path, painter, to_frame, old, places)))
        return None

    def _redrawn(
        self, path: Path, painter: Instruction, to_frame: Matrix, old: Extent, places: list[Extent]
    ) -> Iterator[bytes]:
        built = bytes(path)
        for place in places:
            stretch = Matrix.between(
                Box(old.left, old.top, old.width, 1), Box(place.left, place.top, place.width, 1)
            )
            inside = path.matrix @ to_frame
            matrix = serialize_operands(*(inside @ stretch @ inside.inverse()))
            yield b"q %b cm %b %b Q" % (matrix, built, painter.operator)

    def new_xobject(self, drawn: Stream, state: GraphicsState, at: RewrittenStream) -> bytes | None:
        if is_form(drawn):
            return None
        self._image_count += 1
        if (change := self._pictures.get(self._image_count - 1)) is None:
            return None
        if change.box:
            name = at.root.add_resource(
                "/XObject", change.image.reference if change.image else drawn
            )
            placed = placement_operators(change, state.ctm, at.clips, self._view)
            at.draw_unclipped(
                b"q %b\n%b\n%b Do Q" % (paint_operators(state, at.root), placed, name)
            )
        return (
            MovedContent()
            if change.box and not change.image
            else self.replace_xobject(drawn, None, at)
        )

    def _plan(self, revision: BlockEdit) -> None:
        to_user = revision.passage.frame.to_viewport @ self._view.to_user
        staying = set(revision.pieces)
        for piece in (piece for line in revision.old_lines for piece in line.places):
            for part in piece.letter.parts() if piece.letter else ():
                change = self._runs[part.text_run.order]
                change.removed.add(part.glyph)
                change.changes_text |= piece not in staying
        dots = [(it.text_run.order, it.glyph) for it in revision.covered_dots()]
        for order, glyph in (*_blanks(revision), *dots):
            self._runs[order].removed.add(glyph)
        for piece, placed_glyph in revision.placed_glyphs():
            change = self._runs[placed_glyph.host.order]
            change.placed_glyphs.append(placed_glyph._replace(matrix=placed_glyph.matrix @ to_user))
            change.changes_text |= bool(piece.anchors)


def _blanks(revision: BlockEdit) -> Iterator[tuple[int, Glyph]]:
    """The spaces on the lines that go. They are no letters, so no piece knows them."""
    lines = [line.extent for line in revision.old_lines]
    for text_run in revision.page.text_page.display_list.text_runs:
        matrix = text_run.matrix @ revision.passage.frame.from_viewport
        for line in lines:
            if line.centre_y < matrix.f < line.bottom and not text_run.marking.is_hidden:
                yield from (
                    (text_run.order, glyph)
                    for glyph in text_run.run.glyphs
                    if glyph.character.text.isspace()
                    and line.left <= matrix.point(glyph.start, 0)[0] < line.right + line.height
                )


def _is_clipped(placed_glyphs: Sequence[PlacedGlyph], state: GraphicsState) -> bool:
    def ink(placed_glyph: PlacedGlyph) -> tuple[float, float, float, float]:
        glyph, em = placed_glyph.glyph, placed_glyph.size
        width = glyph.character.advance * em if isinstance(glyph, DocumentGlyph) else glyph.width
        em *= glyph.font.em if isinstance(glyph, DocumentGlyph) else 1
        return placed_glyph.matrix.rectangle((0, -_INK_DESCENT * em, width, _INK_ASCENT * em))

    clip = state.clip and grown(state.clip, _CLIP_TOLERANCE, _CLIP_TOLERANCE)
    inked = (
        it
        for it in placed_glyphs
        if not (isinstance(it.glyph, DocumentGlyph) and it.glyph.character.text == " ")
    )
    return clip is not None and not all(contains(clip, ink(it)) for it in inked)
