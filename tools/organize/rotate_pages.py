from typing import Annotated, Literal

from lembar.base.messages import _, pgettext
from lembar.base.page_ranges import ALL_PAGES, describe_pages
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.pdf.document.document import EVERY_STANDARD, Document
from lembar.pdf.document.page_tree import rotate


class Options(ToolOptions):
    degrees: Annotated[
        Literal[90, 180, 270],
        Option(
            _("Turn"),
            "Clockwise turn. 270 is a quarter turn to the left.",
            choices={
                90: pgettext("turn", "Right"),
                180: _("Upside down"),
                270: pgettext("turn", "Left"),
            },
        ),
    ] = 90
    pages: Pages = ALL_PAGES


@tool(
    title=_("Rotate pages"),
    summary=_("Turn sideways or upside-down pages the right way up."),
    action=_("Rotate"),
    how_to=(
        _("Choose one or more PDFs."),
        _("Say which way, and click the pages to turn. With none clicked, all of them turn."),
        _("Press Rotate, then download the result."),
    ),
    keywords=_("turn, sideways, upside down, landscape, portrait, orientation, flip"),
    icon="rotate-cw",
    suffix=_("rotated"),
    keeps=EVERY_STANDARD,
    rank=50,
    panel="page_grid",
)
def rotate_pages(document: Document, options: Options, job: Job) -> Document:
    """Turn the given pages clockwise. You cannot see which pages lie sideways: straighten_pages
    finds and turns those by itself."""
    for page in document.select(options.pages):
        rotate(page, options.degrees)
    pages = describe_pages(options.pages.distinct(len(document.pages)))
    job.summaries.append(
        _("Pages turned {degrees}° clockwise: {pages}.", degrees=options.degrees, pages=pages)
    )
    return document
