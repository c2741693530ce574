"""Decides what stays of each image that an edge runs through.

An image keeps its size and its place, and is blank beyond the edge: so it is drawn just as before.
"""

from dataclasses import dataclass, field

from lembar.base.host import Track
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import (
    UNIT_SQUARE,
    Matrix,
    Point,
    area,
    bounds,
    corners,
    grown,
    intersection,
    union,
)
from lembar.pdf.document.graph import replace_everywhere
from lembar.pdf.syntax.objects import Rectangle, Stream, as_int, as_stream, put, shallow_copy

Window = tuple[Point, ...]
"""The corners of what stays, in the space of the image's unit square."""

_BLEED = 0.25
"""In points. With the pixel next to the edge, it is what a viewer blends into those along it."""
_MOST_COPIED = 2
"""An image whose copies would together be this many times its area gets one copy for them all."""
_PIXEL_MARGIN = 2
"""In pixels. An image that overhangs its window by no more is left whole."""
_MASK_KEYS = ("/SMask", "/Mask")


@dataclass
class _Picture:
    original: Stream
    copies: dict[Window, Stream] = field(default_factory=dict)


class ImageCropper:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._pictures: dict[int, _Picture] = {}
        self.has_recoded = False
        """Whether the pixels that stay of any had to be encoded again, with loss."""

    def cut_to(self, image: Stream, placement: Matrix, kept: Rectangle) -> Stream | None:
        """A copy, which `blank` will see to. None if every pixel shows."""
        to_image_space = placement.inverse()
        places = (to_image_space.point(*at) for at in corners(grown(kept, _BLEED, _BLEED)))
        window = tuple((round(x, 6), round(y, 6)) for x, y in places)
        if not any(_hides_pixels(part, window) for part in (image, *_masks(image).values())):
            return None
        copies = self._pictures.setdefault(id(image), _Picture(image)).copies
        if window not in copies:
            copies[window] = shallow_copy(image)
        return copies[window]

    async def blank(self, track: Track) -> None:
        same: dict[int, object] = {}
        for picture in track(list(self._pictures.values())):
            copies = picture.copies
            parts = [intersection(bounds(window), UNIT_SQUARE) or UNIT_SQUARE for window in copies]
            if sum(map(area, parts)) > _MOST_COPIED:
                first, *others = copies.values()
                copies = {tuple(corners(union(parts))): first}
                same |= dict.fromkeys(map(id, others), self._document.add(first))
            for window, copy in copies.items():
                await self._blank(copy, window)
        replace_everywhere(self._document, same)

    async def _blank(self, image: Stream, window: Window) -> None:
        from lembar.pdf.operations.redaction.cropping.samples import blank_outside

        masks = {key: shallow_copy(mask) for key, mask in _masks(image).items()}
        put(image, {key: self._document.add(mask) for key, mask in masks.items()})
        for part in (*masks.values(), image):
            self.has_recoded |= await blank_outside(self._document, part, window)


def _masks(image: Stream) -> dict[str, Stream]:
    return {key: mask for key in _MASK_KEYS if (mask := as_stream(image.get(key))) is not None}


def _hides_pixels(image: Stream, window: Window) -> bool:
    """Whether a corner of the image is more than a pixel or two outside the window."""
    width, height = (max(as_int(image.get(key)), 1) for key in ("/Width", "/Height"))
    (x0, y0), (x1, y1), _far, (x3, y3) = window
    onto_window = Matrix(x1 - x0, y1 - y0, x3 - x0, y3 - y0, x0, y0)
    if not onto_window.determinant:
        return True
    inner = grown(UNIT_SQUARE, -min(_PIXEL_MARGIN / width, 0.5), -min(_PIXEL_MARGIN / height, 0.5))
    left, bottom, right, top = onto_window.inverse().rectangle(inner)
    overhangs = min(left, bottom) < 0 or max(right, top) > 1
    return overhangs and max(width, height) > _PIXEL_MARGIN
