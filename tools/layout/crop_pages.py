from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from lembar.base.errors import InvalidInput, Notice
from lembar.base.measures import UNIT_LABELS, Length, Unit
from lembar.base.messages import Message, _
from lembar.base.page_ranges import ALL_PAGES, describe_pages
from lembar.framework.declaration import query, tool
from lembar.framework.job import Job
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, PageView
from lembar.pdf.operations.imposition.page_boxes import confine_printers_boxes
from lembar.pdf.syntax.objects import put

_ZERO = Length("0")
_DEFAULT_PADDING = Length("2mm")
_SMALLEST_SIDE = 3
_BY_MARGINS = {"mode": ("margins",)}
_ONLY_HIDDEN = Notice(
    "content_hidden",
    _("What lies outside the box is only hidden: anyone who has the file can bring it back."),
)


def _margin(label: Message, description: str) -> Option:
    return Option(label, description, shown_when=_BY_MARGINS, about_file=True)


class Options(ToolOptions):
    mode: Annotated[
        Literal["margins", "content"],
        Option(
            _("Crop"),
            "margins cuts the given amounts. content trims each page's empty edges.",
            choices={"margins": _("By margins"), "content": _("To the content")},
        ),
    ] = "margins"
    top: Annotated[
        Length, _margin(_("Top"), 'Cut from the top as seen: a number in unit, or such as "1.5cm".')
    ] = _ZERO
    right: Annotated[Length, _margin(_("Right"), "Cut from the right.")] = _ZERO
    bottom: Annotated[Length, _margin(_("Bottom"), "Cut from the bottom.")] = _ZERO
    left: Annotated[Length, _margin(_("Left"), "Cut from the left.")] = _ZERO
    unit: Annotated[
        Unit,
        Option(
            _("Unit"), "Of margins that name none.", choices=UNIT_LABELS, shown_when=_BY_MARGINS
        ),
    ] = "mm"
    padding: Annotated[
        Length,
        Option(
            _("Space round the content"),
            "Space kept round the content.",
            shown_when={"mode": ("content",)},
        ),
    ] = _DEFAULT_PADDING
    pages: Pages = ALL_PAGES
    hide_only: Annotated[
        bool,
        Option(
            _("Only hide what is cut off"),
            "Leave what is cut off in the file, where anyone can bring it back.",
        ),
    ] = False

    @property
    def margins(self) -> list[float]:
        sides = self.top, self.right, self.bottom, self.left
        return [side.points_with(self.unit) for side in sides]


class CropPreviewOptions(Options):
    page: Annotated[int, Option(_("Page"), minimum=0)] = 0


@tool(
    title=_("Crop pages"),
    summary=_("Trim margins by measure, with a drawn box, or to the content."),
    action=_("Crop"),
    how_to=(
        _("Choose a PDF."),
        _("Drag a box on the page, type the margins, or crop to the content."),
        _("Crop and download. What is cut off is removed from the file."),
    ),
    keywords=_("trim, cut margins, white space, borders, edges, shipping label, auto crop"),
    icon="crop",
    suffix=_("cropped"),
    keeps=("PDF/A", "PDF/UA"),
    rank=10,
    panel="crop",
    implies={"padding": {"mode": "content"}},
)
async def crop_pages(document: Document, options: Options, job: Job) -> Document:
    """Cut margins off pages, or trim each page to its content. What is cut off is removed from the
    file: text, pixels, drawings, comments and fields. To remove words within a page, use
    redact_pdf.
    """
    if options.mode == "margins" and not any(options.margins):
        raise InvalidInput(
            _("Every margin is zero. Give a margin to cut off, or crop to the content."),
            option="top",
        )
    indices = options.pages.distinct(len(document.pages))
    blank, cropped = [], []
    for index, box in zip(job.track(indices), _kept_boxes(document, indices, options), strict=True):
        if box is None:
            blank.append(index)
            continue
        page = document.pages[index]
        kept = PageView(page).user_rectangle(box)
        put(page, {"/CropBox": kept, "/Thumb": None})
        confine_printers_boxes(page, kept)
        if not options.hide_only:
            put(page, {"/MediaBox": kept})
        cropped.append(index)
    if cropped and options.hide_only:
        document.notify(_ONLY_HIDDEN)
    elif cropped and job.preview_page is None:
        from lembar.pdf.operations.redaction.cropping.removing import Cropping

        cropping = Cropping(document)
        await cropping.cut(cropped, job.track)
        cropping.finish()
    if blank:
        message = _("Blank pages were left as they were: {pages}.", pages=describe_pages(blank))
        document.notify(Notice("blank_pages_not_cropped", message))
    return document


@query
def kept_box(document: Document, options: CropPreviewOptions) -> Box:
    """What would stay of one page."""
    index = min(options.page, len(document.pages) - 1)
    (box,) = _kept_boxes(document, [index], options)
    return box or PageView(document.pages[index]).box


def _kept_boxes(
    document: Document, indices: Sequence[int], options: Options
) -> Iterator[Box | None]:
    views = {index: PageView(document.pages[index]) for index in indices}
    if options.mode == "margins":
        yield from (_inside_margins(view, index, options) for index, view in views.items())
        return
    from lembar.pdf.reading.content_bounds import content_bounds

    for view, ink in zip(views.values(), content_bounds(document, views), strict=True):
        yield ink and ink.inset(-options.padding.points).overlap(view.box)


def _inside_margins(view: PageView, index: int, options: Options) -> Box:
    top, right, bottom, left = options.margins
    box = Box(left, top, view.width - left - right, view.height - top - bottom)
    if min(box.width, box.height) < _SMALLEST_SIDE:
        raise InvalidInput(
            _("These margins leave nothing of page {page}. Choose smaller ones.", page=index + 1),
            option="left" if box.width < _SMALLEST_SIDE else "top",
        )
    return box
