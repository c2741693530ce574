"""What artwork and links add to the text that they lie by: underlines, shading and borders."""

from collections.abc import Sequence

from lembar.pdf.content.colours import Rgb
from lembar.pdf.reading.annotations import Link
from lembar.pdf.reading.artwork import Artwork, Painted
from lembar.pdf.reading.blocks import Alignment, Block, Paragraph, Table
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.tables.rules import Rulings, is_ruled
from lembar.pdf.reading.words import Line

_THICKEST_UNDERLINE = 1.6
_MOST_MARKS = 2000


def mark_words(lines: list[Line], links: list[Link], artwork: Artwork) -> None:
    strokes = [
        it for it in artwork.rules[:_MOST_MARKS] if it.height < _THICKEST_UNDERLINE and it.width > 3
    ]
    by_height: dict[int, list[Painted]] = {}
    for stroke in strokes:
        by_height.setdefault(int(stroke.centre_y), []).append(stroke)
    for line in lines:
        for link in links[:_MOST_MARKS]:
            if link.top <= line.centre_y <= link.bottom:
                for word in line.words:
                    if link.shared_width(word) > 0.4 * min(word.width, link.width):
                        word.link = link.address
        under = (
            range(int(line.baseline), int(line.baseline + 0.25 * line.size) + 1) if strokes else ()
        )
        for stroke in (it for y in under[:20] for it in by_height.get(y, ())):
            if (
                line.left - line.size / 3 < stroke.left
                and stroke.right < line.right + line.size / 3
            ):
                for word in line.words:
                    word.is_underlined |= stroke.shared_width(word) > 0.6 * word.width


def shade(blocks: Sequence[Block], artwork: Artwork) -> None:
    fills, drawn = artwork.fills[-_MOST_MARKS:], None
    long_rules = [it for it in artwork.rules if it.width > 100 and not it.is_white][:_MOST_MARKS]
    tables = [it for it in blocks if not isinstance(it, Paragraph)]
    for block in blocks:
        if isinstance(block, Paragraph):
            block.shading = _colour_under(block, fills)
            below = (
                it for it in long_rules if -1 < it.top - block.bottom < min(1.2 * block.size, 14)
            )
            block.rule_below = next((it for it in below if _underlines(it, block, tables)), None)
        elif isinstance(block, Table):
            drawn = drawn or Rulings.drawn(artwork)
            _decorate(block, [it for it in fills if it.is_near(block, 0)], drawn.within(block))


def _underlines(rule: Painted, paragraph: Paragraph, others: Sequence[Block]) -> bool:
    is_across = 0.9 * paragraph.room.width < rule.shared_width(paragraph.room) > 0.8 * rule.width
    is_typed = paragraph.lines[-1].words[0].is_underlined
    return is_across and not is_typed and not any(it.is_near(rule, 3) for it in others)


def _decorate(table: Table, fills: list[Painted], rules: Rulings) -> None:
    for cell in table.cells:
        left, top, right, bottom = (box := table.extent_of(cell)).edges
        inner = Extent(
            left + box.width / 4,
            top + box.height / 3,
            right - box.width / 4,
            bottom - box.height / 3,
        )
        cell.shading = _colour_under(inner, fills)
        cell.borders = (
            is_ruled(rules.upright, left, top, bottom),
            is_ruled(rules.level, top, left, right),
            is_ruled(rules.upright, right, top, bottom),
            is_ruled(rules.level, bottom, left, right),
        )


def _colour_under(extent: Extent, fills: list[Painted]) -> Rgb | None:
    fill = next((it for it in reversed(fills) if it.encloses(extent, 2.5)), None)
    return None if fill is None or fill.is_white else fill.colour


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
