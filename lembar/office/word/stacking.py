"""Sets items one under another, as Word will, so that each stands as near its place as it can."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lembar.office.word.plan import LEAST_LINE, Gap, Graphic, Item, TablePlan
from lembar.pdf.reading.extent import Extent

if TYPE_CHECKING:
    from lembar.office.word.pagination.sections import Section

_SAME_SPACING = 0.7
"""In points. Spacings that differ by less are written alike, and a later one makes up for it."""


@dataclass(slots=True, eq=False)
class Placement:
    item: Item
    room: Extent
    """What its indents are measured from."""
    top: float
    """Where it comes to stand."""
    space_before: float = 0
    space_after: float = 0
    starts_page: bool = False
    stands_free: bool = False
    """Even as a heading, it need not be on the page of what follows."""
    keeps_two_lines: bool = False
    """On each side of a page break."""
    anchored: list[Graphic] = field(default_factory=list)
    bookmarks: list[str] = field(default_factory=list)
    ends_section: "Section | None" = None
    rest: "Placement | None" = None
    """The part that goes on from it, in the same paragraph or table."""
    begun_in: "Placement | None" = None
    """For such a part, the first."""

    @property
    def bottom(self) -> float:
        return self.top + self.item.height

    @property
    def first_part(self) -> "Placement":
        return self.begun_in or self

    @property
    def last_part(self) -> "Placement":
        part = self
        while part.rest:
            part = part.rest
        return part


def stacked(
    items: Sequence[Item],
    room: Extent,
    top: float,
    *,
    after: Placement | None = None,
    is_exact: bool = False,
) -> list[Placement]:
    """`after` is one that ends at the top, and comes first among those given back. Unless
    `is_exact`, spacings that are nearly the same become so.
    """
    placements = [after] if after else []
    reached, spacings = top, [0.0]
    for item in items:
        space = max(item.top - reached, 0)
        if not is_exact:
            space = _alike(space, spacings)
        if isinstance(item, TablePlan):
            reached += _make_space(placements, room, reached, space)
            space = 0
        placements.append(Placement(item, room, reached + space, space))
        reached += space + item.height
    return placements


def closed(placements: list[Placement], room: Extent, top: float) -> list[Placement]:
    """A cell, a text box and a section end with a paragraph."""
    if placements and not isinstance(placements[-1].item, TablePlan):
        return placements
    reached = placements[-1].bottom if placements else top
    return [*placements, Placement(Gap.at(reached), room, reached)]


def bottom_of(items: Sequence[Item], top: float) -> float:
    """With the paragraph that closes them."""
    room = Extent(0, top, 0, top)
    return closed(stacked(items, room, top, is_exact=True), room, top)[-1].bottom


def _alike(space: float, earlier: list[float]) -> float:
    near = min(earlier, key=lambda it: abs(it - space))
    if abs(near - space) < _SAME_SPACING:
        return near
    earlier.append(round(2 * space) / 2)
    return earlier[-1]


def _make_space(placements: list[Placement], room: Extent, reached: float, space: float) -> float:
    """A table has no space before it, and two that touch would become one."""
    if placements and not isinstance(placements[-1].item, TablePlan):
        placements[-1].space_after = space
        return space
    if not placements and space < LEAST_LINE:
        return 0
    placements.append(Placement(Gap.at(reached, space), room, reached))
    return placements[-1].item.height
