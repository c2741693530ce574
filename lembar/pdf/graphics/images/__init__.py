"""Images: files as pages and XObjects, and XObjects as pixels and back.

`lembar.pdf.graphics.images.xobjects` needs PDFium, so it is imported by itself, where it is used.
"""

from lembar.pdf.graphics.images.embedding import EmbeddedImage, embed_image
from lembar.pdf.graphics.images.encoding import encode_image
from lembar.pdf.graphics.images.pages import ImagePageLayout, add_image_pages, image_pages
from lembar.pdf.graphics.images.reading import check_image

__all__ = [
    "EmbeddedImage",
    "ImagePageLayout",
    "add_image_pages",
    "check_image",
    "embed_image",
    "encode_image",
    "image_pages",
]
