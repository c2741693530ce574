"""Image files as they are seen: upright, and in sRGB."""

from collections.abc import AsyncIterator

from lembar.base.files import InputFile
from lembar.base.limits import MAX_PIXELS
from lembar.pdf.document.document import Document
from lembar.pdf.graphics.images import encoding
from lembar.pdf.graphics.images.embedding import colour_space
from lembar.pdf.graphics.images.frames import ImageFile, ImageFrame
from lembar.pdf.graphics.images.jpeg import JpegFrame, without_metadata
from lembar.pdf.graphics.images.png import PngFrame, write_png
from lembar.pdf.graphics.images.reading import (
    ImageTooLarge,
    decode_frame,
    explaining_failure,
    read_image,
)
from lembar.pdf.graphics.pixels.arrays import Pixels, pixels_of, size_of
from lembar.pdf.graphics.pixels.colour import on_white, with_alpha
from lembar.pdf.graphics.pixels.warping import uprighted

_DECODED_IN_OWN_COLOURS = ("heic", "tiff")


async def photos_in(file: InputFile) -> AsyncIterator[Pixels]:
    """Opaque. Only a TIFF has more than one."""
    with explaining_failure(file):
        image = read_image(file)
        for frame in image.frames:
            photo = await decode_photo(image, frame)
            yield on_white(photo) if has_transparency(photo, image) else photo


async def decode_photo(image: ImageFile, frame: ImageFrame) -> Pixels:
    """As RGBA."""
    if isinstance(frame, JpegFrame):
        if frame.width * frame.height > MAX_PIXELS:
            raise ImageTooLarge
        # With its Exif a browser would turn it, and Pillow would not.
        image = ImageFile("jpeg", without_metadata(image.data, keep_profile=True), [frame])
    photo = pixels_of(await decode_frame(image, frame))
    if frame.profile and image.format in _DECODED_IN_OWN_COLOURS:
        photo = _in_srgb(photo, frame.profile)
    return uprighted(photo, frame.orientation)


def has_transparency(photo: Pixels, image: ImageFile) -> bool:
    return image.format != "jpeg" and bool(photo[..., 3].min() < 255)


def unchanged_copy(image: ImageFile, extension: str) -> bytes | None:
    """Its own pixels without its metadata, if it is in that format, upright and in sRGB."""
    frame = image.frames[0]
    if frame.orientation != 1 or (frame.profile and b"sRGB" not in frame.profile):
        return None
    if isinstance(frame, JpegFrame) and extension == "jpg" and frame.channels != 4:
        return without_metadata(image.data)
    if isinstance(frame, PngFrame) and extension == "png" and not frame.needs_decoding:
        return write_png(frame.rows)
    return None


def _in_srgb(photo: Pixels, profile: bytes) -> Pixels:
    from lembar.pdf.graphics.images.xobjects import decode_image

    scratch = Document.blank()
    entries = {"/ColorSpace": colour_space(scratch, 3, profile), "/Filter": None}
    image = encoding.image_stream(photo[..., :3].tobytes(), size_of(photo), 8, entries)
    return with_alpha(pixels_of(decode_image(image)), photo[..., 3])
