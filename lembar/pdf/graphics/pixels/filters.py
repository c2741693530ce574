"""Bitmaps changed pixel by pixel, or by each pixel's neighbours."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.pixels import kernel
from lembar.pdf.graphics.pixels.resampling import resized

Rule = Callable[[int, int], float]
"""A sample from two. Its results are kept, so it must be a function that lasts."""

_ALL_OR_NOTHING = b"\0" + b"\xff" * 255


def in_grey(bitmap: Bitmap) -> Bitmap:
    if bitmap.channels == 1:
        return bitmap
    grey = Bitmap.blank(bitmap.size, 1)
    kernel.run("to_grey", bitmap, grey)
    return grey


def in_colour(bitmap: Bitmap) -> Bitmap:
    if bitmap.channels == 4:
        return bitmap
    colour = Bitmap.blank(bitmap.size, 4)
    kernel.run("to_colour", bitmap, colour)
    return colour


def mapped(bitmap: Bitmap, rule: Callable[[int], float]) -> Bitmap:
    table = bytes(min(max(int(rule(sample)), 0), 255) for sample in range(256))
    return replace(bitmap, pixels=bitmap.pixels.translate(table))


def combined(one: Bitmap, other: Bitmap, rule: Rule) -> Bitmap:
    if (one.size, one.channels) != (other.size, other.channels):
        raise ValueError("The bitmaps differ in shape")
    result = Bitmap.blank(one.size, one.channels)
    kernel.run("combine", one, other, result, _table(rule))
    return result


def brightest_within(bitmap: Bitmap, radius: int) -> Bitmap:
    return _extreme(bitmap, radius, bright=True)


def darkest_within(bitmap: Bitmap, radius: int) -> Bitmap:
    return _extreme(bitmap, radius, bright=False)


def closed(bitmap: Bitmap, radius: int) -> Bitmap:
    """Without its thin dark marks. Edges stay where they are."""
    return darkest_within(brightest_within(bitmap, radius), radius)


def opened(bitmap: Bitmap, radius: int) -> Bitmap:
    """Without its thin bright marks."""
    return brightest_within(darkest_within(bitmap, radius), radius)


def flooded(grey: Bitmap, seeds: Bitmap, within: Bitmap, step: float) -> Bitmap:
    """The part of `within` that the seeds reach with no change of grey over the share `step`."""
    marks = combined(seeds, within, _flood_mark)
    if grey.size != marks.size:
        raise ValueError("The bitmaps differ in shape")
    kernel.run("flood", grey, marks.pixels, kernel.integers(len(marks.pixels)), step)
    return mapped(marks, lambda mark: 255 * (mark == 255))


def on_white(colour: Bitmap) -> Bitmap:
    return _over(colour, Bitmap.filled(colour.size, b"\xff" * 4))


def with_alpha(colour: Bitmap, alpha: Bitmap) -> Bitmap:
    pixels = colour.pixels.copy()
    pixels[3::4] = alpha.pixels
    return replace(colour, pixels=pixels)


def holes_filled(colour: Bitmap) -> Bitmap:
    """Opaque. Where it was wholly transparent, it blends into the nearest colours."""
    alpha = colour.channel(3).pixels.translate(_ALL_OR_NOTHING)
    solid = with_alpha(colour, Bitmap(*colour.size, 1, alpha))
    if 0 not in alpha or 255 not in alpha:
        return on_white(solid)
    half = resized(colour, ((colour.width + 1) // 2, (colour.height + 1) // 2), by_alpha=True)
    return _over(solid, resized(holes_filled(half), colour.size))


def _over(layer: Bitmap, backdrop: Bitmap) -> Bitmap:
    if layer.channels != 4:
        raise ValueError("Only RGBA has an alpha")
    kernel.run("lay_over", layer, backdrop)
    return backdrop


def _extreme(bitmap: Bitmap, radius: int, *, bright: bool) -> Bitmap:
    result = Bitmap.blank(bitmap.size, bitmap.channels)
    kernel.run("extreme", bitmap, result, bytearray(bitmap.width * bitmap.channels), radius, bright)
    return result


def _flood_mark(is_seed: int, is_open: int) -> int:
    return 0 if not is_open else 255 if is_seed else 1


@cache
def _table(rule: Rule) -> bytearray:
    results = [int(rule(one, other)) for one in range(256) for other in range(256)]
    return bytearray([0 if it < 0 else 255 if it > 255 else it for it in results])
