"""Pixels as image XObjects and as files."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from lembar.base.services import call_service
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.images.jpeg import without_metadata
from lembar.pdf.graphics.images.png import DeflatedRows, write_png
from lembar.pdf.graphics.images.service import ImageService
from lembar.pdf.syntax.objects import Name, Stream, as_int, put
from lembar.pdf.syntax.streams import new_stream

if TYPE_CHECKING:
    from lembar.pdf.graphics.pixels.arrays import Mask

DEVICE_SPACES = {1: Name.DeviceGray, 3: Name.DeviceRGB, 4: Name.DeviceCMYK}
FINE_QUALITY = 92
_PNG_PREDICTOR = 15
_WHITE_FROM_HALF = bytes(128) + b"\xff" * 128


async def encode_image(
    bitmap: Bitmap, *, quality: int | None = None, stencil: bool = False
) -> Stream:
    """An XObject, as a JPEG of this quality or else lossless. Alpha is ignored.

    A grey bitmap gives a DeviceGray image, which can be a soft mask. As a `stencil` it paints
    where it is dark.
    """
    if stencil:
        pixels = bitmap.pixels.translate(_WHITE_FROM_HALF)
        return as_stencil(
            lossless_image(await pack(Bitmap(bitmap.width, bitmap.height, 1, pixels)))
        )
    if quality:
        return jpeg_image(await encode_jpeg(bitmap, quality), bitmap)
    return lossless_image(await pack(bitmap))


async def pack(bitmap: Bitmap, *, keep_alpha: bool = False) -> DeflatedRows:
    """Colours become grey or a palette where that loses nothing."""
    from lembar.pdf.graphics.pixels.arrays import pixels_of
    from lembar.pdf.graphics.pixels.png_filters import filtered_rows

    rows = filtered_rows(pixels_of(bitmap), keep_alpha=keep_alpha)
    deflated = await call_service(ImageService.deflate, rows=rows.data)
    return DeflatedRows(*bitmap.size, rows.channels, rows.bits, deflated, rows.palette)


async def encode_jpeg(bitmap: Bitmap, quality: int, *, unhurried: bool = False) -> bytes:
    """If `unhurried`, a browser takes longer over a smaller file."""
    jpeg = await call_service(
        ImageService.encode_jpeg, bitmap=bitmap, quality=quality, unhurried=unhurried
    )
    return without_metadata(jpeg)


async def encode_png(bitmap: Bitmap, *, keep_alpha: bool = False, dpi: int | None = None) -> bytes:
    return write_png(await pack(bitmap, keep_alpha=keep_alpha), dpi)


def lossless_image(rows: DeflatedRows, space: object = None) -> Stream:
    """`space` is that of the samples, or of the palette's entries. By default the device's."""
    space = space or DEVICE_SPACES[colour_count(rows)]
    if rows.palette:
        space = [Name.Indexed, space, len(rows.palette) // 3 - 1, rows.palette]
    parameters = {
        "/Predictor": _PNG_PREDICTOR,
        "/Colors": rows.channels,
        "/BitsPerComponent": rows.bits,
        "/Columns": rows.width,
    }
    entries = {"/Filter": Name.FlateDecode, "/DecodeParms": parameters, "/ColorSpace": space}
    return image_stream(rows.data, (rows.width, rows.height), rows.bits, entries)


def jpeg_image(jpeg: bytes, source: Bitmap) -> Stream:
    entries = {"/Filter": Name.DCTDecode, "/ColorSpace": DEVICE_SPACES[min(source.channels, 3)]}
    return image_stream(jpeg, (source.width, source.height), 8, entries)


def bilevel_image(is_black: "Mask") -> Stream:
    from lembar.pdf.graphics.pixels.jbig2 import encode_jbig2

    entries = {"/Filter": Name.JBIG2Decode, "/ColorSpace": DEVICE_SPACES[1]}
    return image_stream(encode_jbig2(is_black), (is_black.shape[1], len(is_black)), 1, entries)


def image_stream(
    data: bytes, size: tuple[int, int], bits: int, entries: Mapping[str, object]
) -> Stream:
    shape = {"/Width": size[0], "/Height": size[1], "/BitsPerComponent": bits}
    return new_stream(data, {"/Type": Name.XObject, "/Subtype": Name.Image, **shape, **entries})


def as_stencil(image: Stream) -> Stream:
    put(image, {"/ColorSpace": None, "/ImageMask": True})
    return image


def image_size(image: Stream) -> tuple[int, int]:
    return as_int(image.get("/Width")), as_int(image.get("/Height"))


def colour_count(rows: DeflatedRows) -> int:
    return 3 if rows.palette else rows.channels
