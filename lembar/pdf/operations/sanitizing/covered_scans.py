"""A box over a scan leaves the picture of the words under it, as well as any recognised text."""

import math

from lembar.pdf.content.colours import Paint
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Matrix, PageView, area, grown, intersection, touches
from lembar.pdf.reading.display_list import DisplayList
from lembar.pdf.reading.graphics_objects import FilledPath, GraphicsObject, ImageObject, are_alike
from lembar.pdf.reading.picture_samples import has_gaps
from lembar.pdf.reading.scan_covers import SCAN_SHARE
from lembar.pdf.syntax.objects import Rectangle, Stream, as_int, shallow_copy

_MASKING_COLOURS = Paint(components=(0,)), Paint(components=(1,))
"""Black and white."""
_LEAST_SIDE = 4
"""In points. A narrower box is a rule."""
_MOST_VISIBLE_GLYPHS = 250
"""In glyphs. A picture under more visible text than a stamp has is a backdrop, and no scan."""


class CoveredScans:
    def __init__(self, display_list: DisplayList, view: PageView) -> None:
        self.has_leftovers = False
        """Whether a cover is of a shape under which the pixels cannot be cleared."""
        self._hidden: dict[tuple[object, Matrix], list[Rectangle]] = {}
        self._copies: list[tuple[Stream, Matrix, list[Rectangle]]] = []
        covers, pictures = _covers(display_list, view), list[ImageObject]()
        for graphics_object in display_list.graphics_objects if covers else ():
            if graphics_object in covers:
                for picture in pictures:
                    self._add(picture, graphics_object)
            elif isinstance(graphics_object, ImageObject) and not graphics_object.annotation:
                pictures.append(graphics_object)

    @property
    def has_work(self) -> bool:
        return bool(self._hidden)

    def copy_to_clear(self, image: Stream, placement: Matrix) -> Stream | None:
        if not (boxes := self._hidden.get((_identity(image), placement))):
            return None
        self._copies.append((copy := shallow_copy(image), placement, boxes))
        return copy

    async def overwrite(self, document: Document) -> None:
        for image, placement, boxes in self._copies:
            # These load PDFium, which most files are sanitized without.
            from lembar.pdf.operations.redaction.marks import RedactionMarks
            from lembar.pdf.operations.redaction.pixels import overwrite

            await overwrite(document, image, placement, RedactionMarks(boxes))

    def _add(self, picture: ImageObject, cover: GraphicsObject) -> None:
        if not (picture.bounds and cover.bounds and intersection(picture.bounds, cover.bounds)):
            return
        if not cover.is_rectangle or (isinstance(cover, ImageObject) and has_gaps(cover)):
            self.has_leftovers = True
            return
        # The pixels at the cover's edge show in part.
        matrix, image = picture.state.ctm, picture.image
        pixel = max(
            math.hypot(*matrix[:2]) / max(as_int(image.get("/Width")), 1),
            math.hypot(*matrix[2:4]) / max(as_int(image.get("/Height")), 1),
        )
        if inner := intersection(grown(cover.bounds, -pixel, -pixel), picture.bounds):
            self._hidden.setdefault((_identity(image), matrix), []).append(inner)


def _identity(image: Stream) -> int | None:
    """An inline image is read anew at each walk."""
    return id(image) if image.reference else None


def _covers(display_list: DisplayList, view: PageView) -> set[GraphicsObject]:
    """Whatever covers recognised words, and on a scan, any bare black or white box."""
    is_recognised = any(it.is_invisible and it.covered for it in display_list.text_runs)
    covers = {it for it in display_list.graphics_objects if is_recognised and it.covers_text}
    image_area = sum(
        area(it.bounds)
        for it in display_list.graphics_objects
        if isinstance(it, ImageObject) and it.bounds
    )
    if image_area < SCAN_SHARE * area(view.visible):
        return covers
    visible_runs = [
        it.run
        for it in display_list.text_runs
        if it.is_shown and not (it.is_invisible or it.annotation)
    ]
    if sum(len(it.glyphs) for it in visible_runs) > _MOST_VISIBLE_GLYPHS:
        return covers
    return covers | {
        it
        for it in display_list.graphics_objects
        if isinstance(it, FilledPath) and it.is_opaque and it.is_rectangle and (box := it.bounds)
        if any(are_alike(it.paint, colour) for colour in _MASKING_COLOURS)
        if it.is_broader_than(_LEAST_SIDE / view.unit)
        if not any(touches(run.body, box) for run in visible_runs)
    }
