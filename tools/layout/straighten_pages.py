from typing import Annotated

import msgspec

from lembar.base.errors import InvalidInput, Notice
from lembar.base.files import InputFile
from lembar.base.messages import _, ngettext
from lembar.base.ocr_languages import OcrLanguage
from lembar.base.page_ranges import ALL_PAGES, describe_pages
from lembar.framework.declaration import tool
from lembar.framework.job import Job, Output
from lembar.framework.ocr_options import languages_option
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.graphics.rendering import open_pdfium
from lembar.pdf.operations.scanning.straightening import Straightener

_ALREADY_STRAIGHT = Notice(
    "already_straight",
    _("No page was found turned or tilted, so the pages are as they were."),
    tone="info",
    headline=_("Already straight"),
)


class Options(ToolOptions):
    upright: Annotated[
        bool,
        Option(_("Turn sideways pages upright"), "Turn pages that lie sideways or upside down."),
    ] = True
    deskew: Annotated[
        bool, Option(_("Level tilted scans"), "Level scans that are tilted by up to 15 degrees.")
    ] = True
    pages: Pages = ALL_PAGES
    languages: Annotated[
        list[OcrLanguage], languages_option({"upright": (True,)}, advanced=True)
    ] = msgspec.field(default_factory=lambda: ["eng"])

    def __post_init__(self) -> None:
        if not (self.upright or self.deskew):
            raise InvalidInput(_("Choose turning, levelling or both."), option="deskew")


@tool(
    title=_("Straighten pages"),
    summary=_("Turn scanned pages the right way up, and level tilted ones."),
    action=_("Straighten"),
    how_to=(
        _("Add a scanned PDF."),
        _("Press Straighten. Each page is judged by itself."),
        _("Check the pages, and download the result."),
    ),
    keywords=_("deskew, skew, tilted, crooked, level, auto rotate, upside down, sideways, scan"),
    icon="ruler",
    suffix=_("straightened"),
    keeps=("PDF/A", "PDF/UA"),
    rank=60,
)
async def straighten_pages(file: InputFile, options: Options, job: Job) -> Document | Output:
    """Find which way up each page is and turn it upright, and level tilted scans. Images are not
    recoded, so no quality is lost. To turn pages by an angle that you know, use rotate_pages.
    """
    document = job.open(file)
    straightener = Straightener(document, options.upright, options.deskew)
    with open_pdfium(file) as pdf:
        chosen = options.pages.distinct(len(document.pages))
        await straightener.straighten(pdf, chosen, options.languages, job.progress)
    if undecided := straightener.undecided:
        message = ngettext(
            "No word showed which way up page {pages} is, so it was not turned.",
            "No word showed which way up pages {pages} are, so they were not turned.",
            len(undecided),
            pages=describe_pages(undecided),
        )
        job.notify(Notice("direction_unknown", message))
    if not straightener.changed:
        job.notify(_ALREADY_STRAIGHT)
    return document if straightener.changed else Output(file.read())
