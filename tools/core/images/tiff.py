"""TIFF's directories of tags, which are also the format of EXIF."""

import struct
from collections.abc import Iterator
from enum import IntEnum

from tools.core.images.frames import BrokenImage, Frame, ImageFile, UnsupportedImage, stated_dpi

_FORMATS = {1: "B", 3: "H", 4: "I", 5: "II", 7: "B"}
_ENTRY_SIZE = 12
_UNITS_PER_INCH = {2: 1, 3: 2.54}
_JPEG_COMPRESSIONS = {6, 7}
_COMPRESSIONS = {1, 2, 3, 4, 5, 8, 32773, 32946, *_JPEG_COMPRESSIONS}
_PHOTOMETRICS = {0, 1, 2, 3, 5, 6}
_THUMBNAIL_OR_MASK = 0b101


class Tag(IntEnum):
    SUBFILE_TYPE = 254
    WIDTH = 256
    HEIGHT = 257
    COMPRESSION = 259
    PHOTOMETRIC = 262
    STRIP_OFFSETS = 273
    ORIENTATION = 274
    STRIP_LENGTHS = 279
    X_RESOLUTION = 282
    Y_RESOLUTION = 283
    RESOLUTION_UNIT = 296
    TILE_OFFSETS = 324
    TILE_LENGTHS = 325
    PROFILE = 34675


class Directory:
    def __init__(self, data: bytes, offset: int) -> None:
        self._data = data
        self._order = _byte_order(data)
        (count,) = self._unpack("H", offset)
        self._end = offset + 2 + count * _ENTRY_SIZE
        entries = range(offset + 2, self._end, _ENTRY_SIZE)
        self._entries = {self._unpack("H", entry)[0]: entry for entry in entries}

    @property
    def next_offset(self) -> int:
        return self._unpack("I", self._end)[0]

    def values(self, tag: Tag) -> tuple[int, ...]:
        """A fraction gives its two numbers."""
        if tag not in self._entries:
            return ()
        kind, count, offset = self._unpack("HII", self._entries[tag] + 2)
        if kind not in _FORMATS:
            return ()
        layout = f"{count * len(_FORMATS[kind])}{_FORMATS[kind][0]}"
        is_inline = struct.calcsize(layout) <= 4
        return self._unpack(layout, self._entries[tag] + 8 if is_inline else offset)

    def value(self, tag: Tag, default: int) -> int:
        return next(iter(self.values(tag)), default)

    @property
    def orientation(self) -> int:
        stated = self.value(Tag.ORIENTATION, 1)
        return stated if 1 <= stated <= 8 else 1

    @property
    def dpi(self) -> tuple[float, float] | None:
        units = _UNITS_PER_INCH.get(self.value(Tag.RESOLUTION_UNIT, 2))
        return stated_dpi(self._fraction(Tag.X_RESOLUTION), self._fraction(Tag.Y_RESOLUTION), units)

    def _fraction(self, tag: Tag) -> float:
        above, below, *_rest = (*self.values(tag), 1, 0)
        return above / below if below else 0

    def _unpack(self, layout: str, offset: int) -> tuple[int, ...]:
        return struct.unpack_from(self._order + layout, self._data, offset)


def read_tiff(data: bytes) -> ImageFile:
    frames = [
        _frame(index, directory, len(data))
        for index, directory in enumerate(_directories(data))
        if not directory.value(Tag.SUBFILE_TYPE, 0) & _THUMBNAIL_OR_MASK
    ]
    if not frames:
        raise UnsupportedImage
    return ImageFile("tiff", data, frames)


def pixel_counts(data: bytes) -> Iterator[int]:
    for directory in _directories(data):
        yield directory.value(Tag.WIDTH, 0) * directory.value(Tag.HEIGHT, 0)


def apply_exif(frame: Frame, exif: bytes) -> None:
    """Broken EXIF is passed over, as photo viewers do."""
    try:
        directory = next(_directories(exif.removeprefix(b"Exif\0\0")))
        frame.orientation = directory.orientation
        frame.dpi = frame.dpi or directory.dpi
    except (struct.error, StopIteration):
        return


def _byte_order(data: bytes) -> str:
    return "<" if data.startswith(b"II") else ">"


def _directories(data: bytes) -> Iterator[Directory]:
    (offset,) = struct.unpack_from(_byte_order(data) + "I", data, 4)
    seen = set()
    while offset:
        if offset in seen:
            raise BrokenImage
        seen.add(offset)
        directory = Directory(data, offset)
        yield directory
        offset = directory.next_offset


def _frame(index: int, directory: Directory, file_size: int) -> Frame:
    compression = directory.value(Tag.COMPRESSION, 1)
    if compression not in _COMPRESSIONS or directory.value(Tag.PHOTOMETRIC, 0) not in _PHOTOMETRICS:
        raise UnsupportedImage
    starts = directory.values(Tag.STRIP_OFFSETS) or directory.values(Tag.TILE_OFFSETS)
    lengths = directory.values(Tag.STRIP_LENGTHS) or directory.values(Tag.TILE_LENGTHS)
    has_size = directory.value(Tag.WIDTH, 0) and directory.value(Tag.HEIGHT, 0)
    if not (has_size and starts) or max(map(int.__add__, starts, lengths), default=0) > file_size:
        raise BrokenImage
    return Frame(
        index=index,
        orientation=directory.orientation,
        dpi=directory.dpi,
        profile=bytes(directory.values(Tag.PROFILE)) or None,
        is_lossy=compression in _JPEG_COMPRESSIONS,
    )
