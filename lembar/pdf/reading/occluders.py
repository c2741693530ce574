"""Tries a page's glyphs against its objects and clips.

A glyph is covered only if all of a grid of spots on it is, so a line through it, or a box over half
of it, leaves it. Where it is not sure that paint hides, the glyph stays.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import compress

import numpy as np

from lembar.pdf.content.colours import Paint, PaintKey, key_of
from lembar.pdf.content.glyphs import Glyph, GlyphRun
from lembar.pdf.content.state import GraphicsState
from lembar.pdf.document.geometry import PageView, Point, contains, touches
from lembar.pdf.reading.backdrops import PAPER, Backdrop, inks_of, is_in
from lembar.pdf.reading.display_list import DisplayList, TextRun
from lembar.pdf.reading.glyph_columns import Flags, Indices, Numbers
from lembar.pdf.reading.graphics_objects import GraphicsObject, ImageObject, are_alike, is_within
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.picture_samples import PictureSamples
from lembar.pdf.reading.run_boxes import BoxList, object_boxes, run_boxes, touch_any, within_clips
from lembar.pdf.reading.scan_covers import ScanCovers
from lembar.pdf.syntax.objects import Rectangle

_ACROSS = (0.5, 0.15, 0.85)
"""Shares of a glyph's width."""
_UP = (0.55, 0.06, 0.22, 0.38)
"""In ems above the baseline: the body of a small letter, without which no word can be read."""
_UP_BY_TEXT = {"_": (-0.15, -0.08)}
_BODY, _ANY_GLYPH = (0, 0.6), (-0.5, 1.2)
"""In ems above the baseline: around those spots, and around a glyph that they may stand on."""
_MOST_OBJECTS = 200
"""That are tried over a run, from the top. A map lays thousands there, and a cover comes last."""
_ONLY_STROKED = 1
"""A rendering mode."""


class Occluders:
    def __init__(
        self,
        display_list: DisplayList,
        text_runs: list[TextRun],
        graphics_objects: list[GraphicsObject],
        view: PageView,
        samples: PictureSamples,
    ) -> None:
        self._display_list, self._text_runs, self._objects = (
            display_list,
            text_runs,
            graphics_objects,
        )
        self._samples = samples
        self.scans = ScanCovers(text_runs, graphics_objects, view, samples)
        thinnest = LAYOUT.cover_min_breadth / view.unit
        self._broad = object_boxes(it for it in graphics_objects if it.is_broader_than(thinnest))
        broad = self._broad.things
        self._runs_before_last = broad[-1].runs_before if broad else 0
        paints = [it.paint for it in broad]
        self._keys = [it and key_of(it) for it in paints]
        self._grounds = {key: it for key, it in zip(self._keys, paints, strict=True) if key and it}
        self._grounds[key_of(PAPER)] = PAPER
        self._alike: dict[PaintKey, frozenset[PaintKey]] = {}

    def suspects(self) -> list[TextRun]:
        """The runs that may not all show. On most pages there is none."""
        runs, places = self._text_runs, dict[GraphicsState, int]()
        state_of = np.array([places.setdefault(it.state, len(places)) for it in runs])
        states = list(places)
        paints = [it.stroke if it.render_mode == _ONLY_STROKED else it.fill for it in states]
        numbers: dict[frozenset[PaintKey], int] = {}
        by_identity = {
            identity: numbers.setdefault(self._grounds_like(paint), len(numbers))
            for identity, paint in dict(zip(map(id, paints), paints, strict=True)).items()
        }
        inks = np.array([by_identity[id(it)] for it in paints])[state_of]
        is_suspect = np.array([key_of(PAPER) in alike for alike in numbers])[inks]
        is_invisible = np.array([it.is_invisible for it in runs])
        if self._broad.things or is_invisible.any() or any(it.clip for it in states):
            boxes = self._bodies
            is_suspect |= ~within_clips(boxes, states, state_of)
            is_suspect |= np.where(
                is_invisible,
                is_invisible.any() and touch_any(boxes, self._all.boxes[:, self._first_cover :]),
                self._meet_paint(boxes, inks, list(numbers)),
            )
        return list(compress(runs, is_suspect.tolist()))

    def _meet_paint(
        self, boxes: Numbers, inks: Indices, grounds: list[frozenset[PaintKey]]
    ) -> Flags:
        """Whether each run touches a later object, or one in its own colour, `grounds[ink]`."""
        graphics_objects, bounds = self._broad.things, self._broad.boxes
        if not graphics_objects:
            return np.zeros(len(inks), bool)
        later = np.array([it.runs_before for it in graphics_objects])
        meets = touch_any(boxes, bounds, self._order, later)
        for ink, alike in enumerate(grounds):
            if alike:
                own, in_ink = inks == ink, np.array([it in alike for it in self._keys], bool)
                meets[own] |= touch_any(boxes[:, own], bounds[:, in_ink])
        return meets

    def white_on_white(self, suspects: list[TextRun]) -> Iterator[TextRun]:
        """Those in the paper's colour that meet nothing in another, so that no spot need be tried.

        Typesetters number the lines of every page so.
        """
        by_inks: dict[tuple[PaintKey, ...], list[TextRun]] = defaultdict(list)
        for text_run in suspects:
            by_inks[tuple(map(key_of, inks_of(text_run)))].append(text_run)
        for runs in by_inks.values():
            inks = inks_of(runs[0])
            if inks and all(key_of(PAPER) in self._grounds_like(it) for it in inks):
                yield from self._on_bare_paper(runs, inks)

    def _on_bare_paper(self, runs: list[TextRun], inks: list[Paint]) -> Iterator[TextRun]:
        order = np.array([it.order for it in runs])
        boxes = self._bodies[:, self._order.searchsorted(order)]
        later = np.array([it.runs_before for it in self._broad.things])
        alike = self._grounds_like(inks[0])
        meets = ~np.isfinite(boxes).all(axis=0) | touch_any(boxes, self._broad.boxes, order, later)
        meets |= touch_any(
            boxes, self._broad.boxes[:, np.array([it not in alike for it in self._keys], bool)]
        )
        if meets.all():
            return
        is_foreign = np.array([not is_in(it, inks) for it in self._all.things], bool)
        under = 1 - np.array([it.runs_before for it in self._all.things])[is_foreign]
        meets |= touch_any(boxes, self._all.boxes[:, is_foreign], -order, under)
        shows = np.array([not it.is_invisible and inks_of(it) != inks for it in self._text_runs])
        shows &= self._order < order[-1]
        if shows.any():
            meets |= touch_any(boxes, self._runs.boxes[:, shows], -order, -self._order[shows])
        yield from compress(runs, (~meets).tolist())

    @property
    def _first_cover(self) -> int:
        """Of all objects. A picture at the very bottom is the scan, and hides no words."""
        return int(any(isinstance(it, ImageObject) for it in self._all.things[:1]))

    def covered_in(self, text_run: TextRun) -> frozenset[Glyph]:
        inks = inks_of(text_run)
        alike = self._grounds_like(inks[0]) if inks else frozenset()
        may_be_under = text_run.order < self._runs_before_last or text_run.is_invisible
        if not (may_be_under or alike or text_run.state.clip):
            return frozenset()
        if not math.isfinite(sum(box := text_run.run.body)):
            return frozenset()
        near = self._broad.touching(box) if may_be_under or alike else []
        over = self._over(text_run, box, near) if near else []
        may_blend_in = alike and self._may_blend_in(text_run, box, near, alike)
        ground = self._under(text_run, box, inks) if may_blend_in else None
        may_be_clipped = _may_be_clipped(text_run, box)
        if not (over or ground or may_be_clipped):
            return frozenset()

        def is_unseen(spot: Point, covers: set[GraphicsObject]) -> bool:
            if cover := next((it for it in over if self._hides(it, spot)), None):
                covers.add(cover)
                return True
            is_clipped = may_be_clipped and not is_within(
                text_run.state, text_run.state.clip, *spot
            )
            return is_clipped or (ground is not None and ground.swallows(spot))

        covered = []
        for glyph in text_run.run.glyphs:
            covers: set[GraphicsObject] = set()
            if all(is_unseen(it, covers) for it in _spots(text_run.run, glyph)):
                covered.append(glyph)
                for cover in covers:
                    cover.covers_text = True
        return frozenset(covered)

    def _grounds_like(self, ink: Paint) -> frozenset[PaintKey]:
        if (key := key_of(ink)) not in self._alike:
            self._alike[key] = frozenset(
                own for own, it in self._grounds.items() if are_alike(it, ink)
            )
        return self._alike[key]

    def _over(
        self, text_run: TextRun, box: Rectangle, near: list[GraphicsObject]
    ) -> list[GraphicsObject]:
        if text_run.is_invisible:
            return self.scans.over_recognised(text_run, self._all.touching(box)[:_MOST_OBJECTS])
        later = (
            it for it in near[:_MOST_OBJECTS] if it.runs_before > text_run.order and it.is_opaque
        )
        return [it for it in later if not self.scans.may_show(it, text_run)]

    def _may_blend_in(
        self,
        text_run: TextRun,
        box: Rectangle,
        near: list[GraphicsObject],
        alike: frozenset[PaintKey],
    ) -> bool:
        for graphics_object in near:
            if graphics_object.runs_before <= text_run.order:
                if graphics_object.paint and key_of(graphics_object.paint) in alike:
                    return True
                if (
                    graphics_object.bounds
                    and contains(graphics_object.bounds, box)
                    and graphics_object.is_rectangle
                ):
                    return False
        return key_of(PAPER) in alike

    def _hides(self, graphics_object: GraphicsObject, spot: Point) -> bool:
        return graphics_object.holds(*spot) and (
            not isinstance(graphics_object, ImageObject)
            or self._samples.is_opaque_at(graphics_object, *spot)
        )

    def _under(self, text_run: TextRun, box: Rectangle, inks: list[Paint]) -> Backdrop:
        graphics_objects = [
            it for it in self._all.touching(box) if it.runs_before <= text_run.order
        ]
        others = [
            it
            for it in self._runs.touching(box)
            if it.order < text_run.order and not it.is_invisible and inks_of(it) != inks
        ]
        is_paper = all(key_of(PAPER) in self._grounds_like(it) for it in inks)
        return Backdrop(graphics_objects, others, inks, is_paper)

    @cached_property
    def _order(self) -> Indices:
        return np.array([it.order for it in self._text_runs])

    @cached_property
    def _bodies(self) -> Numbers:
        return run_boxes(self._display_list, self._text_runs, *_BODY)

    @cached_property
    def _all(self) -> BoxList[GraphicsObject]:
        return object_boxes(self._objects)

    @cached_property
    def _runs(self) -> BoxList[TextRun]:
        return BoxList(self._text_runs, run_boxes(self._display_list, self._text_runs, *_ANY_GLYPH))


def _spots(run: GlyphRun, glyph: Glyph) -> Iterator[Point]:
    return run.sample_points(glyph, _ACROSS, _UP_BY_TEXT.get(glyph.character.text, _UP))


def _may_be_clipped(text_run: TextRun, box: Rectangle) -> bool:
    """A field's value is often longer than its box, so its lines are kept whole."""
    state = text_run.state
    if state.clip is None:
        return False
    if text_run.annotation:
        return not touches(state.clip, box)
    return not (state.has_plain_clip and contains(state.clip, box))
