"""A scan's orientation and skew.

To find which way is up, a few small patches are read at each turn until one makes sense. That
costs a fraction of a page, and needs no orientation model.
"""

import math
import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lembar.pdf.graphics.pixels.arrays import Pixels, pixels_of, size_of
from lembar.pdf.graphics.pixels.resampling import resized
from lembar.pdf.graphics.pixels.skew import skew_of, thin_ink
from lembar.pdf.graphics.pixels.warping import turned
from lembar.pdf.graphics.rendering import (
    POINTS_PER_INCH,
    PdfiumDocument,
    largest_dpi,
    page_size,
    render_page,
)
from lembar.pdf.operations.ocr.lighting import Lighting
from lembar.pdf.operations.ocr.text_layer import ScannedLine
from lembar.pdf.operations.ocr.workers import DPI, OcrWorker
from lembar.pdf.operations.scanning.deskewing import PageSkew

_MOST_PIXELS = 20_000_000
_COLOUR_DPI = 110
_DARKEST_PAPER = 128
_LEAST_PAPER = 0.7
"""The share of a page that is light. Even dense small print leaves more."""
_PATCH_SIDE = 520
"""In pixels: several lines of a few words each."""
_PLAINNESS_EXPONENT = 3
"""It makes a patch that is one quarter ink score best."""
_MOST_PATCHES = 4
_CONFIDENT = 75
"""Of 100."""
_UPRIGHT_HEAD_START = 2.0
"""In letters, so that a stray one or two do not turn a page."""
_LETTERS_TO_BE_SURE = 12
_SHARE_TO_BE_SURE = 0.6
_SHARE_SURE_IF_UPRIGHT = 0.4
_BENEFIT_OF_THE_DOUBT = 1.5
"""Another turn must read this many times better than the page as it lies."""
_CLEAR_LEAD = 4
"""A turn that has read this many times more than chance, and than any other, needs no more tries.
Hand lettering and stained print are never legible as a whole, and are slow to read."""


class OcrConfidence(NamedTuple):
    sure: int
    read: int

    @classmethod
    def of(cls, lines: list[ScannedLine]) -> "OcrConfidence":
        words = [word for line in lines for word in line.words]
        sure = (
            word.text
            for word in words
            if word.confidence >= _CONFIDENT and _shows_orientation(word.text)
        )
        return cls(sum(map(len, sure)), sum(len(word.text) for word in words))

    @property
    def is_legible(self) -> bool:
        return self.sure >= max(_LETTERS_TO_BE_SURE, _SHARE_TO_BE_SURE * self.read)

    @property
    def is_right_way_up(self) -> bool:
        """Of a whole page. At a wrong turn next to nothing is sure, however hard the print."""
        least = max(_CLEAR_LEAD * _LETTERS_TO_BE_SURE, _SHARE_SURE_IF_UPRIGHT * self.read)
        return self.is_legible or self.sure >= least

    @property
    def has_real_words(self) -> bool:
        """Many are sure, or most of a few. What is read in a photograph is neither."""
        return self.sure > 0 and self.sure >= min(
            _LETTERS_TO_BE_SURE, _SHARE_TO_BE_SURE * self.read
        )


class RenderedScan:
    def __init__(self, pdf: PdfiumDocument, index: int, dpi: int = DPI) -> None:
        dpi = min(dpi, largest_dpi(page_size(pdf, index), _MOST_PIXELS))
        page = render_page(pdf, index, dpi / POINTS_PER_INCH, grey=True, annotations=False)
        scale = min(dpi, _COLOUR_DPI) / POINTS_PER_INCH
        self._colours = pixels_of(render_page(pdf, index, scale, annotations=False))
        self._lighting = Lighting(self._colours)
        self._grey = self._lighting.evened(pixels_of(page))
        self._ink = thin_ink(self._grey)
        degrees, self.runs_down = skew_of(self._ink)
        self.skew = PageSkew.of(self._ink, degrees)

    @cached_property
    def level(self) -> Pixels:
        return self.skew.levelled(self._grey)

    def level_colours(self) -> Pixels:
        """Smaller, and on white paper."""
        return self.skew.levelled(self._lighting.whitened(self._colours))

    @property
    def is_paper(self) -> bool:
        """Whether most of it is light, unlike a cover or a photograph with a title."""
        return bool(
            np.count_nonzero(self._grey >= _DARKEST_PAPER) >= _LEAST_PAPER * self._grey.size
        )

    async def uprighting_turns(self, worker: OcrWorker) -> int | None:
        """Clockwise quarter turns, or None if it has ink and nothing in that can be read."""
        scores, patches = [_UPRIGHT_HEAD_START, 0, 0, 0], list(self._busiest_patches())
        for patch in patches:
            for turns in (1, 3, 0, 2) if self.runs_down else (0, 2, 1, 3):
                letters = OcrConfidence.of(await worker.read(turned(patch, turns), "block"))
                if letters.is_legible:
                    return turns
                scores[turns] += letters.sure * (1 if turns else _BENEFIT_OF_THE_DOUBT)
            if has_clear_lead(scores):
                break
        is_unsure = patches and max(scores) < _LETTERS_TO_BE_SURE / 2
        return None if is_unsure else scores.index(max(scores))

    def _busiest_patches(self) -> Iterator[Pixels]:
        """Print is ink on plain paper. A photograph or a halftone has little that is plain."""
        width, height = size_of(self._grey)
        size = min(_PATCH_SIDE, width), min(_PATCH_SIDE, height)
        columns, rows = math.ceil(width / size[0]), math.ceil(height / size[1])
        inked = (self.skew.levelled(self._ink) > 0) * np.uint8(255)
        shares = resized(inked, (columns, rows)).tobytes()
        ranked = sorted(
            (share * (255 - share) ** _PLAINNESS_EXPONENT, at)
            for at, share in enumerate(shares)
            if share
        )
        for _score, at in reversed(ranked[-_MOST_PATCHES:]):
            left = (width - size[0]) * (at % columns) // max(columns - 1, 1)
            top = (height - size[1]) * (at // columns) // max(rows - 1, 1)
            yield self.skew.levelled(self._grey, left, top, size)


def has_clear_lead(scores: list[float]) -> bool:
    *_others, second, best = sorted(scores)
    return best >= _CLEAR_LEAD * max(second, _LETTERS_TO_BE_SURE)


def _shows_orientation(word: str) -> bool:
    """Single Latin letters and digits read well at any turn."""
    return bool(re.search(r"[^\W_]{3}", word)) or "Lo" in map(unicodedata.category, word)
