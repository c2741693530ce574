"""The fate in Word of what a page draws outside its figures.

A rule may have become a border or an underline, and a rectangle some shading. The rest is loose,
and is put behind the text where it stood.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from lembar.pdf.content.colours import Rgb
from lembar.pdf.reading.accounting import paragraphs_in
from lembar.pdf.reading.artwork import Painted
from lembar.pdf.reading.blocks import Block, Figure, PageLayout, Paragraph, Table
from lembar.pdf.reading.clusters import clusters
from lembar.pdf.reading.extent import Extent, around, edges_around
from lembar.pdf.reading.grounds import STAND_IN, is_light

_TOUCHING = 3.0
"""In points."""
_MOST_RECTANGLES, _MOST_PICTURES = 200, 30
"""On one page. Word grows slow with more, and each picture is rendered by itself."""


@dataclass(slots=True, eq=False)
class LooseArtwork(Extent):
    colour: Rgb | None
    """Of a plain rectangle. Anything else becomes a picture."""


def ground_light_words(page: PageLayout, pictured: Sequence[Extent]) -> None:
    """Those on a picture that Word does not get would else be white on white."""
    lost = [it for it in page.backdrops if not any(at.encloses(it) for at in pictured)]
    for paragraph in _level_paragraphs(page) if lost else ():
        for word in (word for line in paragraph.lines for word in line.words):
            is_bare = not (word.ground or paragraph.shading)
            if is_bare and is_light(word.text_run.colour) and any(it.holds(word) for it in lost):
                word.ground = STAND_IN


def loose_artwork(page: PageLayout, pictured: Sequence[Extent]) -> tuple[list[LooseArtwork], bool]:
    """With whether that is all of it. `pictured` are the parts of the page that are pictures."""
    artwork, tables, paragraphs = page.artwork, page.tables(), _level_paragraphs(page)
    words = [word for it in paragraphs for line in it.lines for word in line.words]
    cells = ((table.extent_of(it), it.shading) for table in tables for it in table.cells)
    grounds: dict[Rgb | None, list[Extent]] = {}
    for place, colour in (
        *((it, it.shading) for it in paragraphs if it.shading),
        *((it, it.ground) for it in words if it.ground),
        *(pair for pair in cells if pair[1]),
    ):
        grounds.setdefault(colour, []).append(place)
    borders = {it.rule_below for it in paragraphs}

    def is_replaced(item: Painted) -> bool:
        return item in borders or any(map(item.holds, grounds.get(item.colour, ())))

    def remaining(items: list[Painted], places: Sequence[Extent]) -> list[Painted]:
        unplaced = (it for it in items if not any(at.encloses(it, _TOUCHING) for at in places))
        return [it for it in unplaced if not (it.is_white or is_replaced(it))]

    plain = [
        *remaining(artwork.fills, [*pictured, *tables]),
        *_not_underlines(remaining(artwork.rules, [*pictured, *tables]), paragraphs),
    ]
    others = remaining([*artwork.pictures, *artwork.shapes], pictured)
    pictures = [LooseArtwork(*edges_around(it), None) for it in clusters(others, _TOUCHING)]
    kept = [
        *(LooseArtwork(*it.edges, it.colour) for it in plain if len(plain) <= _MOST_RECTANGLES),
        *[it for it in pictures if _can_be_cut_out(it, page)][:_MOST_PICTURES],
    ]
    return kept, len(kept) == len(plain) + len(pictures)


def uncover(backdrop: Extent, page: PageLayout) -> None:
    """The backdrop has the pale ground of its paragraphs, whose shading would hide the rest."""
    for paragraph in (it for it in page.blocks if isinstance(it, Paragraph)):
        if paragraph.shading and is_light(paragraph.shading) and backdrop.holds(paragraph):
            paragraph.shading = None


def by_host(loose: list[LooseArtwork], page: PageLayout) -> dict[Block | None, list[LooseArtwork]]:
    """By the nearest block, with which it is to move. What lies in a margin has none.

    What would be anchored in a table that goes on from the page before is absent.
    """
    hosts: dict[Block | None, list[LooseArtwork]] = {}
    blocks = [it for it in page.blocks if isinstance(it, Figure) or not it.is_continuation]
    continued = [it for it in page.tables() if it.is_continuation]
    for artwork in loose:
        is_in_margin = artwork.shared_height(page.text_area) < 0 or not blocks
        if is_in_margin and not continued:
            hosts.setdefault(None, []).append(artwork)
        elif not (is_in_margin or any(it.holds(artwork) for it in continued)):
            hosts.setdefault(min(blocks, key=partial(_distance, artwork)), []).append(artwork)
    return hosts


def _distance(artwork: Extent, block: Block) -> float:
    """From the top of the artwork."""
    below, above = artwork.top - block.bottom, block.top - artwork.top
    return max(below, above, 0) + max(-artwork.shared_width(block), 0)


def _level_paragraphs(page: PageLayout) -> list[Paragraph]:
    blocks = (*page.header, *page.blocks, *page.footnotes, *page.footer)
    return list(paragraphs_in(it for it in blocks if not isinstance(it, Figure)))


def _not_underlines(rules: list[Painted], paragraphs: list[Paragraph]) -> list[Painted]:
    lines = [line for it in paragraphs for line in it.lines] if rules else []
    marked = [some for line in lines if (some := [it for it in line.words if it.is_underlined])]
    underlined = list(map(around, marked))
    return [rule for rule in rules if not any(it.holds(rule, _TOUCHING) for it in underlined)]


def _can_be_cut_out(box: Extent, page: PageLayout) -> bool:
    """Not if its picture would repeat a figure or a table's rules, or lie under shading."""
    for block in page.blocks:
        if isinstance(block, Figure) and box.holds(block):
            return False
        if isinstance(block, Table) and block.is_near(box, -_TOUCHING):
            bare = (block.extent_of(it) for it in block.cells if not it.shading)
            if not any(it.encloses(box, _TOUCHING) for it in bare):
                return False
    return min(box.width, box.height) > 0
