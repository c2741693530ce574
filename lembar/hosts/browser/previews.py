"""What the page asks of the preview worker, to show a document's pages."""

from contextlib import suppress
from typing import TypedDict

from lembar.base.errors import DamagedFile
from lembar.base.files import InputFile
from lembar.pdf.document.opener import open_document
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.graphics.images import PageLayout, image_pages
from lembar.pdf.graphics.rendering import (
    PdfiumDocument,
    open_pdfium,
    page_shape,
    page_size,
    render_to_size,
)

MAX_OPEN_DOCUMENTS = 6
# PDFium keeps every object and font that it has read until the document is closed.
PAGES_BEFORE_REOPENING = 200


class Picture(TypedDict):
    width: int
    height: int
    pixels: bytearray


class _OpenDocuments:
    """The most recently used documents by file id, oldest first."""

    def __init__(self) -> None:
        self._open: dict[str, tuple[PdfiumDocument, int]] = {}

    async def use(self, file: InputFile) -> PdfiumDocument:
        entry = self._open.pop(file.id, None)
        pdf, uses = entry or (await _open(file), 0)
        if uses >= PAGES_BEFORE_REOPENING:
            pdf.close()
            pdf, uses = await _open(file), 0
        self._open[file.id] = pdf, uses + 1
        if len(self._open) > MAX_OPEN_DOCUMENTS:
            self.close(next(iter(self._open)))
        return pdf

    def close(self, file_id: str) -> None:
        if entry := self._open.pop(file_id, None):
            entry[0].close()


async def _open(file: InputFile) -> PdfiumDocument:
    if file.kind == "image":
        # Only an image that the browser cannot decode comes here.
        return open_pdfium(document_bytes(await image_pages(file, PageLayout())))
    with suppress(DamagedFile):
        pdf = open_pdfium(file)
        if file.page_count in (None, len(pdf)):
            return pdf
        pdf.close()
    # PDFium reads this damaged file otherwise than the tools do, so it is shown their reading.
    return open_pdfium(document_bytes(open_document(file)))


_documents = _OpenDocuments()


async def picture(
    files: list[InputFile], page: int, width: int, height: int, annotations: bool
) -> Picture:
    """The page in RGBA, as large as fits `width` by `height` pixels."""
    pdf = await _documents.use(files[0])
    across, down = page_shape(pdf, page)
    scale = min(width / across, height / down)
    size = max(1, round(across * scale)), max(1, round(down * scale))
    bitmap = render_to_size(pdf, page, size, annotations=annotations)
    return Picture(width=bitmap.width, height=bitmap.height, pixels=bitmap.pixels)


async def measure(files: list[InputFile], page: int, in_points: bool) -> dict[str, float]:
    """The page's size. Its proportions alone are quicker to find than its size in points."""
    pdf = await _documents.use(files[0])
    width, height = (page_size if in_points else page_shape)(pdf, page)
    return {"width": width, "height": height}


def close_files(files: list[InputFile], ids: list[str]) -> None:
    for file_id in ids:
        _documents.close(file_id)
