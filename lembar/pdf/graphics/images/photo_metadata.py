"""Removes the Exif and XMP inside JPEG and JPEG 2000 images: place, time, owner, thumbnail."""

from collections.abc import Callable
from functools import partial

from lembar.pdf.graphics.images.jpeg import without_metadata
from lembar.pdf.syntax.objects import Stream, as_list
from lembar.pdf.syntax.streams import (
    encoded_data,
    filters_of,
    new_stream,
    set_encoded_data,
    stream_data,
)

_DESCRIPTIVE_BOXES = (b"xml ", b"uuid", b"uinf", b"jp2i")


def remove_photo_data(image: Stream) -> bool:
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


_CLEANERS: dict[str, Callable[[bytes], bytes]] = {
    "/DCTDecode": partial(without_metadata, keep_profile=True),
    "/JPXDecode": _clean_jpeg_2000,
}
