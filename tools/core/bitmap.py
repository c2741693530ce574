"""Pixels in memory."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Bitmap:
    """Rows from the top, without padding: 4 channels are RGBA, and 1 is grey."""

    width: int
    height: int
    channels: int
    pixels: bytearray
