import hashlib
from collections.abc import AsyncIterator
from typing import Annotated, NamedTuple

from lembar.base.errors import Notice, Refusal
from lembar.base.limits import MAX_PIXELS
from lembar.base.messages import _
from lembar.base.page_ranges import ALL_PAGES, describe_pages
from lembar.framework.declaration import tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.graphics.images.encoding import image_size
from lembar.pdf.graphics.images.extraction import image_as_file
from lembar.pdf.graphics.images.placements import images_shown
from lembar.pdf.syntax.objects import Stream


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
    makes=("jpg", "png", "jp2"),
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
    digits = len(str(len(wanted)))
    for image, index, matrix in job.track(wanted):
        file = await image_as_file(image, matrix)
        if not file:
            too_large.append(index)
            continue
        data, extension = file
        if (digest := hashlib.sha256(data).digest()) not in saved:
            saved.add(digest)
            yield Output(data, f"{word}-{len(saved):0{digits}}", extension)
    if too_large:
        message = _(
            "Images of over {limit} megapixels were left out, on pages {pages}.",
            limit=MAX_PIXELS // 1_000_000,
            pages=describe_pages(too_large),
        )
        if not saved:
            raise Refusal("too_large", message)
        job.notify(Notice("images_left_out", message))


class _ImageOnPage(NamedTuple):
    image: Stream
    page: int
    matrix: Matrix


def _images_with_pages(document: Document, options: Options, job: Job) -> list[_ImageOnPage]:
    found: dict[int, _ImageOnPage] = {}
    for index in job.track(options.pages.distinct(len(document.pages))):
        for showing in images_shown(document.pages[index]):
            found.setdefault(id(showing.image), _ImageOnPage(showing.image, index, showing.matrix))
    return list(found.values())


def _nothing_to_extract(small_count: int) -> Refusal:
    if small_count:
        message = _("Every image here is under the smallest size. Choose a smaller one.")
    else:
        message = _(
            "These pages hold no images: drawings and charts are often made of lines. "
            "Use PDF to images to save whole pages."
        )
    return Refusal("no_images", message)
