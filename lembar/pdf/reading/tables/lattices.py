"""Where rules cross so as to bound cells, and are no mere frame, diagram or chart."""

from lembar.pdf.reading.artwork import Painted
from lembar.pdf.reading.clusters import clusters
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.lines import rows_of
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.tables.entries import CAPTION, entries_of, gaps_in
from lembar.pdf.reading.tables.rules import Rulings
from lembar.pdf.reading.words import Line


def lattice_boxes(rules: Rulings) -> list[Extent]:
    """The smallest first, so that a table in a frame keeps its lines."""
    if not (rules.upright and rules.level):
        return []
    groups = clusters(rules.extents(), LAYOUT.ruling_same_place)
    boxes = (_lattice_box(it) for it in groups if len(it) >= LAYOUT.lattice_min_rulings)
    return sorted(filter(None, boxes), key=lambda box: box.area)


def without_titles(box: Extent, lines: list[Line], rules: Rulings) -> list[Line]:
    """A frame may hold a table's caption and notes too. It shrinks the box to what is left."""
    walls = [it for it in rules.within(box).upright if _is_inner(it.place, box)]
    top, bottom = min(it.start for it in walls), max(it.end for it in walls)
    above = rows_of(it for it in lines if it.centre_y < top)
    below = rows_of(it for it in lines if it.centre_y > bottom)
    if above and (
        CAPTION.match(above[0][0].text) or (len(above) > 1 and not any(map(gaps_in, above)))
    ):
        box.top = top
    is_note = len(below) > 1 or any(
        len(row[0].text) > LAYOUT.lattice_note_min_length or ":" in row[0].text for row in below
    )
    if is_note and 2 * sum(bool(gaps_in(entries_of(row))) for row in below) < len(below):
        box.bottom = bottom
    return [it for it in lines if box.holds(it)]


def has_curves(box: Extent, lines: list[Line], shapes: list[Painted]) -> bool:
    """Whether it is a chart's grid. The lines and shapes are those that it holds."""
    shapes = [it for it in shapes if not (it.is_box or it.encloses(box, LAYOUT.lattice_wall_inset))]
    if not shapes or sum(it.area for it in lines) >= LAYOUT.chart_max_text_share * box.area:
        return False
    is_long = max(it.area for it in shapes) > LAYOUT.chart_min_curve_share * box.area
    is_spread = around(shapes).area > LAYOUT.chart_min_spread * box.area
    return is_spread and (is_long or len(shapes) > len(lines))


def _lattice_box(rules: list[Extent]) -> Extent | None:
    box, widths = around(rules), [it.width for it in rules]
    # The boxes of a diagram are joined by lines too, but few of those run far across it.
    shortest = LAYOUT.lattice_long_ruling * box.width
    if sum(it for it in widths if it > shortest) < LAYOUT.lattice_min_long_share * sum(widths):
        return None
    walls = sum(it.height for it in rules if _is_inner(it.left, box))
    floors = {it.top for it in rules if it.width}
    return box if len(floors) > 1 and walls > LAYOUT.lattice_min_wall_share * box.height else None


def _is_inner(x: float, box: Extent) -> bool:
    return box.left + LAYOUT.lattice_wall_inset < x < box.right - LAYOUT.lattice_wall_inset
