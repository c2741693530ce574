"""Pixels in memory."""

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

    @classmethod
    def filled(cls, size: Size, pixel: bytes) -> "Bitmap":
        return cls(*size, len(pixel), bytearray(pixel) * (size[0] * size[1]))

    @property
    def size(self) -> Size:
        return self.width, self.height

    def channel(self, number: int) -> "Bitmap":
        return Bitmap(self.width, self.height, 1, self.pixels[number :: self.channels])

    def mirrored(self, *, sideways: bool = False) -> "Bitmap":
        stride = self.width * self.channels
        starts = range(len(self.pixels) - stride, -1, -stride)
        pixels = bytearray().join(self.pixels[start : start + stride] for start in starts)
        if sideways:  # That is the same as upside down, and then turned half round.
            with memoryview(pixels).cast("I" if self.channels == 4 else "B") as whole_pixels:
                pixels = bytearray(whole_pixels[::-1].tobytes())
        return Bitmap(self.width, self.height, self.channels, pixels)
