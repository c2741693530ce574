"""Gathers a page's drawings for a writer."""

from collections.abc import Iterable
from dataclasses import replace
from types import TracebackType
from typing import TYPE_CHECKING, Self

from lembar.base.files import InputFile
from lembar.office.artwork.drawings import Drawing, Picture
from lembar.office.artwork.layering import Layering
from lembar.office.artwork.merging import merged
from lembar.office.artwork.pictures import PictureMaker
from lembar.office.artwork.pieces import PageArtwork, Piece
from lembar.office.artwork.replaced import Replaced
from lembar.office.artwork.shapes import is_blended
from lembar.pdf.reading.blocks import PageLayout
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.frames import ReadingFrame

if TYPE_CHECKING:
    from lembar.pdf.graphics.rendering import PdfiumDocument


class ArtworkCollector:
    """Use it in a `with`, or close it. Places are in the page's frame, unless another is given."""

    def __init__(self, file: InputFile) -> None:
        self._file, self._pictures = file, PictureMaker()
        self._pdf: PdfiumDocument | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: object, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self.close()

    def close(self) -> None:
        if self._pdf is not None:
            self._pdf.close()
            self._pdf = None

    @property
    def pdf(self) -> "PdfiumDocument":
        if self._pdf is None:
            from lembar.pdf.graphics.rendering import open_pdfium

            self._pdf = open_pdfium(self._file)
        return self._pdf

    async def drawings(
        self, page: PageLayout, replaced: Iterable[Extent] = (), frame: ReadingFrame | None = None
    ) -> list[Drawing]:
        """All that shows besides text, in the order of painting.

        `replaced` is what the writer has made borders, shading and underlines of. Each is an item
        of `page.artwork` (see `replaced.underlines`); or a `Table`, for its cells' borders and
        shading; or any other extent, for all the rules and filled rectangles in it.
        """
        frame = frame or page.frame
        if page.is_recognised:
            from lembar.office.artwork.scans import scan_drawings

            scanned = await scan_drawings(page, self.pdf, list(replaced), frame)
            annotated = replace(page, graphics_objects=page.annotation_objects)
            return [*scanned, *await self._painted(annotated, (), frame)]
        return await self._painted(page, replaced, frame)

    async def _painted(
        self, page: PageLayout, replaced: Iterable[Extent], frame: ReadingFrame
    ) -> list[Drawing]:
        if not page.graphics_objects:
            return []
        artwork = PageArtwork(page, page.view.to_viewport @ frame.from_viewport, frame.page)
        layering = Layering(artwork)
        pieces = artwork.pieces(Replaced(page.artwork, replaced))
        shown = [
            it for it in pieces if not (layering.is_white_on_paper(it) or layering.is_hidden(it))
        ]
        for piece in filter(layering.hides_detail, shown):
            piece.shape = None
        drawn: dict[Piece, Drawing] = {}
        for piece in merged(shown):
            if drawing := await self._drawing(piece, artwork, layering):
                mcids = dict.fromkeys(it.marking.mcid for it in piece.objects if not it.annotation)
                drawing.description = " ".join(page.alternative_texts(mcids))
                drawing.figure, drawn[piece] = piece.figure, drawing
        for piece in layering.over_text(list(drawn)):
            drawn[piece].is_over_text = True
        return list(drawn.values())

    async def snapshot(
        self, page: PageLayout, box: Extent, *, with_text: bool, frame: ReadingFrame | None = None
    ) -> Picture:
        """All that the page shows in the box, on white. Annotations only hide what they hide."""
        from lembar.office.pictures import render_part

        turn = (frame or page.frame).degrees
        file = await render_part(self.pdf, page, box, with_text=with_text, turn=turn)
        return Picture(*box.edges, *file)

    async def _drawing(
        self, piece: Piece, artwork: PageArtwork, layering: Layering
    ) -> Drawing | None:
        if piece.shape:
            return None if layering.is_white_on_paper(piece) else piece.shape
        piece.objects.sort(key=artwork.order.__getitem__)
        under = layering.under(piece)
        picture = await self._pictures.picture(
            piece,
            artwork.to_frame,
            layering.covers(piece),
            under=under if any(map(is_blended, piece.objects)) else (),
            is_on_paper=not under,
        )
        if picture is None:
            layering.note_blank(piece)
        return picture
