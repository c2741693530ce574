"""Rendered pixels as the smallest file that shows them, and only what is seen of them."""

from typing import NamedTuple

import numpy as np

from lembar.base.services import call_service
from lembar.pdf.document.geometry import UNIT_SQUARE
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.images.encoding import FINE_QUALITY, encode_jpeg, encode_png
from lembar.pdf.graphics.images.png import DeflatedRows, write_png
from lembar.pdf.graphics.images.service import ImageService
from lembar.pdf.graphics.pixels.arrays import Mask, Pixels, as_words, bitmap_of, pixels_of, strips
from lembar.pdf.graphics.pixels.morphology import eroded
from lembar.pdf.syntax.objects import Rectangle

_OPAQUE, _PAPER_WHITE = 243, 252
_ALPHA, _RGB = np.uint32(0xFF000000), np.uint32(0xFFFFFF)
_LEVELS = 256


class PictureFile(NamedTuple):
    data: bytes
    extension: str
    part: Rectangle = UNIT_SQUARE
    """Of the rendering, in shares of its sides."""


class Cover(NamedTuple):
    """What is painted over a picture, on the same pixels."""

    paint: Pixels
    is_opaque: Mask

    @classmethod
    def of(cls, bitmap: Bitmap, thinnest: float) -> "Cover | None":
        """None if it is nowhere opaque over a breadth of `thinnest` pixels."""
        paint = pixels_of(bitmap)
        is_opaque = paint[..., 3] >= _OPAQUE
        hides = is_opaque.any() and eroded(is_opaque, int(thinnest / 2)).any()
        return cls(paint, is_opaque) if hides else None


def is_blank(bitmap: Bitmap, is_on_paper: bool) -> bool:
    """On bare paper, white does not show either."""
    pixels = pixels_of(bitmap)
    for strip in strips(bitmap.height, bitmap.width):
        shows = pixels[strip, :, 3] > 0
        if is_on_paper:
            red, green, blue = (pixels[strip, :, channel] for channel in range(3))
            shows &= np.minimum(np.minimum(red, green), blue) < _PAPER_WHITE
        if shows.any():
            return False
    return True


async def picture_file(
    bitmap: Bitmap, cover: Cover | None, *, may_be_lossy: bool
) -> PictureFile | None:
    """Without its clear margins. What is covered gets the cover's colour, or in a cut-out none."""
    pixels = pixels_of(bitmap)
    if cover:
        is_cut_out = pixels[..., 3].min(initial=255, where=~cover.is_opaque) == 0
        filler = np.uint32(0) if is_cut_out else as_words(cover.paint) | _ALPHA
        np.copyto(as_words(pixels), filler, where=cover.is_opaque)
    if not (shows := pixels[..., 3] > 0).any():
        return None
    rows, columns = (np.flatnonzero(shows.any(axis=axis)).tolist() for axis in (1, 0))
    left, top, right, bottom = columns[0], rows[0], columns[-1] + 1, rows[-1] + 1
    part = left / bitmap.width, top / bitmap.height, right / bitmap.width, bottom / bitmap.height
    if part != UNIT_SQUARE:
        bitmap = bitmap_of(pixels[top:bottom, left:right])
        pixels = pixels_of(bitmap)
    alpha = pixels[..., 3]
    # The outermost pixels of an opaque area are smoothed, and count as opaque.
    is_opaque = bool(alpha[1:-1, 1:-1].min(initial=255) == 255 and alpha.min() > _OPAQUE // 2)
    if is_opaque and may_be_lossy:
        return PictureFile(await encode_jpeg(bitmap, FINE_QUALITY), "jpeg", part)
    if not is_opaque and (ink := _only_ink(pixels)):
        return PictureFile(await _in_one_ink(alpha, ink), "png", part)
    return PictureFile(await encode_png(bitmap, keep_alpha=not is_opaque), "png", part)


def _only_ink(pixels: Pixels) -> bytes | None:
    words = as_words(pixels)
    ink = words.max() & _RGB
    for strip in strips(*words.shape):
        if ((words[strip] & _RGB != ink) & (words[strip] > _RGB)).any():
            return None
    return int(ink).to_bytes(3, "little")


async def _in_one_ink(alpha: Pixels, ink: bytes) -> bytes:
    """A palette of its opacities takes a byte for each pixel, and a stencil's takes a bit."""
    height, width = alpha.shape
    samples, bits, opacities = np.ascontiguousarray(alpha), 8, bytes(range(_LEVELS))
    if not (samples + 1 > 1).any():  # Adding one takes opaque round to 0, and clear to 1.
        samples, bits, opacities = np.packbits(samples, axis=1), 1, b"\0\xff"
    unfiltered = np.pad(samples, ((0, 0), (1, 0))).tobytes()
    rows = await call_service(ImageService.deflate, rows=unfiltered)
    deflated = DeflatedRows(width, height, 1, bits, rows, ink * len(opacities))
    return write_png(deflated, opacities=opacities)
