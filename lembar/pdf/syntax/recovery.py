"""Finding a file's objects by reading it through, for when its cross-reference data is wrong."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from lembar.pdf.syntax.byte_source import BLOCK, ByteSource
from lembar.pdf.syntax.objects import as_dict
from lembar.pdf.syntax.parser import Parser
from lembar.pdf.syntax.stored import StoredObject, read_object, stream_span
from lembar.pdf.syntax.xref import IN_FILE, XrefTable, read_trailer

_LANDMARK = re.compile(rb"(?<!\d)\d{1,10}[\0\s]{1,8}\d{1,5}[\0\s]{0,8}obj|trailer(?=\s{0,8}<<)")
_DIRECT_LENGTH = re.compile(rb"/Length\s+(\d{1,12})\s*[/>]")
_OVERLAP = 64
_TRAILER_KEYS = ("/Root", "/Info", "/Encrypt", "/ID")


@dataclass
class ReconstructedXref(XrefTable):
    object_streams: list[int] = field(default_factory=list)
    """Their members are not among the locations, as reading them may take a password."""


def reconstruct_xref(source: ByteSource, parser: Parser) -> ReconstructedXref:
    """Of objects with the same number, the last in the file wins, as an update would."""
    found = ReconstructedXref()
    for offset, stored in _landmarks(source):
        trailer = None
        if stored is None:
            trailer = read_trailer(source, offset, parser)
        else:
            found.locations[stored.number] = (IN_FILE, offset)
            if stored.data_offset is not None and b"/ObjStm" in stored.body:
                found.object_streams.append(stored.number)
            elif stored.data_offset is not None and b"/XRef" in stored.body:
                trailer = as_dict(parser.parse(stored.body))
        if trailer:
            found.trailer.update({k: v for k, v in trailer.items() if k in _TRAILER_KEYS})
    return found


def _landmarks(source: ByteSource) -> Iterator[tuple[int, StoredObject | None]]:
    """Each object, and each trailer as None. Stream data is skipped: it may be a PDF itself."""
    position = 0
    while (offset := _next_landmark(source, position)) is not None:
        stored = read_object(source, offset)
        position = offset + len(b"trailer")
        if stored or source.read(offset, 1) == b"t":
            yield offset, stored
        if stored and stored.data_offset is not None:
            declared = _DIRECT_LENGTH.search(stored.body)
            span = stream_span(source, stored.data_offset, int(declared[1]) if declared else -1)
            position = span.offset + span.length
        elif stored:
            position += len(stored.body)


def _next_landmark(source: ByteSource, position: int) -> int | None:
    length = 512
    while position < source.size:
        landmark = _LANDMARK.search(source.read(position, length + _OVERLAP))
        if landmark:
            return position + landmark.start()
        position += length
        length = min(8 * length, BLOCK)
    return None
