"""The invisible text layer (rendering mode 3) that an earlier OCR left on a scan."""

from collections.abc import Iterable, Sequence

from lembar.pdf.content.glyphs import Glyph, Run
from lembar.pdf.content.operators import SHOWS_TEXT
from lembar.pdf.content.rewriter import Output, Rewriter
from lembar.pdf.content.state import INVISIBLE, GraphicsState
from lembar.pdf.content.walker import Scope
from lembar.pdf.document.document import Document, Page


def has_invisible_text(page: Page) -> bool:
    return any(
        instruction.operator in SHOWS_TEXT and state.render_mode == INVISIBLE
        for _scope, instruction, state in Scope.of(page).walk()
    )


def remove_invisible_text(document: Document, pages: Iterable[Page]) -> bool:
    """Whether there was any."""
    eraser = _InvisibleTextEraser(document)
    changes = [eraser.rewrite(Scope.of(page)) for page in filter(has_invisible_text, pages)]
    if changes:
        eraser.finish()
    return any(changes)


class _InvisibleTextEraser(Rewriter):
    def new_glyphs(self, run: Run, state: GraphicsState, at: Output) -> Sequence[Glyph] | None:
        return () if state.render_mode == INVISIBLE else None
