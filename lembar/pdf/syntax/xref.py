"""Reading the cross-reference data, which says where each object is."""

import re
import struct
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate, count, takewhile
from operator import and_

from lembar.base import limits
from lembar.pdf.syntax.byte_source import ByteSource
from lembar.pdf.syntax.objects import Dictionary, Reference, Stream, as_array, as_dict, as_int
from lembar.pdf.syntax.parser import Parser
from lembar.pdf.syntax.stored import read_object, stream_span
from lembar.pdf.syntax.streams import encoded_data, filters_of, inflate, stream_data

FREE, IN_FILE, IN_STREAM = range(3)
Location = tuple[int, int]
"""One of the three kinds, and then an offset or the number of an object stream."""
UNLISTED: Location = (FREE, 0)

_START = re.compile(rb"startxref\s*(\d{1,12})")
_TABLE = re.compile(rb"\s*xref")
_COMMENT = re.compile(rb"%[^\r\n]*")
_ALL_BUT_FIELDS_BLANK = bytes(it if it in b"0123456789nf" else 32 for it in range(256))
_KINDS = frozenset((b"n", b"f"))
_TAIL = 4096
_TRAILER_LENGTH = 65536
_PNG_UP = 2


class BrokenXrefError(Exception):
    """The cross-reference data cannot be used, so the objects have to be searched for."""


@dataclass
class XrefTable:
    locations: dict[int, Location] = field(default_factory=dict)
    trailer: Dictionary = field(default_factory=Dictionary)
    offset: int = 0
    is_stream: bool = False
    """Where its newest section is, and of which kind."""
    sections: list[int] = field(default_factory=list)
    """The offset of each, newest first."""
    is_hybrid: bool = False
    qualifiers: dict[int, int] = field(default_factory=dict)
    """Each object's generation, or its place in its object stream. See `read_section`."""


def read_xref(source: ByteSource, parser: Parser) -> XrefTable:
    starts = _START.findall(source.read(max(0, source.size - _TAIL), _TAIL))
    if not starts:
        raise BrokenXrefError
    newest = int(starts[-1])
    index = XrefTable(offset=newest, is_stream=not _TABLE.match(source.read(newest, 64)))
    pending, seen = [newest], set()
    older_first: deque[dict[int, Location]] = deque()
    while pending:
        offset = pending.pop()
        if offset in seen:
            continue
        seen.add(offset)
        section = read_section(source, offset, parser)
        index.sections.append(offset)
        index.is_hybrid |= "/XRefStm" in section.trailer
        older_first.appendleft(section.locations)
        if "/Root" not in index.trailer:
            index.trailer = Dictionary({**section.trailer, **index.trailer})
        if previous := as_int(section.trailer.get("/Prev")):
            pending.append(previous)
    index.locations = older_first.popleft()
    for newer in older_first:
        index.locations.update(newer)
    return index


def read_trailer(source: ByteSource, offset: int, parser: Parser) -> Dictionary:
    """The dictionary after the word `trailer` at the offset."""
    body = source.read(offset + len(b"trailer"), _TRAILER_LENGTH)
    return as_dict(parser.parse(body.partition(b"startxref")[0]))


def read_section(
    source: ByteSource, offset: int, parser: Parser, *, qualified: bool = False
) -> XrefTable:
    """Opening a file needs no `qualifiers`, so they are read only when asked for."""
    if not 0 <= offset < source.size:
        raise BrokenXrefError
    if not _TABLE.match(source.read(offset, 64)):
        return _read_stream(source, offset, parser, qualified)
    end = source.find(b"trailer", offset)
    if end is None:
        raise BrokenXrefError
    table = source.read(offset, end - offset)
    try:
        section = _read_table(table, qualified)
    except ValueError as error:
        raise BrokenXrefError from error
    section.trailer = read_trailer(source, end, parser)
    if hybrid := as_int(section.trailer.get("/XRefStm")):
        hidden = _read_stream(source, hybrid, parser, qualified)
        for number, location in hidden.locations.items():
            if section.locations.get(number, UNLISTED)[0] == FREE:
                section.locations[number] = location
                section.qualifiers[number] = hidden.qualifiers.get(number, 0)
    return section


def _read_table(table: bytes, qualified: bool) -> XrefTable:
    """ISO 32000, 7.5.4. Rows are counted here, as a heading's count may be wrong."""
    fields = _COMMENT.sub(b"", table).partition(b"xref")[2].translate(_ALL_BUT_FIELDS_BLANK)
    words = fields.replace(b"n", b"n ").replace(b"f", b"f ").split()
    section, number, at = XrefTable(), 0, 0
    while at + 2 < len(words):
        if words[at + 2] not in _KINDS:  # The heading of a subsection.
            number, at = int(words[at]), at + 2
            continue
        if number == 1 and not section.locations and words[at + 1] == b"65535":
            number = 0  # Some programs count from 1, but still begin with object 0.
        thirds = map(words.__getitem__, range(at + 2, len(words), 3))
        kinds = list(takewhile(_KINDS.__contains__, thirds))
        end = at + 3 * len(kinds)
        offsets = list(map(int, words[at:end:3]))
        # False is FREE, and True is IN_FILE.
        in_use = map(and_, map(b"n".__eq__, kinds), map(bool, offsets))
        section.locations.update(zip(count(number), zip(in_use, offsets, strict=True)))
        if qualified:
            section.qualifiers.update(zip(count(number), map(int, words[at + 1 : end : 3])))
        at = end
    return section


def _read_stream(source: ByteSource, offset: int, parser: Parser, qualified: bool) -> XrefTable:
    stored = read_object(source, offset)
    entries = as_dict(stored and parser.parse(stored.body))
    widths = [as_int(width) for width in as_array(entries.get("/W"))]
    has_widths = len(widths) == 3 and all(0 <= width <= 8 for width in widths) and widths[1]
    if not stored or stored.data_offset is None or not has_widths:
        raise BrokenXrefError
    length = entries.get("/Length")
    declared = -1 if isinstance(length, Reference) else as_int(length)
    stream = Stream(entries)
    stream.stored = stream_span(source, stored.data_offset, declared)
    located = widths[0] + widths[1]
    columns = _columns(stream, sum(widths), wanted=sum(widths) if qualified else located)
    kinds = _integers(columns[: widths[0]]) if widths[0] else [IN_FILE] * len(columns[0])
    rows = zip(kinds, _integers(columns[widths[0] : located]), strict=True)
    qualifiers = iter(_integers(columns[located:]) if columns[located:] else ())
    runs = [as_int(bound) for bound in as_array(entries.get("/Index"))]
    runs = runs or [0, as_int(entries.get("/Size"))]
    section = XrefTable(trailer=entries)
    for first, length in zip(runs[::2], runs[1::2], strict=False):
        section.locations.update(zip(range(first, first + length), rows, strict=False))
        section.qualifiers.update(zip(range(first, first + length), qualifiers, strict=False))
    return section


def _columns(stream: Stream, width: int, wanted: int) -> list[bytes]:
    """The table's first columns. Taking it by columns makes the usual predictor a running sum."""
    parameters = as_dict(stream.get("/DecodeParms"))
    is_predicted = as_int(parameters.get("/Predictor")) >= 10
    if is_predicted and filters_of(stream) == ["/FlateDecode"]:
        tags, *columns = _deal(inflate(encoded_data(stream)), width + 1)
        if as_int(parameters.get("/Columns")) == width and tags.count(_PNG_UP) == len(tags):
            return list(map(_running_sums, columns[:wanted]))
    return _deal(stream_data(stream), width)[:wanted]


def _running_sums(column: bytes) -> bytes:
    """Modulo 256, which is each sum's lowest byte."""
    if column.count(0) == len(column):
        return column
    return struct.pack(f"<{len(column)}I", *accumulate(column))[::4]


def _deal(data: bytes, width: int) -> list[bytes]:
    rows = len(data) // width
    if rows > limits.MAX_OBJECTS:
        raise limits.too_intricate()
    return [data[column : rows * width : width] for column in range(width)]


def _integers(columns: list[bytes]) -> Iterable[int]:
    rows = len(columns[0])
    widened = bytearray(8 * rows)
    for place, column in enumerate(columns, 8 - len(columns)):
        widened[place::8] = column
    return struct.unpack(f">{rows}Q", widened)
