from typing import Annotated, Literal

from lembar.base.files import InputFile
from lembar.base.measures import ORIENTATION_LABELS, PAPER_LABELS, PAPERS, Length, Orientation
from lembar.base.messages import _
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.graphics.images import ImagePageLayout, add_image_pages

_NO_MARGIN = Length("0mm")


class Options(ToolOptions):
    paper: Annotated[
        Literal["fit", "a4", "letter"],
        Option(
            _("Page size"),
            "fit gives each page the shape of its image.",
            choices={
                "fit": _("Fit the image"),
                "a4": PAPER_LABELS["a4"],
                "letter": PAPER_LABELS["letter"],
            },
        ),
    ] = "fit"
    orientation: Annotated[
        Orientation,
        Option(
            _("Orientation"),
            "Of a4 or letter paper. auto turns each page to suit its image.",
            choices=ORIENTATION_LABELS,
            shown_when={"paper": ("a4", "letter")},
        ),
    ] = "auto"
    margin: Annotated[
        Length, Option(_("Margin"), 'White space around each image, such as "10mm" or "0.5in".')
    ] = _NO_MARGIN


@tool(
    title=_("Images to PDF"),
    summary=_("Turn photos and scans into one PDF, with no loss of quality."),
    action=_("Make PDF"),
    how_to=(
        _("Add your images: JPEG, PNG, HEIC, WebP, AVIF, TIFF, GIF or BMP."),
        _("Put them in order, and choose a page size and a margin."),
        _("Press Make PDF and download the result."),
    ),
    keywords=_(
        "jpg, jpeg, png, heic, tiff, webp, photo, picture, scan, iphone, jpg to pdf, photo to pdf"
    ),
    icon="file-image",
    suffix=_("converted"),
    rank=10,
    popular=True,
    accepts=("image",),
)
async def images_to_pdf(files: list[InputFile], options: Options, job: Job) -> Document:
    """Make one PDF from images, a page for each, in order. Takes JPEG, PNG, HEIC, WebP, AVIF,
    TIFF (every page), GIF and BMP. JPEGs keep their pixels and lose their GPS data. To mix
    images with PDFs, use merge_pdf.
    """
    layout = ImagePageLayout(PAPERS.get(options.paper), options.orientation, options.margin.points)
    document = Document.blank()
    for file in job.track(files):
        await add_image_pages(document, file, layout)
    return document
