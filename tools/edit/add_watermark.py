from dataclasses import replace
from typing import Annotated, Literal

from lembar.base.errors import InvalidInput
from lembar.base.measures import Colour
from lembar.base.messages import UserText, _
from lembar.base.page_ranges import ALL_PAGES
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import FileId, Option, Pages, ToolOptions
from lembar.framework.preview_page import wanted_pages
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.graphics.text import require_glyphs
from lembar.pdf.operations.stamping.conformance import check_claims_after_text
from lembar.pdf.operations.stamping.stacking import Stacking, on_layer
from lembar.pdf.operations.stamping.watermark import (
    WatermarkLayout,
    image_watermark,
    text_watermark,
    watermark_placements,
)
from lembar.pdf.syntax.objects import Name, as_dict, put

from .stamp_options import LAYER_OPTION, LONGEST_TEXT, POSITION_LABELS, Position

_GREY = Colour("#808080")
_OF_TEXT = {"kind": ("text",)}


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
    layer: Annotated[Stacking, replace(LAYER_OPTION, advanced=True)] = "over"
    pages: Pages = ALL_PAGES

    def __post_init__(self) -> None:
        has_text = bool(self.text and self.text.strip())
        if has_text and self.image:
            raise InvalidInput(_("Give text or an image, not both."), option="image")
        if not has_text and not self.image:
            raise InvalidInput(
                _("Type the watermark's text, or choose an image."), option=self.kind
            )
        require_glyphs(UserText(self.text or ""))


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
        mark = await image_watermark(document, job.file(options.image))
    else:
        mark = text_watermark(document, options.text or "", options.colour)
        check_claims_after_text(document, options.colour, opaque=options.opacity == 100)
    if options.opacity < 100:
        # As one group, letters that overlap are no darker where they do.
        put(as_dict(mark.form), {"/Group": {"/S": Name.Transparency}})
    stamper = Stamper(document)
    placing = WatermarkLayout(options.angle, options.size, options.tiled, options.position)
    for page in job.track(pages):
        with on_layer(stamper, page, options.layer, "Watermark") as canvas:
            canvas.set_opacity(options.opacity / 100)
            for matrix in watermark_placements(mark, PageView(page).box, placing):
                canvas.place(mark.form, matrix)
    return document
