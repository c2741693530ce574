"""The invisible text layer (rendering mode 3) that an earlier OCR left on a scan."""

from collections.abc import Iterable, Sequence

from lembar.pdf.content.glyphs import Glyph, GlyphRun
from lembar.pdf.content.interpreter import ContentScope
from lembar.pdf.content.operators import SHOWS_TEXT
from lembar.pdf.content.rewriter import ContentRewriter, RewrittenStream
from lembar.pdf.content.state import INVISIBLE, GraphicsState
from lembar.pdf.document.document import Document, Page


def has_invisible_text(page: Page) -> bool:
    return any(
        instruction.operator in SHOWS_TEXT and state.render_mode == INVISIBLE
        for _scope, instruction, state in ContentScope.of(page).walk()
    )


def remove_invisible_text(document: Document, pages: Iterable[Page]) -> bool:
    """Whether there was any."""
    eraser = _InvisibleTextEraser(document)
    changes = [eraser.rewrite(ContentScope.of(page)) for page in filter(has_invisible_text, pages)]
    if changes:
        eraser.finish()
    return any(changes)


class _InvisibleTextEraser(ContentRewriter):
    def new_glyphs(
        self, run: GlyphRun, state: GraphicsState, at: RewrittenStream
    ) -> Sequence[Glyph] | None:
        return () if state.render_mode == INVISIBLE else None
