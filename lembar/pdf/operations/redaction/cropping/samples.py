"""Blanks an image's samples outside a window. Those inside stay as stored, but in a photograph."""

import zlib
from collections.abc import Sequence
from itertools import count

from lembar.base.limits import MAX_IMAGE_BYTES
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Point
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.images.encoding import (
    DEVICE_SPACES,
    FINE_QUALITY,
    encode_image,
    encode_jpeg,
    image_size,
)
from lembar.pdf.graphics.images.xobjects import (
    colour_family,
    decode_image,
    decode_opacity,
    has_mask,
    is_stencil,
    plain_channels,
)
from lembar.pdf.operations.compression.cmyk import joined_jpeg, plates_of
from lembar.pdf.operations.compression.samples import ImageSamples
from lembar.pdf.operations.redaction.pixels import rows_under
from lembar.pdf.syntax.objects import (
    Name,
    Stream,
    as_array,
    as_dict,
    as_int,
    as_list,
    as_stream,
    put,
)
from lembar.pdf.syntax.streams import (
    encoded_data,
    encoded_length,
    filters_of,
    new_stream,
    set_encoded_data,
    stream_data,
)
from lembar.pdf.syntax.xref_writing import as_differences

ColumnRange = tuple[int, int]
"""The first and the end column of a row."""

_BILEVEL = {"/CCITTFaxDecode", "/JBIG2Decode"}
_PHOTOGRAPHIC = {"/DCTDecode", "/JPXDecode"}
_UP_PREDICTOR = 12
_MIDDLE_GREY = 128
_CHANNELS = {"/DeviceCMYK": 4, "/Lab": 3, "/Indexed": 1, "/Separation": 1}
_QUALITIES = (FINE_QUALITY, 85, 75)
"""The first is taken that makes the picture no larger than it was, or else the last."""
_PAPER_GRAIN = 24
"""Samples that differ by no more than this are blank paper."""
_DARKEST_PAPER = 160
"""In a picture's shadows, smaller differences still show once it is brightened."""


async def blank_outside(document: Document, image: Stream, window: Sequence[Point]) -> bool:
    """In place. Says whether what stays had to be encoded again."""
    width, height = image_size(image)
    if width <= 0 or height <= 0 or width * height > MAX_IMAGE_BYTES:
        return False
    spans, codec = _spans(window, width, height), next(reversed(filters_of(image)), "")
    if codec in _BILEVEL or (codec in _PHOTOGRAPHIC and is_stencil(image)):
        _blank_bilevel(image, spans)
        return False
    if codec not in _PHOTOGRAPHIC and _blank_plain(image, spans):
        return False
    return await _recode(document, image, spans)


def _spans(window: Sequence[Point], width: int, height: int) -> list[ColumnRange]:
    """Of each row, the pixels that the window touches, and their neighbours."""
    polygon = [(x * width, (1 - y) * height) for x, y in window]
    touched = {row: (first, end) for row, first, end in rows_under(polygon, (width, height), False)}
    spans = []
    for row in range(height):
        first, end = touched.get(row) or touched.get(row - 1) or touched.get(row + 1) or (0, 0)
        spans.append((max(first - 1, 0), min(end + 1, width)) if end else (0, 0))
    return spans


def _set_jpeg(image: Stream, jpeg: bytes) -> None:
    """One that has grown is deflated too, which shrinks its flat parts."""
    if len(jpeg) > encoded_length(image) and len(deflated := zlib.compress(jpeg)) < len(jpeg):
        set_encoded_data(image, deflated, {"/Filter": [Name.FlateDecode, Name.DCTDecode]})
    else:
        set_encoded_data(image, jpeg, {"/Filter": Name.DCTDecode})


def _parameters(image: Stream) -> list[object]:
    """One for each filter."""
    filters = len(filters_of(image))
    return [*as_list(image.get("/DecodeParms")), *[None] * filters][:filters]


def _blank_bilevel(image: Stream, spans: list[ColumnRange]) -> None:
    from lembar.pdf.graphics.pixels.arrays import pixels_of
    from lembar.pdf.graphics.pixels.jbig2 import encode_jbig2

    raw = {"/ColorSpace": DEVICE_SPACES[1], "/BitsPerComponent": 1}
    bitmap = decode_image(image, grey=True, overrides={**raw, "/ImageMask": None, "/Decode": None})
    if _blank_rows(
        bitmap.pixels, bitmap.width, spans, 8, _commoner_of_black_and_white(bitmap.pixels)
    ):
        entries = {"/Filter": Name.JBIG2Decode, "/BitsPerComponent": 1}
        set_encoded_data(image, encode_jbig2(pixels_of(bitmap) < _MIDDLE_GREY), entries)


def _blank_plain(image: Stream, spans: list[ColumnRange]) -> bool:
    """False if its samples are not laid out in a way that is known."""
    if not (bits := _bits_per_pixel(image)):
        return False
    length = (image_size(image)[0] * bits + 7) // 8
    is_predicted = any(as_int(as_dict(it).get("/Predictor")) > 1 for it in _parameters(image))
    rows = _predicted_samples(image, length) if is_predicted else bytearray(stream_data(image))
    spans = spans[: len(rows) // length]
    if not spans:
        return False
    del rows[length * len(spans) :]
    is_light = plain_channels(image) and bits >= 8
    if _blank_rows(
        rows, length, spans, bits, 0xFF if is_light else _commoner_of_black_and_white(rows)
    ):
        data = as_differences(bytes(rows), length) if is_predicted else rows
        parameters = {"/Predictor": _UP_PREDICTOR, "/Columns": length} if is_predicted else None
        entries = {"/Filter": Name.FlateDecode, "/DecodeParms": parameters}
        set_encoded_data(image, zlib.compress(data), entries)
    return True


def _predicted_samples(image: Stream, length: int) -> bytearray:
    """PDFium undoes a predictor far more quickly than pypdf. Each byte is given it as a pixel."""
    entries = {key: image.get(key) for key in ("/Subtype", "/Height", "/Filter", "/DecodeParms")}
    entries |= {"/Width": length, "/ColorSpace": DEVICE_SPACES[1], "/BitsPerComponent": 8}
    return decode_image(new_stream(encoded_data(image), entries), grey=True).pixels


def _blank_rows(
    rows: bytearray, length: int, spans: list[ColumnRange], bits: int, blank: int
) -> bool:
    """Whether anything changed."""
    is_changed = False
    paper = int.from_bytes(bytes([blank]) * length)
    masks = {
        (first, end): ((1 << (end - first) * bits) - 1) << (8 * length - end * bits)
        for first, end in set(spans)
    }
    for start, span in zip(range(0, len(rows), length), spans, strict=True):
        before = int.from_bytes(rows[start : start + length])
        after = (before ^ paper) & masks[span] ^ paper  # Its own bits in the span, else paper.
        if after != before:
            rows[start : start + length], is_changed = after.to_bytes(length), True
    return is_changed


def _commoner_of_black_and_white(samples: bytearray) -> int:
    return 0xFF if samples.count(0xFF) > samples.count(0) else 0


def _bits_per_pixel(image: Stream) -> int:
    if is_stencil(image):
        return 1
    family, space = colour_family(image), as_list(image.get("/ColorSpace"))
    parameter = space[1] if len(space) > 1 else None
    channels = {
        **_CHANNELS,
        "/ICCBased": as_int(as_dict(parameter).get("/N")),
        "/DeviceN": len(as_array(parameter)),
    }.get(family, plain_channels(image))
    bits = as_int(image.get("/BitsPerComponent"), 8)
    return channels * bits if bits in (1, 2, 4, 8, 16) and channels > 0 else 0


async def _recode(document: Document, image: Stream, spans: list[ColumnRange]) -> bool:
    """For photographs, which stay whole if only blank paper is cut off, and for what is unusual."""
    samples, size = ImageSamples(image, as_grey=False), image_size(image)
    bitmap = samples.read(size)
    if bitmap is None or _is_blank_outside(bitmap, spans):
        return False
    if samples.is_cmyk and not samples.key and filters_of(image)[-1:] == ["/DCTDecode"]:
        await _recode_inks(image, spans, samples.ink_space)
        return True
    if has_mask(image) and not _has_own_mask(image):
        opacity = decode_opacity(image)
        _blank_rows(opacity.pixels, opacity.width, spans, 8, 0xFF)
        put(image, {"/SMask": document.add(await encode_image(opacity)), "/Mask": None})
    _blank_rows(bitmap.pixels, size[0] * bitmap.channels, spans, 8 * bitmap.channels, 0xFF)
    for quality in _QUALITIES:
        jpeg = await encode_jpeg(bitmap, quality)
        if len(jpeg) <= encoded_length(image):
            break
    colours = samples.colour_entries(samples.channels, 8, None)
    _set_jpeg(image, jpeg)
    put(image, {"/BitsPerComponent": 8, "/SMaskInData": None, **colours})
    return True


async def _recode_inks(image: Stream, spans: list[ColumnRange], space: object) -> None:
    """Ink by ink, so that a picture for the press stays CMYK."""
    size = image_size(image)
    plates = plates_of(image, size)
    for plate in plates:
        _blank_rows(plate.pixels, plate.width, spans, 8, 0)
    _set_jpeg(image, joined_jpeg([await encode_jpeg(it, FINE_QUALITY) for it in plates], size))
    put(image, {"/BitsPerComponent": 8, "/Decode": None, "/ColorSpace": space})


def _has_own_mask(image: Stream) -> bool:
    return any(as_stream(image.get(key)) is not None for key in ("/SMask", "/Mask"))


def _is_blank_outside(bitmap: Bitmap, spans: list[ColumnRange]) -> bool:
    values: set[int] = set()
    for plane in map(bitmap.channel, range(min(bitmap.channels, 3))):
        values.clear()
        for start, (first, end) in zip(count(0, plane.width), spans, strict=False):
            row = plane.pixels[start : start + plane.width]
            values.update((row[:first] + row[end:]).translate(None, bytes(values)))
            if values and min(values) < max(max(values) - _PAPER_GRAIN, _DARKEST_PAPER):
                return False
    return True
