"""A file's objects as bytes, for as long as nothing has parsed them."""

import re
from typing import TYPE_CHECKING

from tools.core.objects import as_int
from tools.core.syntax.scanner import REFERENCE_TAIL
from tools.core.syntax.stored import Span, StoredObject
from tools.core.syntax.xref import IN_STREAM

if TYPE_CHECKING:
    from tools.core.syntax.store import ObjectStore

_LENGTH = re.compile(rb"/Length\s+(\d{1,10})(" + REFERENCE_TAIL + rb")?(?=\s*[/>])")


class Verbatim(dict[int, bytes]):
    """Each object's body by number. It is empty for a stream, and where only a parse will do."""

    def __init__(self, store: "ObjectStore") -> None:
        self._store = store
        self.streams: dict[int, tuple[bytes, Span]] = {}
        """The dictionary, without `/Length`, and the data of each stream asked for."""

    def withdraw(self, number: int) -> None:
        self[number] = b""
        self.streams.pop(number, None)

    def __missing__(self, number: int) -> bytes:
        store = self._store
        stored = store.stored(number)
        self[number] = b""
        if stored is None:
            return b""
        kind, container = location = store.locations[number]
        if kind == IN_STREAM:
            # Its neighbours will be wanted next.
            members, locate = store.members(container), store.locations.get
            self.update(
                {n: it for n, it in members.items() if locate(n) == location and n not in self}
            )
            self[number] = stored.body
        elif store.decryption is None and stored.data_offset is None:
            self[number] = stored.body.strip()
        elif store.decryption is None:
            self._keep_stream(stored)
        return self[number]

    def _keep_stream(self, stored: StoredObject) -> None:
        body = stored.body.strip()
        length = _LENGTH.search(body)
        is_its_own = body.count(b"<<") == 1 or body.count(b"/Length") == 1
        if not (length and is_its_own and body.endswith(b">>")) or b"(" in body or b"%" in body:
            return
        declared = int(length[1])
        if length[2]:
            declared = as_int(self._store.get_object(declared), -1)
        span = self._store.span(stored.data_offset or 0, declared)
        self.streams[stored.number] = body[: length.start()] + body[length.end() :], span
