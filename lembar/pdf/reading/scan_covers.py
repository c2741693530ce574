"""What covers the words of a scan. Its picture does not, though some programs lay it over them."""

from functools import cached_property

from lembar.pdf.document.geometry import PageView, area, centre, grown, intersection
from lembar.pdf.reading.display_list import TextRun
from lembar.pdf.reading.graphics_objects import FilledPath, GraphicsObject, ImageObject
from lembar.pdf.reading.picture_samples import PictureSamples, has_gaps

SCAN_SHARE = 0.6
"""Pictures over so much of a page may be a scan of it."""
_LARGEST_PATCH = 0.5
"""Of a scan's area. A larger picture on it is one of its own layers."""


class ScanCovers:
    def __init__(
        self,
        text_runs: list[TextRun],
        graphics_objects: list[GraphicsObject],
        view: PageView,
        samples: PictureSamples,
    ) -> None:
        self._objects, self._page, self._samples = graphics_objects, view.visible, samples
        self._text_runs = text_runs

    @property
    def is_over_text(self) -> bool:
        return bool(self._scan_over_text)

    def may_show(self, graphics_object: GraphicsObject, text_run: TextRun) -> bool:
        """Whether an object over visible glyphs may be a picture of those very words."""
        if (
            not isinstance(graphics_object, ImageObject)
            or graphics_object not in self._scan_over_text
        ):
            return False
        reach = abs(text_run.run.em) * text_run.run.matrix.scale / 2
        around = grown(text_run.run.body, reach, reach)
        return has_gaps(graphics_object) or not self._samples.is_blank_in(graphics_object, around)

    def lies_over(self, text_run: TextRun) -> bool:
        """Whether the glyphs lie under the scan, and so are as good as invisible."""
        later = (it for it in self._scan_over_text if it.runs_before > text_run.order)
        return any(not has_gaps(it) and it.holds(*centre(text_run.run.body)[:2]) for it in later)

    def over_recognised(
        self, text_run: TextRun, near: list[GraphicsObject]
    ) -> list[GraphicsObject]:
        """Of the objects near invisible glyphs, from the top down, those that hide their words."""
        over = (it for it in near if it.annotation or not text_run.is_read_from_picture)
        return [it for it in over if it.is_opaque and self._hides_words(it, text_run, near)]

    def _hides_words(
        self, graphics_object: GraphicsObject, text_run: TextRun, near: list[GraphicsObject]
    ) -> bool:
        at, is_over_text = near.index(graphics_object), graphics_object.runs_before > text_run.order
        above, scans = near[:at], [it for it in near[at + 1 :] if isinstance(it, ImageObject)]
        if isinstance(graphics_object, ImageObject):
            scans = [
                it for it in scans if self._area(graphics_object) < _LARGEST_PATCH * self._area(it)
            ]
            if is_over_text and any(it.runs_before <= text_run.order for it in scans):
                return True
            return (
                bool(scans)
                and not has_gaps(graphics_object)
                and self._samples.is_blank(graphics_object)
            )
        if is_over_text and scans:
            return not any(isinstance(it, ImageObject) for it in above)
        # The words may be drawn on the object: in a picture, or as outlines.
        is_bare = not any(isinstance(it, ImageObject) or _may_be_lettering(it) for it in above)
        return (is_over_text or bool(scans)) and is_bare and not _may_be_lettering(graphics_object)

    @cached_property
    def _scan_over_text(self) -> set[ImageObject]:
        """Then most of the page's text lies under it. On a slide's photo, most lies on top."""
        pictures = [
            it
            for it in self._objects
            if isinstance(it, ImageObject) and it.runs_before and not it.annotation
        ]
        text_pages = [it for it in pictures if it.is_opaque and not has_gaps(it)]
        if sum(map(self._area, text_pages)) < SCAN_SHARE * area(self._page):
            return set()
        last = text_pages[-1].runs_before
        lead = sum(len(it.run.glyphs) * (1 if it.order < last else -1) for it in self._text_runs)
        return set(pictures) if lead > 0 else set()

    def _area(self, graphics_object: GraphicsObject) -> float:
        seen = graphics_object.bounds and intersection(graphics_object.bounds, self._page)
        return area(seen) if seen else 0


def _may_be_lettering(graphics_object: GraphicsObject) -> bool:
    return isinstance(graphics_object, FilledPath) and not graphics_object.is_rectangle
