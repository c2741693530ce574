"""The last resort: a page is rasterised, with the marks painted into the pixels."""

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.base.page_ranges import describe_pages
from lembar.pdf.content.operands import serialize_operands
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Matrix, PageView
from lembar.pdf.graphics.images.encoding import FINE_QUALITY, encode_image
from lembar.pdf.graphics.rendering import (
    POINTS_PER_INCH,
    PdfiumDocument,
    largest_dpi,
    render_to_size,
)
from lembar.pdf.operations.redaction.marks import RedactionMarks
from lembar.pdf.operations.redaction.pixels import blacken
from lembar.pdf.syntax.objects import Dictionary, put
from lembar.pdf.syntax.streams import encoded_data

_DPI = 200
_MAX_PIXELS = 25_000_000
_MOST_LOSSLESS_BYTES = 1_000_000


def pages_rasterised(pages: list[int]) -> Notice:
    message = _(
        "Some pages could not be edited safely, and are now pictures whose text cannot be "
        "selected. Run OCR to make them searchable."
    )
    detail = _("Pages: {pages}.", pages=describe_pages(pages))
    return Notice("pages_rasterised", message, detail)


async def rasterise(
    document: Document, pdf: PdfiumDocument, index: int, marks: RedactionMarks
) -> None:
    """Annotations stay annotations."""
    page: Dictionary = document.pages[index]
    view = PageView(page)
    dpi = min(_DPI, largest_dpi((view.width, view.height), _MAX_PIXELS))
    width, height = (
        max(1, round(side * dpi / POINTS_PER_INCH)) for side in (view.width, view.height)
    )
    placement = Matrix.onto(view.box) @ view.to_user
    bitmap = render_to_size(pdf, index, (width, height), annotations=False)
    image = await encode_image(blacken(bitmap, placement, marks))
    if len(encoded_data(image)) > _MOST_LOSSLESS_BYTES:
        image = await encode_image(bitmap, quality=FINE_QUALITY)
    drawing = b"q %b cm /Page Do Q\n%b" % (serialize_operands(*placement), marks.painted())
    resources = {"/XObject": {"/Page": document.add(image)}}
    put(page, {"/Contents": document.add_stream(drawing), "/Resources": resources})
