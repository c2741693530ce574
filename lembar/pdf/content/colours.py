"""Colour spaces and colours (ISO 32000, 8.6), with a rough conversion to RGB."""

from typing import Any, NamedTuple

from lembar.pdf.document.geometry import read_numbers
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    as_bytes,
    as_dict,
    as_int,
    as_list,
    as_name,
    resolve,
)
from lembar.pdf.syntax.streams import stream_data

Rgb = tuple[float, float, float]

_PLAIN_SPACES = ("/DeviceGray", "/DeviceRGB", "/DeviceCMYK", "/CalGray", "/CalRGB", "/ICCBased")
_MOST_NESTED_SPACES = 3
"""A palette of spot colours has three, with their alternate space."""
_LAB_WHITE = 100


class Paint(NamedTuple):
    space: Any = Name.DeviceGray
    """A name, or the array that defines it."""
    components: tuple[float, ...] = (0,)
    pattern: Dictionary | None = None

    @property
    def rgb(self) -> Rgb:
        """Without colour management. A pattern counts as mid-grey."""
        if self.pattern is not None:
            return 0.5, 0.5, 0.5
        return _rgb(self.space, list(self.components), depth=_MOST_NESTED_SPACES)

    @property
    def is_plain(self) -> bool:
        """Whether `rgb` can be trusted. Of a pattern or a spot colour, it is a guess."""
        return self.pattern is None and self._family in _PLAIN_SPACES

    @property
    def spares_other_inks(self) -> bool:
        """When it overprints: ISO 32000, 8.6.7."""
        return self._family in ("/DeviceCMYK", "/Separation", "/DeviceN")

    @property
    def is_no_ink(self) -> bool:
        return self._family == "/Separation" and "/None" in map(as_name, as_list(self.space))

    @property
    def _family(self) -> str:
        return as_name(next(iter(as_list(self.space)), None))


def device_rgb(components: list[float]) -> Rgb:
    """Of grey, RGB or CMYK, told by how many there are. Anything else is black."""
    match [min(max(component, 0), 1) for component in components]:
        case [grey]:
            return grey, grey, grey
        case [red, green, blue]:
            return red, green, blue
        case [cyan, magenta, yellow, black]:
            return (1 - cyan) * (1 - black), (1 - magenta) * (1 - black), (1 - yellow) * (1 - black)
    return 0, 0, 0


def _rgb(space: object, components: list[float], depth: int) -> Rgb:
    family, *parameters = map(resolve, as_list(space) + [None] * 4)  # Any entry may be missing.
    if not (components and depth):
        return 0, 0, 0
    if family == "/Lab":
        return device_rgb([components[0] / _LAB_WHITE])
    if family == "/Indexed":
        base, highest_index, lookup = parameters[:3]
        palette = as_bytes(lookup) or stream_data(lookup)
        size = len(palette) // (max(as_int(highest_index), 0) + 1)
        entry = palette[int(components[0]) * size :][:size]
        return _rgb(base, [level / 255 for level in entry], depth - 1)
    if family in ("/Separation", "/DeviceN"):
        _colourants, alternate, tint_transform = parameters[:3]
        tint, function = max(components), as_dict(tint_transform)
        if not (full := read_numbers(function.get("/C1"))):
            return device_rgb([1 - tint])
        ends = zip(read_numbers(function.get("/C0")) or [0], full, strict=False)
        return _rgb(alternate, [low + tint * (high - low) for low, high in ends], depth - 1)
    return device_rgb(components)
