"""Streams deflated afresh, without the wasteful encodings of older programs."""

import zlib
from collections.abc import Sequence

from lembar.base.errors import LembarError
from lembar.pdf.syntax.objects import Name, Stream, as_list, as_name, resolve
from lembar.pdf.syntax.streams import (
    encoded_data,
    filters_of,
    new_stream,
    set_encoded_data,
    stream_data,
)

_FLATE = Name.FlateDecode
_FILTER_ENTRY_BYTES = 2 * len(_FLATE)
"""About what it costs to add the entry to a stream that has none."""
_WASTEFUL_FILTERS = {"/ASCII85Decode", "/ASCIIHexDecode", "/LZWDecode", "/RunLengthDecode"}
_BEST_LEVEL_ZLIB_HEADER = b"\x78\xda"
_LARGEST_INFLATED = 40_000_000
_LARGEST_FOR_BEST = 1_000_000
"""The best level is many times slower on long runs, for little gain."""


def deflate_afresh(stream: Stream) -> bool:
    """False for a stream that stays as it is, being corrupt or no shorter this way."""
    # Programs that know nothing of PDF must be able to read the metadata.
    if as_name(stream.get("/Type")) == "/Metadata" or "/F" in stream:
        return False
    data = original = encoded_data(stream)
    filters = filters_of(stream)
    parameters = [resolve(entry) for entry in as_list(stream.get("/DecodeParms"))]
    parameters = (parameters + [None] * len(filters))[: len(filters)]
    try:
        while filters and filters[0] in _WASTEFUL_FILTERS and not parameters[0]:
            data = stream_data(new_stream(data, {"/Filter": filters.pop(0)}))
            del parameters[0]
        if not filters:
            data, filters, parameters = _deflated(data), [_FLATE], [None]
        elif filters == [_FLATE]:
            data = _redeflated(data)
    except (LembarError, zlib.error):
        return False
    overhead = 0 if "/Filter" in stream else _FILTER_ENTRY_BYTES
    if is_shorter := len(data) + overhead < len(original):
        entries = {"/Filter": _alone(filters), "/DecodeParms": _alone(parameters)}
        set_encoded_data(stream, data, entries)
    return is_shorter


def _alone(values: Sequence[object]) -> object:
    """One value needs no array, and no values need no entry."""
    if len(values) == 1:
        return values[0]
    return values if any(values) else None


def _redeflated(data: bytes) -> bytes:
    if data.startswith(_BEST_LEVEL_ZLIB_HEADER):
        return data
    inflater = zlib.decompressobj()
    inflated = inflater.decompress(data, _LARGEST_INFLATED)
    return min(data, _deflated(inflated), key=len) if inflater.eof else data


def _deflated(data: bytes) -> bytes:
    return zlib.compress(data, 9 if len(data) <= _LARGEST_FOR_BEST else 6)
