"""Image XObjects as pixels. PDFium draws each alone, so every filter and colour space is read.

Importing this module downloads PDFium in the browser.
"""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from lembar.base.errors import TooLarge
from lembar.base.limits import MAX_PIXELS
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.graphics.bitmap import Bitmap, Size
from lembar.pdf.graphics.images.encoding import image_size
from lembar.pdf.graphics.rendering import open_pdfium, render_to_size
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Stream,
    as_bool,
    as_dict,
    as_int,
    as_list,
    as_name,
    put,
    resolve,
    shallow_copy,
)

_PLAIN_CHANNELS = {"/DeviceGray": 1, "/CalGray": 1, "/DeviceRGB": 3, "/CalRGB": 3}
_STACKED_PIXELS = 8_000_000
_MASK_KEYS = ("/SMask", "/Mask", "/SMaskInData")
_IRRELEVANT_KEYS = ("/OC", "/Metadata", "/Alternates", "/Interpolate", "/PieceInfo")


def is_stencil(image: Stream) -> bool:
    return as_bool(image.get("/ImageMask"))


def has_mask(image: Stream) -> bool:
    return any(resolve(image.get(key)) for key in _MASK_KEYS)


def colour_family(image: Dictionary) -> str:
    return as_name(next(iter(as_list(image.get("/ColorSpace"))), None))


def plain_channels(image: Dictionary) -> int:
    """1 if its samples are grey, 3 if they are RGB, and 0 if they are anything else."""
    if colour_family(image) != "/ICCBased":
        return _PLAIN_CHANNELS.get(colour_family(image), 0)
    channels = as_int(as_dict(as_list(image.get("/ColorSpace"))[-1]).get("/N"))
    return channels if channels in (1, 3) else 0


def decode_image(
    image: Stream,
    size: Size | None = None,
    *,
    grey: bool = False,
    overrides: Mapping[str, object] | None = None,
) -> Bitmap:
    """Its colours as they are seen, with no mask applied. A stencil is black where it paints.

    `size` resamples it. `overrides` replace entries of its dictionary, and None removes one.
    """
    scratch = Document.blank()
    bare = _copy(image, {**dict.fromkeys(_MASK_KEYS), **(overrides or {})})
    resources = {"/XObject": {"/Image": scratch.add(bare)}}
    return draw_content(scratch, b"/Image Do", resources, size or image_size(image), grey=grey)


def decode_opacity(image: Stream, size: Size | None = None) -> Bitmap:
    """Grey, and white where it is opaque, whichever kind of mask it has."""
    scratch = Document.blank()
    group = {
        "/Subtype": Name.Form,
        "/BBox": [0, 0, 1, 1],
        "/Group": {"/S": Name.Transparency},
        "/Resources": {"/XObject": {"/Image": scratch.add(_copy(image, {}))}},
    }
    mask = {"/S": Name.Alpha, "/G": scratch.add_stream(b"/Image Do", group)}
    content = b"0 0 1 1 re f /Masked gs 1 g 0 0 1 1 re f"
    resources = {"/ExtGState": {"/Masked": {"/SMask": mask}}}
    return draw_content(scratch, content, resources, size or image_size(image), grey=True)


def decode_with_opacity(image: Stream) -> Bitmap:
    resources = {"/XObject": {"/Image": image}}
    return draw_content(
        Document.blank(), b"/Image Do", resources, image_size(image), on_white=False
    )


def decode_stacked(images: Sequence[Stream], *, grey: bool) -> bytes:
    """The pixels of images of one width, each under the last. Many are drawn in one go."""
    width, height = image_size(images[0])
    at_once = max(_STACKED_PIXELS // (width * height), 1)
    return b"".join(
        _draw_stacked(images[first : first + at_once], width, grey).pixels
        for first in range(0, len(images), at_once)
    )


def _draw_stacked(images: Sequence[Stream], width: int, grey: bool) -> Bitmap:
    heights = [image_size(image)[1] for image in images]
    total, placed = sum(heights), []
    for number, (height, foot) in enumerate(zip(heights, accumulate(heights), strict=True)):
        placed.append(b"q %d 0 0 %d 0 %d cm /I%d Do Q" % (width, height, total - foot, number))
    resources = {"/XObject": {f"/I{number}": image for number, image in enumerate(images)}}
    return draw_content(
        Document.blank(), b" ".join(placed), resources, (width, total), grey=grey, scaled=False
    )


def _copy(image: Stream, overrides: Mapping[str, object]) -> Stream:
    copy = shallow_copy(image)
    put(copy, {**dict.fromkeys(_IRRELEVANT_KEYS), **overrides})
    return copy


def draw_content(
    scratch: Document,
    content: bytes,
    resources: object,
    size: Size,
    *,
    grey: bool = False,
    on_white: bool = True,
    scaled: bool = True,
) -> Bitmap:
    """If it is `scaled`, the content's unit square fills the bitmap. Otherwise it is in pixels."""
    if size[0] * size[1] > MAX_PIXELS:
        raise TooLarge(
            _("An image in this file has over {limit} megapixels.", limit=MAX_PIXELS // 1_000_000)
        )
    size = max(size[0], 1), max(size[1], 1)
    page = scratch.new_page(*size)
    content = b"%d 0 0 %d 0 0 cm %b" % (*size, content) if scaled else content
    put(page, {"/Contents": scratch.add_stream(content), "/Resources": resources})
    scratch.set_pages([page])
    with open_pdfium(document_bytes(scratch)) as pdf:
        return render_to_size(pdf, 0, size, grey=grey, annotations=False, on_white=on_white)
