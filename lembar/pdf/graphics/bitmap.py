"""Pixels in memory, as codecs and PDFium take them. `pixels.arrays` views them through numpy."""

from dataclasses import dataclass

Size = tuple[int, int]


@dataclass(frozen=True)
class Bitmap:
    """Rows from the top, without padding: 4 channels are RGBA, and 1 is grey."""

    width: int
    height: int
    channels: int
    pixels: bytearray

    @classmethod
    def blank(cls, size: Size, channels: int) -> "Bitmap":
        return cls(*size, channels, bytearray(size[0] * size[1] * channels))

    @property
    def size(self) -> Size:
        return self.width, self.height

    def channel(self, number: int) -> "Bitmap":
        return Bitmap(self.width, self.height, 1, self.pixels[number :: self.channels])
