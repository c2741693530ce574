"""What the ink of one recognised word shows of its type. Sizes are in pixels."""

import re
import unicodedata

import msgspec
import numpy as np

from lembar.pdf.graphics.pixels.arrays import Mask, Pixels
from lembar.pdf.operations.ocr.marks import cells_of
from lembar.pdf.operations.ocr.text_layer import ScannedLine, ScannedWord

BULLET, BULLET_SIZES = "•", (0.18, 0.6)
"""Its least and greatest width, in ems."""
_TALL = re.compile("[A-PR-Z0-9bdfhkl]")
_CAP_HEIGHT, _IDEOGRAPH_HEIGHT = 0.71, 0.9
_ROW_HEIGHT = 0.92
"""These three are in ems. Tesseract's row reaches from the descenders to the ascenders."""
_CORE_RANK = 0.04
"""So much of a word's box is as dark as the middle of its strokes."""
_HAIRLINE = 0.3
"""As a share of that. Blur leaves a serif no darker."""
_ITALIC_SLOPE = 0.21
_STEM_HEIGHTS = (0.17, 0.3)
"""In ems above the baseline: over any serif, and under the arch of an n."""
_FOOT_DEPTH = 0.05
_WIDEST_STEM = 0.24
"""These two are in ems."""
_SERIF_SPREAD = 0.03
"""In ems. A serif reaches so far to each side of its stem."""


class Lettering(msgspec.Struct, array_like=True):
    width: int = 0
    size: float = 0
    """An em, by the height of its letters. It is 0 where they do not tell."""
    stem: float = 0
    """The width of its upright strokes."""
    feet: int = 0
    """How many stems stand on the baseline."""
    plain_feet: int = 0
    """Those without a serif."""
    slant: float = 0
    """Above 0, its strokes line up better along an italic's slope than upright."""
    is_dot: bool = False
    """It is one solid mark, round or square."""


def row_size(line: ScannedLine) -> float:
    return line.height / _ROW_HEIGHT


def begins_with_bullet(line: ScannedLine, first: Lettering) -> bool:
    """Tesseract reads one as an e, an o or a quotation mark."""
    least, most = (it * row_size(line) for it in BULLET_SIZES)
    is_dot = first.is_dot and least <= first.width <= most
    return len(line.words) > 1 and (is_dot or line.words[0].text == BULLET)


def lettering_of(page: Pixels, word: ScannedWord, line: ScannedLine) -> Lettering:
    """The page is black on white."""
    rows, columns = cells_of(word.rectangle, 1)
    darkness = 255 - page[rows, columns]
    if not darkness.any():
        return Lettering()
    core = max(int(np.sort(darkness, None)[-1 - int(_CORE_RANK * darkness.size)]), 1)
    ink = darkness > core // 2
    inked_rows, inked_columns = (np.flatnonzero(ink.any(axis=it)) for it in (1, 0))
    top, bottom = int(inked_rows[0]), int(inked_rows[-1]) + 1
    width = int(inked_columns[-1] - inked_columns[0]) + 1
    baseline = round(baseline_at(line, sum(word.rectangle[::2]) / 2)) - rows.start
    # Where the baseline misses the word, its own height is the better guide.
    ascent = baseline - top if 2 * (baseline - top) > bottom - top else bottom - top
    size = _size(word.text, ascent, bottom - top)
    em = size or row_size(line)
    return Lettering(
        width,
        round(size, 1),
        round(_stem(darkness, ink, core, baseline, em), 2),
        *_feet(darkness > core * _HAIRLINE, baseline, em),
        round(_slant(ink), 3),
        _is_dot(ink[top:bottom, inked_columns[0] : inked_columns[-1] + 1]),
    )


def baseline_at(line: ScannedLine, x: float) -> float:
    x0, y0, x1, y1 = line.baseline
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0) if x1 > x0 else y0


def _size(text: str, ascent: int, height: int) -> float:
    letters = [it for it in text if it.isalpha()]
    if letters and all(unicodedata.east_asian_width(it) == "W" for it in letters):
        return height / _IDEOGRAPH_HEIGHT
    is_accented = any(it.isupper() and not unicodedata.is_normalized("NFD", it) for it in letters)
    is_tall = _TALL.search(text) or any(map(str.isupper, letters))
    return max(ascent, 0) / _CAP_HEIGHT if is_tall and not is_accented else 0


def _runs(ink: Mask) -> tuple[np.ndarray, np.ndarray]:
    """Where each starts and stops, in the rows laid end to end with a gap before each."""
    padded = np.zeros((len(ink), ink.shape[1] + 2), np.bool_)
    padded[:, 1:-1] = ink
    flat = padded.ravel()
    changes = np.flatnonzero(flat[1:] != flat[:-1])
    return changes[::2], changes[1::2]


def _stem(darkness: Pixels, ink: Mask, core: int, baseline: int, em: float) -> float:
    """The usual mass of ink across a stroke, which blur does not change."""
    band = slice(max(baseline - round(0.4 * em), 0), max(baseline - round(0.1 * em), 0))
    starts, stops = _runs(ink[band])
    if not len(starts):
        return 0
    padded = np.zeros((len(ink[band]), ink.shape[1] + 2), np.int32)
    padded[:, 1:-1] = np.minimum(darkness[band], core)
    totals = np.concatenate(([0], padded.cumsum()))
    masses = np.sort(totals[stops + 2] - totals[starts])
    usual = masses[len(masses) * 3 // 10 : len(masses) * 7 // 10 + 1]
    return float(usual.mean()) / core


def _feet(ink: Mask, baseline: int, em: float) -> tuple[int, int]:
    low, high = (baseline - round(it * em) for it in _STEM_HEIGHTS)
    if high < 0 or low >= len(ink):
        return 0, 0
    feet = plain = 0
    depth, spread = max(round(_FOOT_DEPTH * em), 2), max(round(_SERIF_SPREAD * em), 1)
    for start, stop in zip(*(it.tolist() for it in _runs(ink[low : low + 1])), strict=True):
        middle = ink[high:, (start + stop - 1) // 2]
        end = high + (len(middle) if middle.all() else int(middle.argmin()))
        is_plumb = ink[high:end, start + 1 : stop - 1][:-depth].all()
        if is_plumb and stop - start <= _WIDEST_STEM * em and abs(end - baseline) <= depth:
            foot = ink[max(end - depth, 0) : end]
            sides = foot[:, max(start - spread, 0) : start], foot[:, stop : stop + spread]
            left, right = (bool(it.size and it.all(axis=1).any()) for it in sides)
            if left == right:  # A curve leaves to one side, in any type.
                feet, plain = feet + 1, plain + (not left)
    return feet, plain


def _slant(ink: Mask) -> float:
    rows, columns = np.nonzero(ink)
    upright, sloped = (
        _sharpness(np.bincount(columns + np.rint(slope * rows).astype(np.intp)))
        for slope in (0, _ITALIC_SLOPE)
    )
    return (sloped - upright) / (sloped + upright)


def _sharpness(profile: np.ndarray) -> float:
    padded = np.pad(profile, 2)
    return float(np.square(padded[2:] - padded[:-2]).sum())


def _is_dot(ink: Mask) -> bool:
    """A disc fills 0.79 of its square."""
    height, width = ink.shape
    core = ink[height // 4 : height - height // 4, width // 4 : width - width // 4]
    return bool(abs(height - width) <= 0.25 * height and ink.mean() > 0.7 and core.all())
