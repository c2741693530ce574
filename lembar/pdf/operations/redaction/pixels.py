"""Overwrites the pixels of an image, and of its mask, that lie under the marks."""

import math
from collections.abc import Iterator
from itertools import pairwise

from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import UNIT_SQUARE, Matrix, Point, corners
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.images.encoding import FINE_QUALITY, encode_image, image_size
from lembar.pdf.graphics.images.xobjects import decode_image, decode_opacity, has_mask, is_stencil
from lembar.pdf.operations.redaction.marks import RedactionMarks
from lembar.pdf.syntax.objects import Stream, as_dict, as_int, as_list, as_name, as_stream, put
from lembar.pdf.syntax.streams import encoded_data, filters_of, set_encoded_data

_COARSE_PIXEL = 1.5
"""In points. A larger pixel is overwritten only if wholly covered, as it would show as a blot."""
_KEPT_ENTRIES = ("/Interpolate", "/Intent", "/OC", "/StructParent")
_MASK_KEYS = ("/SMask", "/Mask")
_LOSSY = {"/DCTDecode", "/JPXDecode"}

PixelRun = tuple[int, int, int]
"""A row, and its first and its end column."""


def has_covered_pixels(image: Stream, placement: Matrix, marks: RedactionMarks) -> bool:
    parts = [image, *(as_stream(image.get(key)) for key in _MASK_KEYS)]
    return any(_covered(image_size(part), placement, marks) for part in parts if part is not None)


async def overwrite(
    document: Document, image: Stream, placement: Matrix, marks: RedactionMarks
) -> None:
    """In place. Its mask is replaced by a copy."""
    new = await _repainted(image, placement, marks)
    put(new, {key: image.get(key) for key in _KEPT_ENTRIES})
    for key in _MASK_KEYS:
        if (mask := as_stream(image.get(key))) is not None:
            put(new, {key: document.add(await _repainted(mask, placement, marks))})
            break
    else:
        if has_mask(image):
            opacity = blacken(decode_opacity(image), placement, marks)
            put(new, {"/SMask": document.add(await encode_image(opacity))})
    image.clear()
    set_encoded_data(image, encoded_data(new), new)


def blacken(bitmap: Bitmap, placement: Matrix, marks: RedactionMarks) -> Bitmap:
    black = b"\0\0\0\xff"[: bitmap.channels]
    for row, first, end in _covered((bitmap.width, bitmap.height), placement, marks):
        start = (row * bitmap.width + first) * bitmap.channels
        bitmap.pixels[start : start + (end - first) * bitmap.channels] = black * (end - first)
    return bitmap


async def _repainted(image: Stream, placement: Matrix, marks: RedactionMarks) -> Stream:
    bitmap = blacken(decode_image(image, grey=_is_grey(image)), placement, marks)
    quality = FINE_QUALITY if _LOSSY & set(filters_of(image)) else None
    return await encode_image(bitmap, quality=quality, stencil=is_stencil(image))


def _is_grey(image: Stream) -> bool:
    family, *parameters = as_list(image.get("/ColorSpace")) or [None]
    is_grey_profile = bool(parameters) and as_int(as_dict(parameters[0]).get("/N")) == 1
    return is_stencil(image) or as_name(family) in ("/DeviceGray", "/CalGray") or is_grey_profile


def _covered(size: tuple[int, int], placement: Matrix, marks: RedactionMarks) -> list[PixelRun]:
    width, height = size
    if width <= 0 or height <= 0:
        return []
    from_pixels = Matrix(1 / width, 0, 0, -1 / height, 0, 1) @ placement
    is_coarse = max(math.hypot(*from_pixels[:2]), math.hypot(*from_pixels[2:4])) > _COARSE_PIXEL
    to_pixels = from_pixels.inverse()
    return [
        row
        for mark in marks.touching(placement.rectangle(UNIT_SQUARE))
        for row in rows_under([to_pixels.point(*at) for at in corners(mark)], size, is_coarse)
    ]


def rows_under(polygon: list[Point], size: tuple[int, int], wholly: bool) -> Iterator[PixelRun]:
    """The pixels that a convex polygon touches, or those that it covers `wholly`."""
    round_start, round_end = (math.ceil, math.floor) if wholly else (math.floor, math.ceil)
    top, bottom = min(y for _x, y in polygon), max(y for _x, y in polygon)
    for row in range(round_start(max(top, 0)), round_end(min(bottom, size[1]))):
        upper, lower = _crossings(polygon, max(row, top)), _crossings(polygon, min(row + 1, bottom))
        if wholly:
            left, right = max(min(upper), min(lower)), min(max(upper), max(lower))
        else:
            reached = [*upper, *lower, *(x for x, y in polygon if row <= y <= row + 1)]
            left, right = min(reached), max(reached)
        first, end = round_start(max(left, 0)), round_end(min(right, size[0]))
        if first < end:
            yield row, first, end


def _crossings(polygon: list[Point], y: float) -> list[float]:
    return [
        x0 + (x1 - x0) * (y - y0) / (y1 - y0) if y0 != y1 else x0
        for (x0, y0), (x1, y1) in pairwise([*polygon, polygon[0]])
        if min(y0, y1) <= y <= max(y0, y1)
    ]
