"""Reading order, by cutting the page along its white space: columns first, then bands.

Where no clean cut is left, the order of drawing stands, which is usually the author's.
"""

import unicodedata
from collections.abc import Callable
from itertools import chain

from lembar.pdf.document.geometry import Box
from lembar.pdf.reading.blocks import Block, blocks_of
from lembar.pdf.reading.tables import in_rows
from lembar.pdf.reading.words import PageText

_NARROWEST_COLUMN = 9
"""In ems. Anything narrower is taken for part of a table or of a list."""
_DEEPEST_CUT = 12


def blocks_in_order(text: PageText) -> list[Block]:
    """Text that runs another way, such as a note up the margin, follows the main text."""
    by_direction: dict[int, list[Block]] = {}
    for block in blocks_of(text):
        by_direction.setdefault(block.style.quarter_turns, []).append(block)
    groups = sorted(by_direction.values(), key=_word_count, reverse=True)
    return [block for group in groups for block in _ordered(group, _DEEPEST_CUT)]


def _ordered(blocks: list[Block], cuts_left: int) -> list[Block]:
    parts = _columns(blocks) or _bands(blocks)
    if len(parts) == 1 or not cuts_left:
        return in_rows(blocks)
    return [block for part in parts for block in _ordered(part, cuts_left - 1)]


def _columns(blocks: list[Block]) -> list[list[Block]]:
    columns = _cut(blocks, lambda box: (box.left, box.right))
    if len(columns) == 1 or sum(map(_is_prose, columns)) < 2:
        return []
    return columns[::-1] if _is_right_to_left(blocks) else columns


def _bands(blocks: list[Block]) -> list[list[Block]]:
    """Paragraphs of two columns may end level by chance, so bands that share a gutter stay one."""
    bands: list[list[Block]] = []
    for band in _cut(blocks, lambda box: (box.top + 1, box.bottom - 1)):
        if bands and _continues_columns(bands[-1], band):
            bands[-1] += band
        else:
            bands.append(band)
    return bands


def _continues_columns(above: list[Block], band: list[Block]) -> bool:
    """A running head or a page number stands well clear of the columns."""
    gap = min(block.box.top for block in band) - max(block.box.bottom for block in above)
    is_near = gap < 2 * max(block.style.size for block in band)
    return is_near and len(_columns(above + band)) >= max(2, len(_columns(above)))


def _cut(blocks: list[Block], span: Callable[[Box], tuple[float, float]]) -> list[list[Block]]:
    """Groups with clear space between them along one axis. Each keeps the order that it had."""
    groups: list[list[int]] = []
    reach = float("-inf")
    for start, end, position in sorted((*span(b.box), n) for n, b in enumerate(blocks)):
        if start > reach:
            groups.append([])
        groups[-1].append(position)
        reach = max(reach, end)
    return [[blocks[position] for position in sorted(group)] for group in groups]


def _is_prose(column: list[Block]) -> bool:
    return any(
        len(block.lines) > 1 and block.box.width >= _NARROWEST_COLUMN * block.style.size
        for block in column
    )


def _is_right_to_left(blocks: list[Block]) -> bool:
    words = chain.from_iterable(block.lines[0].words for block in blocks)
    kinds = [unicodedata.bidirectional(word.text[0]) for word in words]
    return kinds.count("R") + kinds.count("AL") > kinds.count("L")


def _word_count(blocks: list[Block]) -> int:
    return sum(len(line.words) for block in blocks for line in block.lines)
