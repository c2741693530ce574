"""A file's objects as bytes, for as long as nothing has parsed them."""

import re
from collections.abc import Callable

from lembar.pdf.syntax.byte_source import Span
from lembar.pdf.syntax.scanner import REFERENCE_TAIL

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


def without_length(body: bytes) -> tuple[bytes, int, bool] | None:
    """A stream's dictionary, its length, and whether that is the number of an object.

    None where only a parse can tell.
    """
    length = _LENGTH.search(body)
    is_its_own = body.count(b"<<") == 1 or body.count(b"/Length") == 1
    if not (length and is_its_own and body.endswith(b">>")) or b"(" in body or b"%" in body:
        return None
    return body[: length.start()] + body[length.end() :], int(length[1]), bool(length[2])
