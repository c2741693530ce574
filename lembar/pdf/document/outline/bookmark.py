"""One row of an outline."""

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
