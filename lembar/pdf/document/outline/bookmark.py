"""One outline item (ISO 32000, 12.3.3), as a row of a list."""

from collections import deque

import msgspec

MOST_BOOKMARKS = 50_000
LONGEST_OUTLINE = 5_000_000
"""In characters, as indented text."""


class Bookmark(msgspec.Struct, frozen=True):
    title: str
    level: int = 0
    """How many bookmarks it lies under. Its parent is the nearest earlier row with a lower one."""
    page: int | None = None
    """Counted from 0. None for a heading, or for one that leads out of the document."""
    origin: int | None = None
    """Its row in the document's own outline, whose destination, action and style it keeps."""
    top: float = 0
    """How far down its page a new one leads, in viewport space."""


def interleaved(present: list[Bookmark], added: list[Bookmark]) -> list[Bookmark]:
    """Each added branch goes at the top level, before the first present one on a later page."""
    rows, waiting = [], deque(added)
    for bookmark in present:
        is_later = bookmark.level == 0 and bookmark.page is not None
        while is_later and waiting and (waiting[0].page or 0) < (bookmark.page or 0):
            rows.append(waiting.popleft())
            while waiting and waiting[0].level:
                rows.append(waiting.popleft())
        rows.append(bookmark)
    return rows + list(waiting)
