"""Which pages might be scans, at a glance: typed documents then pay next to nothing for OCR."""

import re
from collections.abc import Iterator
from contextlib import suppress

from lembar.base.errors import DamagedFile
from lembar.pdf.content.interpreter import ContentScope, is_form
from lembar.pdf.content.operands import REGULAR
from lembar.pdf.document.document import Page
from lembar.pdf.syntax.objects import Dictionary, Stream, as_int
from lembar.pdf.syntax.parser import parse_name

_DRAWN = re.compile(rb"(/" + REGULAR + rb"*)\s+Do\b")
_INLINE_IMAGE = re.compile(rb"\sBI\s*/")
_LEAST_PIXELS = 60_000
"""In all its images. Fewer are a logo or an icon, and could hold no more than a line of print."""
_LEAST_OUTLINES = 2_000
"""Bytes of content. A word whose letters are drawn as paths takes more."""


def may_be_scan(page: Page) -> bool:
    """Whether it draws a picture of some size, or draws much and no text."""
    has_text, pixels, length = False, 0, 0
    with suppress(DamagedFile):  # Reading the page will say so.
        for drawn in _drawn_by(ContentScope.of(page), set()):
            if isinstance(drawn, ContentScope):
                has_text = has_text or b"Tj" in drawn.content or b"TJ" in drawn.content
                length += len(drawn.content)
                if b"BI" in drawn.content and _INLINE_IMAGE.search(drawn.content):
                    pixels += len(drawn.content)
            else:
                pixels += as_int(drawn.get("/Width")) * as_int(drawn.get("/Height"))
    return pixels >= _LEAST_PIXELS or (not has_text and length >= _LEAST_OUTLINES)


def _drawn_by(scope: ContentScope, seen: set[int]) -> Iterator[ContentScope | Dictionary]:
    """The content itself, then its images and forms, each once."""
    yield scope
    for name in set(_DRAWN.findall(scope.content)) if b"Do" in scope.content else ():
        drawn = scope.resources.find("/XObject", parse_name(name))
        if isinstance(drawn, Stream) and id(drawn) not in seen:
            seen.add(id(drawn))
            if is_form(drawn):
                yield from _drawn_by(ContentScope.of(drawn, scope.resources), seen)
            else:
                yield drawn
