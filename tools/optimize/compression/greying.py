"""Grey for what is not an image: text, drawings and gradients."""

from tools.core.conformance import withdraw_claims
from tools.core.document import Document
from tools.core.drawing import Stamper
from tools.core.geometry import PageView
from tools.core.measures import Colour
from tools.core.rendering import open_pdfium, render_to_size

BYTES_PER_PAGE = 250
_GLANCE = (300, 300)


def grey_coloured_pages(document: Document, saved: bytes) -> bool:
    """Whether any page of `saved` still showed colour.

    Such a page gets a last instruction that takes the saturation out of all that lies under it,
    which reaches every kind of paint and leaves the page's own content as it is.
    """
    stamper, any_coloured = Stamper(document), False
    with open_pdfium(saved) as pdf:
        for index, page in enumerate(document.pages):
            pixels = render_to_size(pdf, index, _GLANCE, annotations=False).pixels
            if pixels[0::4] == pixels[1::4] == pixels[2::4]:
                continue
            any_coloured = True
            with stamper.on(page, artifact="Layout") as canvas:
                canvas.set_opacity(1, "/Saturation")
                canvas.fill_with(Colour("white"))
                canvas.rectangle(PageView(page).box, "f")
    if any_coloured:
        withdraw_claims(document, pdfua=False)
    return any_coloured
