"""A frame that was widened, to take in a column that was missed, is as wide on the other pages.

A narrower one holds for its own page alone, as elsewhere it might cut off values unseen.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.tables.areas import TableArea, area_of, extent_of
from lembar.pdf.reading.tables.matching import TableShape, carried, families_of


@dataclass
class Widening:
    areas: dict[int, list[TableArea]]
    """All the tables of each page that follows a marked one."""
    sources: dict[tuple[int, int], set[int]]
    """The marked pages behind each area, marked or not, by its page and its place there."""


def widening_of(
    found: Mapping[int, list[TableShape]], marked: Mapping[int, Sequence[TableArea]]
) -> Widening:
    families = families_of(it for each in found.values() for it in each)
    widening = Widening({}, {})
    grown: dict[TableShape, Extent] = {}
    grown_by: dict[TableShape, set[int]] = defaultdict(set)
    for index, areas in marked.items():
        for at, area in enumerate(areas):
            for source in found.get(index, ()):
                box = extent_of(area, source.frame)
                if not (box.holds(source.extent) and _is_wider(box, source.extent)):
                    continue
                for target in (it for it in families[source] if it.page not in marked):
                    left, right = (carried(x, source, target) for x in (box.left, box.right))
                    wide = replace(target.extent, left=left, right=right)
                    grown[target] = around([wide, target.extent])
                    grown_by[target].add(index)
                    widening.sources[index, at] = {index}
    for index in {it.page for it in grown}:
        kept = _without_swallowed(found[index], grown)
        widening.areas[index] = [area_of(box, None, it.frame) for it, box in kept.items()]
        widening.sources |= {(index, at): grown_by[it] for at, it in enumerate(kept)}
    return widening


def _is_wider(box: Extent, found: Extent) -> bool:
    return max(found.left - box.left, box.right - found.right) > LAYOUT.added_column_min_width


def _without_swallowed(
    shapes: list[TableShape], grown: Mapping[TableShape, Extent]
) -> dict[TableShape, Extent]:
    """The columns that were missed may have been taken for a table of their own."""
    kept = {it: grown.get(it, it.extent) for it in shapes}
    for shape in (it for it in shapes if it in grown and it in kept):
        for other in [it for it in kept if it is not shape and kept[shape].holds(it.extent)]:
            kept[shape] = around([kept[shape], kept.pop(other)])
    return kept
