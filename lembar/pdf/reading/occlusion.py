"""The glyphs that do not show: painted over, clipped away, or in the colour of their ground."""

import math
from collections import defaultdict
from collections.abc import Iterable

from lembar.pdf.content.glyphs import AllGlyphs, Glyph, GlyphRun
from lembar.pdf.document.geometry import PageView, Point, touches, union
from lembar.pdf.fonts.font import UNKNOWN
from lembar.pdf.reading.display_list import DisplayList, TextRun
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.picture_samples import PictureSamples
from lembar.pdf.syntax.objects import Rectangle


def mark_covered(display_list: DisplayList, view: PageView, samples: PictureSamples) -> None:
    """Sets `covered` of each run that is not on a hidden layer. One under its scan is invisible."""
    from lembar.pdf.reading.occluders import Occluders  # It loads numpy.

    sound, graphics_objects = display_list.sound_part()
    if text_runs := [it for it in sound if not it.marking.is_hidden]:
        page = Occluders(display_list, text_runs, graphics_objects, view, samples)
        suspects = page.suspects()
        for text_run in page.white_on_white(suspects):
            text_run.covered = AllGlyphs(text_run.run)
        for text_run in suspects:
            text_run.covered = text_run.covered or page.covered_in(text_run)
        for text_run in text_runs if page.scans.is_over_text else ():
            text_run.is_invisible |= page.scans.lies_over(text_run)
    for text_run in sound:
        if replacement := text_run.marking.replacement:
            replacement.spells_unseen |= text_run.marking.is_hidden or bool(text_run.covered)


def lost_texts(text_runs: list[TextRun], within: Rectangle | None = None) -> dict[TextRun, str]:
    """What is covered of each run that touches `within`, and is not drawn again in its place.

    Printer drivers draw a line once for each band of the page, each time clipped to a slice.
    """
    covered = [
        it for it in text_runs if it.covered and (not within or touches(it.run.body, within))
    ]
    if not covered:
        return {}
    near = union(it.run.bounds for it in covered)
    shown: dict[str, list[Point]] = defaultdict(list)
    for text_run in text_runs:
        if text_run.marking.is_hidden or not touches(text_run.run.body, near):
            continue
        for glyph in text_run.run.glyphs:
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
    own, reach = run.point(glyph.start), LAYOUT.redrawn_max_offset * abs(run.em) * run.matrix.scale
    return any(math.dist(own, it) <= reach for it in places)
