"""Blanks an image's samples outside a window. Those inside stay as they are stored."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from itertools import count

from lembar.base.limits import MAX_IMAGE_BYTES, MAX_PIXELS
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
from lembar.pdf.graphics.images.frames import BrokenImage, UnsupportedImage
from lembar.pdf.graphics.images.photo_data import coded_photo
from lembar.pdf.graphics.images.xobjects import (
    colour_family,
    decode_image,
    decode_opacity,
    has_mask,
    is_stencil,
    plain_channels,
)
from lembar.pdf.graphics.pixels.jbig2 import encode_jbig2
from lembar.pdf.graphics.pixels.jpeg_blocks import Span, blanked_jpeg
from lembar.pdf.graphics.pixels.predictors import refilter, unfilter
from lembar.pdf.operations.compression.samples import Samples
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

_BILEVEL = {"/CCITTFaxDecode", "/JBIG2Decode"}
_PHOTOGRAPHIC = {"/DCTDecode", "/JPXDecode"}
_FIRST_PNG_PREDICTOR = 10
_CHANNELS = {"/DeviceCMYK": 4, "/Lab": 3, "/Indexed": 1, "/Separation": 1}
_QUALITIES = (FINE_QUALITY, 85, 75)
"""The first is taken that makes the picture no larger than it was, or else the last."""
_GRAIN = 24
"""Samples that differ by no more than this are blank paper."""


async def blank_outside(document: Document, image: Stream, window: Sequence[Point]) -> bool:
    """In place. Says whether what stays had to be encoded again."""
    width, height = image_size(image)
    if width <= 0 or height <= 0 or width * height > MAX_IMAGE_BYTES:
        return False
    spans, last = _spans(window, width, height), ["", *filters_of(image)][-1]
    if last in _BILEVEL or (last in _PHOTOGRAPHIC and is_stencil(image)):
        _blank_bilevel(image, spans)
        return False
    if last not in _PHOTOGRAPHIC and _blank_plain(image, spans):
        return False
    if last == "/DCTDecode" and width * height <= MAX_PIXELS:
        with suppress(BrokenImage, UnsupportedImage):
            _set_jpeg(image, blanked_jpeg(coded_photo(image), (width, height), spans))
            return False
    return await _recode(document, image, spans)


def _spans(window: Sequence[Point], width: int, height: int) -> list[Span]:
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
    is_jpeg = filters_of(image)[-1:] == ["/DCTDecode"]
    own = _parameters(image)[-1] if is_jpeg else None
    if len(jpeg) > encoded_length(image) and len(deflated := zlib.compress(jpeg)) < len(jpeg):
        filters = [Name.FlateDecode, Name.DCTDecode]
        set_encoded_data(image, deflated, {"/Filter": filters, "/DecodeParms": own and [None, own]})
    else:
        set_encoded_data(image, jpeg, {"/Filter": Name.DCTDecode, "/DecodeParms": own})


def _parameters(image: Stream) -> list[object]:
    """One for each filter."""
    filters = len(filters_of(image))
    return [*as_list(image.get("/DecodeParms")), *[None] * filters][:filters]


def _blank_bilevel(image: Stream, spans: list[Span]) -> None:
    raw = {"/ColorSpace": DEVICE_SPACES[1], "/BitsPerComponent": 1}
    bitmap = decode_image(image, grey=True, overrides={**raw, "/ImageMask": None, "/Decode": None})
    if _blank_rows(bitmap.pixels, 0, bitmap.width, spans, 8, _commoner(bitmap.pixels)):
        entries = {"/Filter": Name.JBIG2Decode, "/BitsPerComponent": 1}
        set_encoded_data(image, encode_jbig2(bitmap), entries)


def _blank_plain(image: Stream, spans: list[Span]) -> bool:
    """False if its samples are not laid out in a way that is known."""
    width, bits = image_size(image)[0], _bits_per_pixel(image)
    length, filters = (width * bits + 7) // 8, filters_of(image)
    parameters = _parameters(image)
    predictor = as_dict(parameters[-1] if parameters else None)
    own_bits = as_int(predictor.get("/Colors"), 1) * as_int(predictor.get("/BitsPerComponent"), 8)
    own_length = (as_int(predictor.get("/Columns"), 1) * own_bits + 7) // 8
    is_filtered = (
        as_int(predictor.get("/Predictor")) >= _FIRST_PNG_PREDICTOR and own_length == length
    )
    if not bits:
        return False
    if is_filtered:
        entries = {
            "/Subtype": Name.Image,
            "/Filter": filters,
            "/DecodeParms": parameters[:-1] or None,
        }
        rows = bytearray(stream_data(new_stream(encoded_data(image), entries)))
    else:
        rows = bytearray(stream_data(image))
    stride = length + is_filtered
    spans = spans[: len(rows) // stride]
    if not spans:
        return False
    del rows[stride * len(spans) :]
    if is_filtered:
        unfilter(rows, stride, (own_bits + 7) // 8)
    is_light = plain_channels(image) and bits >= 8
    if _blank_rows(rows, is_filtered, stride, spans, bits, 0xFF if is_light else _commoner(rows)):
        if is_filtered:
            refilter(rows, stride, (own_bits + 7) // 8)
        kept = {"/Predictor", "/Colors", "/BitsPerComponent", "/Columns"} & predictor.keys()
        own = {key: predictor[key] for key in sorted(kept)} if is_filtered else None
        set_encoded_data(
            image, zlib.compress(rows), {"/Filter": Name.FlateDecode, "/DecodeParms": own}
        )
    return True


def _blank_rows(
    rows: bytearray, lead: int, stride: int, spans: list[Span], bits: int, blank: int
) -> bool:
    """Whether anything changed. Each row's samples start `lead` bytes into it."""
    length, is_changed = stride - lead, False
    paper = int.from_bytes(bytes([blank]) * length)
    masks = {
        (first, end): ((1 << (end - first) * bits) - 1) << (8 * length - end * bits)
        for first, end in set(spans)
    }
    for start, span in zip(range(lead, len(rows), stride), spans, strict=True):
        before = int.from_bytes(rows[start : start + length])
        after = (before ^ paper) & masks[span] ^ paper
        if after != before:
            rows[start : start + length], is_changed = after.to_bytes(length), True
    return is_changed


def _commoner(samples: bytearray) -> int:
    return 0xFF if samples.count(0xFF) > samples.count(0) else 0


def _bits_per_pixel(image: Stream) -> int:
    if is_stencil(image):
        return 1
    family, parameter = colour_family(image), [*as_list(image.get("/ColorSpace")), None, None][1]
    channels = {
        **_CHANNELS,
        "/ICCBased": as_int(as_dict(parameter).get("/N")),
        "/DeviceN": len(as_array(parameter)),
    }.get(family, plain_channels(image))
    bits = as_int(image.get("/BitsPerComponent"), 8)
    return channels * bits if bits in (1, 2, 4, 8, 16) and channels > 0 else 0


async def _recode(document: Document, image: Stream, spans: list[Span]) -> bool:
    """For JPEG 2000, which no library here writes, and for what is unusual or damaged."""
    samples, size = Samples(image, as_grey=False), image_size(image)
    bitmap = samples.read(size)
    if bitmap is None or _is_blank_outside(bitmap, spans):
        return False
    if has_mask(image) and not _has_own_mask(image):
        opacity = decode_opacity(image)
        _blank_rows(opacity.pixels, 0, opacity.width, spans, 8, 0xFF)
        put(image, {"/SMask": document.add(await encode_image(opacity)), "/Mask": None})
    _blank_rows(bitmap.pixels, 0, size[0] * bitmap.channels, spans, 8 * bitmap.channels, 0xFF)
    for quality in _QUALITIES:
        jpeg = await encode_jpeg(bitmap, quality)
        if len(jpeg) <= encoded_length(image):
            break
    colours = samples.colour_entries(samples.channels, 8, None)
    _set_jpeg(image, jpeg)
    put(image, {"/BitsPerComponent": 8, "/SMaskInData": None, **colours})
    return True


def _has_own_mask(image: Stream) -> bool:
    return any(as_stream(image.get(key)) is not None for key in ("/SMask", "/Mask"))


def _is_blank_outside(bitmap: Bitmap, spans: list[Span]) -> bool:
    values: set[int] = set()
    for plane in map(bitmap.channel, range(min(bitmap.channels, 3))):
        values.clear()
        for start, (first, end) in zip(count(0, plane.width), spans, strict=False):
            row = plane.pixels[start : start + plane.width]
            values.update((row[:first] + row[end:]).translate(None, bytes(values)))
            if values and max(values) - min(values) > _GRAIN:
                return False
    return True
