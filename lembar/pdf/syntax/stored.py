"""One object as the file stores it."""

import re
from typing import NamedTuple

from lembar.base import limits
from lembar.pdf.syntax.byte_source import ByteSource, ByteSpan
from lembar.pdf.syntax.scanner import OBJECT_HEADER, object_at

_ENDSTREAM = re.compile(rb"[\0\t\n\f\r ]*endstream")


class StoredObject(NamedTuple):
    number: int
    generation: int
    body: bytes
    data_offset: int | None
    """Where a stream's data begins."""


def read_object(source: ByteSource, offset: int) -> StoredObject | None:
    """The object that begins at the offset, if one does."""
    if not 0 <= offset < source.size:
        return None
    data, start = source.window(offset)
    length = 4096
    while True:
        if found := object_at(data, start):
            number, generation, body, data_start = found
            data_offset = None if data_start is None else offset + data_start - start
            return StoredObject(number, generation, body, data_offset)
        header = OBJECT_HEADER.match(data, start)
        if not header and len(data) - start > 256:
            return None
        if offset + len(data) - start >= source.size or length > limits.MAX_STREAM_BYTES:
            return _unfinished(header, data) if header else None
        data, start = source.read(offset, length), 0
        length *= 8


def _unfinished(header: re.Match[bytes], data: bytes) -> StoredObject:
    """An object in which a string never closes, or that the end of the file cuts off."""
    end = data.find(b"endobj", header.end())
    body = data[header.end() : end if end >= 0 else len(data)]
    return StoredObject(int(header[1]), int(header[2]), body, None)


def stream_span(source: ByteSource, offset: int, declared_length: int) -> ByteSpan:
    """The stream's data, whose declared length is believed only if `endstream` follows it."""
    if declared_length >= 0 and _ENDSTREAM.match(source.read(offset + declared_length, 40)):
        return ByteSpan(source, offset, declared_length)
    end = source.find(b"endstream", offset)
    if end is None:
        end = source.find(b"endobj", offset) or source.size
    ending = source.read(max(offset, end - 2), min(2, end - offset))
    line_break = 2 if ending == b"\r\n" else int(ending[-1:] in (b"\r", b"\n"))
    return ByteSpan(source, offset, end - offset - line_break)
