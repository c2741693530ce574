from typing import Annotated, Literal

from lembar.base.errors import InvalidInput
from lembar.base.measures import (
    LARGEST_PAGE_SIDE,
    ORIENTATION_LABELS,
    PAPER_LABELS,
    PAPERS,
    Length,
    Orientation,
    oriented,
)
from lembar.base.messages import _
from lembar.base.page_ranges import ALL_PAGES
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.framework.preview_page import wanted_pages
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView
from lembar.pdf.operations.imposition.page_boxes import remove_text_cropped_away
from lembar.pdf.operations.imposition.relocation import relocate_page_objects
from lembar.pdf.operations.imposition.resizing import Resizer

_NO_MARGIN = Length("0mm")
_SMALLEST_SIDE = Length("10mm")
_CUSTOM = {"paper": ("custom",)}


class Options(ToolOptions):
    paper: Annotated[
        Literal["a4", "letter", "a3", "a5", "legal", "custom"],
        Option(
            _("Paper"),
            "The new size. custom needs width and height.",
            choices={**PAPER_LABELS, "custom": _("Custom")},
        ),
    ] = "a4"
    width: Annotated[
        Length | None,
        Option(
            _("Width"), 'Custom width, such as "6in". A bare number is in mm.', shown_when=_CUSTOM
        ),
    ] = None
    height: Annotated[Length | None, Option(_("Height"), "Custom height.", shown_when=_CUSTOM)] = (
        None
    )
    orientation: Annotated[
        Orientation,
        Option(
            _("Orientation"),
            "auto follows each page, and takes a custom size as it is given.",
            choices=ORIENTATION_LABELS,
        ),
    ] = "auto"
    margin: Annotated[
        Length,
        Option(_("Margin"), 'Space left round the content, such as "1cm". A bare number is in mm.'),
    ] = _NO_MARGIN
    pages: Pages = ALL_PAGES

    def __post_init__(self) -> None:
        if self.paper != "custom":
            return
        for name, side in (("width", self.width), ("height", self.height)):
            if side is None or not _SMALLEST_SIDE.points <= side.points <= LARGEST_PAGE_SIDE:
                message = _("A custom size needs a width and a height, each from 10 mm to 5080 mm.")
                raise InvalidInput(message, option=name)


@tool(
    title=_("Resize pages"),
    summary=_("Fit pages to A4, Letter or any other paper size."),
    action=_("Resize"),
    how_to=(
        _("Choose a PDF."),
        _("Pick the paper, and a margin if you want one."),
        _("Check the preview, then resize and download."),
    ),
    keywords=_(
        "scale, paper size, page size, change page size, a4, letter, fit, enlarge, add margins, "
        "same size"
    ),
    icon="scaling",
    suffix=_("resized"),
    keeps=("PDF/A", "PDF/UA"),
    rank=20,
    panel="live_preview",
    implies={"width": {"paper": "custom"}, "height": {"paper": "custom"}},
)
def resize_pages(document: Document, options: Options, job: Job) -> Document:
    """Scale pages to a paper size, centred and in proportion. Links, comments and form fields move
    with the content. This does not make the file smaller: for that use compress_pdf.
    """
    resizer, pages = Resizer(document), wanted_pages(document, options.pages, job.preview_page)
    if job.preview_page is None:
        remove_text_cropped_away(document, pages)
    moves = [
        resizer.resize(page, _size_for(PageView(page), options), options.margin.points)
        for page in job.track(pages)
    ]
    relocate_page_objects(document, moves, is_preview=job.preview_page is not None)
    return document


def _size_for(view: PageView, options: Options) -> tuple[float, float]:
    if options.paper == "custom" and options.width and options.height:
        size = options.width.points, options.height.points
        is_wide = size[0] > size[1]
    else:
        size, is_wide = PAPERS[options.paper], view.width > view.height
    landscape = is_wide if options.orientation == "auto" else options.orientation == "landscape"
    return oriented(size, landscape=landscape)
