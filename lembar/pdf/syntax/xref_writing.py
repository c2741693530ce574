"""Writing cross-reference data, as a table (ISO 32000, 7.5.4) or as a stream (7.5.8)."""

import struct
from collections.abc import Callable
from itertools import chain, count, repeat

from lembar.pdf.syntax.xref import FREE, IN_FILE, IN_STREAM

# A row is one integer, which holds its three fields as the stream has them: in 1, 4 and 2 bytes.
_WIDTH = 7
_KIND, _PLACE = 2**48, 2**16
_LAST_GENERATION = 0xFFFF
_NEVER_USED = FREE * _KIND + _LAST_GENERATION
_MOST_ROWS_LEFT_PLAIN = 16
"""Deflating fewer saves less than it takes to name the filter."""


class XrefRows:
    """A number that is given no row is free."""

    def __init__(self) -> None:
        self._rows = {0: _NEVER_USED}

    def in_file(self, number: int, offset: int, generation: int) -> None:
        self._rows[number] = IN_FILE * _KIND + offset * _PLACE + min(generation, _LAST_GENERATION)

    def in_stream(self, numbers: list[int], container: int) -> None:
        self._rows.update(zip(numbers, count(IN_STREAM * _KIND + container * _PLACE)))

    def free(self, number: int, generation: int) -> None:
        self._rows[number] = FREE * _KIND + min(generation + 1, _LAST_GENERATION)

    def runs(self) -> list[range]:
        """Of the numbers that have rows."""
        firsts = sorted(n for n in self._rows if n - 1 not in self._rows)
        lasts = sorted(n for n in self._rows if n + 1 not in self._rows)
        return [range(first, last + 1) for first, last in zip(firsts, lasts, strict=True)]

    def as_table(self, subsections: list[range]) -> bytes:
        lines = [b"xref\n"]
        for run in subsections:
            lines.append(b"%d %d\n" % (run.start, len(run)))
            for row in map(self._rows.get, run, repeat(_NEVER_USED)):
                offset, generation = divmod(row % _KIND, _PLACE)
                lines.append(b"%010d %05d %c \n" % (offset, generation, b"fn"[row // _KIND]))
        return b"".join(lines)

    def as_stream(
        self, subsections: list[range], deflate: Callable[[bytes], bytes]
    ) -> tuple[bytes, bytes]:
        """Entries for its dictionary, and its data."""
        rows = list(map(self._rows.get, chain(*subsections), repeat(_NEVER_USED)))
        table = bytearray(struct.pack(f">{len(rows)}Q", *rows))
        del table[:: _WIDTH + 1]
        index = b" ".join(b"%d %d" % (run.start, len(run)) for run in subsections)
        entries = b"/Index[%b]/W[1 4 2]" % index
        if len(rows) <= _MOST_ROWS_LEFT_PLAIN:
            return entries, bytes(table)
        entries += b"/Filter/FlateDecode/DecodeParms<</Predictor 12/Columns %d>>" % _WIDTH
        return entries, deflate(as_differences(bytes(table), _WIDTH))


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
