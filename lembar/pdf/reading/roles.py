"""Which paragraphs are headings, list items and captions. Sound tags decide before geometry."""

import re
from collections.abc import Sequence

from lembar.pdf.reading.blocks import Block, Paragraph
from lembar.pdf.reading.font_sizes import FontSizeStats
from lembar.pdf.reading.headings import headings_among
from lembar.pdf.reading.list_markers import Marker, marker_of
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.tables.entries import CAPTION

_HEADING_TAG = re.compile(r"/H([1-6])?|/Title")
_NEVER_HEADINGS = ("/LI", "/TOCI", "/TH", "/Note")


def give_roles(blocks: Sequence[Block], scale: FontSizeStats | None) -> None:
    """Without a scale, as in a table's cell, there are no headings."""
    paragraphs = [it for it in blocks if isinstance(it, Paragraph)]
    for paragraph in paragraphs:
        if paragraph.role == "body" and _is_caption(paragraph):
            paragraph.role = "caption"
    if scale:
        _mark_headings(blocks, paragraphs, scale)
    _mark_items(paragraphs)


def _tagged_role(paragraph: Paragraph) -> str:
    return paragraph.tag.role if paragraph.tag else ""


def _mark_headings(
    blocks: Sequence[Block], paragraphs: list[Paragraph], scale: FontSizeStats
) -> None:
    """Many authors only make a heading bold, which tags it as a paragraph. So its look counts,
    unless the page shows that its author tags headings, and it is no larger than the body.
    """
    tagged = {it: _HEADING_TAG.fullmatch(_tagged_role(it)) for it in paragraphs}
    has_tagged_headings = any(tagged.values())
    by_look = headings_among(blocks, scale)
    for paragraph, tag in tagged.items():
        is_denied = _tagged_role(paragraph) in _NEVER_HEADINGS or (
            has_tagged_headings and paragraph.tag is not None and not scale.is_large(paragraph)
        )
        if tag or (paragraph in by_look and not is_denied):
            paragraph.role = "heading"
            paragraph.level = int(tag[1]) if tag and tag[1] else scale.level_of(paragraph)


def _mark_items(paragraphs: list[Paragraph]) -> None:
    markers = {it: marker for it in paragraphs if (marker := marker_of(it.lines[0]))}
    if not markers:
        return
    capitals = {it for it in markers.values() if it.text[0].isupper()}
    open_items: list[float] = []
    for paragraph in paragraphs:
        marker = markers.get(paragraph) if paragraph.role == "body" else None
        if marker and not _is_initial(marker, paragraph, capitals):
            paragraph.role, paragraph.marker = "item", marker
            open_items = [*_outer_items(open_items, paragraph), _marker_place(paragraph)]
            paragraph.level = (paragraph.tag and paragraph.tag.list_depth) or len(open_items)
        elif open_items and (
            paragraph.role in ("heading", "caption")
            or paragraph.left < open_items[0] + paragraph.size / 2
        ):
            open_items = []


def _is_caption(paragraph: Paragraph) -> bool:
    """`Table 2 shows` begins a sentence."""
    if _tagged_role(paragraph) == "/Caption":
        return True
    if not CAPTION.match(paragraph.lines[0].text):
        return False
    words = paragraph.text.split(maxsplit=3)
    return len(words) < 3 or words[1][-1] in ".:" or not words[2][0].islower()


def _is_initial(marker: Marker, paragraph: Paragraph, others: set[Marker]) -> bool:
    """As in `I. Newton`: no more than a space follows it, and no item comes before or after."""
    if not marker.may_be_initial or _tagged_role(paragraph) == "/LI":
        return False
    first, second = paragraph.lines[0].words[:2]
    return second.left - first.right < LAYOUT.initial_gap * paragraph.size and not any(
        marker.follows(it) or it.follows(marker) for it in others
    )


def _marker_place(item: Paragraph) -> float:
    return -item.right if item.is_right_to_left else item.lines[0].left


def _outer_items(places: list[float], item: Paragraph) -> list[float]:
    place, size = _marker_place(item), item.size
    outer = [it for it in places if it < place - LAYOUT.least_list_indent * size]
    return outer if outer and place - outer[-1] < LAYOUT.widest_list_indent * size else []
