"""Laying numbered objects out as a file."""

import struct
import zlib
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, chain, count, starmap
from operator import add

from lembar.pdf.syntax.byte_source import Span
from lembar.pdf.syntax.serializer import Encrypt
from lembar.pdf.syntax.xref import FREE, IN_FILE, IN_STREAM

_CHUNK = 1024 * 1024
_MEMBERS = 400
QUICK_EFFORT = 2
"""Deflate's default of 6 takes three times as long on objects, for a few per cent of a file."""
_ROW = struct.Struct(">BIH")
_STREAM_END = b"\nendstream\nendobj\n"


class Packer:
    """Takes objects in any order, and gives the file in chunks of a moderate size."""

    def __init__(
        self,
        beginning: bytes | Span,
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
        self._rows = {0: (FREE, 0, 0xFFFF)}
        self._members: dict[int, list[int]] = {}
        """Of each object stream. They have no entry in `_rows`."""
        self._count = first_number
        self._numbers: list[int] = []
        self._bodies: list[bytes] = []
        self._ready: list[bytes | Span] = []
        self.size = self._taken = 0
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

    def add_unpacked(self, number: int, body: bytes, generation: int = 0) -> None:
        self._rows[number] = (IN_FILE, self.size, generation)
        self._emit(b"%d %d obj\n%b\nendobj\n" % (number, generation, body))

    def add_stream(
        self, number: int, dictionary: bytes, data: bytes | Span, generation: int = 0
    ) -> None:
        length = data.length if isinstance(data, Span) else len(data)
        self._rows[number] = (IN_FILE, self.size, generation)
        head = b"%d %d obj\n%b/Length %d>>\nstream\n" % (
            number,
            generation,
            dictionary[:-2],
            length,
        )
        self._ready += head, data, _STREAM_END
        self.size += len(head) + length + len(_STREAM_END)

    def free(self, number: int, generation: int) -> None:
        self._rows[number] = (FREE, 0, min(generation + 1, 0xFFFF))

    def finish(self, trailer_entries: bytes) -> None:
        if self._numbers:
            self._pack_members()
        start = self.size
        if self._has_xref_stream:
            self._emit_xref_stream(trailer_entries)
        else:
            self._emit_xref_table(trailer_entries)
        self._emit(b"startxref\n%d\n%%%%EOF\n" % start)

    def take_chunks(self) -> Iterator[bytes]:
        ready, self._ready, self._taken = self._ready, [], self.size
        small: list[bytes] = []
        for piece in ready:
            if isinstance(piece, bytes):
                small.append(piece)
            elif piece.length < _CHUNK:
                small.append(piece.read())
            else:
                yield b"".join(small)
                small = []
                yield from piece.chunks()
        yield b"".join(small)

    def _emit(self, data: bytes | Span) -> None:
        self._ready.append(data)
        self.size += data.length if isinstance(data, Span) else len(data)

    def _pack_members(self) -> None:
        numbers, bodies = self._numbers[:_MEMBERS], self._bodies[:_MEMBERS]
        del self._numbers[:_MEMBERS], self._bodies[:_MEMBERS]
        (container,) = self.new_numbers(1)
        self._members[container] = numbers
        joined, first = joined_members(numbers, bodies)
        data = zlib.compress(joined, self._effort)
        dictionary = b"<</Type/ObjStm/N %d/First %d/Filter/FlateDecode>>"
        data = self._encrypter(container)(data) if self._encrypter else data
        self.add_stream(container, dictionary % (len(numbers), first), data)

    def _subsections(self) -> list[range]:
        if self._members or len(self._rows) == self._count:
            return [range(self._count)]
        firsts = sorted(n for n in self._rows if n - 1 not in self._rows)
        lasts = sorted(n for n in self._rows if n + 1 not in self._rows)
        return [range(first, last + 1) for first, last in zip(firsts, lasts, strict=True)]

    def _emit_xref_stream(self, trailer_entries: bytes) -> None:
        (number,) = self.new_numbers(1)
        self._rows[number] = (IN_FILE, self.size, 0)
        runs = self._subsections()
        table = self._whole_table() if self._members else self._table_of(runs)
        index = b" ".join(b"%d %d" % (run.start, len(run)) for run in runs)
        dictionary = (
            b"<</Type/XRef/Size %d/Index[%b]/W[1 4 2]/Filter/FlateDecode"
            b"/DecodeParms<</Predictor 12/Columns %d>>%b>>"
        ) % (self._count, index, _ROW.size, trailer_entries)
        data = zlib.compress(as_differences(table, _ROW.size), self._effort)
        self.add_stream(number, dictionary, data)

    def _table_of(self, runs: list[range]) -> bytes:
        return b"".join(starmap(_ROW.pack, map(self._rows.__getitem__, chain(*runs))))

    def _whole_table(self) -> bytes:
        rows = bytearray(_ROW.size * self._count)
        for number, row in self._rows.items():
            _ROW.pack_into(rows, _ROW.size * number, *row)
        for container, members in self._members.items():
            enter_members(rows, members, container)
        return bytes(rows)

    def _emit_xref_table(self, trailer_entries: bytes) -> None:
        self._emit(b"xref\n")
        for run in self._subsections():
            self._emit(b"%d %d\n" % (run.start, len(run)))
            for kind, offset, generation in map(self._rows.__getitem__, run):
                self._emit(b"%010d %05d %b \n" % (offset, generation, b"n" if kind else b"f"))
        self._emit(b"trailer\n<</Size %d%b>>\n" % (self._count, trailer_entries))


def enter_members(rows: bytearray, numbers: list[int], container: int) -> None:
    """Into a cross-reference stream's table, which has a row for every number."""
    for position, number in enumerate(numbers):
        _ROW.pack_into(rows, _ROW.size * number, IN_STREAM, container, position)


def joined_members(numbers: list[int], bodies: list[bytes]) -> tuple[bytes, int]:
    """An object stream's data, and where its first member begins."""
    offsets = map(add, accumulate(map(len, bodies), initial=0), count())
    pairs = chain.from_iterable(zip(numbers, offsets, strict=False))
    header = b"%d %d " * len(numbers) % tuple(pairs)
    return header + b"\n".join(bodies) + b"\n", len(header)


def as_differences(table: bytes, width: int) -> bytes:
    """PNG's Up predictor: each row less the row above, which compresses far better."""
    # One subtraction of two huge integers does every byte. The high bits stop it borrowing.
    high_bits = int.from_bytes(b"\x80" * len(table))
    rows = int.from_bytes(table)
    above = rows >> 8 * width
    difference = ((rows | high_bits) - (above & ~high_bits)) ^ ((rows ^ ~above) & high_bits)
    differences = difference.to_bytes(len(table))
    tagged = bytearray(b"\x02" * (len(table) // width * (width + 1)))
    for column in range(width):
        tagged[column + 1 :: width + 1] = differences[column::width]
    return bytes(tagged)
