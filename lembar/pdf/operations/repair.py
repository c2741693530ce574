"""Repairs corrupt FlateDecode streams, keeping what can be read: ISO 32000, 7.4.4."""

import zlib

from lembar.base.limits import MAX_IMAGE_BYTES, inflates_too_far
from lembar.pdf.document.assembly.resources import everything_listed
from lembar.pdf.document.document import Page
from lembar.pdf.syntax.objects import Stream, as_list, as_stream, resolve
from lembar.pdf.syntax.streams import encoded_data, filters_of, inflate, set_encoded_data

_STEP = 4_000_000


def repair_stream(stream: Stream) -> bool:
    """Replaces corrupt compressed data with what can be read of it."""
    if filters_of(stream)[:1] != ["/FlateDecode"]:
        return False
    data = encoded_data(stream)
    if _inflates_cleanly(data):
        return False
    entries = {key: stream.get(key) for key in ("/Filter", "/DecodeParms")}
    set_encoded_data(stream, zlib.compress(inflate(data, MAX_IMAGE_BYTES)), entries)
    return True


def _inflates_cleanly(data: bytes) -> bool:
    decompressor, size = zlib.decompressobj(), 0
    if not data:
        return True
    try:
        while not decompressor.eof and (piece := decompressor.decompress(data, _STEP)):
            data = decompressor.unconsumed_tail
            size += len(piece)
            if size > MAX_IMAGE_BYTES:
                raise inflates_too_far(MAX_IMAGE_BYTES)
    except zlib.error:
        return False
    return decompressor.eof


def is_incomplete(page: Page, mended: set[int]) -> bool:
    contents = list(map(as_stream, as_list(page.get("/Contents"))))
    if "/Contents" in page and resolve(page.get("/Contents")) is None:
        return True
    pictures = everything_listed([page]) if mended else ()
    return any(stream is None or id(stream) in mended for stream in (*contents, *pictures))
