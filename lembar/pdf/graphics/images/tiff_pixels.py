"""A TIFF's pixels. Its compressions and samples are those of PDF, so PDFium does the decoding."""

import math
import zlib
from collections.abc import Iterator
from typing import Any

from lembar.base.limits import MAX_IMAGE_BYTES
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.images import tiff
from lembar.pdf.graphics.images.encoding import DEVICE_SPACES, image_stream
from lembar.pdf.graphics.images.frames import BrokenImage, UnsupportedImage
from lembar.pdf.graphics.images.tiff import ImageFileDirectory, TiffTag
from lembar.pdf.graphics.images.xobjects import decode_stacked, decode_with_opacity
from lembar.pdf.syntax.objects import Name, Stream, put
from lembar.pdf.syntax.streams import new_stream

_REVERSED_BITS = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
_PREMULTIPLIED, _STRAIGHT = 1, 2
_LOWEST_BIT_FIRST = 2
"""A fill order."""
_TWO_DIMENSIONAL = 1
"""Among the T4 options."""
_CARRIER_WIDTH = 4096
"""Of the image that carries predicted rows through PDFium."""


def decode_tiff(data: bytes, directory: ImageFileDirectory) -> Bitmap:
    """As RGBA."""
    picture = _Picture(data, directory)
    planes, photometric = picture.planes(), directory.value(TiffTag.PHOTOMETRIC, 0)
    inks, bits = tiff.INKS[photometric], min(picture.bits, 8)
    colours = bytearray(len(planes[0]) * inks)
    for ink in range(inks):
        colours[ink::inks] = planes[ink]
    entries = {"/ColorSpace": _colour_space(directory, inks)}
    if photometric == tiff.WHITE_IS_ZERO:
        entries["/Decode"] = [1, 0]
    image = _plain_image(colours, picture.size, bits, entries)
    alpha = directory.value(TiffTag.EXTRA_SAMPLES, _STRAIGHT)
    if len(planes) > inks and alpha in (_PREMULTIPLIED, _STRAIGHT):
        matte = [int(photometric == tiff.WHITE_IS_ZERO)] * inks if alpha == _PREMULTIPLIED else None
        mask = {"/ColorSpace": Name.DeviceGray, "/Matte": matte}
        put(image, {"/SMask": _plain_image(planes[inks], picture.size, 8, mask)})
    return decode_with_opacity(image)


class _Picture:
    """Its strips or tiles are decoded one under another, and then put in their places."""

    def __init__(self, data: bytes, directory: ImageFileDirectory) -> None:
        self._data, self._tags = data, directory
        value = directory.value
        self.size = width, height = value(TiffTag.WIDTH, 0), value(TiffTag.HEIGHT, 0)
        self._compression = value(TiffTag.COMPRESSION, 1)
        # Fax codes come out of PDFium as a byte for each pixel.
        self.bits = 8 if self._compression in (*tiff.FAX, tiff.OLD_JPEG) else value(TiffTag.BITS, 1)
        self._samples = value(TiffTag.SAMPLES, 1)
        self._interleaved = 1 if directory.is_planar else self._samples
        strip = height if self._compression == tiff.OLD_JPEG else value(TiffTag.ROWS_PER_STRIP, 0)
        self._piece_width = value(TiffTag.TILE_WIDTH, 0) or width
        self._piece_height = value(TiffTag.TILE_HEIGHT, 0) or min(strip or height, height)
        self._across = math.ceil(width / self._piece_width)
        self._count = self._across * math.ceil(height / self._piece_height)
        self._stride = math.ceil(self._piece_width * self._interleaved * self.bits / 8)
        planes = self._samples // self._interleaved
        if self._stride * self._piece_height * self._count * planes > 2 * MAX_IMAGE_BYTES:
            raise UnsupportedImage

    def planes(self) -> list[bytes]:
        """Each sample's rows. Of 16 bits, the high 8."""
        pieces = list(self._pieces())
        planes: list[bytes] = []
        if len(pieces) < self._count * (self._samples // self._interleaved):
            raise BrokenImage
        for first in range(0, self._count * (self._samples // self._interleaved), self._count):
            planes += map(self._placed, self._stacked_samples(pieces[first : first + self._count]))
        return planes

    def _pieces(self) -> Iterator[bytes]:
        tags, pieces = self._tags, [self._data[start:end] for start, end in self._tags.pieces]
        if self._compression == tiff.OLD_JPEG:
            start = tags.value(TiffTag.OLD_JPEG_OFFSET, 0)
            jpeg = self._data[start : start + tags.value(TiffTag.OLD_JPEG_LENGTH, len(self._data))]
            # Some hold the whole picture there, and others only its headers.
            if b"\xff\xda" not in jpeg or (len(pieces) > 1 and b"\xff\xd9" not in jpeg):
                raise UnsupportedImage
            yield jpeg + pieces[0]
        elif tables := bytes(tags.values(TiffTag.JPEG_TABLES)):
            yield from (tables[:-2] + piece[2:] for piece in pieces)
        elif tags.value(TiffTag.FILL_ORDER, 1) == _LOWEST_BIT_FIRST:
            yield from (piece.translate(_REVERSED_BITS) for piece in pieces)
        else:
            yield from pieces

    def _stacked_samples(self, pieces: list[bytes]) -> list[bytes]:
        if self._compression in (tiff.OLD_JPEG, tiff.JPEG):
            return self._jpeg_samples(pieces)
        if self._compression in tiff.FAX:
            return [self._drawn(pieces, self._piece_width, self._fax_entries(), bits=1)]
        length = self._stride * self._piece_height
        if self._compression == tiff.UNCOMPRESSED:
            rows = b"".join(piece[:length].ljust(length, b"\0") for piece in pieces)
        else:
            rows = self._drawn(pieces, self._stride, {"/Filter": tiff.FILTERS[self._compression]})
        size = math.ceil(self.bits / 8)
        rows = self._without_prediction(self._big_endian(rows) if size == 2 else rows)
        return [rows[at * size :: self._interleaved * size] for at in range(self._interleaved)]

    def _big_endian(self, rows: bytes) -> bytes:
        swapped = bytearray(rows)
        if self._data.startswith(b"II"):
            swapped[0::2], swapped[1::2] = rows[1::2], rows[0::2]
        return bytes(swapped)

    def _without_prediction(self, rows: bytes) -> bytes:
        is_predicted = self._tags.value(TiffTag.PREDICTOR, 1) == tiff.HORIZONTAL_DIFFERENCING
        if not is_predicted or self._compression not in tiff.FILTERS:
            return rows
        parameters = {
            "/Predictor": tiff.HORIZONTAL_DIFFERENCING,
            "/Colors": self._interleaved,
            "/BitsPerComponent": self.bits,
            "/Columns": self._piece_width,
        }
        # PDFium ignores these parameters when the image's rows are as long as the predictor's.
        width = _CARRIER_WIDTH + 1 if self._stride == _CARRIER_WIDTH else _CARRIER_WIDTH
        entries = {"/ColorSpace": Name.DeviceGray, "/DecodeParms": parameters}
        padded = rows + bytes(width + self._stride)
        image = _plain_image(padded, (width, math.ceil(len(rows) / width)), 8, entries)
        return decode_stacked([image], grey=True)[: len(rows)]

    def _fax_entries(self) -> dict[str, Any]:
        is_mixed = (
            self._compression == tiff.GROUP_3
            and self._tags.value(TiffTag.T4_OPTIONS, 0) & _TWO_DIMENSIONAL
        )
        parameters = {
            "/K": -1 if self._compression == tiff.GROUP_4 else int(is_mixed),
            "/Columns": self._piece_width,
            "/BlackIs1": True,
            "/EncodedByteAlign": self._compression == tiff.MODIFIED_HUFFMAN,
        }
        return {"/Filter": Name.CCITTFaxDecode, "/DecodeParms": parameters}

    def _jpeg_samples(self, pieces: list[bytes]) -> list[bytes]:
        is_ycbcr = (
            self._tags.value(TiffTag.PHOTOMETRIC, 0) == tiff.YCBCR
            or self._compression == tiff.OLD_JPEG
        )
        jpeg = {"/Filter": Name.DCTDecode, "/DecodeParms": {"/ColorTransform": int(is_ycbcr)}}
        if self._interleaved == 1:
            return [self._drawn(pieces, self._piece_width, jpeg)]
        # Four samples would be taken for inks, so they pass through colour spaces of ours.
        spaces = (
            [Name.DeviceRGB] if self._interleaved == 3 else map(_four_samples, ("pop", "dup dup"))
        )
        colours, *others = (
            self._drawn(pieces, self._piece_width, {**jpeg, "/ColorSpace": space}, grey=False)
            for space in spaces
        )
        return [*(colours[at::4] for at in range(3)), *(fourth[::4] for fourth in others)]

    def _drawn(
        self,
        pieces: list[bytes],
        width: int,
        entries: dict[str, Any],
        bits: int = 8,
        grey: bool = True,
    ) -> bytes:
        heights = [self._piece_height] * len(pieces)
        if not self._tags.values(TiffTag.TILE_HEIGHT):
            heights[-1] = self.size[1] - sum(heights[:-1])
        images = [
            image_stream(piece, (width, height), bits, {"/ColorSpace": Name.DeviceGray, **entries})
            for piece, height in zip(pieces, heights, strict=True)
        ]
        return decode_stacked(images, grey=grey)

    def _placed(self, stacked: bytes) -> bytes:
        bits = min(self.bits, 8)
        row, wanted = (math.ceil(width * bits / 8) for width in (self._piece_width, self.size[0]))
        if row == wanted:
            return stacked[: row * self.size[1]]
        lines = []
        for y in range(self.size[1]):
            band, within = divmod(y, self._piece_height)
            tiles = range(band * self._across, (band + 1) * self._across)
            starts = ((tile * self._piece_height + within) * row for tile in tiles)
            lines.append(b"".join(stacked[start : start + row] for start in starts)[:wanted])
        return b"".join(lines)


def _four_samples(choice: str) -> list[object]:
    """`choice` is PostScript that leaves three of them last on the stack."""
    entries = {"/FunctionType": 4, "/Domain": [0, 1] * 4, "/Range": [0, 1] * 3}
    return [
        Name.DeviceN,
        [Name.A, Name.B, Name.C, Name.D],
        Name.DeviceRGB,
        new_stream(b"{%b}" % choice.encode(), entries),
    ]


def _colour_space(directory: ImageFileDirectory, inks: int) -> object:
    if directory.value(TiffTag.PHOTOMETRIC, 0) != tiff.PALETTE:
        return DEVICE_SPACES[inks]
    levels = directory.values(TiffTag.COLOUR_MAP)
    count = len(levels) // 3
    shift = 8 if max(levels, default=0) > 255 else 0  # Some programs write 8 bits, not 16.
    if not count:
        raise BrokenImage
    palette = bytes(levels[ink * count + at] >> shift for at in range(count) for ink in range(3))
    return [Name.Indexed, Name.DeviceRGB, count - 1, palette]


def _plain_image(
    rows: bytes | bytearray, size: tuple[int, int], bits: int, entries: dict[str, Any]
) -> Stream:
    return image_stream(
        zlib.compress(rows, 0), size, bits, {"/Filter": Name.FlateDecode, **entries}
    )
