"""The host's image codecs."""

from typing import Protocol, TypedDict

from lembar.base.services import service
from lembar.pdf.graphics.bitmap import Bitmap


class DecodedImage(TypedDict):
    """As RGBA."""

    width: int
    height: int
    pixels: bytes


@service("images")
class ImageService(Protocol):
    def decode(self, *, file: bytes, format: str, max_pixels: int) -> DecodedImage | None:
        """None if it has too many pixels."""

    def deflate(self, *, rows: bytes) -> bytes: ...

    def encode_jpeg(self, *, bitmap: Bitmap, quality: int, unhurried: bool) -> bytes:
        """If `unhurried`, a browser takes longer over a smaller file."""

    def encode_webp(self, *, bitmap: Bitmap, quality: int) -> bytes: ...
