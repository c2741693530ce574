"""Image files as pages."""

from dataclasses import dataclass

from lembar.base.errors import InvalidInput
from lembar.base.files import InputFile
from lembar.base.measures import LARGEST_PAGE_SIDE, PAPERS, Orientation, oriented
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView
from lembar.pdf.graphics.images.embedding import EmbeddedImage, embed_image
from lembar.pdf.syntax.objects import put

_SCREEN_DPI = 96
_FINEST_SCAN = 4800
_MOST_STRETCH = 8
"""How many times finer one way than the other a resolution may be. A fax's is twice."""
_SMALLEST_PAGE_SIDE = 3
_WIDEST_SCAN = PAPERS["a3"][0] * 3


@dataclass(frozen=True)
class ImagePageLayout:
    paper: tuple[float, float] | None = None
    """In points. Without one, each page takes the shape of its image."""
    orientation: Orientation = "auto"
    """`auto` turns the paper to suit the image."""
    margin: float = 0


async def image_pages(file: InputFile, layout: ImagePageLayout) -> Document:
    document = Document.blank()
    document.file = file
    await add_image_pages(document, file, layout)
    return document


async def add_image_pages(document: Document, file: InputFile, layout: ImagePageLayout) -> None:
    pages = []
    for image in await embed_image(document, file):
        size = _natural_size(image)
        page = document.new_page(*_page_size(size, layout))
        view = PageView(page)
        matrix = image.onto(view.box.inset(layout.margin).fit(*size)) @ view.to_user
        content = b"q %.4f %.4f %.4f %.4f %.4f %.4f cm /Image Do Q" % tuple(matrix)
        resources = {"/XObject": {"/Image": image.reference}}
        put(page, {"/Contents": document.add_stream(content), "/Resources": resources})
        pages.append(page)
    document.set_pages([*document.pages, *pages])


def _natural_size(image: EmbeddedImage) -> tuple[float, float]:
    """A scan keeps its real size. A camera's 72 dpi means nothing, so a photo is kept within A4."""
    is_credible = image.dpi and max(image.dpi) <= min(_FINEST_SCAN, _MOST_STRETCH * min(image.dpi))
    x_dpi, y_dpi = image.dpi if image.dpi and is_credible else (_SCREEN_DPI, _SCREEN_DPI)
    width, height = image.width * 72 / x_dpi, image.height * 72 / y_dpi
    shorter = min(width, height)
    is_scan = round(max(x_dpi, y_dpi)) > _SCREEN_DPI and shorter <= _WIDEST_SCAN
    scale = 1 if is_scan else min(1, PAPERS["a4"][0] / shorter)
    scale = min(max(scale, _SMALLEST_PAGE_SIDE / shorter), LARGEST_PAGE_SIDE / max(width, height))
    return width * scale, height * scale


def _page_size(image: tuple[float, float], layout: ImagePageLayout) -> tuple[float, float]:
    margins = 2 * layout.margin
    if margins >= min(layout.paper or (LARGEST_PAGE_SIDE,)):
        raise InvalidInput(
            _("The margin leaves no room for the image. Choose a smaller one."), option="margin"
        )
    if layout.paper is None:
        width, height = (min(side + margins, LARGEST_PAGE_SIDE) for side in image)
        return width, height
    is_wide = image[0] > image[1]
    landscape = is_wide if layout.orientation == "auto" else layout.orientation == "landscape"
    return oriented(layout.paper, landscape=landscape)
