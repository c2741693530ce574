"""The headers of the formats that a decoder has to read: WebP, GIF, BMP, AVIF and HEIC."""

import re
import struct

from lembar.pdf.graphics.images.frames import BrokenImage, ImageFile, ImageFrame, UnsupportedImage
from lembar.pdf.graphics.images.tiff import apply_exif

_GIF_FRAME = re.compile(rb"\x21\xf9\x04.{4}\x00\x2c", re.DOTALL)
_AVIF_BRANDS = {b"avif", b"avis"}
_HEIC_BRANDS = {b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1"}
_RGB_PROFILE = re.compile(rb"colr(?:prof|rICC)(?=(.{4}).{12}RGB )", re.DOTALL)
_CHUNK_HEADER = 8
"""In bytes: a name and a length, of a RIFF chunk and of an ISO BMFF box alike."""
_MOST_BRAND_BYTES = 256
_HAS_LARGE_SIZE = 1
"""As a box's size: the true one follows, in 64 bits."""


def read_webp(data: bytes) -> ImageFile:
    end = _CHUNK_HEADER + struct.unpack_from("<I", data, 4)[0]
    if end > len(data):
        raise BrokenImage
    frame, position = ImageFrame(), 12
    while position + _CHUNK_HEADER <= end:
        name, length = struct.unpack_from("<4sI", data, position)
        frame.is_lossy |= name == b"VP8 "
        frame.is_animated |= name == b"ANIM"
        if name == b"EXIF":
            start = position + _CHUNK_HEADER
            apply_exif(frame, data[start : start + length])
            # Some browsers would turn the picture a second time.
            data = data[:position] + b"JUNK" + data[position + 4 :]
        position += _CHUNK_HEADER + length + length % 2
    return ImageFile("webp", data, [frame])


def read_gif(data: bytes) -> ImageFile:
    return ImageFile("gif", data, [ImageFrame(is_animated=len(_GIF_FRAME.findall(data)) > 1)])


def read_bmp(data: bytes) -> ImageFile:
    return ImageFile("bmp", data, [ImageFrame()])


def read_heif(data: bytes) -> ImageFile:
    """Their decoders turn AVIF and HEIC upright."""
    (header_size,) = struct.unpack_from(">I", data)
    brands = {
        data[start : start + 4]
        for start in range(_CHUNK_HEADER, min(header_size, _MOST_BRAND_BYTES), 4)
    }
    if not brands & (_AVIF_BRANDS | _HEIC_BRANDS):
        raise UnsupportedImage
    _check_boxes(data)
    frame = ImageFrame(is_lossy=True, is_animated=bool(brands & {b"avis", b"msf1"}))
    if brands & _AVIF_BRANDS:
        return ImageFile("avif", data, [frame])
    # Phones use a wider gamut than sRGB, and libheif leaves the samples in it.
    if found := _RGB_PROFILE.search(data):
        frame.profile = data[found.end() : found.end() + int.from_bytes(found[1])]
    return ImageFile("heic", data, [frame])


def _check_boxes(data: bytes) -> None:
    """The picture's data must be whole. Some phones put more of their own after it."""
    position = 0
    while True:
        size, name = struct.unpack_from(">I4s", data, position)
        if size == _HAS_LARGE_SIZE:
            (size,) = struct.unpack_from(">Q", data, position + _CHUNK_HEADER)
        position += size or len(data) - position
        if position > len(data):
            raise BrokenImage
        if name == b"mdat" or (name == b"meta" and b"idat" in data and position == len(data)):
            return
