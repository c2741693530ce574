"""Whether what was laid over a page after signing covers what was signed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import ceil, floor

from lembar.pdf.document.geometry import Box, PageView, Point, grown
from lembar.pdf.document.revisions.changes import Overlay
from lembar.pdf.document.revisions.history import RevisionHistory
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.rendering import PdfiumDocument, open_pdfium, render_page

_SCALE = 2
"""Pixels a point: enough for a decimal point in small print."""
_MARGIN = 1
"""In points. A box that is all inside a dot would otherwise seem to be on plain paper."""
_FAINTEST_PRINT = 32
"""Of 255 greys, from its paper. The grain of scanned paper is less."""
_CLEAR_EDGE, _LOST_EDGE = 64, 8
"""Of 255 greys, between neighbouring pixels. A highlighter leaves more than the second."""
_BROADEST_PEN = 4
"""In points. A broader stroke can blot out small print."""


def covered_pages(
    history: RevisionHistory, signed_size: int, overlays: Iterable[Overlay]
) -> list[int]:
    """Counted from 1."""
    by_page = defaultdict(list)
    for overlay in overlays:
        by_page[overlay.page].append(overlay)
    source, password = history.source, history.password
    with (
        open_pdfium(source.read(0, signed_size), password) as signed,
        open_pdfium(source.read(0, source.size), password) as latest,
    ):
        return [
            index + 1
            for index, page in enumerate(signed.parsed_pages)
            if page.reference
            and any(
                map(_Views(signed, latest, index).is_covered_by, by_page[page.reference.number])
            )
        ]


@dataclass
class _Views:
    """Of one page, each rendered when it is first needed."""

    signed: PdfiumDocument
    latest: PdfiumDocument
    index: int

    def is_covered_by(self, overlay: Overlay) -> bool:
        """A new signature box need only be on print. Anything else has to hide some."""
        view = PageView(self.signed.parsed_pages[self.index])
        box = view.viewport_box(grown(overlay.rectangle, _MARGIN, _MARGIN))
        if overlay.kind == "signature_box":
            return _has_print(self._before, box)
        if self._before.size != self._after.size:
            return False  # The page itself has changed, which is told apart.
        hidden = _hidden_edges(self._before, self._after, box)
        if overlay.kind == "comment":
            return any(hidden)
        # What a field showed before is its own to replace.
        if not (points := set(hidden)):
            return False
        return not points.isdisjoint(_hidden_edges(self._bare, self._after, box))

    @cached_property
    def _before(self) -> Bitmap:
        return render_page(self.signed, self.index, _SCALE, grey=True)

    @cached_property
    def _bare(self) -> Bitmap:
        return render_page(self.signed, self.index, _SCALE, grey=True, annotations=False)

    @cached_property
    def _after(self) -> Bitmap:
        return render_page(self.latest, self.index, _SCALE, grey=True)


def _has_print(picture: Bitmap, box: Box) -> bool:
    greys = set().union(*(row for _x, _y, row in _rows(picture, box)))
    return bool(greys) and max(greys) - min(greys) >= _FAINTEST_PRINT


def _hidden_edges(before: Bitmap, after: Bitmap, box: Box) -> Iterator[Point]:
    """Print is hidden where it has become paper, or lies under a patch. A pen only crosses it."""
    for x, y, is_blanked in _lost_edges(before, after, box):
        if is_blanked or not _has_print(after, Box(x, y, 0, 0).inset(-_BROADEST_PEN / 2)):
            yield x, y


def _lost_edges(before: Bitmap, after: Bitmap, box: Box) -> Iterator[tuple[float, float, bool]]:
    """Along rows only, so that the line on which a person signs has none to lose."""
    for (x, y, old), (*_at, new) in zip(_rows(before, box), _rows(after, box), strict=True):
        pairs = zip(pairwise(old), pairwise(new), strict=True) if old != new else ()
        for column, (was, now) in enumerate(pairs, 1):
            if abs(was[0] - was[1]) >= _CLEAR_EDGE and abs(now[0] - now[1]) < _LOST_EDGE:
                yield x + column / _SCALE, y, min(now) > 255 - _FAINTEST_PRINT


def _rows(picture: Bitmap, box: Box) -> Iterator[tuple[float, float, bytearray]]:
    """The pixels in the box, and where each row of them starts, in points."""
    if inside := box.overlap(Box(0, 0, picture.width / _SCALE, picture.height / _SCALE)):
        left, right = floor(inside.left * _SCALE), ceil(inside.right * _SCALE)
        for row in range(floor(inside.top * _SCALE), ceil(inside.bottom * _SCALE)):
            start = row * picture.width
            yield left / _SCALE, row / _SCALE, picture.pixels[start + left : start + right]
