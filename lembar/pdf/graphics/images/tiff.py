"""TIFF's image file directories (TIFF 6.0, section 2), which are also the format of EXIF."""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from lembar.pdf.graphics.images.frames import (
    BrokenImage,
    ImageFile,
    ImageFrame,
    UnsupportedImage,
    stated_dpi,
)
from lembar.pdf.syntax.objects import Name

_FORMATS = {1: "B", 3: "H", 4: "I", 5: "II", 7: "B"}
_ENTRY_SIZE = 12
_UNITS_PER_INCH = {2: 1, 3: 2.54}
UNCOMPRESSED, OLD_JPEG, JPEG = 1, 6, 7
MODIFIED_HUFFMAN, GROUP_3, GROUP_4 = 2, 3, 4
FAX = (MODIFIED_HUFFMAN, GROUP_3, GROUP_4)
FILTERS = {
    5: Name.LZWDecode,
    8: Name.FlateDecode,
    32946: Name.FlateDecode,
    32773: Name.RunLengthDecode,
}
WHITE_IS_ZERO, BLACK_IS_ZERO, RGB, PALETTE, CMYK, YCBCR = 0, 1, 2, 3, 5, 6
INKS = {WHITE_IS_ZERO: 1, BLACK_IS_ZERO: 1, RGB: 3, PALETTE: 1, CMYK: 4, YCBCR: 3}
_MOST_SAMPLES = 8
_THUMBNAIL_OR_MASK = 0b101
_SEPARATE_PLANES = 2
_INCHES = 2
_UNSIGNED_OR_UNDEFINED = (1, 4)
"""Sample formats."""
HORIZONTAL_DIFFERENCING = 2
"""The predictor, in TIFF and in PDF."""


class TiffTag(IntEnum):
    SUBFILE_TYPE = 254
    WIDTH = 256
    HEIGHT = 257
    BITS = 258
    COMPRESSION = 259
    PHOTOMETRIC = 262
    FILL_ORDER = 266
    STRIP_OFFSETS = 273
    ORIENTATION = 274
    SAMPLES = 277
    ROWS_PER_STRIP = 278
    STRIP_LENGTHS = 279
    X_RESOLUTION = 282
    Y_RESOLUTION = 283
    PLANAR = 284
    T4_OPTIONS = 292
    RESOLUTION_UNIT = 296
    PREDICTOR = 317
    COLOUR_MAP = 320
    TILE_WIDTH = 322
    TILE_HEIGHT = 323
    TILE_OFFSETS = 324
    TILE_LENGTHS = 325
    EXTRA_SAMPLES = 338
    SAMPLE_FORMAT = 339
    JPEG_TABLES = 347
    OLD_JPEG_OFFSET = 513
    OLD_JPEG_LENGTH = 514
    PROFILE = 34675


class ImageFileDirectory:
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

    def values(self, tag: TiffTag) -> tuple[int, ...]:
        """A fraction gives its two numbers."""
        if tag not in self._entries:
            return ()
        kind, count, offset = self._unpack("HII", self._entries[tag] + 2)
        if kind not in _FORMATS:
            return ()
        layout = f"{count * len(_FORMATS[kind])}{_FORMATS[kind][0]}"
        is_inline = struct.calcsize(layout) <= 4
        return self._unpack(layout, self._entries[tag] + 8 if is_inline else offset)

    def value(self, tag: TiffTag, default: int) -> int:
        return next(iter(self.values(tag)), default)

    @property
    def pieces(self) -> list[tuple[int, int]]:
        """Where each strip or tile starts and ends."""
        starts = self.values(TiffTag.STRIP_OFFSETS) or self.values(TiffTag.TILE_OFFSETS)
        lengths = self.values(TiffTag.STRIP_LENGTHS) or self.values(TiffTag.TILE_LENGTHS)
        ends = map(int.__add__, starts, lengths) if lengths else [*starts[1:], len(self._data)]
        return list(zip(starts, ends, strict=False))

    @property
    def is_planar(self) -> bool:
        return self.value(TiffTag.PLANAR, 1) == _SEPARATE_PLANES

    @property
    def orientation(self) -> int:
        stated = self.value(TiffTag.ORIENTATION, 1)
        return stated if 1 <= stated <= 8 else 1

    @property
    def dpi(self) -> tuple[float, float] | None:
        units = _UNITS_PER_INCH.get(self.value(TiffTag.RESOLUTION_UNIT, _INCHES))
        return stated_dpi(
            self._fraction(TiffTag.X_RESOLUTION), self._fraction(TiffTag.Y_RESOLUTION), units
        )

    def _fraction(self, tag: TiffTag) -> float:
        above, below, *_rest = (*self.values(tag), 1, 0)
        return above / below if below else 0

    def _unpack(self, layout: str, offset: int) -> tuple[int, ...]:
        return struct.unpack_from(self._order + layout, self._data, offset)


@dataclass(kw_only=True)
class TiffFrame(ImageFrame):
    directory: ImageFileDirectory


def read_tiff(data: bytes) -> ImageFile:
    frames: list[ImageFrame] = [
        _frame(directory, len(data))
        for directory in _directories(data)
        if not directory.value(TiffTag.SUBFILE_TYPE, 0) & _THUMBNAIL_OR_MASK
    ]
    if not frames:
        raise UnsupportedImage
    return ImageFile("tiff", data, frames)


def pixel_counts(data: bytes) -> Iterator[int]:
    for directory in _directories(data):
        yield directory.value(TiffTag.WIDTH, 0) * directory.value(TiffTag.HEIGHT, 0)


def apply_exif(frame: ImageFrame, exif: bytes) -> None:
    """Broken EXIF is passed over, as photo viewers do."""
    try:
        directory = next(_directories(exif.removeprefix(b"Exif\0\0")))
        frame.orientation = directory.orientation
        frame.dpi = frame.dpi or directory.dpi
    except (struct.error, StopIteration):
        return


def _byte_order(data: bytes) -> str:
    return "<" if data.startswith(b"II") else ">"


def _directories(data: bytes) -> Iterator[ImageFileDirectory]:
    (offset,) = struct.unpack_from(_byte_order(data) + "I", data, 4)
    seen = set()
    while offset:
        if offset in seen:
            raise BrokenImage
        seen.add(offset)
        directory = ImageFileDirectory(data, offset)
        yield directory
        offset = directory.next_offset


def _is_supported(directory: ImageFileDirectory) -> bool:
    value = directory.value
    compression, photometric = value(TiffTag.COMPRESSION, 1), value(TiffTag.PHOTOMETRIC, 0)
    samples, depths = value(TiffTag.SAMPLES, 1), set(directory.values(TiffTag.BITS) or [1])
    has_fit_samples = photometric in INKS and INKS[photometric] <= samples <= _MOST_SAMPLES
    if not has_fit_samples or len(depths) > 1:
        return False
    if value(TiffTag.SAMPLE_FORMAT, 1) not in _UNSIGNED_OR_UNDEFINED:
        return False
    if value(TiffTag.PREDICTOR, 1) > HORIZONTAL_DIFFERENCING:
        return False
    if compression == OLD_JPEG:
        return samples in (1, 3) and value(TiffTag.OLD_JPEG_OFFSET, 0) > 0
    if compression == JPEG:
        interleaved = 1 if directory.is_planar else samples
        return (
            depths == {8}
            and interleaved in (1, 3, 4)
            and (photometric != YCBCR or interleaved == 3)
        )
    if compression in FAX:
        return depths == {1} and samples == 1
    allowed = {1, 2, 4, 8, 16} if samples == 1 else {8, 16}
    if photometric == PALETTE:
        allowed = {1, 2, 4, 8}
    return compression in (UNCOMPRESSED, *FILTERS) and photometric != YCBCR and depths <= allowed


def _frame(directory: ImageFileDirectory, file_size: int) -> TiffFrame:
    if not _is_supported(directory):
        raise UnsupportedImage
    has_size = directory.value(TiffTag.WIDTH, 0) and directory.value(TiffTag.HEIGHT, 0)
    if not (has_size and directory.pieces) or max(end for _, end in directory.pieces) > file_size:
        raise BrokenImage
    return TiffFrame(
        directory=directory,
        orientation=directory.orientation,
        dpi=directory.dpi,
        profile=bytes(directory.values(TiffTag.PROFILE)) or None,
        is_lossy=directory.value(TiffTag.COMPRESSION, 1) in (OLD_JPEG, JPEG),
    )
