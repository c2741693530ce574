"""Parts of a page as the pictures of an Office file, or of Markdown."""

import math
from typing import NamedTuple

from lembar.pdf.document.geometry import Box, Matrix
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.images.encoding import encode_jpeg, encode_png
from lembar.pdf.graphics.rendering import POINTS_PER_INCH, PdfiumDocument, render_artwork
from lembar.pdf.reading.blocks import PageLayout
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.reading.graphics_objects import GraphicsObject, ImageObject
from lembar.pdf.reading.picture_samples import has_gaps
from lembar.pdf.syntax.objects import Rectangle

_DPI = 200
_MOST_PIXELS = 3_000_000
_QUALITY = 88
_PHOTOGRAPHIC_SHARE = 0.25
"""A part with more of its area in images is stored as a JPEG, and any other as a PNG."""
_THINNEST_MARKER = 4
"""In points. A thinner pen writes and underlines, and hides nothing."""
_PLAIN_PATCH = (0.5, 0.5, 0.5)
"""It stands for a picture in an annotation."""


class Picture(NamedTuple):
    data: bytes
    extension: str


async def render_part(
    pdf: PdfiumDocument, page: PageLayout, part: Extent, *, with_text: bool, turn: float
) -> Picture:
    scale = min(_DPI / POINTS_PER_INCH, math.sqrt(_MOST_PIXELS / max(part.area, 1)))
    box = Box.from_edges(part.edges)
    if page.scan and turn == page.frame.degrees:  # A scan's frame is turned about its centre.
        box = (page.frame.to_viewport @ ReadingFrame.turned(turn, page.view).from_viewport).box(box)
    bitmap = render_artwork(pdf, page.index, box, turn, scale, with_text=with_text)
    to_part = ReadingFrame.turned(turn, page.view).from_viewport @ Matrix.translation(
        -box.left, -box.top
    )
    cover_as_annotated(bitmap, page, page.view.to_viewport @ to_part @ Matrix.scaling(scale))
    image_area = sum(image.area for image in page.pictures if image.is_near(part, 0))
    if image_area > _PHOTOGRAPHIC_SHARE * part.area:
        return Picture(await encode_jpeg(bitmap, _QUALITY), "jpeg")
    return Picture(await encode_png(bitmap), "png")


def cover_as_annotated(bitmap: Bitmap, page: PageLayout, to_pixels: Matrix) -> None:
    """Annotations are not rendered, but what one of them hides must not come to light."""
    seen = to_pixels.inverse().rectangle((0, 0, bitmap.width, bitmap.height))
    for graphics_object in filter(_may_hide_much, page.annotation_objects):
        colour = bytes(
            round(255 * it)
            for it in (*(graphics_object.paint.rgb if graphics_object.paint else _PLAIN_PATCH), 1)
        )
        for strip in graphics_object.strips(seen):
            _fill(bitmap, to_pixels.rectangle(strip), colour)


def _may_hide_much(graphics_object: GraphicsObject) -> bool:
    if graphics_object.covers_text or not graphics_object.is_opaque:
        return graphics_object.covers_text
    is_cut_out = isinstance(graphics_object, ImageObject) and has_gaps(graphics_object)
    return graphics_object.is_broader_than(_THINNEST_MARKER) and not is_cut_out


def _fill(bitmap: Bitmap, edges: Rectangle, colour: bytes) -> None:
    left, right = (
        min(max(x, 0), bitmap.width) for x in (math.floor(edges[0]), math.ceil(edges[2]))
    )
    for y in range(max(math.floor(edges[1]), 0), min(math.ceil(edges[3]), bitmap.height)):
        at = 4 * (y * bitmap.width + left)
        bitmap.pixels[at : at + 4 * (right - left)] = colour * (right - left)
