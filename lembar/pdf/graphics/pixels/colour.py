"""Between grey and colour, and from transparent to opaque."""

import numpy as np

from lembar.pdf.graphics.pixels.arrays import (
    Pixels,
    as_words,
    colour_planes,
    from_words,
    size_of,
    strips,
)
from lembar.pdf.graphics.pixels.resampling import resized, resized_by_alpha

_LUMA_WEIGHTS = (77, 150, 29)
"""Of ITU-R BT.601, in 256ths."""
_OPAQUE, _EACH_COLOUR = np.uint32(0xFF000000), np.uint32(0x010101)


def in_grey(pixels: Pixels) -> Pixels:
    if pixels.ndim == 2:
        return pixels
    grey = np.empty(pixels.shape[:2], np.uint8)
    for strip in strips(*pixels.shape[:2]):
        red, green, blue = (
            plane.astype(np.uint16) * weight
            for plane, weight in zip(colour_planes(pixels[strip]), _LUMA_WEIGHTS, strict=True)
        )
        grey[strip] = (red + green + blue + 128) >> 8
    return grey


def in_colour(pixels: Pixels) -> Pixels:
    return from_words(pixels * _EACH_COLOUR | _OPAQUE) if pixels.ndim == 2 else pixels


def with_alpha(rgba: Pixels, alpha: Pixels | int) -> Pixels:
    result = rgba.copy()
    result[..., 3] = alpha
    return result


def on_white(rgba: Pixels) -> Pixels:
    result = np.full_like(rgba, 255)
    for strip in strips(*rgba.shape[:2]):
        alpha = rgba[strip, :, 3].astype(np.uint16)
        for channel, plane in enumerate(colour_planes(rgba[strip])):
            result[strip, :, channel] = 255 - (~plane * alpha + 127) // 255
    return result


def inpainted(rgba: Pixels) -> Pixels:
    """Opaque. Where it was wholly transparent it blends into the nearest colours, by push-pull."""
    is_known = rgba[..., 3] > 0
    if is_known.all():
        return with_alpha(rgba, 255)
    if not is_known.any():
        return np.full_like(rgba, 255)
    width, height = size_of(rgba)
    half = inpainted(resized_by_alpha(rgba, ((width + 1) // 2, (height + 1) // 2)))
    guesses = as_words(resized(half, (width, height)))
    return from_words(np.where(is_known, as_words(rgba) | _OPAQUE, guesses))
