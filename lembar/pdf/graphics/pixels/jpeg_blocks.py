"""Blanks part of a JPEG without decoding the rest, which so loses nothing (ITU-T T.81).

Only the blocks that the edge runs through are quantised again.
"""

import heapq
import math
import re
import struct
from array import array
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from lembar.pdf.graphics.bitmap import Size
from lembar.pdf.graphics.images.frames import BrokenImage, UnsupportedImage
from lembar.pdf.graphics.images.jpeg import without_metadata
from lembar.pdf.graphics.pixels import kernel

Span = tuple[int, int]
"""The first and the end column of a row."""

_BASELINE, _EXTENDED, _PROGRESSIVE, _HUFFMAN_TABLES = 0xC0, 0xC1, 0xC2, 0xC4
_END, _SCAN, _QUANTISERS, _RESTART_INTERVAL, _FIRST_APPLICATION = 0xD9, 0xDA, 0xDB, 0xDD, 0xE0
_MARKER = re.compile(rb"\xff([^\0\xff\xd0-\xd8])")
_SIDE, _BLOCK, _SYMBOLS, _LONGEST_CODE = 8, 64, 256, 16
_MOST_BLOCKS_IN_UNIT = 10
_MOST_SCANS = 100
"""Encoders write about ten, and each costs a pass over the picture."""
_LARGEST_SHIFT = 13
_WHITE = 8 * 127
"""A block's first coefficient is eight times its mean, less 128."""


class _Plane(NamedTuple):
    first_block: int
    blocks_in_row: int
    across: int
    down: int
    """These four are C's `Plane`."""
    quantiser: int


def blanked_jpeg(jpeg: bytes, size: Size, spans: Sequence[Span]) -> bytes:
    """With only the span of each row left. Raises `BrokenImage` or `UnsupportedImage`."""
    picture = _Picture(size)
    try:
        for marker, body, data in _segments(without_metadata(jpeg, keep_profile=True)):
            picture.read(marker, body, data)
        picture.blank(spans)
    except (LookupError, ValueError, struct.error) as error:
        raise BrokenImage from error
    return picture.written()


class _Picture:
    def __init__(self, size: Size) -> None:
        self._size, self._frame, self._is_progressive = size, b"", False
        self._planes: dict[int, _Plane] = {}
        self._most, self._units = (1, 1), (0, 0)
        """The most blocks that a plane has in a coded unit, and the units: across and down."""
        self._blocks = bytearray()
        self._quantisers: dict[int, Sequence[int]] = {}
        self._lookups: dict[int, bytes] = {}
        self._restart_interval = self._scans = 0
        self._kept_segments: list[bytes] = []

    def read(self, marker: int, body: bytes, data: bytes) -> None:
        if marker in (_BASELINE, _EXTENDED, _PROGRESSIVE) and not self._frame:
            self._is_progressive = marker == _PROGRESSIVE
            self._read_frame(body)
        elif marker == _HUFFMAN_TABLES:
            self._lookups.update(_lookups(body))
        elif marker == _RESTART_INTERVAL:
            (self._restart_interval,) = struct.unpack(">H", body)
        elif marker == _SCAN:
            self._read_scan(body, data)
        elif marker == _QUANTISERS and not self._scans:
            self._quantisers.update(_quantisers(body))
            self._kept_segments.append(_segment(marker, body))
        elif marker >= _FIRST_APPLICATION:
            self._kept_segments.append(_segment(marker, body))
        else:
            raise UnsupportedImage

    def blank(self, spans: Sequence[Span]) -> None:
        if not self._scans or len(spans) != self._size[1]:
            raise BrokenImage
        for number, plane in enumerate(self._planes.values()):
            steps = array("i", self._quantisers[plane.quantiser])
            own = array("i", (edge for span in self._spans_of(plane, spans) for edge in span))
            rows, blank = self._units[1] * plane.down, 0 if number else _WHITE // steps[0]
            layout = array("i", plane)
            kernel.run("blank_jpeg_plane", self._blocks, layout, rows, own, steps, _waves(), blank)

    def written(self) -> bytes:
        """As one sequential scan, with the best codes for it."""
        scan = self._scan(list(self._planes.values()), 0, (0, _BLOCK - 1, 0, 0))
        counts, codes, tables, bits = kernel.integers(4 * _SYMBOLS), array("i"), b"", 0
        kernel.run("count_jpeg_symbols", scan, self._blocks, counts)
        for number, name in enumerate(b"\x00\x10\x01\x11"):
            own = counts[number * _SYMBOLS : (number + 1) * _SYMBOLS]
            lengths = _code_lengths(own)
            codes.extend(_codes(lengths))
            bits += sum(own[symbol] * (length + symbol % 16) for length, symbol in lengths)
            tables += bytes([name]) + _table(lengths) if lengths else b""
        # Any byte may be stuffed with a second one.
        out, length = bytearray(2 * (bits // 8 + 2)), kernel.integers(1)
        kernel.run("write_jpeg_scan", scan, self._blocks, codes, out, length)
        uses = (bytes([name, 0x11 * bool(at)]) for at, name in enumerate(self._planes))
        is_baseline = all(max(steps) < 256 for steps in self._quantisers.values())
        segments = (
            *self._kept_segments,
            _segment(_BASELINE if is_baseline else _EXTENDED, self._frame),
            _segment(_HUFFMAN_TABLES, tables),
            _segment(_SCAN, bytes([len(self._planes), *b"".join(uses), 0, _BLOCK - 1, 0])),
        )
        return b"".join((b"\xff\xd8", *segments, out[: length[0]], b"\xff\xd9"))

    def _read_frame(self, body: bytes) -> None:
        bits, height, width, count = struct.unpack_from(">BHHB", body)
        listed = list(struct.iter_unpack("3B", body[6:]))
        shapes = [divmod(shape, 16) if count > 1 else (1, 1) for _name, shape, _table in listed]
        is_usual = bits == 8 and (width, height) == self._size and 1 <= len(listed) == count <= 4
        blocks_in_unit = [across * down for across, down in shapes]
        if not (is_usual and all(blocks_in_unit) and sum(blocks_in_unit) <= _MOST_BLOCKS_IN_UNIT):
            raise UnsupportedImage
        self._frame, self._most = body, (max(it[0] for it in shapes), max(it[1] for it in shapes))
        self._units, first = self._blocks_over((1, 1)), 0
        for (name, _shape, quantiser), (across, down) in zip(listed, shapes, strict=True):
            self._planes[name] = _Plane(first, self._units[0] * across, across, down, quantiser)
            first += math.prod(self._units) * across * down
        if len(self._planes) < count:
            raise UnsupportedImage
        self._blocks = bytearray(2 * _BLOCK * first)

    def _read_scan(self, body: bytes, data: bytes) -> None:
        uses = list(struct.iter_unpack("2B", body[1:-3]))
        first, last, shifts = body[-3:] if self._is_progressive else (0, _BLOCK - 1, 0)
        earlier_shift, shift = divmod(shifts, 16)
        self._scans += 1
        is_usual = 1 <= len(uses) <= len(self._planes) and self._scans <= _MOST_SCANS
        if not (data and is_usual and first <= last < _BLOCK and shift <= _LARGEST_SHIFT):
            raise BrokenImage
        names = (name for _plane, both in uses for name in (both >> 4, 0x10 | both & 15))
        lookups = bytearray().join(self._lookups.get(name) or _lookup([]) for name in names)
        planes = [self._planes[name] for name, _tables in uses]
        scan = self._scan(planes, self._restart_interval, (first, last, earlier_shift, shift))
        is_sound = kernel.integers(1)
        coded = bytearray(data)
        kernel.run("read_jpeg_scan", coded, len(coded), scan, lookups, self._blocks, is_sound)
        if not is_sound[0]:
            raise BrokenImage

    def _scan(self, planes: list[_Plane], interval: int, band: tuple[int, ...]) -> "array[int]":
        """C's `Scan`. A plane by itself is coded block by block."""
        units = self._units
        if len(planes) == 1:
            units = self._blocks_over((planes[0].across, planes[0].down))
            planes = [planes[0]._replace(across=1, down=1)]
        layouts = (number for plane in planes for number in plane[:4])
        return array("i", (*units, interval, *band, len(planes), *layouts))

    def _blocks_over(self, sampling: tuple[int, int]) -> tuple[int, int]:
        sides = zip(self._size, sampling, self._most, strict=True)
        across, down = (math.ceil(side * own / most / _SIDE) for side, own, most in sides)
        return across, down

    def _spans_of(self, plane: _Plane, spans: Sequence[Span]) -> Iterator[Span]:
        """In its own samples. The padding beyond the picture goes with the last row and column."""
        across, down = plane.across / self._most[0], self._most[1] / plane.down
        for row in range(self._units[1] * plane.down * _SIDE):
            first, end = spans[min(int(row * down), len(spans) - 1)]
            is_to_edge = end >= self._size[0]
            own_end = plane.blocks_in_row * _SIDE if is_to_edge else math.ceil(end * across)
            yield (int(first * across), own_end) if first < end else (0, 0)


def _segments(jpeg: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """The marker and the body of each, and the coded data that follows it."""
    found = _MARKER.search(jpeg)
    while found and (marker := found[1][0]) != _END:
        start = found.end() + 2
        end = found.end() + int.from_bytes(jpeg[found.end() : start])
        found = _MARKER.search(jpeg, end)
        yield marker, jpeg[start:end], jpeg[end : found.start() if found else None]


def _segment(marker: int, body: bytes) -> bytes:
    return struct.pack(">BBH", 0xFF, marker, len(body) + 2) + body


def _quantisers(body: bytes) -> Iterator[tuple[int, Sequence[int]]]:
    while body:
        layout = struct.Struct(">64H" if body[0] >> 4 else "64B")
        yield body[0] & 15, [max(step, 1) for step in layout.unpack_from(body, 1)]
        body = body[1 + layout.size :]


def _lookups(body: bytes) -> Iterator[tuple[int, bytes]]:
    while body:
        start, counts = 1 + _LONGEST_CODE, body[1 : 1 + _LONGEST_CODE]
        lengths = [length for length, count in enumerate(counts, 1) for _code in range(count)]
        yield body[0], _lookup(list(zip(lengths, body[start : start + len(lengths)], strict=True)))
        body = body[start + len(lengths) :]


def _lookup(lengths: list[tuple[int, int]]) -> bytes:
    """The length and the symbol of the code that any 16 bits start with."""
    if sum(1 << (_LONGEST_CODE - length) for length, _symbol in lengths) > 1 << _LONGEST_CODE:
        raise BrokenImage
    runs = (
        struct.pack("H", it << 8 | symbol) * 2 ** (_LONGEST_CODE - it) for it, symbol in lengths
    )
    return b"".join(runs).ljust(2 << _LONGEST_CODE, b"\0")


def _code_lengths(counts: Sequence[int]) -> list[tuple[int, int]]:
    """Huffman's, each with its symbol, shortest first. A spare takes the code of all ones."""
    weights = {symbol: count for symbol, count in enumerate(counts) if count} | {_SYMBOLS: 0}
    while True:
        lengths = dict.fromkeys(weights, 0)
        trees = sorted((weight, [symbol]) for symbol, weight in weights.items())
        while len(trees) > 1:
            (one, symbols), (other, more) = heapq.heappop(trees), heapq.heappop(trees)
            lengths.update((symbol, lengths[symbol] + 1) for symbol in symbols + more)
            heapq.heappush(trees, (one + other, symbols + more))
        if max(lengths.values()) <= _LONGEST_CODE:
            return sorted((it, symbol) for symbol, it in lengths.items() if symbol != _SYMBOLS)
        weights = {symbol: (weight + 1) // 2 for symbol, weight in weights.items()}


def _codes(lengths: list[tuple[int, int]]) -> list[int]:
    codes, taken = [0] * _SYMBOLS, 0
    for length, symbol in lengths:
        codes[symbol] = length << 16 | taken >> (_LONGEST_CODE - length)
        taken += 1 << (_LONGEST_CODE - length)
    return codes


def _table(lengths: list[tuple[int, int]]) -> bytes:
    sizes, symbols = zip(*lengths, strict=True)
    return bytes([*map(sizes.count, range(1, _LONGEST_CODE + 1)), *symbols])


@cache
def _waves() -> "array[float]":
    """The samples of each basis function, in zigzag order."""

    def wave(frequency: int, place: int) -> float:
        return math.cos((2 * place + 1) * frequency * math.pi / 16) / (2 if frequency else 8**0.5)

    grid = list(product(range(_SIDE), repeat=2))
    zigzag = sorted(grid, key=lambda at: (sum(at), at[1 - sum(at) % 2]))
    return array("f", (wave(v, y) * wave(u, x) for v, u in zigzag for y, x in grid))
