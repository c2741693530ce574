"""Opening an image file, whose format is read from its bytes."""

import re
import struct
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tools.core.bitmap import Bitmap
from tools.core.files import InputFile
from tools.core.host import ServiceError, host
from tools.core.images import containers, jpeg, png, tiff
from tools.core.images.frames import BrokenImage, Frame, ImageFile, UnsupportedImage
from tools.core.limits import MAX_PIXELS, check_page_count
from tools.core.messages import _
from tools.core.outcomes import DamagedFile, TooLarge

_READERS: dict[bytes, Callable[[bytes], ImageFile]] = {
    rb"\xff\xd8\xff": jpeg.read_jpeg,
    re.escape(png.SIGNATURE): png.read_png,
    rb"II\*\0|MM\0\*": tiff.read_tiff,
    rb"RIFF....WEBP": containers.read_webp,
    rb"GIF8[79]a": containers.read_gif,
    rb"BM": containers.read_bmp,
    rb"....ftyp": containers.read_heif,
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
    reader = next((_READERS[start] for start in _READERS if re.match(start, data, re.DOTALL)), None)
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


async def decode_frame(image: ImageFile, frame: Frame) -> Bitmap:
    if isinstance(frame, tiff.TiffFrame):
        from tools.core.images.tiff_pixels import decode_tiff

        return decode_tiff(image.data, frame.directory)
    decoded = await host().call("images.decode", image.data, image.format, MAX_PIXELS)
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
                "{name} has over {limit} megapixels. Scale it down, or save it as a JPEG.",
                name=name,
                limit=MAX_PIXELS // 1_000_000,
            )
        ) from error


def _most_pixels(image: ImageFile) -> int:
    """As far as the headers tell. A JPEG is never decoded, so it has no limit."""
    if isinstance(frame := image.frames[0], png.PngFrame):
        return frame.rows.width * frame.rows.height
    return max(tiff.pixel_counts(image.data)) if image.format == "tiff" else 0
