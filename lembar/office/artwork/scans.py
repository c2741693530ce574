"""The drawings of a page whose text was recognised in a scan.

Its fills and rules are shapes. Its pictures are cut from the levelled scan, without the paper's
tone and without the ink that words stand for.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from lembar.office.artwork.drawings import Drawing, Fill, Picture, Shape
from lembar.office.artwork.replaced import Replaced
from lembar.office.pictures import cover_as_annotated
from lembar.pdf.document.geometry import Box, Matrix, grown, intersection, union
from lembar.pdf.graphics.images.encoding import FINE_QUALITY, encode_jpeg, encode_png
from lembar.pdf.graphics.pixels.arrays import Pixels, as_words, bitmap_of, pixels_of
from lembar.pdf.graphics.pixels.colour import in_grey, inpainted, with_alpha
from lembar.pdf.graphics.pixels.components import Components
from lembar.pdf.graphics.pixels.morphology import dilated
from lembar.pdf.graphics.pixels.resampling import scaled_size
from lembar.pdf.graphics.rendering import POINTS_PER_INCH, PdfiumDocument, render_placed
from lembar.pdf.operations.ocr.lighting import Lighting
from lembar.pdf.operations.ocr.marks import border_of, cells_of
from lembar.pdf.reading.artwork import Painted
from lembar.pdf.reading.blocks import Figure, PageLayout
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.frames import ReadingFrame
from lembar.pdf.syntax.objects import Rectangle

_DPI, _MOST_PIXELS = 200, 9_000_000
_INK = 215
"""The lightest grey of a mark on white paper."""
_BLUR = 2
"""In pixels, around a word's strokes."""
_MOST_OF_A_LETTER_OUTSIDE = 0.15
_MOST_INK_AROUND = 0.4
"""Of the edge of a word's place. With more, the word is on a photograph or a dark ground."""
_LINE_ART_INK, _SMALL_PIXELS = 0.3, 60_000
"""A picture with less ink, or fewer pixels, is stored without loss."""
_LAYER_SLACK = 1.0
"""In points, around the words of an earlier recognition."""


async def scan_drawings(
    page: PageLayout, pdf: PdfiumDocument, replaced: Sequence[Extent], frame: ReadingFrame
) -> list[Drawing]:
    """`replaced` is in the page's own frame, and the result in `frame`."""
    to_frame = page.frame.to_viewport @ frame.from_viewport
    if page.scan:
        places = [to_frame.rectangle(it) for it in page.scan.pictures]
        words = [to_frame.rectangle(it) for it in page.scan.word_places]
        gone = Replaced(page.artwork, replaced)
        fills, rules = (
            [_shape(it, to_frame) for it in parts if gone.left_of(it.source) is None]
            for parts in (page.artwork.fills, page.artwork.rules)
        )
    else:
        places, words, fills, rules = (
            [frame.page.edges],
            list(_places_of_lines(page, frame)),
            [],
            [],
        )
    pictures = await _pictures(page, pdf, frame, places, words) if places else []
    figures = [(at, it) for at, it in enumerate(page.blocks) if isinstance(it, Figure)]
    drawings: list[Drawing] = [*fills, *pictures, *rules]
    for drawing in drawings:
        own = Extent(*to_frame.inverse().rectangle(drawing.edges))
        drawing.figure = next((at for at, it in figures if it.encloses(own, 1)), None)
    return drawings


def _shape(part: Painted, to_frame: Matrix) -> Shape:
    return Shape(*to_frame.rectangle(part.edges), "rect", Fill(part.colour))


def _places_of_lines(page: PageLayout, frame: ReadingFrame) -> Iterator[Rectangle]:
    frames = {line: it.frame for it in page.asides for part in it.paragraphs for line in part.lines}
    for line in page.lines():
        own = page.turned.get(line) or frames.get(line) or page.frame
        to_frame = own.to_viewport @ frame.from_viewport
        yield to_frame.rectangle(grown(line.edges, _LAYER_SLACK, _LAYER_SLACK))


async def _pictures(
    page: PageLayout,
    pdf: PdfiumDocument,
    frame: ReadingFrame,
    places: list[Rectangle],
    words: list[Rectangle],
) -> list[Picture]:
    scale = min(_DPI / POINTS_PER_INCH, math.sqrt(_MOST_PIXELS / frame.page.area))
    zoom, size = Matrix.scaling(scale), scaled_size((frame.page.width, frame.page.height), scale)
    to_pixels = frame.from_viewport @ zoom
    scan = pixels_of(render_placed(pdf, page.index, to_pixels, size, with_text=False))
    sheet, pictures = Lighting(scan).whitened(scan), []
    for place in places:
        rows, columns = cells_of(zoom.rectangle(place), 1)
        near = [zoom.rectangle(it) for it in words if intersection(it, place)]
        if not (cut := _without_words(sheet, rows, columns, near)).size:
            continue
        box = Box(columns.start, rows.start, cut.shape[1], len(cut))
        to_cut = Matrix.translation(-box.left, -box.top)
        bitmap = bitmap_of(cut)
        cover_as_annotated(bitmap, page, page.view.to_viewport @ to_pixels @ to_cut)
        if not (is_inked := in_grey(cut) < 255).any():
            continue
        edges = zoom.inverse().box(box).edges
        if is_inked.size < _SMALL_PIXELS or is_inked.mean() < _LINE_ART_INK:
            pictures.append(Picture(*edges, await encode_png(bitmap), "png"))
        else:
            pictures.append(Picture(*edges, await encode_jpeg(bitmap, FINE_QUALITY), "jpeg"))
    return pictures


def _without_words(sheet: Pixels, rows: slice, columns: slice, words: list[Rectangle]) -> Pixels:
    """A copy of a part. A word that its edge cuts is erased as a whole."""
    own = columns.start, rows.start, columns.stop, rows.stop
    all_rows, all_columns = cells_of(union([own, *words]), 1)
    whole, back = sheet[all_rows, all_columns].copy(), (-all_columns.start, -all_rows.start)
    _erase(whole, list(map(Matrix.translation(*back).rectangle, words)))
    return np.ascontiguousarray(whole[cells_of(Matrix.translation(*back).rectangle(own), 1)])


def _erase(cut: Pixels, words: list[Rectangle]) -> None:
    """On paper, a stroke that only passes through a word stays, as a signature's does."""
    if not words:
        return
    ink = in_grey(cut) < _INK
    on_paper, on_picture, ground = np.zeros_like(ink), np.zeros_like(ink), cut.copy()
    for cells in (cells_of(it, 1) for it in words):
        if ink[cells].size:
            is_surrounded = border_of(ink[cells]).mean() > _MOST_INK_AROUND
            (on_picture if is_surrounded else on_paper)[cells] = True
            ground[cells] = np.median(border_of(cut[cells]), axis=0)
    marks = Components(ink)
    passing = marks.mask_of(marks.area_in(~on_paper) > _MOST_OF_A_LETTER_OUTSIDE * marks.area)
    np.copyto(as_words(cut), as_words(ground), where=on_paper & ~dilated(passing, 1))
    if on_picture.any():
        is_kept = ~dilated(on_picture, _BLUR)
        cut[:] = inpainted(with_alpha(cut, is_kept * np.uint8(255)))
