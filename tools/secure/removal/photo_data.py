"""What a camera or an editor wrote into an image: place, time, owner, and a thumbnail of it."""

import re

from pypdf.generic import StreamObject

from tools.core.objects import as_list
from tools.core.streams import encoded_data, filters_of, new_stream, set_encoded_data, stream_data

_MARKER = re.compile(rb"\xff+([^\0\xff\x01\xd0-\xd8])")
_END_OF_IMAGE = b"\xd9"
# Of the application segments, only these bear on the colours.
_NEEDED_SEGMENTS = (b"JFIF\0", b"ICC_PROFILE\0", b"Adobe")
_DESCRIPTIVE_BOXES = (b"xml ", b"uuid", b"uinf", b"jp2i")


def remove_photo_data(image: StreamObject) -> bool:
    """Whether there was any. The pixels are untouched."""
    *outer, last = filters_of(image) or [""]
    if last not in _CLEANERS:
        return False
    parameters = as_list(image.get("/DecodeParms"))
    wrapping = {"/Filter": outer or None, "/DecodeParms": parameters[: len(outer)] or None}
    data = stream_data(new_stream(encoded_data(image), wrapping, compress=False))
    clean = _CLEANERS[last](data)
    if len(clean) < len(data):
        own = next(iter(parameters[len(outer) :]), None)
        set_encoded_data(image, clean, {"/Filter": last, "/DecodeParms": own})
    return len(clean) < len(data)


def _clean_jpeg(jpeg: bytes) -> bytes:
    pieces: list[bytes] = []
    kept_from = position = 0
    while marker := _MARKER.search(jpeg, position):
        start = marker.end()
        if marker[1] == _END_OF_IMAGE:
            # Phones append whole further pictures.
            trailer = jpeg[start:] if jpeg[start:].isspace() else b""
            return b"".join([*pieces, jpeg[kept_from:start], trailer])
        position = start + int.from_bytes(jpeg[start : start + 2])
        is_descriptive = b"\xe0" <= marker[1] <= b"\xef" or marker[1] == b"\xfe"
        if is_descriptive and not jpeg.startswith(_NEEDED_SEGMENTS, start + 2):
            pieces.append(jpeg[kept_from : marker.start()])
            kept_from = position
    return b"".join([*pieces, jpeg[kept_from:]])


def _clean_jpeg_2000(file: bytes) -> bytes:
    if file[4:8] != b"jP  ":
        return file
    pieces, position = [], 0
    while position < len(file):
        length = int.from_bytes(file[position : position + 4])
        end = position + length if length >= 8 else len(file)
        if file[position + 4 : position + 8] not in _DESCRIPTIVE_BOXES:
            pieces.append(file[position:end])
        position = end
    return b"".join(pieces)


_CLEANERS = {"/DCTDecode": _clean_jpeg, "/JPXDecode": _clean_jpeg_2000}
