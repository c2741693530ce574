"""JPEG's headers. A PDF takes the file as it is, so nothing here decodes it."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass

from tools.core.images.frames import BrokenImage, Frame, ImageFile, UnsupportedImage, stated_dpi
from tools.core.images.tiff import apply_exif

_MARKER = re.compile(rb"\xff[\xc0-\xcf\xda-\xfe]")
_JFIF, _EXIF, _PROFILE, _ADOBE = 0xE0, 0xE1, 0xE2, 0xEE
_START_OF_SCAN = 0xDA
_HUFFMAN_FRAMES = {0xC0, 0xC1, 0xC2}
_OTHER_FRAMES = {0xC3, 0xC5, 0xC6, 0xC7, 0xC9, 0xCA, 0xCB, 0xCD, 0xCE, 0xCF}
_END_OF_IMAGE = b"\xff\xd9"
_PROFILE_NAME = b"ICC_PROFILE\0"
_UNITS_PER_INCH = {1: 1, 2: 2.54}


@dataclass(kw_only=True)
class JpegFrame(Frame):
    width: int = 0
    height: int = 0
    channels: int = 0
    has_adobe_marker: bool = False
    """Its CMYK is stored inverted."""


def read_jpeg(data: bytes) -> ImageFile:
    frame = JpegFrame(is_lossy=True)
    profile_parts = []
    for marker, body, _whole in _segments(data):
        if marker in _OTHER_FRAMES:
            raise UnsupportedImage
        if marker in _HUFFMAN_FRAMES:
            bits, frame.height, frame.width, frame.channels = struct.unpack_from(">BHHB", body)
            if bits != 8 or frame.channels not in (1, 3, 4):
                raise UnsupportedImage
        elif marker == _JFIF and body.startswith(b"JFIF\0"):
            unit, x, y = struct.unpack_from(">BHH", body, 7)
            frame.dpi = stated_dpi(x, y, _UNITS_PER_INCH.get(unit)) or frame.dpi
        elif marker == _EXIF and body.startswith(b"Exif\0"):
            apply_exif(frame, body)
        elif marker == _PROFILE and body.startswith(_PROFILE_NAME):
            profile_parts.append(body.removeprefix(_PROFILE_NAME))
        elif marker == _ADOBE and body.startswith(b"Adobe"):
            frame.has_adobe_marker = True
    if not frame.width or not frame.height:
        raise BrokenImage
    frame.profile = b"".join(part[2:] for part in sorted(profile_parts)) or None
    return ImageFile("jpeg", data, [frame])


def without_metadata(jpeg: bytes) -> bytes:
    """EXIF, thumbnails, profiles and comments, at none of which a PDF's readers look."""
    for marker, _body, whole in list(_segments(jpeg)):
        if marker > _JFIF and marker != _ADOBE:
            jpeg = jpeg.replace(whole, b"", 1)
    return jpeg


def with_dpi(jpeg: bytes, dpi: int) -> bytes:
    """For a JPEG that begins with a JFIF header, as every encoder's does."""
    return jpeg[:13] + struct.pack(">BHH", 1, dpi, dpi) + jpeg[18:]


def _segments(data: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """The marker, the body and the whole of each segment before the picture's data."""
    position = 0
    while found := _MARKER.search(data, position):
        marker, start = found[0][1], found.start()
        if marker == _START_OF_SCAN and data.find(_END_OF_IMAGE, start) > 0:
            return
        position = found.end() + struct.unpack_from(">H", data, found.end())[0]
        yield marker, data[start + 4 : position], data[start:position]
    raise BrokenImage
