"""Overwrites the pixels of an image, and of its mask, that lie under the marks."""

import math
from collections.abc import Iterator
from itertools import pairwise

from pypdf.generic import StreamObject

from tools.core.bitmap import Bitmap
from tools.core.document import Document
from tools.core.geometry import Matrix, Point, corners
from tools.core.images.encoding import FINE_QUALITY, encode_image, image_size
from tools.core.images.xobjects import (
    decode_image,
    decode_opacity,
    has_mask,
    is_stencil,
)
from tools.core.objects import as_dict, as_int, as_list, as_name, as_stream, put
from tools.core.streams import filters_of
from tools.secure.redaction.marks import Marks

UNIT_SQUARE = (0.0, 0.0, 1.0, 1.0)

_COARSE_PIXEL = 1.5
"""A larger pixel is overwritten only if all of it is covered, as it would show as a blot."""
_KEPT_ENTRIES = ("/Interpolate", "/Intent", "/OC", "/StructParent")
_LOSSY = {"/DCTDecode", "/JPXDecode"}

Row = tuple[int, int, int]
"""A row, and its first and its end column."""


async def overwritten(
    document: Document, image: StreamObject, placement: Matrix, marks: Marks
) -> StreamObject | None:
    """A copy, as the image may be drawn elsewhere too. None if no pixel is covered."""
    mask_key = next((key for key in ("/SMask", "/Mask") if as_stream(image.get(key))), None)
    mask = as_stream(image.get(mask_key))
    parts = [image] if mask is None else [image, mask]
    if not any(_covered(image_size(part), placement, marks) for part in parts):
        return None
    copy = await _repainted(image, placement, marks)
    put(copy, {key: image.get(key) for key in _KEPT_ENTRIES})
    if mask_key and mask is not None:
        put(copy, {mask_key: document.add(await _repainted(mask, placement, marks))})
    elif has_mask(image):
        opacity = blacken(decode_opacity(image), placement, marks)
        put(copy, {"/SMask": document.add(await encode_image(opacity))})
    return copy


def blacken(bitmap: Bitmap, placement: Matrix, marks: Marks) -> Bitmap:
    black = b"\0\0\0\xff"[: bitmap.channels]
    for row, first, end in _covered((bitmap.width, bitmap.height), placement, marks):
        start = (row * bitmap.width + first) * bitmap.channels
        bitmap.pixels[start : start + (end - first) * bitmap.channels] = black * (end - first)
    return bitmap


async def _repainted(image: StreamObject, placement: Matrix, marks: Marks) -> StreamObject:
    bitmap = blacken(decode_image(image, grey=_is_grey(image)), placement, marks)
    quality = FINE_QUALITY if _LOSSY & set(filters_of(image)) else None
    return await encode_image(bitmap, quality=quality, stencil=is_stencil(image))


def _is_grey(image: StreamObject) -> bool:
    family, *parameters = as_list(image.get("/ColorSpace")) or [None]
    is_grey_profile = bool(parameters) and as_int(as_dict(parameters[0]).get("/N")) == 1
    return is_stencil(image) or as_name(family) in ("/DeviceGray", "/CalGray") or is_grey_profile


def _covered(size: tuple[int, int], placement: Matrix, marks: Marks) -> list[Row]:
    width, height = size
    if width <= 0 or height <= 0:
        return []
    from_pixels = Matrix(1 / width, 0, 0, -1 / height, 0, 1) @ placement
    is_coarse = max(math.hypot(*from_pixels[:2]), math.hypot(*from_pixels[2:4])) > _COARSE_PIXEL
    to_pixels = from_pixels.inverse()
    return [
        row
        for mark in marks.touching(placement.rectangle(UNIT_SQUARE))
        for row in _rows([to_pixels.point(*at) for at in corners(mark)], size, is_coarse)
    ]


def _rows(polygon: list[Point], size: tuple[int, int], wholly: bool) -> Iterator[Row]:
    """The pixels that a convex polygon touches, or those that it covers `wholly`."""
    down, up = (math.ceil, math.floor) if wholly else (math.floor, math.ceil)
    top, bottom = min(y for _x, y in polygon), max(y for _x, y in polygon)
    for row in range(down(max(top, 0)), up(min(bottom, size[1]))):
        upper, lower = _crossings(polygon, max(row, top)), _crossings(polygon, min(row + 1, bottom))
        if wholly:
            left, right = max(min(upper), min(lower)), min(max(upper), max(lower))
        else:
            reached = [*upper, *lower, *(x for x, y in polygon if row <= y <= row + 1)]
            left, right = min(reached), max(reached)
        first, end = down(max(left, 0)), up(min(right, size[0]))
        if first < end:
            yield row, first, end


def _crossings(polygon: list[Point], y: float) -> list[float]:
    return [
        x0 + (x1 - x0) * (y - y0) / (y1 - y0) if y0 != y1 else x0
        for (x0, y0), (x1, y1) in pairwise([*polygon, polygon[0]])
        if min(y0, y1) <= y <= max(y0, y1)
    ]
