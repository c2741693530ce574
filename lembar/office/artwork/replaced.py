"""The rules and fills that a writer has turned into borders, shading and underlines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from lembar.pdf.reading.artwork import Artwork, Painted
from lembar.pdf.reading.blocks import PageLayout, Table
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.graphics_objects import GraphicsObject, ImageObject
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line

_TOUCHING = 3.0
"""In points."""


class Replaced:
    def __init__(self, artwork: Artwork, given: Iterable[Extent]) -> None:
        """See `ArtworkCollector.drawings`."""
        gone: set[Painted] = set()
        plain = ExtentIndex([*artwork.rules, *artwork.fills])
        for place in given:
            if isinstance(place, Painted):
                gone.add(place)
                continue
            inside = [it for it in plain.near(place, _TOUCHING) if place.encloses(it, _TOUCHING)]
            gone.update(_of_cells(place, inside) if isinstance(place, Table) else inside)
        self._left: dict[GraphicsObject, list[Painted]] = {it.source: [] for it in gone}
        if gone:
            for part in plain.items:
                if part.source in self._left and part not in gone:
                    self._left[part.source].append(part)
            for curved in (it for it in artwork.shapes if it not in gone):
                self._left.pop(curved.source, None)

    def left_of(self, painted: GraphicsObject) -> list[Painted] | None:
        """None if it is to be drawn whole."""
        return self._left.get(painted)


def underlines(page: PageLayout, lines: Iterable[Line]) -> Iterator[Painted]:
    """The rules that make the lines' words underlined."""
    rules = ExtentIndex(page.artwork.rules)
    for line in lines if rules.items else ():
        if words := [it for it in line.words if it.is_underlined]:
            span, reach = around(words), LAYOUT.underline_overhang * line.size
            drop = LAYOUT.underline_max_drop * line.size + 1
            under = Extent(span.left, line.baseline - 1, span.right, line.baseline + drop)
            for rule in rules.near(under):
                is_short = line.left - reach < rule.left and rule.right < line.right + reach
                if is_short and rule.height < LAYOUT.underline_max_thickness:
                    yield rule


def _of_cells(table: Table, inside: list[Painted]) -> Iterator[Painted]:
    """Not a bar, a tick box or a line to write on that stands in a cell."""
    shaded = defaultdict(list)
    for cell in table.cells:
        if cell.shading:
            shaded[cell.shading].append(table.extent_of(cell))
    indices = {colour: ExtentIndex(cells) for colour, cells in shaded.items()}
    is_ruled = any(any(it.borders) for it in table.cells)
    for part in inside:
        if min(part.width, part.height) <= LAYOUT.rule_max_thickness and is_ruled:
            is_level = part.width > part.height
            middle, edges = (part.centre_y, table.ys) if is_level else (part.centre_x, table.xs)
            if any(abs(middle - it) <= _TOUCHING for it in edges):
                yield part
                continue
        is_flat = not isinstance(part.source, ImageObject)
        if is_flat and part.colour in indices and indices[part.colour].near(part):
            yield part
