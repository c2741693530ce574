"""Bookmarks made from a document's headings."""

from collections import Counter
from collections.abc import Iterable

from lembar.base.errors import Refusal
from lembar.base.messages import _
from lembar.pdf.document.outline.bookmark import MOST_BOOKMARKS, Bookmark
from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.extraction_warnings import ExtractionWarnings, covered_text_notice
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.spans import running_text

_DEEPEST = 3
_HEADROOM = 12
"""In points: a bookmark leads to just over its heading."""
_REPEATS_ALWAYS_ALLOWED = 3
_MOST_REPEATS = 0.3
"""Of the pages. Words that head more of them than this are a label, and no section's title."""


def bookmarks_from_headings(reader: Reader, indices: Iterable[int]) -> list[Bookmark]:
    gaps, found = ExtractionWarnings(), []
    for page in gaps.watching(reader.pages(indices)):
        for block in page.blocks:
            if isinstance(block, Paragraph) and block.role == "heading":
                title = " ".join(running_text(block.lines, page.vocabulary).split())
                top = page.frame.to_viewport.rectangle(block.edges)[1] - _HEADROOM
                found.append(Bookmark(title, block.level, page.index, top=max(top, 0)))
    uses = Counter(bookmark.title for bookmark in found)
    most = max(_MOST_REPEATS * len(reader.document.pages), _REPEATS_ALWAYS_ALLOWED)
    if not gaps.has_text:
        message = _("No text could be read on these pages. Type the bookmarks as a list instead.")
        raise Refusal("no_text", message)
    if not found:
        message = _("No headings stand out from the text. Type the bookmarks as a list instead.")
        raise Refusal("no_headings", message)
    if gaps.with_covered_text:
        reader.document.notify(covered_text_notice(gaps.with_covered_text))
    return _nested([it for it in found if uses[it.title] <= most] or found)[:MOST_BOOKMARKS]


def _nested(headings: list[Bookmark]) -> list[Bookmark]:
    """Each lies one level under the last greater one. A lone title holds none of the others."""
    levels = Counter(heading.level for heading in headings)
    top_level = min(levels)
    has_title = levels[top_level] == 1 and any(it.level == top_level for it in headings[:2])
    rows, above = [], list[int]()
    for heading in headings:
        while above and above[-1] >= heading.level:
            above.pop()
        if len(above) < _DEEPEST:
            rows.append(Bookmark(heading.title, len(above), heading.page, top=heading.top))
        is_lone_title = has_title and len(levels) > 2 and heading.level == top_level
        if not is_lone_title:
            above.append(heading.level)
    return rows
