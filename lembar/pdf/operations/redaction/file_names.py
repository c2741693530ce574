"""Takes the terms out of a file's name.

Agents read names, so what is left depends on the name and the search alone, never on the pages.
"""

import re
from collections.abc import Sequence

from lembar.pdf.reading.search.matcher import Matcher

_LONGEST_INITIAL = 2
"""A word no longer than this, such as `J.` or `of`, names nobody."""
_SPACE_SUBSTITUTE = re.compile(r"%20|[_.+]")
_REMOVED = "\0"
"""Holds the place of a matched character."""
_REMOVED_STRETCH = re.compile(
    rf"[(\[]?{_REMOVED}(?:[\W_]|%20)*{_REMOVED}[)\]]?|[(\[]{_REMOVED}[)\]]|{_REMOVED}"
)
"""Removed characters, with the punctuation between them and the brackets round them."""
_SEPARATOR = r"(?:%20|[\s_.,+-])"
_HOLE = re.compile(rf"({_SEPARATOR}*){_REMOVED}({_SEPARATOR}*)")


def without_matches(stem: str, matcher: Matcher, terms: Sequence[str]) -> str:
    """Single words of a term go too, as names hold a surname alone, or first. It may be empty."""
    words = Matcher(
        [word for term in terms for word in term.split() if len(word) > _LONGEST_INITIAL]
    )
    spaced = _SPACE_SUBSTITUTE.sub(lambda found: " " * len(found[0]), stem)
    matched = {
        place
        for text in (stem, spaced)
        for finder in (matcher, words)
        for start, end, _sought in finder.find(text)
        for place in range(start, end)
    }
    marked = "".join(_REMOVED if place in matched else letter for place, letter in enumerate(stem))
    return _HOLE.sub(_closed, _REMOVED_STRETCH.sub(_REMOVED, marked))


def _closed(hole: re.Match[str]) -> str:
    """The one separator that is left where a match was."""
    is_at_an_end = hole.start() == 0 or hole.end() == len(hole.string)
    return "" if is_at_an_end else hole[1] or hole[2] or "-"
