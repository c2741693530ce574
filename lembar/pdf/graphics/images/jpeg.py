"""JPEG's marker segments (ITU-T T.81, annex B). A PDF takes the file as it is, undecoded."""

import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass

from lembar.pdf.graphics.images.frames import (
    BrokenImage,
    ImageFile,
    ImageFrame,
    UnsupportedImage,
    stated_dpi,
)
from lembar.pdf.graphics.images.tiff import apply_exif

_MARKER = re.compile(rb"\xff[\xc0-\xcf\xda-\xfe]")
_JFIF, _EXIF, _PROFILE, _ADOBE = 0xE0, 0xE1, 0xE2, 0xEE
_START_OF_SCAN = 0xDA
_HUFFMAN_FRAMES = {0xC0, 0xC1, 0xC2}
_OTHER_FRAMES = {0xC3, 0xC5, 0xC6, 0xC7, 0xC9, 0xCA, 0xCB, 0xCD, 0xCE, 0xCF}
_END_OF_IMAGE = b"\xff\xd9"
_PROFILE_NAME = b"ICC_PROFILE\0"
_PROFILE_PART = 65_000
LARGEST_PROFILE = 255 * _PROFILE_PART
_ANY_MARKER = re.compile(rb"\xff[^\0\xff\x01\xd0-\xd8]")
_DESCRIPTIVE = {*range(0xE0, 0xF0), 0xFE}
_NEEDED_SEGMENTS = (b"JFIF\0", b"Adobe")
"""Of the descriptive segments, these bear on how the samples are read."""
_UNITS_PER_INCH = {1: 1, 2: 2.54}
_JFIF_DENSITY = slice(13, 18)
"""Where in the file the unit and the two densities are."""


@dataclass(kw_only=True)
class JpegFrame(ImageFrame):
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


def without_metadata(jpeg: bytes, *, keep_profile: bool = False) -> bytes:
    """Without Exif, thumbnails, comments, and the further pictures that phones append."""
    needed = (*_NEEDED_SEGMENTS, _PROFILE_NAME) if keep_profile else _NEEDED_SEGMENTS
    pieces: list[bytes] = []
    kept_from = position = 0
    while marker := _ANY_MARKER.search(jpeg, position):
        start = marker.end()
        if marker[0] == _END_OF_IMAGE:
            trailer = jpeg[start:] if jpeg[start:].isspace() else b""
            return b"".join([*pieces, jpeg[kept_from:start], trailer])
        position = start + int.from_bytes(jpeg[start : start + 2])
        is_descriptive = marker[0][1] in _DESCRIPTIVE
        if is_descriptive and not jpeg.startswith(needed, start + 2):
            pieces.append(jpeg[kept_from : marker.start()])
            kept_from = position
    return b"".join([*pieces, jpeg[kept_from:]])


def with_profile(jpeg: bytes, profile: bytes) -> bytes:
    """In place of any that it has. It goes after the JFIF header, which must come first."""
    for marker, body, whole in list(_segments(jpeg)):
        if marker == _PROFILE and body.startswith(_PROFILE_NAME):
            jpeg = jpeg.replace(whole, b"", 1)
    parts = [profile[at : at + _PROFILE_PART] for at in range(0, len(profile), _PROFILE_PART)]
    bodies = (_PROFILE_NAME + bytes([n, len(parts)]) + part for n, part in enumerate(parts, 1))
    segments = b"".join(
        struct.pack(">BBH", 0xFF, _PROFILE, len(payload) + 2) + payload for payload in bodies
    )
    first_marker, first_length = jpeg[3], int.from_bytes(jpeg[4:6])
    place = 4 + first_length if first_marker == _JFIF else 2
    return jpeg[:place] + segments + jpeg[place:]


def with_dpi(jpeg: bytes, dpi: int) -> bytes:
    """For a JPEG that begins with a JFIF header, as every encoder's does."""
    return (
        jpeg[: _JFIF_DENSITY.start] + struct.pack(">BHH", 1, dpi, dpi) + jpeg[_JFIF_DENSITY.stop :]
    )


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
