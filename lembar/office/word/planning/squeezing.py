"""Keeps a cell's or a column's items within the height that they had."""

from collections.abc import Sequence

from lembar.office.word.plan import Item, ParagraphPlan, move
from lembar.office.word.planning.paragraphs import ABOVE_BASELINE
from lembar.office.word.stacking import bottom_of

_TIGHTEST = 0.85
"""In ems: lines are set no closer."""


def squeeze(items: Sequence[Item], top: float, bottom: float) -> float:
    """Sets them higher, and then closer, until they end by `bottom`. Gives what they still lack."""
    paragraphs = [it for it in items if isinstance(it, ParagraphPlan)]
    lines = sum(it.line_count * it.leading for it in paragraphs)
    excess = sum(it.height for it in items) - (bottom - top)
    for it in paragraphs if excess > 0 else ():
        least = _TIGHTEST * max(run.format.size for run in it.runs)
        leading = min(max(int(20 * it.leading * (1 - excess / lines)) / 20, least), it.leading)
        height = it.height - it.line_count * (it.leading - leading)
        it.top += ABOVE_BASELINE * (it.leading - leading)
        it.leading, it.is_exact, it.bottom = leading, True, it.top + height
    limit = bottom
    for item in reversed(items):
        if item.bottom > limit:
            move(item, 0, limit - item.bottom)
        limit = item.top
    return max(bottom_of(items, top) - bottom, 0)
