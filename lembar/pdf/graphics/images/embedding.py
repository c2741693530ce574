"""Image files as XObjects, changed as little as PDF allows."""

from dataclasses import dataclass, replace

from lembar.base.errors import Notice
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, Matrix
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.images import encoding
from lembar.pdf.graphics.images.frames import ImageFile, ImageFrame
from lembar.pdf.graphics.images.jpeg import JpegFrame, without_metadata
from lembar.pdf.graphics.images.png import DeflatedRows, PngFrame, split_alpha
from lembar.pdf.graphics.images.reading import decode_frame, explaining_failure, read_image
from lembar.pdf.syntax.objects import Name, Reference, Stream, put

_MATRIX_BY_EXIF_ORIENTATION = {
    1: Matrix(),
    2: Matrix(-1, 0, 0, 1, 1, 0),
    3: Matrix(-1, 0, 0, -1, 1, 1),
    4: Matrix(1, 0, 0, -1, 0, 1),
    5: Matrix(0, -1, -1, 0, 1, 1),
    6: Matrix(0, -1, 1, 0, 0, 1),
    7: Matrix(0, 1, 1, 0, 0, 0),
    8: Matrix(0, 1, -1, 0, 1, 0),
}
_PROFILE_SPACES = {1: b"GRAY", 3: b"RGB ", 4: b"CMYK"}
_FIRST_FRAME_ONLY = Notice(
    "first_frame_only", _("A PDF cannot play an animated image, so its first frame was used.")
)
_FIRST_SIDEWAYS_ORIENTATION = 5


@dataclass(frozen=True)
class EmbeddedImage:
    """Sizes are those of the picture when it stands upright."""

    reference: Reference
    width: int
    height: int
    dpi: tuple[float, float] | None
    matrix: Matrix
    """Turns the XObject upright inside the unit square."""

    def onto(self, box: Box) -> Matrix:
        """Draws it upright over a box in viewport space."""
        return self.matrix @ Matrix.onto(box)


async def embed_image(document: Document, file: InputFile | bytes) -> list[EmbeddedImage]:
    """One XObject for each page of the file. Only a TIFF has more than one."""
    with explaining_failure(file):
        image = read_image(file)
        if image.frames[0].is_animated:
            document.notify(_FIRST_FRAME_ONLY)
        return [await _embed_frame(document, image, frame) for frame in image.frames]


async def _embed_frame(document: Document, image: ImageFile, frame: ImageFrame) -> EmbeddedImage:
    if isinstance(frame, JpegFrame):
        stream = _jpeg_stream(document, image.data, frame)
    elif isinstance(frame, PngFrame) and not frame.needs_decoding:
        stream = _lossless_stream(document, frame.rows, frame)
    else:
        stream = await _decoded_stream(document, await decode_frame(image, frame), frame)
    width, height, dpi = *encoding.image_size(stream), frame.dpi
    if frame.orientation >= _FIRST_SIDEWAYS_ORIENTATION:
        width, height, dpi = height, width, dpi and (dpi[1], dpi[0])
    return EmbeddedImage(
        document.add(stream), width, height, dpi, _MATRIX_BY_EXIF_ORIENTATION[frame.orientation]
    )


def _jpeg_stream(document: Document, data: bytes, frame: JpegFrame) -> Stream:
    space = colour_space(document, frame.channels, frame.profile)
    entries = {"/Filter": Name.DCTDecode, "/ColorSpace": space}
    if frame.channels == 4 and frame.has_adobe_marker:
        entries["/Decode"] = [1, 0] * 4
    # The colour space has the profile, and Exif would tell where the photo was taken.
    return encoding.image_stream(without_metadata(data), (frame.width, frame.height), 8, entries)


def _lossless_stream(document: Document, rows: DeflatedRows, frame: ImageFrame) -> Stream:
    colours, opacity = split_alpha(rows) if rows.has_alpha else (rows, None)
    space = colour_space(document, encoding.colour_count(colours), frame.profile)
    stream = encoding.lossless_image(colours, space)
    if opacity:
        put(stream, {"/SMask": document.add(encoding.lossless_image(opacity))})
    return stream


async def _decoded_stream(document: Document, bitmap: Bitmap, frame: ImageFrame) -> Stream:
    alpha = bitmap.pixels[3::4]
    is_opaque = alpha.count(255) == len(alpha)
    if frame.is_lossy and is_opaque:
        jpeg = await encoding.encode_jpeg(bitmap, encoding.FINE_QUALITY)
        shape = JpegFrame(width=bitmap.width, height=bitmap.height, channels=3)
        return _jpeg_stream(document, jpeg, replace(shape, profile=frame.profile))
    stream = _lossless_stream(document, await encoding.pack(bitmap), frame)
    if not is_opaque:
        mask = await encoding.encode_image(Bitmap(bitmap.width, bitmap.height, 1, alpha))
        put(stream, {"/SMask": document.add(mask)})
    return stream


def colour_space(document: Document, channels: int, profile: bytes | None) -> object:
    device = encoding.DEVICE_SPACES[channels]
    if not profile or profile[16:20] != _PROFILE_SPACES[channels] or profile[36:40] != b"acsp":
        return device
    return [Name.ICCBased, document.add_stream(profile, {"/N": channels, "/Alternate": device})]
