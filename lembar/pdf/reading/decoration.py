"""What artwork and links add to the text that they lie by: underlines, shading and borders."""

from collections import defaultdict
from collections.abc import Sequence

from lembar.pdf.content.colours import Rgb
from lembar.pdf.reading.annotations import Link
from lembar.pdf.reading.artwork import BLACK, Artwork, Painted
from lembar.pdf.reading.blocks import Alignment, Block, Figure, Paragraph, Table
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.grounds import Grounds
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.tables.rules import Rulings, is_ruled
from lembar.pdf.reading.words import Line


def mark_words(lines: list[Line], links: list[Link], artwork: Artwork) -> None:
    strokes = [
        it
        for it in artwork.rules
        if it.height < LAYOUT.underline_max_thickness and it.width > LAYOUT.underline_min_length
    ]
    index = ExtentIndex(lines)
    for link in links:
        for line in index.near(link):
            if link.top <= line.centre_y <= link.bottom:
                for word in line.words:
                    least = LAYOUT.link_min_overlap * min(word.width, link.width)
                    if link.shared_width(word) > least:
                        word.link = link.address
    by_height: dict[int, list[Painted]] = defaultdict(list)
    for stroke in strokes:
        by_height[int(stroke.centre_y)].append(stroke)
    lowest = max(by_height, default=0)
    for line in lines if strokes else ():
        last = min(line.baseline + LAYOUT.underline_max_drop * line.size, lowest)
        for y in range(int(line.baseline), int(last) + 1):
            if y in by_height:
                _underline(line, by_height[y])


def _underline(line: Line, strokes: list[Painted]) -> None:
    overhang = min(LAYOUT.underline_overhang * line.size, LAYOUT.underline_max_overhang)
    left, right = line.left - overhang, line.right + overhang
    for stroke in strokes:
        if left < stroke.left and stroke.right < right:
            for word in line.words:
                if stroke.shared_width(word) > LAYOUT.underline_min_cover * word.width:
                    word.is_underlined = True


def decorate(blocks: Sequence[Block], artwork: Artwork) -> None:
    """Gives paragraphs, cells and words their grounds, and the rules that they have as borders."""
    grounds, borders = Grounds(artwork), None
    seen = [it for it in artwork.rules if not it.is_white]
    long_rules = ExtentIndex([it for it in seen if it.width > LAYOUT.border_min_length])
    boxes = ExtentIndex([it for it in blocks if not isinstance(it, Paragraph)])
    for block in blocks:
        if isinstance(block, Paragraph):
            grounds.give_to_paragraph(block)
            if long_rules.items:
                block.rule_below = _rule_below(block, long_rules, boxes)
        elif isinstance(block, Table):
            grounds.give_to_cells(block)
            borders = borders or _Borders(Rulings.drawn(artwork), seen)
            borders.give_to_cells(block)


def _rule_below(
    paragraph: Paragraph, rules: ExtentIndex[Painted], boxes: ExtentIndex[Table | Figure]
) -> Painted | None:
    room, y = paragraph.room, paragraph.bottom
    top, bottom = y - LAYOUT.border_overlap, y + LAYOUT.border_max_gap
    for rule in rules.near(Extent(room.left, top, room.right, bottom)):
        shared = rule.shared_width(room)
        if (
            top < rule.top < y + LAYOUT.border_max_drop * paragraph.lines[-1].size
            and shared > LAYOUT.border_min_cover * room.width
            and shared > LAYOUT.border_min_own_share * rule.width
            and not paragraph.lines[-1].words[0].is_underlined
            and not boxes.near(rule, LAYOUT.border_clearance)
        ):
            return rule
    return None


class _Borders:
    def __init__(self, rulings: Rulings, pieces: list[Painted]) -> None:
        self._rulings, self._pieces = rulings, ExtentIndex(pieces)
        self._colours = list({it.colour for it in pieces})

    def give_to_cells(self, table: Table) -> None:
        rules = self._rulings.within(table)
        for cell in table.cells:
            left, top, right, bottom = table.extent_of(cell).edges
            x, y = (left + right) / 2, (top + bottom) / 2
            cell.borders = (
                self._colour_at(left, y) if is_ruled(rules.upright, left, top, bottom) else None,
                self._colour_at(x, top) if is_ruled(rules.level, top, left, right) else None,
                self._colour_at(right, y) if is_ruled(rules.upright, right, top, bottom) else None,
                self._colour_at(x, bottom) if is_ruled(rules.level, bottom, left, right) else None,
            )

    def _colour_at(self, x: float, y: float) -> Rgb:
        """That of the topmost piece. Pieces may meet with a break just there."""
        if len(self._colours) == 1:
            return self._colours[0]
        reach = LAYOUT.ruling_same_place + LAYOUT.ruling_max_break / 2
        pieces = self._pieces.near(Extent(x, y, x, y), reach)
        return pieces[-1].colour if pieces else BLACK


def align_columns(table: Table) -> None:
    """A line by itself does not show how it is aligned, but a column of them does."""
    columns: dict[range, list[Paragraph]] = {}
    for cell in table.cells:
        if cell.rows.start >= table.header_rows:
            single = [it for it in cell.paragraphs if len(it.lines) == 1 and not it.is_turned]
            columns.setdefault(cell.columns, []).extend(single)
    for paragraphs in columns.values():
        edges: dict[Alignment, list[float]] = {
            "left": [it.left for it in paragraphs],
            "right": [it.right for it in paragraphs],
            "center": [it.centre_x for it in paragraphs],
        }
        counts = {side: len({round(x) for x in places}) for side, places in edges.items()}
        if min(counts.values()) < max(counts.values()):
            for paragraph in paragraphs:
                paragraph.alignment = min(counts, key=counts.__getitem__)
