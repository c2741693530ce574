"""The rules and fills that a writer has turned into borders, shading and underlines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from lembar.pdf.document.geometry import Point
from lembar.pdf.reading.artwork import Artwork, Painted
from lembar.pdf.reading.blocks import PageLayout, Table
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.graphics_objects import GraphicsObject, ImageObject
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line

_LEAST_SHADED_SHARE = 0.6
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
            elif isinstance(place, Table):
                gone.update(cell_paint(place, plain))
            else:
                gone.update(it for it in plain.near(place) if place.encloses(it, _TOUCHING))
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
            span = around(words)
            reach = min(LAYOUT.underline_overhang * line.size, LAYOUT.underline_max_overhang)
            drop = LAYOUT.underline_max_drop * line.size + 1
            under = Extent(span.left, line.baseline - 1, span.right, line.baseline + drop)
            for rule in rules.near(under):
                is_short = line.left - reach < rule.left and rule.right < line.right + reach
                if is_short and rule.height < LAYOUT.underline_max_thickness:
                    yield rule


def cell_paint(table: Table, plain: ExtentIndex[Painted]) -> Iterator[Painted]:
    """Of the rules and fills, those that are the borders and shading of the table's cells: not a
    bar, a tick box or a line to write on that stands in one.
    """
    shaded, ruled = defaultdict(list), defaultdict(list)
    for cell in table.cells:
        left, top, right, bottom = (box := table.extent_of(cell)).edges
        if cell.shading:
            shaded[cell.shading].append(box)
        for side in (at for at, colour in enumerate(cell.borders) if colour):
            edge, is_level = box.edges[side], side % 2 == 1
            ruled[is_level, edge].append((left, right) if is_level else (top, bottom))
    cells = {colour: ExtentIndex(boxes) for colour, boxes in shaded.items()}
    for part in plain.near(table, _TOUCHING):
        if not table.encloses(part, _TOUCHING):
            continue
        is_thin = min(part.width, part.height) <= LAYOUT.rule_max_thickness
        is_flat = not isinstance(part.source, ImageObject)
        is_shading = is_flat and part.colour in cells and _is_under(part, cells[part.colour])
        if is_shading or (is_thin and _is_on_a_border(part, ruled)):
            yield part


def _is_under(fill: Painted, shaded: ExtentIndex[Extent]) -> bool:
    """One that also lies under cells without that shading must stay."""
    overlaps = (it.shared_width(fill) * it.shared_height(fill) for it in shaded.near(fill))
    return sum(overlaps) > _LEAST_SHADED_SHARE * fill.area


def _is_on_a_border(rule: Painted, ruled: dict[tuple[bool, float], list[Point]]) -> bool:
    """A joint between borders is as high as it is wide, and may lie on either kind."""
    for (is_level, edge), stretches in ruled.items():
        across, along = (
            (rule.centre_y, rule.centre_x) if is_level else (rule.centre_x, rule.centre_y)
        )
        thickness = rule.height if is_level else rule.width
        is_on_edge = abs(across - edge) <= _TOUCHING and thickness <= LAYOUT.rule_max_thickness
        if is_on_edge and any(a - _TOUCHING <= along <= b + _TOUCHING for a, b in stretches):
            return True
    return False
