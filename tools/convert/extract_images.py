import hashlib
import struct
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, NamedTuple

from pypdf.generic import StreamObject

from tools.core.declaration import tool
from tools.core.document import Document
from tools.core.geometry import Matrix, read_numbers
from tools.core.images.encoding import encode_png, image_size
from tools.core.images.frames import BrokenImage
from tools.core.images.jpeg import LARGEST_PROFILE, with_profile
from tools.core.images.placements import images_shown
from tools.core.images.xobjects import (
    colour_family,
    decode_image,
    decode_opacity,
    has_mask,
    plain_channels,
)
from tools.core.job import Job, Output
from tools.core.limits import MAX_PIXELS
from tools.core.messages import _
from tools.core.objects import as_list, as_stream
from tools.core.options import Option, ToolOptions
from tools.core.outcomes import DamagedFile, Notice, Refusal
from tools.core.page_ranges import ALL_PAGES, Pages, describe_pages
from tools.core.streams import filters_of, stream_data

_EXTENSIONS = {"/DCTDecode": "jpg", "/JPXDecode": "jp2"}


class Options(ToolOptions):
    min_pixels: Annotated[
        int,
        Option(
            _("Smallest size (pixels)"),
            "Images narrower or lower than this many pixels are left out.",
            hint=_("Narrower or lower images, such as bullets and rules, are left out."),
            minimum=0,
            maximum=10_000,
        ),
    ] = 16
    pages: Pages = ALL_PAGES


@tool(
    title=_("Extract images"),
    summary=_("Save the pictures inside a PDF, at their full quality."),
    action=_("Extract images"),
    how_to=(
        _("Add a PDF."),
        _("Choose the smallest size of image that you want."),
        _("Press Extract images. Several images download as one ZIP."),
    ),
    keywords=_("photos, pictures, figures, logo, save, rip, export, get images"),
    icon="image-down",
    suffix=_("image"),
    rank=30,
    exports=True,
)
async def extract_images(document: Document, options: Options, job: Job) -> AsyncIterator[Output]:
    """Save the pictures that pages draw, each once: JPEGs as they are stored, the others as
    PNG with their transparency. For pictures of whole pages, use pdf_to_images.
    """
    images = _images_with_pages(document, options, job)
    wanted = [
        found for found in images if min(image_size(found.image)) >= max(options.min_pixels, 1)
    ]
    if not wanted:
        raise _nothing_to_extract(len(images))
    saved: set[bytes] = set()
    too_large, word = [], _("image").translated()
    for image, index, matrix in job.track(wanted):
        if not (file := await _as_file(image, matrix)):
            too_large.append(index)
        elif (digest := hashlib.sha256(file[0]).digest()) not in saved:
            saved.add(digest)
            yield Output(file[0], f"{word}-{len(saved):0{len(str(len(wanted)))}}", file[1])
    if too_large:
        message = _(
            "Images of over {limit} megapixels were left out, on pages {pages}.",
            limit=MAX_PIXELS // 1_000_000,
            pages=describe_pages(too_large),
        )
        if not saved:
            raise Refusal("too_large", message)
        job.notify(Notice("images_left_out", message))


class _Found(NamedTuple):
    image: StreamObject
    page: int
    matrix: Matrix


def _images_with_pages(document: Document, options: Options, job: Job) -> list[_Found]:
    found: dict[int, _Found] = {}
    for index in job.track(options.pages.distinct(len(document.pages))):
        for showing in images_shown(document.pages[index]):
            found.setdefault(id(showing.image), _Found(showing.image, index, showing.matrix))
    return list(found.values())


async def _as_file(image: StreamObject, matrix: Matrix) -> tuple[bytes, str] | None:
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
        bitmap = bitmap.mirrored(sideways=matrix.a < 0)
    return await encode_png(bitmap, keep_alpha=is_clear_in_parts), "png"


def _original_file(image: StreamObject) -> tuple[bytes, str] | None:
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


def _nothing_to_extract(small_count: int) -> Refusal:
    if small_count:
        message = _("Every image here is under the smallest size. Choose a smaller one.")
    else:
        message = _(
            "These pages hold no images: drawings and charts are often made of lines. "
            "Use PDF to images to save whole pages."
        )
    return Refusal("no_images", message)
