"""What only a picture's pixels can tell: where it is opaque, and where it is blank."""

from lembar.base.errors import DamagedFile, TooLarge
from lembar.pdf.document.geometry import UNIT_SQUARE, bounds, corners
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.reading.graphics_objects import ImageObject
from lembar.pdf.syntax.objects import Rectangle, Stream, as_int, resolve

_SEE_THROUGH = ("/SMask", "/Mask", "/SMaskInData", "/ImageMask")
_LONGEST_SIDE = 1000
"""In pixels. At this size, print still shows on the scan of a page."""
_OPAQUE = 243
_BLANK = 12
"""By how many levels of grey the pixels of a blank area differ at most."""
_KEPT = 8


def has_gaps(picture: ImageObject) -> bool:
    return any(resolve(picture.image.get(key)) for key in _SEE_THROUGH)


class PictureSamples:
    """A watermark comes on every page, so the last few pictures are kept."""

    def __init__(self) -> None:
        self._kept: dict[tuple[int, bool], tuple[Stream, Bitmap | None]] = {}

    def is_opaque_at(self, picture: ImageObject, x: float, y: float) -> bool:
        if not has_gaps(picture):
            return True
        levels = self._levels(picture, (x, y, x, y), of_opacity=True)
        return bool(levels) and min(levels) >= _OPAQUE

    def is_blank(self, picture: ImageObject) -> bool:
        return self.is_blank_in(picture, picture.state.ctm.rectangle(UNIT_SQUARE))

    def is_blank_in(self, picture: ImageObject, box: Rectangle) -> bool:
        levels = self._levels(picture, box, of_opacity=False)
        return bool(levels) and max(levels) - min(levels) <= _BLANK

    def _levels(self, picture: ImageObject, box: Rectangle, of_opacity: bool) -> set[int]:
        key = id(picture.image), of_opacity
        if key not in self._kept:
            if len(self._kept) >= _KEPT:
                del self._kept[next(iter(self._kept))]
            self._kept[key] = picture.image, _decoded(picture.image, of_opacity)
        if (bitmap := self._kept[key][1]) is None:
            return set()
        width, height = bitmap.size
        left, bottom, right, top = bounds(picture.place_of(*it) for it in corners(box))
        first, last = (_pixel(it, width) for it in (left, right))
        rows = range(_pixel(1 - top, height), _pixel(1 - bottom, height) + 1)
        return set().union(*(bitmap.pixels[y * width + first : y * width + last + 1] for y in rows))


def _pixel(share: float, count: int) -> int:
    return min(max(int(share * count), 0), count - 1)


def _decoded(image: Stream, of_opacity: bool) -> Bitmap | None:
    # This loads PDFium, which most pages are read without.
    from lembar.pdf.graphics.images.xobjects import decode_image, decode_opacity

    mask = resolve(image.get("/SMask") or image.get("/Mask"))
    parts = [image, mask] if of_opacity and isinstance(mask, Stream) else [image]
    width, height = (
        min(max(1, *(as_int(it.get(key)) for it in parts)), _LONGEST_SIDE)
        for key in ("/Width", "/Height")
    )
    try:
        if of_opacity:
            return decode_opacity(image, (width, height))
        return decode_image(image, (width, height), grey=True)
    except (DamagedFile, TooLarge):
        return None
