"""Images: files as pages and XObjects, and XObjects as pixels and back.

`tools.core.images.xobjects` needs PDFium, so it is imported by itself, where it is used.
"""

from tools.core.images.embedding import EmbeddedImage, embed_image
from tools.core.images.encoding import encode_image
from tools.core.images.pages import PageLayout, add_image_pages, image_pages
from tools.core.images.reading import check_image

__all__ = [
    "EmbeddedImage",
    "PageLayout",
    "add_image_pages",
    "check_image",
    "embed_image",
    "encode_image",
    "image_pages",
]
