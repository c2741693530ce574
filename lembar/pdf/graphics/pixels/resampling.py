"""Bitmaps resized, turned and put into perspective."""

from array import array

from lembar.pdf.document.geometry import Matrix
from lembar.pdf.graphics.bitmap import Bitmap, Size
from lembar.pdf.graphics.pixels import kernel
from lembar.pdf.graphics.pixels.homography import Homography

_EXIF_OF_QUARTER_TURNS = (1, 6, 3, 8)


def scaled_size(size: tuple[float, float], scale: float) -> Size:
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def resized(bitmap: Bitmap, size: Size, *, by_alpha: bool = False) -> Bitmap:
    """`by_alpha` keeps the colour of transparent pixels out of a smaller picture."""
    if size == bitmap.size:
        return bitmap
    if size[0] >= bitmap.width and size[1] >= bitmap.height:
        scaling = Matrix.scaling(bitmap.width / size[0], bitmap.height / size[1])
        return warped(bitmap, size, Homography.of(scaling))
    result = Bitmap.blank(size, bitmap.channels)
    sums = kernel.floats(bitmap.width * bitmap.channels)
    kernel.run("shrink", bitmap, result, sums, by_alpha and bitmap.channels == 4)
    return result


def no_longer_than(bitmap: Bitmap, longest: float, *, by_alpha: bool = False) -> Bitmap:
    size = scaled_size(bitmap.size, min(1, longest / max(bitmap.size)))
    return resized(bitmap, size, by_alpha=by_alpha)


def warped(bitmap: Bitmap, size: Size, to_source: Homography, outside: int = 255) -> Bitmap:
    """`outside` is the grey of what lies beyond the source."""
    result = Bitmap.blank(size, bitmap.channels)
    kernel.run("warp", bitmap, result, array("f", to_source), outside)
    return result


def uprighted(bitmap: Bitmap, exif_orientation: int) -> Bitmap:
    if exif_orientation == 1:
        return bitmap
    width, height = bitmap.size
    across = -1 if exif_orientation in (2, 3, 7, 8) else 1
    down = -width if exif_orientation in (3, 4, 6, 7) else width
    first = (across < 0) * (width - 1) + (down < 0) * (height - 1) * width
    lies_on_its_side = exif_orientation > 4
    result = Bitmap.blank((height, width) if lies_on_its_side else (width, height), bitmap.channels)
    steps = (down, across) if lies_on_its_side else (across, down)
    kernel.run("rearrange", bitmap, result, first, *steps)
    return result


def turned(bitmap: Bitmap, quarter_turns: int) -> Bitmap:
    """Clockwise."""
    return uprighted(bitmap, _EXIF_OF_QUARTER_TURNS[quarter_turns % 4])


def cropped(bitmap: Bitmap, left: int, top: int, size: Size) -> Bitmap:
    stride, length = bitmap.width * bitmap.channels, size[0] * bitmap.channels
    first = top * stride + left * bitmap.channels
    starts = range(first, first + size[1] * stride, stride)
    rows = (bitmap.pixels[start : start + length] for start in starts)
    return Bitmap(*size, bitmap.channels, bytearray().join(rows))
