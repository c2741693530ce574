"""A file's objects as bytes, for as long as nothing has parsed them."""

import re
from collections.abc import Callable, Iterable

from lembar.pdf.syntax.byte_source import ByteSource, ByteSpan
from lembar.pdf.syntax.scanner import KEYWORD_STUMP, REFERENCE_TAIL, USUAL_OBJECT
from lembar.pdf.syntax.xref import IN_FILE, UNLISTED, Location

_STRING_OR_COMMENT = re.compile(rb"[(%]")
_LENGTH = re.compile(rb"/Length\s+(\d{1,10})(" + REFERENCE_TAIL + rb")?(?=\s*[/>])")


class Verbatim(dict[int, bytes]):
    """Each object's body by number. It is empty for a stream, and where only a parse will do."""

    def __init__(self, load: Callable[[int], None]) -> None:
        """`load` enters the object that is missing, and perhaps its neighbours."""
        self._load = load
        self.streams: dict[int, tuple[bytes, ByteSpan]] = {}
        """The dictionary, without `/Length`, and the data of each stream asked for."""

    def enter_members(self, members: dict[int, bytes]) -> None:
        """What has been parsed or entered already stays as it is."""
        earlier = {number: self[number] for number in members.keys() & self.keys()}
        self.update(members)
        self.update(earlier)

    def withdraw(self, number: int) -> None:
        self[number] = b""
        self.streams.pop(number, None)

    def __missing__(self, number: int) -> bytes:
        self[number] = b""
        self._load(number)
        return self[number]


def usual_objects(
    source: ByteSource, locations: dict[int, Location], numbers: Iterable[int]
) -> tuple[dict[int, bytes], list[tuple[int, bytes, int]]]:
    """Those that lie where they should: bodies by number, and streams with their data offsets.

    It leaves out whatever takes a closer look, which `read_object` gives.
    """
    plain, streams = {}, []
    data, begins, ends = b"", 0, 0
    locate, match = locations.get, USUAL_OBJECT.match
    for number in numbers:
        kind, offset = locate(number, UNLISTED)
        if kind != IN_FILE:
            continue
        if not begins <= offset < ends:
            if offset >= source.size:
                continue
            data, start = source.window(offset)
            begins = offset - start
            ends = begins + len(data)
        if found := match(data, offset - begins):
            stated, _generation, body, line_break = found.groups()
            if int(stated) != number:
                continue
            if line_break:
                streams.append((number, body[:-KEYWORD_STUMP].strip(), begins + found.end()))
            else:
                plain[number] = body[:-KEYWORD_STUMP].strip()
    return plain, streams


def without_length(body: bytes) -> tuple[bytes, int, bool] | None:
    """A stream's dictionary, its length, and whether that is the number of an object.

    None where only a parse can tell.
    """
    length = _LENGTH.search(body)
    if not (length and body.endswith(b">>")) or _STRING_OR_COMMENT.search(body):
        return None
    if body.count(b"<<") > 1 and body.count(b"/Length") > 1:
        return None  # It may be that of an inner dictionary.
    return body[: length.start()] + body[length.end() :], int(length[1]), bool(length[2])
