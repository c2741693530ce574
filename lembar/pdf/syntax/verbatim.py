"""A file's objects as bytes, for as long as nothing has parsed them."""

import re
from collections.abc import Callable
from itertools import pairwise

from lembar.pdf.syntax.byte_source import Span
from lembar.pdf.syntax.scanner import REFERENCE_TAIL, object_at
from lembar.pdf.syntax.xref import FREE, IN_FILE, Location

_LENGTH = re.compile(rb"/Length\s+(\d{1,10})(" + REFERENCE_TAIL + rb")?(?=\s*[/>])")


class Verbatim(dict[int, bytes]):
    """Each object's body by number. It is empty for a stream, and where only a parse will do."""

    def __init__(self, load: Callable[[int], None]) -> None:
        """`load` enters the object that is missing, and perhaps its neighbours."""
        self._load = load
        self.streams: dict[int, tuple[bytes, Span]] = {}
        """The dictionary, without `/Length`, and the data of each stream asked for."""

    def withdraw(self, number: int) -> None:
        self[number] = b""
        self.streams.pop(number, None)

    def __missing__(self, number: int) -> bytes:
        self[number] = b""
        self._load(number)
        return self[number]


def load_plain(
    bodies: dict[int, bytes],
    numbers: list[int],
    locations: dict[int, Location],
    window: Callable[[int], tuple[bytes, int]],
) -> None:
    """Enters objects that lie in the file by themselves and are no streams. It may leave some."""
    for number in numbers:
        kind, offset = locations.get(number, (FREE, 0))
        if kind == IN_FILE and number not in bodies:
            found = object_at(*window(offset))
            if found and found[0] == number and found[3] is None:
                bodies[number] = found[2].strip()


def members_in(data: bytes, first: int, count: int) -> dict[int, bytes]:
    """Of an object stream."""
    header = list(map(int, data[:first].split()[: 2 * count]))
    starts = [first + offset for offset in header[1::2]]
    ends = dict(pairwise(sorted({*starts, len(data)})))
    return {
        n: data[at : ends.get(at, at)].strip() for n, at in zip(header[::2], starts, strict=False)
    }


def own_members(
    bodies: dict[int, bytes],
    members: dict[int, bytes],
    locations: dict[int, Location],
    location: Location,
) -> None:
    """Enters those that no later revision has replaced."""
    locate = locations.get
    bodies.update({n: it for n, it in members.items() if locate(n) == location and n not in bodies})


def without_length(body: bytes) -> tuple[bytes, int, bool] | None:
    """A stream's dictionary, its length, and whether that is the number of an object.

    None where only a parse can tell.
    """
    length = _LENGTH.search(body)
    is_its_own = body.count(b"<<") == 1 or body.count(b"/Length") == 1
    if not (length and is_its_own and body.endswith(b">>")) or b"(" in body or b"%" in body:
        return None
    return body[: length.start()] + body[length.end() :], int(length[1]), bool(length[2])
