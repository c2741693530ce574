"""The boxes of all of a page's runs at once, to tell quickly which ones nothing can hide.

A set of boxes is an array of four rows: left, bottom, right and top, in user space.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from lembar.pdf.content.state import GraphicsState
from lembar.pdf.reading.display_list import DisplayList, TextRun
from lembar.pdf.reading.glyph_columns import Flags, Indices, Numbers, columns_of
from lembar.pdf.reading.graphics_objects import EVERYWHERE, GraphicsObject
from lembar.pdf.syntax.objects import Rectangle

Thing = TypeVar("Thing")

_NOWHERE = (0, 0, -1, -1)
_PAIRS_AT_ONCE = 250_000
_MOST_PAIRS = 50_000_000


class BoxList(Generic[Thing]):
    """Unlike a `BoxIndex` it takes no time to build, so it suits a few questions."""

    def __init__(self, things: Sequence[Thing], boxes: Numbers) -> None:
        self.things, self.boxes = things, boxes

    @cached_property
    def _least(self) -> Numbers:
        """The far edges are negated, so that one comparison tries all four."""
        return np.concatenate((self.boxes[:2], -self.boxes[2:]))

    def touching(self, box: Rectangle) -> list[Thing]:
        """The last one first."""
        left, bottom, right, top = box
        limits = np.array((right, top, -left, -bottom))[:, None]
        found = np.logical_and.reduce(self._least <= limits).nonzero()[0][::-1]
        return list(map(self.things.__getitem__, found.tolist()))


def object_boxes(graphics_objects: Iterable[GraphicsObject]) -> BoxList[GraphicsObject]:
    painted = [it for it in graphics_objects if it.bounds]
    return BoxList(painted, columns_of([it.bounds or () for it in painted], 4))


def run_boxes(display_list: DisplayList, runs: list[TextRun], low: float, high: float) -> Numbers:
    """`low` and `high` are in ems above the baseline."""
    glyphs, order = display_list.glyphs, np.array([it.order for it in runs])
    a, b, c, d, e, f = glyphs.matrices[:, order]
    with np.errstate(all="ignore"):
        start, end = (it[order] for it in glyphs.spans)
        is_vertical, em = glyphs.is_vertical[order], glyphs.em[order]
        along, half_length, half_body = (start + end) / 2, (end - start) / 2, em * (high - low) / 2
        x = np.where(is_vertical, 0, along)
        y = np.where(is_vertical, along, em * (low + high) / 2)
        wide = np.where(is_vertical, half_body, half_length)
        tall = np.where(is_vertical, half_length, half_body)
        x, y = x * a + y * c + e, x * b + y * d + f
        wide, tall = abs(wide * a) + abs(tall * c), abs(wide * b) + abs(tall * d)
        return np.array((x - wide, y - tall, x + wide, y + tall))


def within_clips(boxes: Numbers, states: list[GraphicsState], state_of: Indices) -> Flags:
    """Whether each is sure to lie inside its state's clip."""
    clips = columns_of(
        [(it.clip or EVERYWHERE) if it.has_plain_clip else _NOWHERE for it in states], 4
    )[:, state_of]
    return np.asarray(((clips[:2] <= boxes[:2]) & (boxes[2:] <= clips[2:])).all(axis=0))


def touch_any(
    boxes: Numbers, others: Numbers, order: Indices | None = None, later: Indices | None = None
) -> Flags:
    """Whether each may touch one of the others; with `order`, one whose `later` is greater."""
    count, other_count = boxes.shape[1], others.shape[1]
    are_too_many = count * other_count > _MOST_PAIRS
    touches = np.full(count, are_too_many)
    if are_too_many or not other_count:
        return touches
    step = _PAIRS_AT_ONCE // other_count + 1
    for some in (slice(start, start + step) for start in range(0, count, step)):
        pairs = _touch(boxes[:, some, None], others)
        if order is not None and later is not None:
            pairs &= order[some, None] < later
        touches[some] = pairs.any(axis=1)
    return touches


def _touch(box: Numbers, others: Numbers) -> Flags:
    left, bottom, right, top = box
    across: Flags = (others[2] >= left) & (others[0] <= right)
    across &= (others[3] >= bottom) & (others[1] <= top)
    return across
