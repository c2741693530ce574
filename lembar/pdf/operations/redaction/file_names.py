"""Takes the terms out of a file's name.

Agents read names, so what is left depends on the name and the search alone, never on the pages.
"""

import re
from collections.abc import Sequence

from lembar.pdf.reading.search.matcher import Matcher

_INITIAL = 2
"""A word no longer than this, such as `J.` or `of`, names nobody."""
_SPACE_STAND_IN = re.compile(r"%20|[_.+]")
_GONE = "\0"
_WHAT_IS_GONE = re.compile(rf"[(\[]?{_GONE}(?:[\W_]|%20)*{_GONE}[)\]]?|[(\[]{_GONE}[)\]]|{_GONE}")
_SEPARATOR = r"(?:%20|[\s_.,+-])"
_HOLE = re.compile(rf"({_SEPARATOR}*){_GONE}({_SEPARATOR}*)")


def without_matches(stem: str, matcher: Matcher, terms: Sequence[str]) -> str:
    """Single words of a term go too, as names hold a surname alone, or first. It may be empty."""
    words = Matcher([word for term in terms for word in term.split() if len(word) > _INITIAL])
    spaced = _SPACE_STAND_IN.sub(lambda found: " " * len(found[0]), stem)
    matched = {
        place
        for text in (stem, spaced)
        for one in (matcher, words)
        for start, end, _sought in one.find(text)
        for place in range(start, end)
    }
    marked = "".join(_GONE if place in matched else letter for place, letter in enumerate(stem))
    return _HOLE.sub(_closed, _WHAT_IS_GONE.sub(_GONE, marked))


def _closed(hole: re.Match[str]) -> str:
    is_at_an_end = hole.start() == 0 or hole.end() == len(hole.string)
    return "" if is_at_an_end else hole[1] or hole[2] or "-"
