from collections.abc import Sequence
from typing import Annotated, Literal

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.base.page_ranges import ALL_PAGES
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import FileId, Option, Pages, ToolOptions
from lembar.pdf.document.assembly.optional_content import joined_layers
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Matrix, PageView
from lembar.pdf.document.page_tree import is_wanted
from lembar.pdf.document.struct_tree.annotation_tags import AnnotationTags
from lembar.pdf.graphics.appearances.widgets import complete_appearances
from lembar.pdf.graphics.flattener import AnnotationFlattener
from lembar.pdf.graphics.page_xobject import page_as_form
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.operations.imposition.page_boxes import remove_text_cropped_away
from lembar.pdf.operations.stamping.stacking import Stacking, on_layer
from lembar.pdf.syntax.objects import Reference, dicts_in, put

from .stamp_options import LAYER_OPTION

_OVERLAY_FLATTENED = Notice(
    "overlay_flattened",
    _(
        "The overlay’s form fields and annotations became part of the page, "
        "and its links no longer lead anywhere."
    ),
)


class Options(ToolOptions):
    overlay: Annotated[
        FileId, Option(_("Overlay file"), "Id of the loaded PDF to lay on the pages.")
    ]
    layer: Annotated[Stacking, LAYER_OPTION] = "over"
    repeat: Annotated[
        Literal["last", "all", "none"],
        Option(
            _("When the overlay runs out"),
            "When the overlay has too few pages: repeat its last page, all of it, or none.",
            choices={
                "last": _("Repeat its last page"),
                "all": _("Start it again"),
                "none": _("Leave the rest plain"),
            },
        ),
    ] = "last"
    pages: Pages = ALL_PAGES


@tool(
    title=_("Overlay a PDF"),
    summary=_("Lay a letterhead or another PDF over or under the pages."),
    action=_("Overlay"),
    how_to=(
        _("Choose the document and the letterhead."),
        _("Say which file is the overlay, and whether it goes over or under."),
        _("Check the preview, then overlay and download."),
    ),
    keywords=_("letterhead, stationery, background, underlay, superimpose, template, layer"),
    icon="layers",
    suffix=_("overlaid"),
    rank=50,
    panel="live_preview",
)
def overlay_pdf(document: Document, options: Options, job: Job) -> Document:
    """Lay the pages of another loaded PDF, such as a letterhead, over or under the pages, scaled
    to fit. Its first page goes on the first chosen page, and so on. To put files one after another,
    use merge_pdf.
    """
    overlay = job.open(job.file(options.overlay))
    complete_appearances(overlay)
    if job.preview_page is None:
        remove_text_cropped_away(overlay, overlay.pages)
    stamper, count = Stamper(document), len(document.pages)
    forms: dict[int, Reference] = {}
    for position, index in enumerate(job.track(sorted(options.pages.distinct(count)))):
        source = _page_at(position, overlay.pages, options)
        if source is None or not is_wanted(job.preview_page, index, count):
            continue
        if id(source) not in forms:
            forms[id(source)] = _as_seen(overlay, source)
        page, view = document.pages[index], PageView(source)
        space = PageView(page).box.fit(view.width, view.height)
        with on_layer(stamper, page, options.layer, "Layout") as canvas:
            canvas.place(forms[id(source)], view.to_viewport @ Matrix.between(view.box, space))
    put(document.catalog, {"/OCProperties": joined_layers([document.catalog, overlay.catalog])})
    document.version = max(document.version, overlay.version)
    return document


def _page_at(position: int, pages: Sequence[Page], options: Options) -> Page | None:
    if position < len(pages) or options.repeat == "all":
        return pages[position % len(pages)]
    return pages[-1] if options.repeat == "last" else None


def _as_seen(overlay: Document, page: Page) -> Reference:
    if annotations := dicts_in(page.get("/Annots")):
        AnnotationFlattener(overlay, AnnotationTags(overlay)).flatten(page, annotations)
        overlay.notify(_OVERLAY_FLATTENED)
    return page_as_form(overlay, page)
