"""Image XObjects as files."""

import struct
from contextlib import suppress

from lembar.base.errors import DamagedFile
from lembar.base.limits import MAX_PIXELS
from lembar.pdf.document.geometry import Matrix, read_numbers
from lembar.pdf.graphics.images.encoding import encode_png, image_size
from lembar.pdf.graphics.images.frames import BrokenImage
from lembar.pdf.graphics.images.jpeg import LARGEST_PROFILE, with_profile
from lembar.pdf.graphics.images.xobjects import (
    colour_family,
    decode_image,
    decode_opacity,
    has_mask,
    plain_channels,
)
from lembar.pdf.syntax.objects import Stream, as_list, as_stream
from lembar.pdf.syntax.streams import filters_of, stream_data

_EXTENSIONS = {"/DCTDecode": "jpg", "/JPXDecode": "jp2"}


async def image_as_file(image: Stream, matrix: Matrix) -> tuple[bytes, str] | None:
    """The bytes and their extension. None if it is too large to decode."""
    # Some programs store the rows from the bottom up, and have the page mirror them.
    is_mirrored = matrix.determinant < 0
    if not is_mirrored and (original := _original_file(image)):
        return original
    # A scan's sharp mask may lie over coarse colours.
    masks = filter(None, (as_stream(image.get(key)) for key in ("/SMask", "/Mask")))
    size = max(map(image_size, (image, *masks)), key=lambda size: size[0] * size[1])
    if size[0] * size[1] > MAX_PIXELS:
        return None
    bitmap, is_clear_in_parts = decode_image(image, size), False
    if has_mask(image):
        bitmap.pixels[3::4] = opacity = decode_opacity(image, size).pixels
        is_clear_in_parts = opacity.count(255) < len(opacity)
    if is_mirrored:
        from lembar.pdf.graphics.pixels.arrays import bitmap_of, pixels_of

        bitmap = bitmap_of(pixels_of(bitmap)[:, ::-1] if matrix.a < 0 else pixels_of(bitmap)[::-1])
    return await encode_png(bitmap, keep_alpha=is_clear_in_parts), "png"


def _original_file(image: Stream) -> tuple[bytes, str] | None:
    """Its own bytes, if by themselves they look as the image does on the page."""
    extension = _EXTENSIONS.get(next(reversed(filters_of(image)), ""))
    decode = read_numbers(image.get("/Decode"))
    if colour_family(image) == "/DeviceCMYK" or len(decode) == 8:
        # Image viewers take a JPEG's inks as inverted.
        looks_the_same = extension == "jpg" and decode == [1, 0] * 4
    else:
        has_own_colours = bool(plain_channels(image)) or "/ColorSpace" not in image
        looks_the_same = has_own_colours and decode in ([], [0, 1], [0, 1] * 3)
    if not extension or not looks_the_same or has_mask(image):
        return None
    data = stream_data(image)
    if extension == "jpg" and colour_family(image) == "/ICCBased":
        with suppress(DamagedFile, BrokenImage, struct.error):
            profile = stream_data(as_list(image.get("/ColorSpace"))[-1])
            data = with_profile(data, profile) if len(profile) <= LARGEST_PROFILE else data
    return data, extension
