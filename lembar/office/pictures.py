"""Parts of a page as the pictures of an Office file."""

import math
from collections.abc import Iterable

from lembar.office.package import Package
from lembar.pdf.document.geometry import Box
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.images.encoding import encode_jpeg, encode_png
from lembar.pdf.graphics.rendering import POINTS_PER_INCH, PdfiumDocument, render_artwork
from lembar.pdf.reading.blocks import PageLayout
from lembar.pdf.reading.extent import Extent

_DPI = 200
_MOST_PIXELS = 3_000_000
_QUALITY = 88


class Pictures:
    def __init__(self, pdf: PdfiumDocument, package: Package) -> None:
        self._pdf, self._package = pdf, package

    async def add(
        self,
        page: PageLayout,
        part: Extent,
        *,
        with_text: bool,
        turn: float,
        blanks: Iterable[Extent] = (),
    ) -> str:
        """Gives its address. The `blanks` are painted over in the colour of the paper by them."""
        scale = min(_DPI / POINTS_PER_INCH, math.sqrt(_MOST_PIXELS / max(part.area, 1)))
        box = Box.from_edges(part.edges)
        bitmap = render_artwork(self._pdf, page.index, box, turn, scale, with_text=with_text)
        for blank in blanks:
            _paint_over(bitmap, [round(edge * scale) for edge in blank.edges])
        if sum(it.area for it in page.pictures if it.is_near(part, 0)) > part.area / 4:
            return self._package.add_picture(await encode_jpeg(bitmap, _QUALITY), "jpeg")
        return self._package.add_picture(await encode_png(bitmap), "png")


def _paint_over(bitmap: Bitmap, edges: list[int]) -> None:
    left, right = (min(max(x, 0), bitmap.width - 1) for x in edges[::2])
    top, bottom = (min(max(y, 0), bitmap.height - 1) for y in edges[1::2])
    pixels, starts = (
        bitmap.pixels,
        [4 * (y * bitmap.width + x) for y in (top, bottom) for x in (left, right)],
    )
    paper = sorted((bytes(pixels[at : at + 4]) for at in starts), key=sum)[-2]
    for y in range(top, bottom):
        at = 4 * (y * bitmap.width + left)
        pixels[at : at + 4 * (right - left)] = paper * (right - left)
