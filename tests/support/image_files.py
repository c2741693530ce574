"""An image file of each kind that Lembar reads."""

import struct
import zlib
from pathlib import Path

import numpy
from PIL import Image

from tests.support.pictures import fading, flag

ORIENTATION = 274
HEIC = Path(__file__).with_name("files") / "flag.heic"
"""`flag()`, saved by pillow-heif: Pillow itself neither writes nor reads HEIC."""


def exif(orientation):
    tags = Image.Exif()
    tags[ORIENTATION] = orientation
    return tags


def turned(path, orientation):
    flag().save(path, exif=exif(orientation))
    return path


def _keyed():
    picture = flag().quantize(4)
    picture.info["transparency"] = 0
    return picture


def _bilevel():
    return flag().convert("L").convert("1", dither=Image.Dither.NONE)


KINDS = {
    "rgb.jpg": (flag(), {}),
    "grey.jpg": (flag().convert("L"), {}),
    "adobe-cmyk.jpg": (flag().convert("CMYK"), {}),
    "rgb.png": (flag(), {}),
    "bilevel.png": (_bilevel(), {}),
    "palette.png": (flag().quantize(4), {}),
    "keyed.png": (_keyed(), {}),
    "alpha.png": (fading(flag()), {}),
    "grey-alpha.png": (fading(flag()).convert("LA"), {}),
    "16-bit-alpha.png": (fading(flag()), None),
    "lossy.webp": (flag(), {"quality": 95}),
    "alpha.webp": (fading(flag()), {"lossless": True}),
    "keyed.gif": (_keyed(), {}),
    "rgb.bmp": (flag(), {}),
    "rgb.avif": (flag(), {"speed": 10}),
    "lzw.tiff": (flag(), {"compression": "tiff_lzw"}),
    "jpeg.tiff": (flag(), {"compression": "jpeg"}),
    "alpha-jpeg.tiff": (fading(flag()), {"compression": "jpeg"}),
    "huffman.tiff": (_bilevel(), {"compression": "tiff_ccitt"}),
    "ycbcr.tiff": (flag().convert("YCbCr"), {"compression": "jpeg"}),
    "fax.tiff": (_bilevel(), {"compression": "group4"}),
    "cmyk.tiff": (flag().convert("CMYK"), {"compression": "tiff_adobe_deflate"}),
    "grey-alpha.tiff": (fading(flag()).convert("LA"), {}),
}
"""Each name's picture, and how Pillow saves it."""


def make(folder, name):
    """The file, and the picture that it holds."""
    picture, settings = KINDS[name]
    picture = picture.copy()  # Converting a keyed picture changes its palette in place.
    if settings is None:
        (folder / name).write_bytes(_deep_png(picture))
    else:
        picture.save(folder / name, **settings)
    return folder / name, picture


def tolerance(name):
    """Readers show inks duller than Pillow does. A negative would be out by over 100."""
    return 30 if "cmyk" in name else 6


def _deep_png(rgba):
    """Pillow writes no 16-bit colour. Each row is stored as its difference from the one above."""
    rows = (numpy.asarray(rgba, ">u2") * 256 + 7).astype(">u2").view("u1").reshape(rgba.height, -1)
    differences = numpy.diff(rows, axis=0, prepend=numpy.zeros_like(rows[:1]))
    chunks = (
        b"IHDR" + struct.pack(">IIBBxxx", *rgba.size, 16, 6),
        b"IDAT" + zlib.compress(b"".join(b"\2" + row.tobytes() for row in differences)),
        b"IEND",
    )
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
