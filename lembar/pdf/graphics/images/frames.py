"""What the headers of an image file say about the pictures in it."""

from dataclasses import dataclass


class BrokenImage(Exception):
    """The file is cut short, or its headers make no sense."""


class UnsupportedImage(Exception):
    """The file may be sound, but it is of a kind that cannot be read here."""


@dataclass(kw_only=True)
class ImageFrame:
    orientation: int = 1
    """As in EXIF: 1 is upright, and 5 to 8 lie on their side."""
    dpi: tuple[float, float] | None = None
    profile: bytes | None = None
    """The ICC profile that its samples are in."""
    is_lossy: bool = False
    is_animated: bool = False


@dataclass(frozen=True)
class ImageFile:
    format: str
    data: bytes
    """What a decoder is given."""
    frames: list[ImageFrame]


def stated_dpi(x: float, y: float, units_per_inch: float | None) -> tuple[float, float] | None:
    return (x * units_per_inch, y * units_per_inch) if x > 0 and y > 0 and units_per_inch else None
