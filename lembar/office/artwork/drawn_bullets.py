"""Browsers draw bullets as small discs and squares. Here those become the markers of items."""

from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from lembar.pdf.reading.artwork import Painted
from lembar.pdf.reading.blocks import Block, PageLayout, Paragraph
from lembar.pdf.reading.extent import Extent, around, edges_around
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.graphics_objects import FilledPath, GraphicsObject, PathObject, are_alike
from lembar.pdf.reading.list_markers import Marker
from lembar.pdf.reading.words import Line

_SMALLEST, _LARGEST, _FARTHEST = 0.18, 0.48, 1.6
"""In ems: a bullet's size, and its gap from the text. A tick box and a legend's key are larger."""
_LARGEST_MARK = 20.0
"""In points."""
_SQUARENESS = 1.2
_SAME_INDENT = 0.5
"""In ems."""
_DEEPEST_STEP = 5.0


def make_items_of_drawn_bullets(page: PageLayout) -> list[Painted]:
    """Gives the artwork that became markers. Paragraphs are cut where an item begins in them."""
    parts: dict[GraphicsObject, list[Painted]] = defaultdict(list)
    for part in (*page.artwork.shapes, *page.artwork.fills, *page.artwork.rules):
        if max(part.width, part.height) < _LARGEST_MARK and isinstance(part.source, PathObject):
            parts[part.source].append(part)
    marks = ExtentIndex(
        [Painted(*edges_around(it), it[0].colour, source, 0, False) for source, it in parts.items()]
    )
    if not marks.items:
        return []
    used: list[Painted] = []
    cut: dict[Block, list[Paragraph]] = {}
    for block in page.blocks:
        if isinstance(block, Paragraph) and block.role == "body" and not block.marker:
            bullets = {
                at: it for at, line in enumerate(block.lines) if (it := _bullet(line, marks))
            }
            if bullets and not (block.is_continuation or block.next_part or block.notes):
                cut[block] = _items(block, bullets)
                used += [part for it in bullets.values() for part in parts[it.source]]
    for blocks in (page.blocks, *(it.blocks for zone in page.zones for it in zone)) if cut else ():
        blocks[:] = [part for it in blocks for part in cut.get(it, [it])]
    _give_levels(page.blocks, {it for items in cut.values() for it in items if it.marker})
    return used


def _bullet(line: Line, marks: ExtentIndex[Painted]) -> Painted | None:
    """Just before the line, at the height of its small letters, and in their colour."""
    size, ink = line.size, line.words[0].text_run.state.fill
    place = Extent(
        line.left - _FARTHEST * size, line.baseline - 0.6 * size, line.left, line.baseline
    )
    near = marks.near(place)
    if len(near) != 1 or not place.holds(mark := near[0]) or mark.right > line.left:
        return None
    narrow, wide = sorted((mark.width, mark.height))
    fits = _SMALLEST * size <= narrow and wide <= min(_LARGEST * size, _SQUARENESS * narrow)
    return mark if fits and mark.source.paint and are_alike(mark.source.paint, ink) else None


def _items(paragraph: Paragraph, bullets: dict[int, Painted]) -> list[Paragraph]:
    items = []
    for start, stop in pairwise(sorted({0, *bullets, len(paragraph.lines)})):
        lines = paragraph.lines[start:stop]
        item = replace(paragraph, lines=lines, follows_line_break=False)
        if mark := bullets.get(start):
            sign = _sign(mark)
            word = replace(lines[0].words[0], left=mark.left, right=mark.right, text=sign)
            word.letters = [replace(word.letters[0], text=sign, left=mark.left, right=mark.right)]
            word.link, word.is_underlined, word.shift, word.glyph_count = "", False, 0, 1
            first, *rest = lines[0].words
            lines[0] = Line.of([word, replace(first, follows_space=True), *rest])
            item.role, item.marker = "item", Marker(sign, "bullet")
            item.alignment = "justify" if paragraph.alignment == "justify" else "left"
        item.left, item.top, item.right, item.bottom = around(lines).edges
        item.rule_below = paragraph.rule_below if stop == len(paragraph.lines) else None
        items.append(item)
    return items


def _sign(mark: Painted) -> str:
    source = mark.source
    is_round = isinstance(source, PathObject) and any(it == b"c" for _operands, it in source.built)
    return ("•" if is_round else "▪") if isinstance(source, FilledPath) else "◦"


def _give_levels(blocks: list[Block], items: set[Paragraph]) -> None:
    indents: list[float] = []
    for block in blocks if items else ():
        if not (isinstance(block, Paragraph) and block in items):
            indents = []
            continue
        indents = [it for it in indents if it < block.left - _SAME_INDENT * block.size]
        if indents and block.left - indents[-1] > _DEEPEST_STEP * block.size:
            indents = []
        indents.append(block.left)
        block.level = len(indents)
