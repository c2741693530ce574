"""A stretch's headers and footers: for its first page, its odd pages and its even ones.

What every page draws in the same place, such as a letterhead, moves into them.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Literal

from lembar.office.artwork.drawingml import shape_properties
from lembar.office.artwork.drawings import Drawing, Picture
from lembar.office.word.pagination.page_edges import depth_of
from lembar.office.word.pagination.stretches import Stretch
from lembar.office.word.plan import Graphic, PagePlan, TextBox, paragraphs_within
from lembar.pdf.reading.extent import Extent, around

Side = Literal["default", "even", "first"]
_FEWEST_FACING_PAGES = 6
"""With fewer, what two odd pages both draw may be chance."""
_FOOTER_CLEARANCE = 4.0
"""In points."""


@dataclass(eq=False)
class RunningParts:
    """The header and the footer of one side."""

    page: PagePlan
    """The first that has them."""
    number: int
    graphics: list[Graphic]
    look: Hashable


class Running:
    def __init__(self, stretch: Stretch, text: Extent) -> None:
        """It takes the repeated graphics out of the pages."""
        self._stretch, pages = stretch, stretch.pages
        self._keys = {it: _key_of(it) for page in pages for it in page.floats} if pages[1:] else {}
        self.sides = self._sides()
        shown = [it.page for it in self.sides.values()]
        tops = (around(it.header).top for it in shown if it.header)
        self.header_top = max(min([text.top - _FOOTER_CLEARANCE, *tops]), 0)
        overlaps = (
            depth_of(it) + _FOOTER_CLEARANCE - around(it.footer).top for it in pages if it.footer
        )
        self.footer_drop = max([0, *overlaps])
        """So far the footers move down, lest one push its page's last line over."""
        bottoms = (around(it.footer).bottom + self.footer_drop for it in shown if it.footer)
        self.footer_bottom = min(
            max([text.bottom + _FOOTER_CLEARANCE, *bottoms]), pages[0].size.bottom
        )

    def side_of(self, number: int) -> Side:
        if number == self._stretch.first_number and "first" in self.sides:
            return "first"
        return "even" if number % 2 == 0 and "even" in self.sides else "default"

    def _sides(self) -> dict[Side, RunningParts]:
        first, *later = self._stretch.numbered()
        by_parity = {parity: [it for it in later if it[0] % 2 == parity] for parity in (1, 0)}
        groups = [it for it in by_parity.values() if it] or [[first]]
        is_facing = len({_look_of(it[0][1]) for it in groups}) > 1
        if len(later) < _FEWEST_FACING_PAGES and not is_facing:
            groups = [later or [first]]
        repeated = [self._repeated([page for _number, page in it], first[1]) for it in groups]
        parts = [self._parts(group, keys) for group, keys in zip(groups, repeated, strict=True)]
        sides: dict[Side, RunningParts] = {"default": parts[0]}
        if parts[-1].look != parts[0].look:
            sides["even"] = parts[-1]
        if later:
            own = self._parts([first], self._movable(first[1], set().union(*repeated)))
            if own.look != (parts[0] if first[0] % 2 else parts[-1]).look:
                sides["first"] = own
        return sides

    def _repeated(self, pages: list[PagePlan], first: PagePlan) -> set[Hashable]:
        if not self._keys:
            return set()
        witnesses = pages if pages[1:] else [*pages, first]
        keys = set.intersection(*({self._keys[it] for it in page.floats} for page in witnesses))
        while keys and any((own := self._movable(page, keys)) != keys for page in pages):
            keys = own
        return keys

    def _movable(self, page: PagePlan, keys: set[Hashable]) -> set[Hashable]:
        """A header lies under all else, so what lies over another graphic must stay."""
        movable: set[Hashable] = set()
        staying: list[Extent] = []
        for graphic in page.floats if keys else ():
            is_text = all(isinstance(it, TextBox) for it in graphic.parts)
            below = staying if graphic.is_behind_text or is_text else [*staying, *page.items]
            if self._keys[graphic] in keys and not any(it.is_near(graphic, -0.5) for it in below):
                movable.add(self._keys[graphic])
            else:
                staying.append(graphic)
        return movable

    def _parts(self, pages: list[tuple[int, PagePlan]], keys: set[Hashable]) -> RunningParts:
        number, page = pages[0]
        graphics = [it for it in page.floats if keys and self._keys[it] in keys]
        for _number, each in pages if keys else ():
            each.floats = [it for it in each.floats if self._keys[it] not in keys]
        return RunningParts(page, number, graphics, (_look_of(page), frozenset(keys)))


def _look_of(page: PagePlan) -> Hashable:
    paragraphs = paragraphs_within([*page.header, *page.footer])
    return page.running_text.wording, tuple(it.justification for it in paragraphs)


def _key_of(graphic: Graphic) -> Hashable:
    """The same for two that look the same. A field, or what text flows round, is its page's own."""
    paragraphs = list(paragraphs_within([graphic]))
    if graphic.wrap_distance is not None or any(it.control for it in paragraphs):
        return graphic
    drawings = (it for it in graphic.parts if isinstance(it, Drawing))
    return (
        tuple(map(round, graphic.edges)),
        tuple(
            it.data if isinstance(it, Picture) else shape_properties(it, at_origin=True)
            for it in drawings
        ),
        tuple((run.text, run.format, run.link) for it in paragraphs for run in it.runs),
    )
