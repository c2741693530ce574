"""The invisible text that an earlier recognition left on a scan."""

from collections.abc import Iterable

from tools.core.content.fonts import Fonts
from tools.core.content.glyphs import SHOWS_TEXT, show
from tools.core.content.walker import Scope
from tools.core.document import Document, Page
from tools.secure.removal.content import set_content, showing_only

INVISIBLE = 3


def has_invisible_text(page: Page) -> bool:
    return any(
        instruction.operator in SHOWS_TEXT and state.render_mode == INVISIBLE
        for _scope, instruction, state in Scope.of(page).walk()
    )


def remove_invisible_text(document: Document, pages: Iterable[Page]) -> bool:
    """Whether there was any."""
    fonts, changed = Fonts(), {}
    for page in filter(has_invisible_text, pages):
        for scope in {id(scope.owner): scope for scope, *_step in Scope.of(page).walk()}.values():
            lines = []
            for instruction, state in scope.steps():
                if instruction.operator in SHOWS_TEXT and state.render_mode == INVISIBLE:
                    run = show(instruction, state, fonts[state.font])
                    lines.append(showing_only(instruction, run, ()))
                    changed[id(scope.owner)] = scope.owner, lines
                else:
                    lines.append(bytes(instruction))
    for owner, lines in changed.values():
        set_content(document, owner, b"\n".join(lines))
    return bool(changed)
