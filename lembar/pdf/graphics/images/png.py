"""PNG's chunks. Its compressed rows are a PDF image's too, so most PNGs are never decoded."""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from lembar.pdf.graphics.images.frames import BrokenImage, ImageFile, ImageFrame, stated_dpi
from lembar.pdf.graphics.images.tiff import apply_exif

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_GREY, _RGB, _INDEXED, _GREY_ALPHA, _RGBA = 0, 2, 3, 4, 6
_CHANNELS = {_GREY: 1, _RGB: 3, _INDEXED: 1, _GREY_ALPHA: 2, _RGBA: 4}
_METRES_PER_INCH = 0.0254
_LARGEST_PROFILE = 4_000_000


@dataclass(frozen=True)
class DeflatedRows:
    """Filtered and deflated rows."""

    width: int
    height: int
    channels: int
    bits: int
    data: bytes
    palette: bytes | None = None

    @property
    def has_alpha(self) -> bool:
        return self.channels in (2, 4)


@dataclass(kw_only=True)
class PngFrame(ImageFrame):
    rows: DeflatedRows
    needs_decoding: bool


def read_png(data: bytes) -> ImageFile:
    listed = list(_chunks(data))
    chunks = dict(listed)
    width, height, bits, kind, is_interlaced = struct.unpack(">IIBBxx?", chunks[b"IHDR"])
    deflated = b"".join(body for name, body in listed if name == b"IDAT")
    if not (width and height and deflated) or bits not in (1, 2, 4, 8, 16):
        raise BrokenImage
    palette = chunks[b"PLTE"] if kind == _INDEXED else None
    frame = PngFrame(
        rows=DeflatedRows(width, height, _CHANNELS[kind], bits, deflated, palette),
        needs_decoding=is_interlaced or b"tRNS" in chunks,
        is_animated=b"acTL" in chunks,
    )
    if b"pHYs" in chunks:
        x, y, in_metres = struct.unpack(">II?", chunks[b"pHYs"])
        frame.dpi = stated_dpi(x, y, _METRES_PER_INCH if in_metres else None)
    # A browser's decoder applies the profile itself.
    if b"iCCP" in chunks and not frame.needs_decoding:
        deflated_profile = chunks[b"iCCP"].partition(b"\0")[2][1:]
        frame.profile = zlib.decompressobj().decompress(deflated_profile, _LARGEST_PROFILE)
    if b"eXIf" in chunks:
        apply_exif(frame, chunks[b"eXIf"])
        # Some browsers would turn the picture a second time.
        data = data.replace(_chunk(b"eXIf", chunks[b"eXIf"]), b"")
    return ImageFile("png", data, [frame])


def write_png(rows: DeflatedRows, dpi: float | None = None, opacities: bytes = b"") -> bytes:
    """`opacities` are those of the palette's entries."""
    plain = next(kind for kind, channels in _CHANNELS.items() if channels == rows.channels)
    kind = _INDEXED if rows.palette else plain
    chunks = {b"IHDR": struct.pack(">IIBBxxx", rows.width, rows.height, rows.bits, kind)}
    if dpi:
        per_metre = round(dpi / _METRES_PER_INCH)
        chunks[b"pHYs"] = struct.pack(">II?", per_metre, per_metre, True)
    if rows.palette:
        chunks[b"PLTE"] = rows.palette
    if opacities:
        chunks[b"tRNS"] = opacities
    chunks |= {b"IDAT": rows.data, b"IEND": b""}
    return SIGNATURE + b"".join(_chunk(name, body) for name, body in chunks.items())


def split_alpha(rows: DeflatedRows) -> tuple[DeflatedRows, DeflatedRows]:
    """Colours and opacity. A filter works on each byte of a pixel alone, so both stay filtered."""
    sample = rows.bits // 8
    pixel = rows.channels * sample
    stride = 1 + rows.width * pixel
    filtered = zlib.decompressobj().decompress(rows.data, stride * rows.height)
    if len(filtered) < stride * rows.height:
        raise BrokenImage
    colours, opacity = bytearray(), bytearray()
    for start in range(0, len(filtered), stride):
        method, row = filtered[start : start + 1], bytearray(filtered[start + 1 : start + stride])
        # Of 16-bit opacity the high bytes are enough, and more viewers read it.
        opacity += method + row[pixel - sample :: pixel]
        for size in range(pixel, pixel - sample, -1):
            del row[size - 1 :: size]
        colours += method + row
    return (
        DeflatedRows(rows.width, rows.height, rows.channels - 1, rows.bits, zlib.compress(colours)),
        DeflatedRows(rows.width, rows.height, 1, 8, zlib.compress(opacity)),
    )


def _chunk(name: bytes, body: bytes) -> bytes:
    checksum = zlib.crc32(body, zlib.crc32(name))
    return b"".join((struct.pack(">I", len(body)), name, body, struct.pack(">I", checksum)))


def _chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    position, name = len(SIGNATURE), b""
    while name != b"IEND":
        length, name = struct.unpack_from(">I4s", data, position)
        body = data[position + 8 : position + 8 + length]
        (checksum,) = struct.unpack_from(">I", data, position + 8 + length)
        position += 12 + length
        if checksum == zlib.crc32(body, zlib.crc32(name)):
            yield name, body
        elif name.isupper():
            raise BrokenImage
