import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from pypdf.generic import IndirectObject

from tools.core.declaration import tool
from tools.core.document import Document
from tools.core.drawing import Canvas, Stamper
from tools.core.geometry import Box, Matrix, PageView, Point
from tools.core.job import Job
from tools.core.measures import Colour
from tools.core.messages import Typed, _
from tools.core.objects import as_dict, put
from tools.core.options import FileId, Option, ToolOptions
from tools.core.outcomes import InvalidInput
from tools.core.page_ranges import ALL_PAGES, Pages
from tools.core.preview_page import wanted_pages
from tools.core.text import Typesetter, lay_out, require_glyphs
from tools.edit.stamping.claims import check_claims_after_text
from tools.edit.stamping.layers import on_layer
from tools.edit.stamping.options import LAYER_OPTION, LONGEST_TEXT, POSITION_LABELS, Layer, Position

_GREY = Colour("#808080")
_OF_TEXT = {"kind": ("text",)}
_DRAWN_SIZE = 100
"""The mark is made once, at this size, and scaled to each page."""
_TILES_ACROSS = 3
_TILE_GAP = 0.25
"""Of a tile's longer side."""
_EDGE_MARGIN = 0.04
"""Of the page's shorter side."""


class Options(ToolOptions):
    kind: Annotated[
        Literal["text", "image"],
        Option(
            _("Watermark"),
            "Follows from text or image.",
            choices={"text": _("Text"), "image": _("Image")},
        ),
    ] = "text"
    text: Annotated[
        str | None,
        Option(
            _("Text"),
            "The words, in any script.",
            maximum=LONGEST_TEXT,
            widget="multiline",
            shown_when=_OF_TEXT,
        ),
    ] = None
    image: Annotated[
        FileId | None,
        Option(
            _("Image"),
            "Id of a loaded image, in place of text.",
            accepts=("image",),
            shown_when={"kind": ("image",)},
        ),
    ] = None
    colour: Annotated[Colour, Option(_("Colour"), "A name or hex.", shown_when=_OF_TEXT)] = _GREY
    opacity: Annotated[
        float, Option(_("Opacity (%)"), "Percent.", minimum=1, maximum=100, widget="slider")
    ] = 30
    angle: Annotated[
        float,
        Option(_("Angle (°)"), "Degrees anticlockwise.", minimum=-360, maximum=360, advanced=True),
    ] = 45
    size: Annotated[
        float,
        Option(_("Size (%)"), "Percent of what fits.", minimum=5, maximum=100, widget="slider"),
    ] = 70
    tiled: Annotated[bool, Option(_("Repeat across the page"), "Repeat across the page.")] = False
    position: Annotated[
        Literal["center", Position],
        Option(
            _("Position"),
            "Unless tiled.",
            choices={"center": _("Centre"), **POSITION_LABELS},
            shown_when={"tiled": (False,)},
            advanced=True,
        ),
    ] = "center"
    layer: Annotated[Layer, replace(LAYER_OPTION, advanced=True)] = "over"
    pages: Pages = ALL_PAGES

    def __post_init__(self) -> None:
        has_text = bool(self.text and self.text.strip())
        if has_text and self.image:
            raise InvalidInput(_("Give text or an image, not both."), option="image")
        if not has_text and not self.image:
            raise InvalidInput(
                _("Type the watermark's text, or choose an image."), option=self.kind
            )
        require_glyphs(Typed(self.text or ""))


class Mark(NamedTuple):
    form: IndirectObject
    width: float
    height: float


@tool(
    title=_("Add a watermark"),
    summary=_("Stamp text or a logo across the pages."),
    action=_("Add watermark"),
    how_to=(
        _("Choose one PDF or several."),
        _("Type the text or choose an image, then set its size, angle and opacity."),
        _("Check the preview, then add the watermark and download."),
    ),
    keywords=_("stamp, draft, confidential, copy, logo, brand, copyright, mark, background"),
    icon="stamp",
    suffix=_("watermarked"),
    keeps=("PDF/UA",),
    rank=30,
    panel="live_preview",
    implies={"image": {"kind": "image"}},
)
async def add_watermark(document: Document, options: Options, job: Job) -> Document:
    """Stamp see-through text, such as DRAFT, or an image across pages. Give text or image. To lay
    another PDF such as a letterhead on the pages, use overlay_pdf.
    """
    pages = wanted_pages(document, options.pages, job.preview_page)
    if options.image:
        mark = await _image_mark(document, options.image, job)
    else:
        mark = _text_mark(document, options)
    if options.opacity < 100:
        # As one group, letters that overlap are no darker where they do.
        put(as_dict(mark.form), {"/Group": {"/S": "/Transparency"}})
    stamper = Stamper(document)
    for page in job.track(pages):
        with on_layer(stamper, page, options.layer, "Watermark") as canvas:
            canvas.set_opacity(options.opacity / 100)
            for matrix in _placements(mark, PageView(page).box, options):
                canvas.place(mark.form, matrix)
    return document


def _text_mark(document: Document, options: Options) -> Mark:
    block = lay_out((options.text or "").strip(), _DRAWN_SIZE)
    if not block.width:
        raise InvalidInput(_("Type the watermark's text, or choose an image."), option="text")
    canvas = Canvas()
    canvas.fill_with(options.colour)
    with Typesetter(document) as typesetter:
        typesetter.draw(canvas, block, Box(0, 0, block.width, block.height), "center")
    form = canvas.as_form(document, block.width, block.height)
    # Accents and swashes reach beyond the lines that they are on.
    put(as_dict(form), {"/BBox": Box(0, 0, block.width, block.height).inset(-_DRAWN_SIZE).edges})
    check_claims_after_text(document, options.colour, opaque=options.opacity == 100)
    return Mark(form, block.width, block.height)


async def _image_mark(document: Document, file: FileId, job: Job) -> Mark:
    from tools.core.images import embed_image

    image, *_later_frames = await embed_image(document, job.file(file))
    across, down = image.dpi or (1, 1)
    box = Box(0, 0, _DRAWN_SIZE, _DRAWN_SIZE * (image.height / down) / (image.width / across))
    canvas = Canvas()
    canvas.place(image.reference, image.onto(box))
    return Mark(canvas.as_form(document, box.width, box.height), box.width, box.height)


def _placements(mark: Mark, page: Box, options: Options) -> Iterator[Matrix]:
    upright = Box(-mark.width / 2, -mark.height / 2, mark.width, mark.height)
    turn = Matrix.rotation(-options.angle)
    turned = turn.box(upright)
    area = page.inset(_EDGE_MARGIN * min(page.width, page.height))
    scale = area.fit(turned.width, turned.height).width / turned.width * options.size / 100
    if options.tiled:
        scale /= _TILES_ACROSS
        offsets = _tile_offsets(mark.width * scale, mark.height * scale, page)
        centres = [(turn @ Matrix.translation(*page.centre)).point(*at) for at in offsets]
        reach = page.inset(-math.hypot(mark.width, mark.height) * scale / 2)
        centres = [(x, y) for x, y in centres if reach.contains(x, y)]
    else:
        centres = [_centre(area, turned.width * scale, turned.height * scale, options.position)]
    shaped = Matrix(1, 0, 0, -1, upright.left, upright.bottom) @ Matrix.scaling(scale) @ turn
    return (shaped @ Matrix.translation(*centre) for centre in centres)


def _tile_offsets(width: float, height: float, page: Box) -> Iterator[Point]:
    """Rows laid like bricks, far enough to cover the page at any angle."""
    diagonal = math.hypot(page.width, page.height)
    gap = max(_TILE_GAP * max(width, height), diagonal / 40)
    step_x, step_y = width + gap, height + gap
    columns, rows = (math.ceil(diagonal / 2 / step) + 1 for step in (step_x, step_y))
    for row in range(-rows, rows + 1):
        for column in range(-columns, columns + 1):
            yield (column + row % 2 / 2) * step_x, row * step_y


def _centre(area: Box, width: float, height: float, position: str) -> Point:
    edge, _separator, side = position.rpartition("_")
    xs = {"left": area.left + width / 2, "right": area.right - width / 2}
    ys = {"top": area.top + height / 2, "bottom": area.bottom - height / 2}
    return xs.get(side, area.centre[0]), ys.get(edge, area.centre[1])
