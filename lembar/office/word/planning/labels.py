"""The bullet or the number that begins a paragraph, a heading's and a clause's too."""

import re

from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.list_markers import Marker, marker_in

CLAUSE_NUMBER = re.compile(r"((?:0|[1-9]\d?)(?:\.(?:0|[1-9]\d?)){0,8})([.)]?)")


def marker_before(paragraph: Paragraph) -> Marker | None:
    """Whether it counts anything shows only beside the others, so this may be a mere figure."""
    line = paragraph.lines[0]
    if len(line.words) < 2 or paragraph.is_continuation:
        return None
    if paragraph.role == "item":
        return paragraph.marker
    first = line.words[0]
    if paragraph.role not in ("heading", "body") or first.shift or not line.words[1].follows_space:
        return None
    if CLAUSE_NUMBER.fullmatch(first.text) and (paragraph.role == "heading" or "." in first.text):
        is_figure = not any(it.text[0].isalpha() for it in line.words[1:3])
        return None if is_figure else Marker(first.text, "other")
    marker = marker_in(first.text, line) if paragraph.role == "heading" else None
    return marker if marker and marker.number else None
