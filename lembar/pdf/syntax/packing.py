"""Laying numbered objects out as a file."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence

from lembar.pdf.syntax.byte_source import ByteSpan
from lembar.pdf.syntax.object_streams import ObjectStream, joined_members
from lembar.pdf.syntax.serializer import Encrypt
from lembar.pdf.syntax.xref_writing import XrefRows

_CHUNK = 1024 * 1024
_MEMBERS = 400
_MEMBERS_WORTH_COPYING = range(20, 2**16)
"""A smaller object stream compresses badly, and a larger one overflows the row of a member."""
QUICK_EFFORT = 2
"""Deflate's default of 6 takes three times as long on objects, for a few per cent of a file."""
_LEAST_WINDOW_BITS = 11
_STREAM_END = b"\nendstream\nendobj\n"


class Packer:
    """Takes objects in any order, and gives the file in chunks of a moderate size."""

    def __init__(
        self,
        beginning: bytes | ByteSpan,
        *,
        xref_stream: bool,
        object_streams: bool = False,
        encrypter: Callable[[int], Encrypt] | None = None,
        first_number: int = 1,
        effort: int = QUICK_EFFORT,
    ) -> None:
        """`beginning` is a header, or the whole of a file to append to.

        `encrypter` is for the object streams, by their numbers.
        """
        self._has_xref_stream = xref_stream
        self._use_object_streams = object_streams
        self._encrypter = encrypter
        self._effort = effort
        self._rows = XrefRows()
        self._count = first_number
        self._numbers: list[int] = []
        self._bodies: list[bytes] = []
        self._ready: list[bytes | ByteSpan] = []
        self.size = self._taken = 0
        self._is_update = isinstance(beginning, ByteSpan)
        self._emit(beginning)
        self._emit(b"\n")

    @property
    def has_chunk(self) -> bool:
        return self.size - self._taken >= _CHUNK

    def new_numbers(self, wanted: int) -> range:
        self._count += wanted
        return range(self._count - wanted, self._count)

    def add(self, numbers: Sequence[int], bodies: Sequence[bytes]) -> None:
        """Objects that are not streams."""
        if not self._use_object_streams:
            for number, body in zip(numbers, bodies, strict=True):
                self.add_unpacked(number, body)
            return
        self._numbers += numbers
        self._bodies += bodies
        while len(self._numbers) >= _MEMBERS:
            self._pack_members()

    def add_reusing(self, bodies: dict[int, bytes], stored: Iterable[ObjectStream]) -> None:
        """An object stream is copied if it holds nothing but some of these very objects."""
        for it in stored:
            is_worth_it = len(it.members) in _MEMBERS_WORTH_COPYING
            if it.data is not None and is_worth_it and it.members.items() <= bodies.items():
                self._add_object_stream(list(it.members), it.first, it.data)
                for number in it.members:
                    del bodies[number]
        numbers = sorted(bodies)
        for start in range(0, len(numbers), _MEMBERS):
            run = numbers[start : start + _MEMBERS]
            self.add(run, list(map(bodies.__getitem__, run)))

    def add_unpacked(self, number: int, body: bytes, generation: int = 0) -> None:
        self._rows.in_file(number, self.size, generation)
        self._emit(b"%d %d obj\n%b\nendobj\n" % (number, generation, body))

    def add_stream(
        self, number: int, dictionary: bytes, data: bytes | ByteSpan, generation: int = 0
    ) -> None:
        length = data.length if isinstance(data, ByteSpan) else len(data)
        self._rows.in_file(number, self.size, generation)
        head = b"%d %d obj\n%b/Length %d>>\nstream\n" % (
            number,
            generation,
            dictionary[:-2],
            length,
        )
        self._ready += head, data, _STREAM_END
        self.size += len(head) + length + len(_STREAM_END)

    def free(self, number: int, generation: int) -> None:
        self._rows.free(number, generation)

    def finish(self, trailer_entries: bytes) -> None:
        if self._numbers:
            self._pack_members()
        start = self.size
        if self._has_xref_stream:
            (number,) = self.new_numbers(1)
            self._rows.in_file(number, start, 0)
            entries, data = self._rows.as_stream(self._subsections(), self._deflate)
            dictionary = b"<</Type/XRef/Size %d%b%b>>" % (self._count, entries, trailer_entries)
            self.add_stream(number, dictionary, data)
        else:
            self._emit(self._rows.as_table(self._subsections()))
            self._emit(b"trailer\n<</Size %d%b>>\n" % (self._count, trailer_entries))
        self._emit(b"startxref\n%d\n%%%%EOF\n" % start)

    def take_chunks(self) -> Iterator[bytes]:
        ready, self._ready, self._taken = self._ready, [], self.size
        small: list[bytes] = []
        gathered = 0
        for piece in ready:
            if isinstance(piece, bytes):
                small.append(piece)
            elif piece.length < _CHUNK:
                small.append(piece.read())
                gathered += piece.length
                if gathered >= _CHUNK:
                    yield b"".join(small)
                    small, gathered = [], 0
            else:
                yield b"".join(small)
                small, gathered = [], 0
                yield from piece.chunks()
        yield b"".join(small)

    def _emit(self, data: bytes | ByteSpan) -> None:
        self._ready.append(data)
        self.size += data.length if isinstance(data, ByteSpan) else len(data)

    def _pack_members(self) -> None:
        numbers, bodies = self._numbers[:_MEMBERS], self._bodies[:_MEMBERS]
        del self._numbers[:_MEMBERS], self._bodies[:_MEMBERS]
        joined, first = joined_members(numbers, bodies)
        self._add_object_stream(numbers, first, self._deflate(joined))

    def _add_object_stream(self, numbers: list[int], first: int, data: bytes) -> None:
        (container,) = self.new_numbers(1)
        self._rows.in_stream(numbers, container)
        dictionary = b"<</Type/ObjStm/N %d/First %d/Filter/FlateDecode>>" % (len(numbers), first)
        self.add_stream(
            container, dictionary, self._encrypter(container)(data) if self._encrypter else data
        )

    def _deflate(self, data: bytes) -> bytes:
        """With tables no larger than the data needs: clearing them is most of a small job."""
        window_bits = min(max(len(data).bit_length() + 1, _LEAST_WINDOW_BITS), zlib.MAX_WBITS)
        memory_level = zlib.DEF_MEM_LEVEL - (zlib.MAX_WBITS - window_bits)
        deflater = zlib.compressobj(self._effort, zlib.DEFLATED, window_bits, memory_level)
        return deflater.compress(data) + deflater.flush()

    def _subsections(self) -> list[range]:
        return self._rows.runs() if self._is_update else [range(self._count)]
