"""Finds free space on a page for new words or a signature. All is in viewport space."""

import math
from collections.abc import Iterable
from typing import NamedTuple, get_args

from lembar.pdf.document.annotations.entries import is_shown, subtype_of
from lembar.pdf.document.document import Page
from lembar.pdf.document.geometry import Box, PageView, contains, read_rectangle
from lembar.pdf.reading.search.readings import Readings
from lembar.pdf.reading.search.surroundings import (
    Side,
    blank_boxes,
    box_beside,
    inked_boxes,
    slid_clear,
)
from lembar.pdf.syntax.objects import dicts_in, inherited

_SIGNATURE_FIELD_REACH = 3
"""In heights of the signature, around the words that ask for it."""
# In points.
_GAP = 6
_REACH = {"right": 200, "left": 200, "below": 30, "above": 30}
_REACH_FROM_EDGE = 60
_DRAWN_ON_TOP = ("/Widget", "/Stamp", "/FreeText")


class FreeSpot(NamedTuple):
    box: Box
    is_clear: bool = True
    is_elsewhere: bool = False
    """It is not on the side that was asked for."""


class FreeSpace:
    def __init__(self, page: Page, readings: Readings, rules: Iterable[Box] = ()) -> None:
        """`rules` are the level lines that are drawn on the page."""
        self.view = PageView(page)
        self._lines = [*rules, *blank_boxes(readings, self.view)]
        self._signature_fields = [
            self.view.viewport_box(rectangle)
            for it in dicts_in(page.get("/Annots"))
            if inherited(it, "/FT") == "/Sig" and (rectangle := read_rectangle(it.get("/Rect")))
        ]
        self._obstacles = inked_boxes(readings, self.view) + [
            self.view.viewport_box(rectangle)
            for it in dicts_in(page.get("/Annots"))
            if subtype_of(it) in _DRAWN_ON_TOP
            and is_shown(it)
            and (rectangle := read_rectangle(it.get("/Rect")))
        ]

    def beside(self, anchor: Box, wanted: Side, width: float, height: float) -> FreeSpot:
        for side in dict.fromkeys((wanted, *get_args(Side))):
            start = box_beside(anchor, side, width, height, _GAP)
            if side in ("below", "above"):
                start = self._moved(start, top=start.top)
            box = slid_clear(start, side, self._obstacles, _REACH[side])
            if box and contains(self.view.box.edges, box.edges):
                return self._taken(FreeSpot(box, is_elsewhere=side != wanted))
        box = self._moved(box_beside(anchor, wanted, width, height, _GAP))
        return self._taken(FreeSpot(box, is_clear=False))

    def for_signature(self, anchor: Box, width: float, height: float) -> FreeSpot:
        """In a signature field by the words, over the line that they caption, or after them."""
        reach = anchor.inset(-_SIGNATURE_FIELD_REACH * height)
        if fields := [it for it in self._signature_fields if it.overlap(reach)]:
            return FreeSpot(min(fields, key=lambda it: math.dist(it.centre, anchor.centre)))
        after = Box(anchor.right + _GAP, anchor.bottom + _GAP / 2 - height, width, height)
        over = self._moved(box_beside(anchor, "above", width, height, _GAP))
        is_caption = any(
            0 <= anchor.top - line.centre[1] < anchor.height
            and line.left < anchor.centre[0] < line.right
            for line in self._lines
        )
        for box in (over, after) if is_caption else (after,):
            is_on_page = contains(self.view.box.edges, box.edges)
            # A signature may graze the line of text over it.
            body = Box(box.left, box.top + height / 3, width, height * 2 / 3 - _GAP)
            if is_on_page and not any(body.overlap(it) for it in self._obstacles):
                return FreeSpot(box)
        return self.beside(anchor, "right", width, height)._replace(is_elsewhere=True)

    def at(self, position: str, width: float, height: float, margin: float) -> FreeSpot:
        """`position` is such as `top_left`, or `center`."""
        edge, _gap, side = position.rpartition("_")
        area = self.view.box.inset(min(margin, self.view.width / 8, self.view.height / 8))
        left = area.left + (area.width - width) * {"left": 0, "center": 0.5, "right": 1}[side]
        top = area.top + (area.height - height) * {"top": 0, "": 0.5, "bottom": 1}[edge]
        start = Box(left, top, width, height)
        ways: tuple[Side, Side] = ("below", "above") if edge == "bottom" else ("above", "below")
        for way in ways:
            box = slid_clear(start, way, self._obstacles, _REACH_FROM_EDGE)
            if box and contains(self.view.box.inset(_GAP).edges, box.edges):
                return FreeSpot(box)
        return FreeSpot(self._moved(start), is_clear=False)

    def _moved(self, box: Box, top: float | None = None) -> Box:
        """Onto the page."""
        left = max(min(box.left, self.view.width - _GAP - box.width), 0)
        on_page = max(min(box.top, self.view.height - box.height), 0)
        return Box(left, on_page if top is None else top, box.width, box.height)

    def _taken(self, spot: FreeSpot) -> FreeSpot:
        self._obstacles.append(spot.box)
        return spot
