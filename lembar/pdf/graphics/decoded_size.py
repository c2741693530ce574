"""Guards against decompression bombs before PDFium is given a page, as PDFium knows no limit."""

import zlib
from collections.abc import Iterator
from contextlib import suppress

from lembar.base import limits
from lembar.base.errors import DamagedFile
from lembar.pdf.syntax.objects import (
    Dictionary,
    Stream,
    as_int,
    as_list,
    as_stream,
    dicts_in,
    resolve,
)
from lembar.pdf.syntax.streams import encoded_data, encoded_length, filters_of, stream_data

_BEST_DEFLATE_RATIO = 1032
_BYTES_INFLATED_AT_ONCE = 4_000_000
_NOT_DRAWN = frozenset(("/Parent", "/P", "/Metadata", "/PieceInfo", "/Widths", "/W", "/AF"))
_PIXEL_FILTERS = ("/DCTDecode", "/JPXDecode", "/CCITTFaxDecode", "/JBIG2Decode")


class DecodedSizeGuard:
    """Remembers what has passed, as pages share their fonts and forms."""

    def __init__(self) -> None:
        self._passed: set[int] = set()

    def check(self, page: Dictionary) -> None:
        contents = [
            stream
            for stream in map(as_stream, as_list(page.get("/Contents")))
            if stream is not None
        ]
        _check_together(contents, limits.MAX_STREAM_BYTES)
        seen = set(self._passed)
        drawn = [
            stream for stream in _drawn_streams(page, seen) if not _is_bounded_by_its_size(stream)
        ]
        _check_together(drawn, limits.MAX_IMAGE_BYTES)
        for stream in drawn:
            if stream.get("/Subtype") != "/Image":
                _check_together([stream], limits.MAX_STREAM_BYTES)
        self._passed = seen


def _drawn_streams(page: Dictionary, seen: set[int]) -> Iterator[Stream]:
    pending = [
        page.get("/Resources"),
        *(annotation.get("/AP") for annotation in dicts_in(page.get("/Annots"))),
    ]
    while pending:
        value = resolve(pending.pop())
        if isinstance(value, dict | list) and id(value) not in seen:
            seen.add(id(value))
            if isinstance(value, list):
                pending += value
            elif value.get("/Type") != "/Page":
                pending += [entry for key, entry in value.items() if key not in _NOT_DRAWN]
            if isinstance(value, Stream):
                yield value


def _is_bounded_by_its_size(stream: Stream) -> bool:
    """PDFium reads an image with one filter row by row, and stops at its last row."""
    pixels = as_int(stream.get("/Width")) * as_int(stream.get("/Height"))
    is_plain = stream.get("/Subtype") == "/Image" and len(filters_of(stream)) <= 1
    return is_plain and pixels <= limits.MAX_PIXELS


def _check_together(streams: list[Stream], limit: int) -> None:
    if sum(map(_most_bytes, streams)) <= limit:
        return
    total = 0
    for stream in streams:
        if (total := total + _unpacked_bytes(stream, limit)) > limit:
            raise limits.inflates_too_far(limit)


def _most_bytes(stream: Stream) -> int:
    """Found without reading it. Nearly every page passes on this alone."""
    return int(encoded_length(stream) * _BEST_DEFLATE_RATIO ** len(filters_of(stream)))


def _unpacked_bytes(stream: Stream, limit: int) -> int:
    filters, size = filters_of(stream), 0
    with suppress(DamagedFile, zlib.error):
        if filters and filters[0] in _PIXEL_FILTERS:
            return 0
        if filters != ["/FlateDecode"]:
            return len(stream_data(stream))
        inflater, data = zlib.decompressobj(), encoded_data(stream)
        while size <= limit and (piece := inflater.decompress(data, _BYTES_INFLATED_AT_ONCE)):
            size, data = size + len(piece), inflater.unconsumed_tail
    return size
