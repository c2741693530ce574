"""Whether a page is blank, by its look."""

import re
from typing import NamedTuple

from lembar.base.files import InputFile
from lembar.base.host import Track
from lembar.pdf.document.document import Document, Page
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.images.placements import is_scan
from lembar.pdf.graphics.rendering import open_pdfium, page_shape, render_to_size
from lembar.pdf.syntax.objects import as_name, dicts_in


class _Tolerance(NamedTuple):
    contrast: int
    """Of 255. Fainter marks on a scan are grain, or the back of the sheet showing through."""
    ink: int
    """Pixels of marks that a blank page may have."""


_TOLERANCES = {"low": _Tolerance(25, 0), "medium": _Tolerance(40, 12), "high": _Tolerance(70, 500)}
_LONG_SIDE = 850
"""In pixels: about 75 dpi, at which dust fades and small print does not."""
_SIDE_MARGIN, _END_MARGIN = 0.08, 0.04
"""Shares of a scan in which its shadows, staples and punched holes lie."""
_FAINTEST_PRINT = 3
_DARKEST_PAPER = 110
_STROKES = re.compile(rb"\x01(?:\0{0,4}\x01){3,}")
"""Ink that runs on along a row, as writing does and a speck or a streak does not."""


def find_blank_pages(
    file: InputFile, document: Document, sensitivity: str, track: Track
) -> list[int]:
    blank = []
    with open_pdfium(file) as pdf:
        for index in track(range(len(document.pages))):
            width, height = page_shape(pdf, index)
            scale = _LONG_SIDE / max(width, height)
            size = max(round(width * scale), 1), max(round(height * scale), 1)
            picture = render_to_size(pdf, index, size, grey=True)
            if _is_blank(document.pages[index], picture, sensitivity):
                blank.append(index)
    return blank


def _is_blank(page: Page, picture: Bitmap, sensitivity: str) -> bool:
    kinds = {as_name(annotation.get("/Subtype")) for annotation in dicts_in(page.get("/Annots"))}
    samples = sorted(picture.pixels[::101])
    paper, tolerance = samples[len(samples) // 2], _TOLERANCES[sensitivity]
    if kinds - {"/Link"} or paper < _DARKEST_PAPER:
        return False
    if 1 not in _ink(picture, paper, _FAINTEST_PRINT):
        return True
    if _ink_in_strokes(picture, _ink(picture, paper, tolerance.contrast)) > tolerance.ink:
        return False
    # On a page that no scanner has been near, even a faint mark was meant.
    return is_scan(page) or (sensitivity == "high" and _is_nearly_empty(picture, paper))


def _is_nearly_empty(picture: Bitmap, paper: int) -> bool:
    return _ink(picture, paper, _FAINTEST_PRINT).count(1) <= 2 * _TOLERANCES["high"].ink


def _ink(picture: Bitmap, paper: int, contrast: int) -> bytearray:
    return picture.pixels.translate(bytes(abs(grey - paper) > contrast for grey in range(256)))


def _ink_in_strokes(picture: Bitmap, ink: bytearray) -> int:
    side, end = round(picture.width * _SIDE_MARGIN), round(picture.height * _END_MARGIN)
    starts = range(end * picture.width, (picture.height - end) * picture.width, picture.width)
    rows = (ink[start + side : start + picture.width - side] for start in starts)
    return b"".join(_STROKES.findall(bytes(5).join(row for row in rows if 1 in row))).count(1)
