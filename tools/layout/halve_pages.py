from typing import Annotated, Literal

from lembar.base.limits import check_page_count
from lembar.base.messages import _
from lembar.base.page_ranges import ALL_PAGES
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, PageView
from lembar.pdf.document.page_moves import PageMove
from lembar.pdf.document.signatures import remove_signatures
from lembar.pdf.operations.imposition.cutting import cut_in_two
from lembar.pdf.operations.imposition.relocation import relocate_page_objects, replace_pages


class Options(ToolOptions):
    direction: Annotated[
        Literal["left_right", "top_bottom"],
        Option(
            _("Cut into"),
            "The halves that each page is cut into, as it is seen.",
            choices={"left_right": _("Left and right"), "top_bottom": _("Top and bottom")},
        ),
    ] = "left_right"
    right_to_left: Annotated[
        bool,
        Option(
            _("The right half comes first"),
            "Put the right half first, for Arabic, Hebrew and manga.",
            shown_when={"direction": ("left_right",)},
        ),
    ] = False
    pages: Pages = ALL_PAGES


@tool(
    title=_("Cut pages in half"),
    summary=_("Turn each scanned two-page spread into two pages."),
    action=_("Cut in half"),
    how_to=(
        _("Choose a PDF with two pages on each sheet."),
        _("Pick the direction, and leave out pages such as the cover."),
        _("Check the preview, then cut and download."),
    ),
    keywords=_("halve, spread, double page, book scan, split down the middle, divide, a3 to a4"),
    icon="square-split-horizontal",
    suffix=_("halved"),
    keeps=("PDF/A",),
    rank=50,
    panel="live_preview",
)
async def halve_pages(document: Document, options: Options, job: Job) -> Document:
    """Cut each page down the middle into two pages. Use it for scanned book spreads. Pages that are
    not chosen stay whole. To divide a file into several files, use split_pdf.
    """
    chosen = set(options.pages.distinct(len(document.pages)))
    check_page_count(len(document.pages) + len(chosen))
    remove_signatures(document)  # What they show becomes content, which both halves then have.
    pages: list[Page] = []
    moves: list[PageMove] = []
    for index, page in enumerate(document.pages):
        if index in chosen:
            moves += cut_in_two(document, page, _halves(PageView(page), options))
        pages += [move.target for move in moves[-2:]] if index in chosen else [page]
    relocate_page_objects(document, moves, is_preview=job.preview_page is not None)
    replace_pages(document, pages)
    if job.preview_page is None:
        await _remove_other_halves(document, [move.target for move in moves], job)
    return document


async def _remove_other_halves(document: Document, halves: list[Page], job: Job) -> None:
    from lembar.pdf.operations.imposition.struct_tree_halves import divide_tags
    from lembar.pdf.operations.redaction.cropping.removing import Cropping

    cropping, cut = Cropping(document), set(map(id, halves))
    await cropping.cut([at for at, it in enumerate(document.pages) if id(it) in cut], job.track)
    divide_tags(document, list(zip(halves[::2], halves[1::2], strict=True)))
    cropping.finish()


def _halves(view: PageView, options: Options) -> list[Box]:
    width, height = view.width, view.height
    if options.direction == "top_bottom":
        return [Box(0, top, width, height / 2) for top in (0, height / 2)]
    lefts = (width / 2, 0) if options.right_to_left else (0, width / 2)
    return [Box(left, 0, width / 2, height) for left in lefts]
