from dataclasses import replace
from typing import Annotated, Literal

from pypdf.generic import DictionaryObject

from tools.core.declaration import tool
from tools.core.document import Document, Page
from tools.core.drawing import Canvas, Stamper
from tools.core.geometry import Box, Matrix, PageView
from tools.core.job import Job
from tools.core.measures import (
    LARGEST_PAGE_SIDE,
    ORIENTATION_LABELS,
    PAPER_LABELS,
    PAPERS,
    Length,
    Orientation,
    oriented,
)
from tools.core.messages import _
from tools.core.objects import as_dict, build, put, shallow_copy
from tools.core.options import Option, ToolOptions
from tools.core.outcomes import InvalidInput
from tools.core.page_ranges import ALL_PAGES, Pages
from tools.core.preview_page import wanted_pages
from tools.layout.moving.following import follow
from tools.layout.moving.move import Move
from tools.layout.moving.page_boxes import confine_printers_boxes
from tools.layout.moving.sheets import require_room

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
    keywords=_("scale, paper size, page size, a4, letter, fit, enlarge, add margins, same size"),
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
    stamper, moves = Stamper(document), []
    patterned: dict[tuple[int, Matrix], tuple[object, object]] = {}
    for page in job.track(wanted_pages(document, options.pages, job.preview_page)):
        move = _resize(stamper, page, options)
        _transform_patterns(document, move, patterned)
        moves.append(move)
    follow(document, moves, only_to_look_at=job.preview_page is not None)
    return document


def _size_for(view: PageView, options: Options) -> tuple[float, float]:
    if options.paper == "custom" and options.width and options.height:
        size = options.width.points, options.height.points
        is_wide = size[0] > size[1]
    else:
        size, is_wide = PAPERS[options.paper], view.width > view.height
    landscape = is_wide if options.orientation == "auto" else options.orientation == "landscape"
    return oriented(size, landscape=landscape)


def _resize(stamper: Stamper, page: Page, options: Options) -> Move:
    """The page keeps its /Rotate, so nothing on it needs turning."""
    view = PageView(page)
    width, height = _size_for(view, options)
    space = require_room(Box(0, 0, width, height).inset(options.margin.points))
    media = (0, 0, height, width) if view.rotation % 180 else (0, 0, width, height)
    paper = build({"/MediaBox": media, "/Rotate": view.rotation})
    move = replace(Move.fitted(page, paper, space), target=page)
    _transform_content(stamper, move)
    put(page, {"/MediaBox": media, "/CropBox": None, "/UserUnit": None})
    confine_printers_boxes(page, media, move.matrix)
    return move


def _transform_content(stamper: Stamper, move: Move) -> None:
    opening = Canvas()
    opening.write("q")
    opening.write("cm", *move.matrix)
    opening.rectangle(Box.from_edges(move.region), "W n")
    stamper.enclose(move.source, before=opening.content + b"\n", after=b"Q\n")


def _transform_patterns(
    document: Document, move: Move, made: dict[tuple[int, Matrix], tuple[object, object]]
) -> None:
    """Gradients and tilings are fixed to the page, whatever matrix its content runs under."""
    resources = as_dict(move.source.get("/Resources"))
    patterns = as_dict(resources.get("/Pattern"))
    if not patterns:
        return
    key = id(resources), move.matrix
    if key not in made:
        moved = {name: _moved(document, as_dict(it), move.matrix) for name, it in patterns.items()}
        # The original is kept too, so that no other dictionary comes to have its id.
        made[key] = resources, document.add({**resources, "/Pattern": moved})
    put(move.source, {"/Resources": made[key][1]})


def _moved(document: Document, pattern: DictionaryObject, matrix: Matrix) -> object:
    copy = shallow_copy(pattern)
    put(copy, {"/Matrix": list(Matrix.read(pattern.get("/Matrix")) @ matrix)})
    return document.add(copy)
