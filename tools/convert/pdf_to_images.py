from collections.abc import AsyncIterator
from typing import Annotated, Literal

from lembar.base.errors import Refusal, TooLarge
from lembar.base.files import InputFile
from lembar.base.host import ServiceError
from lembar.base.messages import Public, _
from lembar.base.page_ranges import ALL_PAGES
from lembar.base.services import call_service
from lembar.framework.declaration import tool
from lembar.framework.job import Job, Output
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.pdf.document.geometry import PageView
from lembar.pdf.graphics.bitmap import Bitmap
from lembar.pdf.graphics.images.encoding import encode_jpeg, encode_png
from lembar.pdf.graphics.images.jpeg import with_dpi
from lembar.pdf.graphics.images.service import ImageService
from lembar.pdf.graphics.rendering import (
    POINTS_PER_INCH,
    largest_dpi,
    open_pdfium,
    pixel_size,
    render_page,
)

_LONGEST_SIDES = {"jpg": 32_767, "webp": 16_383}
"""In pixels: what every browser's canvas holds, and what WebP can describe."""


class Options(ToolOptions):
    format: Annotated[
        Literal["png", "jpg", "webp"],
        Option(
            _("Format"),
            "png is lossless; jpg and webp are smaller for photos.",
            choices={"png": _("PNG"), "jpg": _("JPEG"), "webp": _("WebP")},
        ),
    ] = "png"
    dpi: Annotated[
        int,
        Option(
            _("Resolution (dpi)"),
            "Pixels per inch: 150 for screens, 300 for print.",
            hint=_("150 suits screens, and 300 suits print."),
            minimum=1,
            maximum=2400,
        ),
    ] = 150
    quality: Annotated[
        int,
        Option(
            _("Quality"),
            "Of jpg and webp, in percent.",
            minimum=1,
            maximum=100,
            widget="slider",
            shown_when={"format": ("jpg", "webp")},
        ),
    ] = 85
    pages: Pages = ALL_PAGES


@tool(
    title=_("PDF to images"),
    summary=_("Save each page as a PNG, JPEG or WebP image."),
    action=_("Make images"),
    how_to=(
        _("Add a PDF."),
        _("Choose the format, the resolution and the pages."),
        _("Press Make images. Several images download as one ZIP."),
    ),
    keywords=_("jpg, jpeg, png, webp, picture, photo, screenshot, export, pdf to jpg"),
    icon="images",
    suffix=_("page"),
    rank=20,
    exports=True,
)
async def pdf_to_images(file: InputFile, options: Options, job: Job) -> AsyncIterator[Output]:
    """Draw pages as image files, one for each page, with form values and annotations showing.
    To get the pictures that are inside the pages, use extract_images.
    """
    document = job.open(file)
    indices = options.pages.distinct(len(document.pages))
    scale, digits = options.dpi / POINTS_PER_INCH, len(str(len(document.pages)))
    with open_pdfium(file) as pdf:
        for index in indices:
            _check_sides(PageView(document.pages[index]), index, options)
            pixel_size(pdf, index, scale)
        for index in job.track(indices):
            image = await _encode(render_page(pdf, index, scale), options)
            yield Output(image, f"{_('page').translated()}-{index + 1:0{digits}}", options.format)


def _check_sides(view: PageView, index: int, options: Options) -> None:
    if limit := _LONGEST_SIDES.get(options.format):
        fitting = int(limit * POINTS_PER_INCH / max(view.width, view.height))
        if options.dpi > fitting and fitting < largest_dpi((view.width, view.height)):
            raise TooLarge(
                _(
                    "Page {page} would be too long for a {format} image. "
                    "Choose {dpi} dpi or less, or PNG.",
                    page=index + 1,
                    format=Public(options.format),
                    dpi=fitting,
                )
            )


async def _encode(bitmap: Bitmap, options: Options) -> bytes:
    if options.format == "png":
        return await encode_png(bitmap, dpi=options.dpi)
    try:
        if options.format == "jpg":
            return with_dpi(await encode_jpeg(bitmap, options.quality), options.dpi)
        return await call_service(ImageService.encode_webp, bitmap=bitmap, quality=options.quality)
    except ServiceError as error:
        message = _("This browser cannot write that format at this size. Choose PNG.")
        raise Refusal("format_unavailable", message) from error
