"""Pillow in place of the browser's codecs."""

import io
import zlib

import numpy
from PIL import Image, ImageChops

from tests.support.pictures import similarity

STRIP_OFFSETS, ROWS_PER_STRIP, STRIP_LENGTHS = 273, 278, 279


def decode(file, format, max_pixels):
    image = Image.open(io.BytesIO(file))
    if image.width * image.height > max_pixels:
        return None
    pixels = image.convert("RGBA").tobytes()
    return {"width": image.width, "height": image.height, "channels": 4, "pixels": pixels}


def pack_losslessly(bitmap, keep_alpha):
    image = _image(bitmap, keep_alpha)
    if image.mode == "RGB" and not numpy.ptp(numpy.asarray(image), axis=2).any():
        image = image.getchannel(0)
    if image.mode == "L" and not any(image.histogram()[1:255]):
        image = image.convert("1")
    elif image.mode == "RGB" and image.getcolors(256):
        image = image.quantize(256)
    data = image.tobytes()
    stride = len(data) // image.height
    rows = b"".join(b"\0" + data[start : start + stride] for start in range(0, len(data), stride))
    return {
        "channels": len(image.getbands()),
        "bits": 1 if image.mode == "1" else 8,
        "palette": bytes(image.getpalette()) if image.mode == "P" else None,
        "data": zlib.compress(rows),
    }


def encode_jpeg(bitmap, quality):
    return _saved(_image(bitmap), "JPEG", quality=quality, optimize=True)


def encode_webp(bitmap, quality):
    return _saved(_image(bitmap), "WEBP", quality=quality)


def encode_bilevel(grey, threshold):
    """Group 4 fax, as Pillow writes no JBIG2."""
    ink = _image(grey).point(lambda value: 255 * (value < threshold), "1")
    tiff = _saved(ink, "TIFF", compression="group4", tiffinfo={ROWS_PER_STRIP: ink.height})
    tags = Image.open(io.BytesIO(tiff)).tag_v2
    (start,), (length,) = tags[STRIP_OFFSETS], tags[STRIP_LENGTHS]
    entries = {"/Filter": "/CCITTFaxDecode", "/DecodeParms": {"/K": -1, "/Columns": ink.width}}
    return {"entries": entries, "data": tiff[start : start + length]}


def jpeg_similarity(bitmap, jpeg, shrink):
    return similarity(_image(bitmap).reduce(shrink), Image.open(io.BytesIO(jpeg)).reduce(shrink))


def differing_cells(one, other, cell, tolerance):
    difference = numpy.asarray(ImageChops.difference(_image(one), _image(other))).max(axis=2)
    padded = numpy.pad(difference, [(0, -side % cell) for side in difference.shape])
    cells = padded.reshape(len(padded) // cell, cell, -1, cell).max(axis=(1, 3))
    return (cells > tolerance).tobytes()


def _image(bitmap, keep_alpha=False):
    mode = "L" if bitmap["channels"] == 1 else "RGBA"
    image = Image.frombytes(mode, (bitmap["width"], bitmap["height"]), bytes(bitmap["pixels"]))
    return image if keep_alpha or mode == "L" else image.convert("RGB")


def _saved(image, format, **settings):
    image.save(file := io.BytesIO(), format, **settings)
    return file.getvalue()
