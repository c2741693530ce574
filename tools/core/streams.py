"""The data of streams, decoded within the limits."""

import zlib
from collections.abc import Mapping
from typing import Any

from pypdf._configuration import apply_configuration
from pypdf.errors import LimitReachedError
from pypdf.filters import decode_stream_data
from pypdf.generic import DictionaryObject, EncodedStreamObject, StreamObject

from tools.core import limits
from tools.core.messages import _
from tools.core.objects import as_list, as_name, as_stream, put, resolve
from tools.core.outcomes import DamagedFile, Problem

_SALVAGE_STEP = 64


class Stream(EncodedStreamObject):
    """Keeps no decoded copy, so that a long document never sits in memory whole."""

    @property
    def encoded_length(self) -> int:
        return len(self._data)

    def get_data(self) -> bytes:
        return stream_data(self)

    def set_data(self, data: bytes) -> None:
        set_stream_data(self, data)


def new_stream(
    data: bytes, entries: Mapping[str, Any] | None = None, compress: bool = True
) -> Stream:
    """With a `/Filter` among the entries, the data is taken as already encoded."""
    stream = Stream()
    put(stream, entries or {})
    if "/Filter" in stream:
        stream._data = data
    else:
        set_stream_data(stream, data, compress)
    return stream


def encoded_data(stream: StreamObject) -> bytes:
    """The data as its filters left it, decrypted."""
    return stream._data


def encoded_length(stream: StreamObject) -> int:
    """Found without reading the data, and a little over for one that is encrypted."""
    return stream.encoded_length if isinstance(stream, Stream) else len(stream._data)


def set_encoded_data(stream: StreamObject, data: bytes, entries: Mapping[str, Any]) -> None:
    """Replaces the data. The entries name its `/Filter` and `/DecodeParms`, if any."""
    put(stream, {"/Filter": None, "/DecodeParms": None, "/DL": None, **entries})
    stream._data = data
    stream.decoded_self = None


def set_stream_data(stream: StreamObject, data: bytes, compress: bool = True) -> None:
    packed = zlib.compress(data) if compress else data
    if len(packed) + len(b"/Filter/FlateDecode") < len(data):
        set_encoded_data(stream, packed, {"/Filter": "/FlateDecode"})
    else:
        set_encoded_data(stream, data, {})


def filters_of(stream: DictionaryObject) -> list[str]:
    return [as_name(name) for name in as_list(stream.get("/Filter"))]


def stream_data(value: object) -> bytes:
    """The decoded data, or nothing if this is no stream. JPEG and JPEG 2000 stay encoded."""
    stream = as_stream(value)
    if stream is None:
        return b""
    is_bulky = stream.get("/Subtype") == "/Image" or stream.get("/Type") == "/EmbeddedFile"
    limit = limits.MAX_IMAGE_BYTES if is_bulky else limits.MAX_STREAM_BYTES
    filters = filters_of(stream)
    if not filters:
        return stream._data
    if filters == ["/FlateDecode"] and "/DecodeParms" not in stream:
        return inflate(stream._data, limit)
    return _decode_with_pypdf(stream, filters, limit)


def page_content(page: DictionaryObject) -> bytes:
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


def _decode_with_pypdf(stream: StreamObject, filters: list[str], limit: int) -> bytes:
    # pypdf skips the filters for which the file gives no parameters.
    parameters = [resolve(entry) for entry in as_list(stream.get("/DecodeParms"))]
    parameters += [None] * (len(filters) - len(parameters))
    plain = Stream()
    entries = {"/Filter": filters, "/DecodeParms": parameters, "/Height": stream.get("/Height")}
    set_encoded_data(plain, stream._data, entries)
    try:
        with apply_configuration(
            zlib_maximum_output_length=limit,
            lzw_maximum_output_length=limit,
            run_length_maximum_output_length=limit,
            ascii85_maximum_output_length=limit,
            stream_decoding_work_maximum_length=4 * limit,
            jbig2dec_binary=None,
        ):
            return decode_stream_data(plain)
    except LimitReachedError as error:
        raise limits.inflates_too_far(limit) from error
    except (MemoryError, Problem):
        raise
    except Exception as error:  # pypdf's filters fail on corrupt data with errors of every type.
        raise DamagedFile(
            _("Part of this file is corrupt and cannot be decoded. Get another copy of it.")
        ) from error
