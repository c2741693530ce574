"""Opening an image file, whose format is read from its bytes."""

import struct
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from lembar.base.errors import DamagedFile, TooLarge
from lembar.base.files import InputFile
from lembar.base.formats import format_of
from lembar.base.host import ServiceError
from lembar.base.limits import MAX_PIXELS, check_page_count
from lembar.base.messages import _
from lembar.base.services import call_service
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.images import containers, jpeg, png, tiff
from lembar.pdf.graphics.images.frames import BrokenImage, ImageFile, ImageFrame, UnsupportedImage
from lembar.pdf.graphics.images.service import ImageService

_READERS: dict[str, Callable[[bytes], ImageFile]] = {
    "jpeg": jpeg.read_jpeg,
    "png": png.read_png,
    "tiff": tiff.read_tiff,
    "webp": containers.read_webp,
    "gif": containers.read_gif,
    "bmp": containers.read_bmp,
    "heif": containers.read_heif,
}
_DECODED_BY_BROWSERS = {"webp", "gif", "bmp", "avif"}


class ImageTooLarge(Exception):
    """It has more pixels than may be decoded."""


async def check_image(file: InputFile) -> None:
    """Raises `DamagedFile` or `TooLarge` if the file could not become pages."""
    with explaining_failure(file):
        image = read_image(file)
        # The headers of the other formats show whether they are whole.
        if image.format in _DECODED_BY_BROWSERS:
            await decode_frame(image, image.frames[0])


def read_image(file: InputFile | bytes) -> ImageFile:
    data = file.read() if isinstance(file, InputFile) else file
    reader = _READERS.get(format_of(data).name)
    if reader is None:
        raise UnsupportedImage
    try:
        image = reader(data)
    except (struct.error, LookupError, ValueError) as error:
        raise BrokenImage from error
    check_page_count(len(image.frames))
    if _most_pixels(image) > MAX_PIXELS:
        raise ImageTooLarge
    return image


async def decode_frame(image: ImageFile, frame: ImageFrame) -> Bitmap:
    if isinstance(frame, tiff.TiffFrame):
        from lembar.pdf.graphics.images.tiff_pixels import decode_tiff

        return decode_tiff(image.data, frame.directory)
    return await decode_file(image.data, image.format)


async def decode_file(data: bytes, format: str) -> Bitmap:
    """As RGBA, by the host's codec."""
    decoded = await call_service(
        ImageService.decode, file=data, format=format, max_pixels=MAX_PIXELS
    )
    if not decoded:
        raise ImageTooLarge
    return Bitmap(decoded["width"], decoded["height"], 4, bytearray(decoded["pixels"]))


@contextmanager
def explaining_failure(file: InputFile | bytes) -> Iterator[None]:
    name = file.name if isinstance(file, InputFile) else _("The image")
    try:
        yield
    except UnsupportedImage as error:
        raise DamagedFile(
            _(
                "{name} is a kind of image that cannot be read here. "
                "Save it as an ordinary JPEG or PNG, and add it again.",
                name=name,
            )
        ) from error
    except (BrokenImage, ServiceError, zlib.error) as error:
        raise DamagedFile(
            _("{name} is broken or cut short. Get a fresh copy, and add it again.", name=name)
        ) from error
    except ImageTooLarge as error:
        raise TooLarge(
            _(
                "{name} has over {limit} megapixels. Scale it down, and add it again.",
                name=name,
                limit=MAX_PIXELS // 1_000_000,
            )
        ) from error


def _most_pixels(image: ImageFile) -> int:
    """As far as the headers tell. A JPEG becomes a page without being decoded."""
    if isinstance(frame := image.frames[0], png.PngFrame):
        return frame.rows.width * frame.rows.height
    return max(tiff.pixel_counts(image.data)) if image.format == "tiff" else 0
