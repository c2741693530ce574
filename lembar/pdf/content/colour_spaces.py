"""Colour spaces that are defined by an array (ISO 32000, 8.6.5 and 8.6.6), and shadings, in sRGB.

An ICC profile is not applied: its alternate space stands in for it.
"""

import weakref
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple, TypeVar

from lembar.base.errors import DamagedFile, TooLarge
from lembar.pdf.content import cie
from lembar.pdf.content.device_colours import BLACK, MID_GREY, Rgb, device_rgb
from lembar.pdf.content.functions import (
    FUNCTION_ERRORS,
    Function,
    Interval,
    clamped,
    interpolated,
    read_function,
)
from lembar.pdf.document.geometry import pairs, read_numbers
from lembar.pdf.syntax.objects import (
    Array,
    Dictionary,
    as_bytes,
    as_dict,
    as_int,
    as_list,
    as_name,
    as_number,
    resolve,
)
from lembar.pdf.syntax.streams import stream_data

Derived = TypeVar("Derived")

_UNREADABLE = (*FUNCTION_ERRORS, DamagedFile, TooLarge)
_MOST_NESTED_SPACES = 5
"""An uncoloured pattern, a palette, a spot colour, a profile and its alternate space."""
_MOST_COMPONENTS = 32
_COLOURS_REMEMBERED = 1024
_UNIT = (0.0, 1.0)
_DEVICE_COMPONENTS = {"/DeviceGray": 1, "/DeviceRGB": 3, "/DeviceCMYK": 4, "/CalCMYK": 4}
_PROFILE_COMPONENTS = {b"GRAY": 1, b"RGB ": 3, b"CMYK": 4}
_LAB_LIGHTNESS, _LAB_RANGE = (0.0, 100.0), [-100.0, 100.0] * 2
_FUNCTION_BASED_SHADING, _FIRST_MESH_SHADING = 1, 4
_SHADING_SAMPLES = 16
"""Along an axis. A shading of two variables has four on each."""


class ColourSpace(NamedTuple):
    convert: Callable[[Sequence[float]], Rgb]
    ranges: list[Interval]
    """Of its components."""
    initial: float = 0
    """Of each component, once the space is chosen: 8.6.8."""
    is_plain: bool = False
    """Whether viewers agree on its colours, and with `convert`."""

    def rgb(self, components: Sequence[float]) -> Rgb:
        """Components that are missing have their initial value."""
        count = len(self.ranges)
        whole = [*components[:count], *[self.initial] * (count - len(components))]
        try:
            return self.convert(tuple(clamped(whole, self.ranges)))
        except _UNREADABLE:
            return BLACK


_UNKNOWN = ColourSpace(lambda _components: BLACK, [])
_spaces: dict[int, ColourSpace] = {}
_mean_colours: dict[int, Rgb] = {}


def colour_space(value: object) -> ColourSpace:
    def read() -> ColourSpace:
        space = _read(value, _MOST_NESTED_SPACES)
        return space._replace(convert=lru_cache(_COLOURS_REMEMBERED)(space.convert))

    return _remembered(_spaces, resolve(value), read)


def shading_rgb(shading: object) -> Rgb:
    """Its mean colour. That of a mesh whose colours lie in its stream counts as mid-grey."""
    entries = as_dict(shading)
    return _remembered(_mean_colours, entries, lambda: _mean_colour(entries))


def _remembered(cache: dict[int, Derived], source: object, make: Callable[[], Derived]) -> Derived:
    """For as long as the object lives. So what is made must not refer to it."""
    if not isinstance(source, Array | Dictionary):
        return make()
    if id(source) not in cache:
        cache[id(source)] = make()
        weakref.finalize(source, cache.pop, id(source), None)
    return cache[id(source)]


def _read(value: object, depth: int) -> ColourSpace:
    family, *parameters = map(resolve, as_list(value)[:4] + [None] * 4)  # Any may be missing.
    if count := _DEVICE_COMPONENTS.get(as_name(family)):
        return _device(count)
    reader = _READERS.get(as_name(family))
    try:
        return reader(parameters, depth - 1) if reader and depth else _UNKNOWN
    except _UNREADABLE:
        return _UNKNOWN


def _device(count: int) -> ColourSpace:
    return ColourSpace(device_rgb, [_UNIT] * count, is_plain=True)


def _white_point(entries: Dictionary) -> Sequence[float]:
    white = read_numbers(entries.get("/WhitePoint"))
    return white if len(white) == 3 and min(white) > 0 else cie.D50


def _cal_gray(parameters: list[Any], _depth: int) -> ColourSpace:
    gamma = as_number(as_dict(parameters[0]).get("/Gamma"), 1)
    return ColourSpace(lambda it: cie.grey_rgb(it[0] ** gamma), [_UNIT], is_plain=True)


def _cal_rgb(parameters: list[Any], _depth: int) -> ColourSpace:
    entries = as_dict(parameters[0])
    gammas, matrix = read_numbers(entries.get("/Gamma")), read_numbers(entries.get("/Matrix"))
    if len(matrix) != 9:  # Whoever leaves it out means RGB, and not XYZ.
        return _device(3)
    white, rows = _white_point(entries), [matrix[axis::3] for axis in range(3)]

    def convert(components: Sequence[float]) -> Rgb:
        linear = [it**gamma for it, gamma in zip(components, gammas or [1] * 3, strict=True)]
        return cie.xyz_rgb(cie.transformed(rows, linear), white)

    return ColourSpace(convert, [_UNIT] * 3, is_plain=True)


def _lab(parameters: list[Any], _depth: int) -> ColourSpace:
    entries = as_dict(parameters[0])
    white, stated = _white_point(entries), read_numbers(entries.get("/Range"))
    ranges = [_LAB_LIGHTNESS, *pairs(stated if len(stated) == 4 else _LAB_RANGE)]
    return ColourSpace(lambda it: cie.lab_rgb(it, white), ranges)


def _icc_based(parameters: list[Any], depth: int) -> ColourSpace:
    entries = as_dict(parameters[0])
    count, ranges = as_int(entries.get("/N")), pairs(read_numbers(entries.get("/Range")))
    if len(ranges) == count == 3 and ranges[0] == _LAB_LIGHTNESS:
        return ColourSpace(lambda it: cie.lab_rgb(it, cie.D50), ranges)
    alternate = _read(entries.get("/Alternate"), depth)
    if alternate.ranges and len(alternate.ranges) == count:
        return alternate
    if count in _DEVICE_COMPONENTS.values():
        return _device(count)
    # Without `/N`, some viewers paint black, and others ask the profile: ICC.1, 7.2.6.
    count = _PROFILE_COMPONENTS.get(stream_data(parameters[0])[16:20], 0)
    return _device(count)._replace(is_plain=False) if count else _UNKNOWN


def _indexed(parameters: list[Any], depth: int) -> ColourSpace:
    base, highest = _read(parameters[0], depth), max(as_int(parameters[1]), 0)
    palette, size = as_bytes(parameters[2]) or stream_data(parameters[2]), len(base.ranges)

    def convert(components: Sequence[float]) -> Rgb:
        start = round(components[0]) * size
        entry = zip(palette[start : start + size], base.ranges, strict=True)
        return base.rgb([interpolated(level, (0, 255), to) for level, to in entry])

    return ColourSpace(convert, [(0, highest)])


def _tinted(parameters: list[Any], depth: int) -> ColourSpace:
    """Separation and DeviceN. Where the tint transform fails, ink is taken to be black."""
    count = min(max(len(as_list(parameters[0])), 1), _MOST_COMPONENTS)
    alternate = _read(parameters[1], depth)
    transform: Function | None
    try:
        transform = read_function(parameters[2]) if alternate.ranges else None
    except _UNREADABLE:
        transform = None

    def convert(tints: Sequence[float]) -> Rgb:
        try:
            return alternate.rgb(transform(tints)) if transform else device_rgb([1 - max(tints)])
        except _UNREADABLE:
            return device_rgb([1 - max(tints)])

    return ColourSpace(convert, [_UNIT] * count, initial=1)


def _pattern(parameters: list[Any], depth: int) -> ColourSpace:
    """The space in which an uncoloured pattern is given its colour."""
    return _read(parameters[0], depth)._replace(is_plain=False)


_READERS: dict[str, Callable[[list[Any], int], ColourSpace]] = {
    "/CalGray": _cal_gray,
    "/CalRGB": _cal_rgb,
    "/Lab": _lab,
    "/ICCBased": _icc_based,
    "/Indexed": _indexed,
    "/Separation": _tinted,
    "/DeviceN": _tinted,
    "/Pattern": _pattern,
}


def _mean_colour(shading: Dictionary) -> Rgb:
    space, kind = colour_space(shading.get("/ColorSpace")), as_int(shading.get("/ShadingType"))
    axes, steps = pairs(read_numbers(shading.get("/Domain")))[:1] or [_UNIT], _SHADING_SAMPLES
    if kind == _FUNCTION_BASED_SHADING:
        axes, steps = pairs(read_numbers(shading.get("/Domain")))[:2] or [_UNIT] * 2, 4
    elif kind >= _FIRST_MESH_SHADING:
        axes = pairs(read_numbers(shading.get("/Decode")))[2:3]  # After those of x and y.
    middles = [[interpolated(n + 0.5, (0, steps), axis) for n in range(steps)] for axis in axes]
    try:
        function = read_function(shading.get("/Function"))
        colours = [space.rgb(function(point)) for point in product(*middles)]
    except _UNREADABLE:
        return MID_GREY
    red, green, blue = (sum(levels) / len(colours) for levels in zip(*colours, strict=True))
    return red, green, blue
