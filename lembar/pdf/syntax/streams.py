"""The data of streams, decoded within the limits."""

import zlib
from collections.abc import Mapping
from typing import Any

from lembar.base import limits
from lembar.pdf.syntax.ascii85 import decode_ascii85
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Stream,
    as_list,
    as_name,
    as_stream,
    build,
    put,
)

_SALVAGE_STEP = 64
_IN_ASCII_85 = (["/ASCII85Decode"], ["/ASCII85Decode", "/FlateDecode"])


def new_stream(
    data: bytes, entries: Mapping[str, Any] | None = None, compress: bool = True
) -> Stream:
    """With a `/Filter` among the entries, the data is taken as already encoded."""
    stream = Stream()
    put(stream, entries or {})
    if "/Filter" in stream:
        stream.stored = data
    else:
        set_stream_data(stream, data, compress)
    return stream


def encoded_data(stream: Stream) -> bytes:
    """The data as its filters left it, decrypted."""
    data = stream.stored if isinstance(stream.stored, bytes) else stream.stored.read()
    return stream.decrypt(data) if stream.decrypt else data


def encoded_length(stream: Stream) -> int:
    """Found without reading the data, and a little over for one that is encrypted."""
    return len(stream.stored) if isinstance(stream.stored, bytes) else stream.stored.length


def set_encoded_data(stream: Stream, data: bytes, entries: Mapping[str, Any]) -> None:
    """Replaces the data. The entries name its `/Filter` and `/DecodeParms`, if any."""
    put(stream, {"/Filter": None, "/DecodeParms": None, "/DL": None, **entries})
    stream.stored, stream.decrypt = data, None


def set_stream_data(stream: Stream, data: bytes, compress: bool = True) -> None:
    packed = zlib.compress(data) if compress else data
    if len(packed) + len(b"/Filter/FlateDecode") < len(data):
        set_encoded_data(stream, packed, {"/Filter": Name.FlateDecode})
    else:
        set_encoded_data(stream, data, {})


def filters_of(stream: Dictionary) -> list[str]:
    return [as_name(name) or Name("/") for name in as_list(stream.get("/Filter"))]


def stream_data(value: object) -> bytes:
    """The decoded data, or nothing if this is no stream. JPEG and JPEG 2000 stay encoded."""
    stream = as_stream(value)
    if stream is None:
        return b""
    is_bulky = stream.get("/Subtype") == "/Image" or stream.get("/Type") == "/EmbeddedFile"
    limit = limits.MAX_IMAGE_BYTES if is_bulky else limits.MAX_STREAM_BYTES
    filters = filters_of(stream)
    if not filters:
        return encoded_data(stream)
    # The usual filters need no pypdf, which page tools then never download.
    if filters == ["/FlateDecode"] and "/DecodeParms" not in stream:
        return inflate(encoded_data(stream), limit)
    if filters in _IN_ASCII_85 and "/DecodeParms" not in stream:
        data = decode_ascii85(encoded_data(stream), limit)
        if data is not None:
            return inflate(data, limit) if filters[1:] else data
    from lembar.pdf.syntax.pypdf_parts import decode

    # pypdf skips the filters for which the file gives no parameters.
    parameters = as_list(stream.get("/DecodeParms"))
    parameters += [None] * (len(filters) - len(parameters))
    entries = {"/Filter": filters, "/DecodeParms": parameters, "/Height": stream.get("/Height")}
    return decode(encoded_data(stream), build(entries), limit)


def page_content(page: Dictionary) -> bytes:
    """All of a page's content streams, as one."""
    pieces, size = [], 0
    for stream in as_list(page.get("/Contents")):
        pieces.append(stream_data(stream))
        size += len(pieces[-1])
        if size > limits.MAX_STREAM_BYTES:
            raise limits.inflates_too_far(limits.MAX_STREAM_BYTES)
    return b"\n".join(pieces)


def inflate(data: bytes, limit: int = limits.MAX_STREAM_BYTES) -> bytes:
    """Of corrupt data, as much as can be read: viewers show that much too."""
    try:
        inflated = zlib.decompressobj().decompress(data, limit + 1)
    except zlib.error:
        inflated = _salvage(data, limit)
    if len(inflated) > limit:
        raise limits.inflates_too_far(limit)
    return inflated


def _salvage(data: bytes, limit: int) -> bytes:
    # Without its header the data is raw Deflate, which has no checksum to be wrong.
    decompressor, inflated = zlib.decompressobj(-zlib.MAX_WBITS), bytearray()
    for start in range(2, len(data), _SALVAGE_STEP):
        try:
            inflated += decompressor.decompress(data[start : start + _SALVAGE_STEP])
        except zlib.error:
            break
        if decompressor.eof or len(inflated) > limit:
            break
    return bytes(inflated)
