"""Finds the glyphs that do not show: painted over, clipped away, or in the colour of their ground.

A glyph is covered only if all of a grid of spots on it is, so a line through it, or a box over half
of it, leaves it. Where it is not sure that paint hides, the glyph stays.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from lembar.pdf.content.colours import Paint
from lembar.pdf.content.glyphs import Glyph, GlyphRun
from lembar.pdf.content.state import NORMAL
from lembar.pdf.document.geometry import PageView, Point, contains, touches
from lembar.pdf.fonts.font import UNKNOWN
from lembar.pdf.reading.box_index import BoxIndex
from lembar.pdf.reading.display_list import DisplayList, TextRun
from lembar.pdf.reading.graphics_objects import GraphicsObject, ImageObject, are_alike, is_within
from lembar.pdf.reading.picture_samples import PictureSamples
from lembar.pdf.reading.scan_covers import ScanCovers
from lembar.pdf.syntax.objects import Rectangle

_ACROSS = (0.5, 0.15, 0.85)
"""Shares of a glyph's width."""
_UP = (0.55, 0.06, 0.22, 0.38)
"""In ems above the baseline: the body of a small letter, without which no word can be read."""
_UP_BY_TEXT = {"_": (-0.15, -0.08)}
_PAPER = Paint(components=(1,))
_THINNEST = 1.2
"""In points. Thinner strokes and fills are rules, outlines or hatching."""
_MOST_COATS = 200
"""That are tried over a run, from the top. A map lays thousands there, and a cover comes last."""
_SAME_PLACE = 0.3
"""In ems."""
_FILLED, _STROKED = (0, 2), (1, 2)
"""Rendering modes."""

_PaintKey = tuple[int, int, tuple[float, ...]]


def mark_covered(drawing: DisplayList, view: PageView, samples: PictureSamples) -> None:
    """Sets `covered` of each run that is not on a hidden layer. One under its scan is invisible."""
    sound, coats = drawing.sound_part()
    if settings := [it for it in sound if not it.marking.is_hidden]:
        page = _Page(settings, coats, view, samples)
        for text_run in settings:
            text_run.covered = page.covered_in(text_run)
        for text_run in settings if page.scans.is_over_text else ():
            text_run.is_invisible |= page.scans.lies_over(text_run)
    for text_run in sound:
        if replacement := text_run.marking.replacement:
            replacement.spells_unseen |= text_run.marking.is_hidden or bool(text_run.covered)


def lost_texts(settings: list[TextRun]) -> dict[TextRun, str]:
    """What is covered of each run, and is not drawn again in its place.

    Printer drivers draw a line once for each band of the page, each time clipped to a slice.
    """
    covered = [it for it in settings if it.covered]
    shown: dict[str, list[Point]] = defaultdict(list)
    for text_run in settings if covered else ():
        for glyph in () if text_run.marking.is_hidden else text_run.run.glyphs:
            if glyph not in text_run.covered:
                shown[glyph.character.text].append(text_run.run.point(glyph.start))
    return {
        text_run: "".join(
            it.character.text
            for it in text_run.run.glyphs
            if it in text_run.covered
            and not _is_at_one_of(text_run.run, it, shown[it.character.text])
        )
        for text_run in covered
    }


def has_words(texts: Iterable[str]) -> bool:
    """Rows of dots and lines to write on are often covered, and say nothing."""
    return any(it == UNKNOWN or it.isalnum() for text in texts for it in text)


def _is_at_one_of(run: GlyphRun, glyph: Glyph, places: list[Point]) -> bool:
    own, reach = run.point(glyph.start), _SAME_PLACE * abs(run.em) * run.matrix.scale
    return any(math.dist(own, it) <= reach for it in places)


class _Page:
    def __init__(
        self,
        settings: list[TextRun],
        coats: list[GraphicsObject],
        view: PageView,
        samples: PictureSamples,
    ) -> None:
        self._settings, self._coats, self._view, self._samples = settings, coats, view, samples
        self.scans = ScanCovers(settings, coats, view, samples)
        broad = [it for it in coats if it.is_broader_than(_THINNEST / view.unit)]
        self._broad = BoxIndex(view.visible, ((it, it.bounds) for it in broad))
        self._runs_before_last = broad[-1].runs_before if broad else 0
        paints = [_PAPER, *(it.paint for it in broad if it.paint)]
        self._grounds = {_key_of(it): it for it in paints}
        self._alike: dict[_PaintKey, set[_PaintKey]] = {}

    def covered_in(self, text_run: TextRun) -> frozenset[Glyph]:
        inks = _inks_of(text_run)
        alike = self._grounds_like(inks[0]) if inks else set()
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

    def _grounds_like(self, ink: Paint) -> set[_PaintKey]:
        if (key := _key_of(ink)) not in self._alike:
            self._alike[key] = {own for own, it in self._grounds.items() if are_alike(it, ink)}
        return self._alike[key]

    def _over(
        self, text_run: TextRun, box: Rectangle, near: list[GraphicsObject]
    ) -> list[GraphicsObject]:
        if text_run.is_invisible:
            return self.scans.over_recognised(text_run, self._all.touching(box)[:_MOST_COATS])
        later = (
            it for it in near[:_MOST_COATS] if it.runs_before > text_run.order and it.is_opaque
        )
        return [it for it in later if not self.scans.may_show(it, text_run)]

    def _may_blend_in(
        self, text_run: TextRun, box: Rectangle, near: list[GraphicsObject], alike: set[_PaintKey]
    ) -> bool:
        for coat in near:
            if coat.runs_before <= text_run.order:
                if coat.paint and _key_of(coat.paint) in alike:
                    return True
                if coat.bounds and contains(coat.bounds, box) and coat.is_rectangle:
                    return False
        return _key_of(_PAPER) in alike

    def _hides(self, coat: GraphicsObject, spot: Point) -> bool:
        return coat.holds(*spot) and (
            not isinstance(coat, ImageObject) or self._samples.is_opaque_at(coat, *spot)
        )

    def _under(self, text_run: TextRun, box: Rectangle, inks: list[Paint]) -> "_Ground":
        coats = [it for it in self._all.touching(box) if it.runs_before <= text_run.order]
        others = [
            it
            for it in self._runs.touching(box)
            if it.order < text_run.order and not it.is_invisible and _inks_of(it) != inks
        ]
        return _Ground(coats, others, inks)

    @cached_property
    def _all(self) -> BoxIndex[GraphicsObject]:
        return BoxIndex(self._view.visible, ((it, it.bounds) for it in self._coats))

    @cached_property
    def _runs(self) -> BoxIndex[TextRun]:
        return BoxIndex(self._view.visible, ((it, it.run.bounds) for it in self._settings))


class _Ground:
    """What lies under a run, from the top down."""

    def __init__(self, coats: list[GraphicsObject], runs: list[TextRun], inks: list[Paint]) -> None:
        self._coats = coats
        self._is_in_ink = cache(lambda coat: _is_in(coat, inks))
        self._is_paper = all(are_alike(it, _PAPER) for it in inks)
        self._glyphs = [
            (it.order, it.run.box_of(glyph))
            for it in runs
            for glyph in it.run.glyphs
            if not glyph.character.text.isspace()
        ]

    def swallows(self, spot: Point) -> bool:
        for coat in self._coats:
            if coat.holds(*spot):
                if not self._is_in_ink(coat):
                    return False
                if coat.is_opaque:
                    return not self._has_glyph(spot, coat.runs_before)
        return self._is_paper and not self._has_glyph(spot, 0)

    def _has_glyph(self, spot: Point, first_run: int) -> bool:
        """A white digit may stand on a black bullet, or on its own shadow."""
        return any(at >= first_run and contains(box, (*spot, *spot)) for at, box in self._glyphs)


def _key_of(paint: Paint) -> _PaintKey:
    """Thousands of runs and coats share a few colours, which are then compared once."""
    return id(paint.space), id(paint.pattern), paint.components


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


def _is_in(coat: GraphicsObject, inks: list[Paint]) -> bool:
    paint = coat.paint
    return bool(inks) and paint is not None and all(are_alike(paint, it) for it in inks)


def _inks_of(text_run: TextRun) -> list[Paint]:
    """No inks if they do not settle its look, as a Type 3 glyph may bring colours of its own."""
    state = text_run.state
    is_blended = state.blend_mode != NORMAL or state.group_blend_mode != NORMAL
    is_type_3 = "/CharProcs" in text_run.run.font.dictionary
    if is_blended or is_type_3 or text_run.is_invisible or text_run.annotation:
        return []
    mode = state.render_mode
    return [state.fill] * (mode in _FILLED) + [state.stroke] * (mode in _STROKED)
