from datetime import date
from typing import Annotated, Literal, get_args

from lembar.base.errors import InvalidInput
from lembar.base.measures import BLACK
from lembar.base.messages import Message, _
from lembar.base.page_ranges import ALL_PAGES
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.page_tree import is_wanted
from lembar.pdf.graphics.text import Typesetter
from lembar.pdf.operations.stamping.conformance import check_claims_after_text
from lembar.pdf.operations.stamping.header_footer import HeaderFooterStamper
from lembar.pdf.operations.stamping.templates import Template

from .stamp_options import (
    DEFAULT_MARGIN,
    DEFAULT_TEXT_SIZE,
    LONGEST_TEXT,
    EdgeMargin,
    Position,
    TextColour,
    TextSize,
    check_text_size,
)

_BLANKS = ("page", "total", "date", "file")
_BLANKS_HINT = _(
    "In any of the six, {page}, {total}, {date} and {file} are filled in.",
    **{blank: f"{{{blank}}}" for blank in _BLANKS},
)
_DATE_FORMATS = {"iso": "%Y-%m-%d", "day_first": "%d/%m/%Y", "month_first": "%m/%d/%Y"}


def _slot(label: Message, description: str, hint: Message | None = None) -> Option:
    return Option(label, description, hint=hint, maximum=LONGEST_TEXT)


class Options(ToolOptions):
    top_left: Annotated[str, _slot(_("Header, left"), "Header text.", _BLANKS_HINT)] = ""
    top_center: Annotated[str, _slot(_("Header, centre"), "Header text.")] = ""
    top_right: Annotated[str, _slot(_("Header, right"), "Header text.")] = ""
    bottom_left: Annotated[str, _slot(_("Footer, left"), "Footer text.")] = ""
    bottom_center: Annotated[str, _slot(_("Footer, centre"), "Footer text.")] = ""
    bottom_right: Annotated[str, _slot(_("Footer, right"), "Footer text.")] = ""
    pages: Pages = ALL_PAGES
    date_format: Annotated[
        Literal["iso", "day_first", "month_first"],
        Option(
            _("Date format"),
            "Of {date}.",
            choices={
                "iso": _("Year-month-day"),
                "day_first": _("Day/month/year"),
                "month_first": _("Month/day/year"),
            },
            advanced=True,
        ),
    ] = "iso"
    size: TextSize = DEFAULT_TEXT_SIZE
    colour: TextColour = BLACK
    margin: EdgeMargin = DEFAULT_MARGIN

    def __post_init__(self) -> None:
        check_text_size(self.size)
        if not self.templates:
            message = _("Type some text for at least one place in the header or the footer.")
            raise InvalidInput(message, option="top_left")

    @property
    def templates(self) -> dict[str, Template]:
        texts = {position: getattr(self, position) for position in get_args(Position)}
        return {at: Template(text, _BLANKS, at) for at, text in texts.items() if text.strip()}


@tool(
    title=_("Add header and footer"),
    summary=_("Put text, the date, the file's name or page numbers at the edges."),
    action=_("Add header and footer"),
    how_to=(
        _("Choose one PDF or several."),
        _("Type text for any of the six places at the top and bottom."),
        _("Check the preview, then add the text and download."),
    ),
    keywords=_("header, footer, running title, date stamp, file name, label, reference, caption"),
    icon="panel-top",
    suffix=_("headed"),
    keeps=("PDF/UA",),
    rank=40,
    panel="live_preview",
)
def add_header_footer(document: Document, options: Options, job: Job) -> Document:
    """Print text in up to six places along the top and bottom of each page. In any of them, {page},
    {total}, {date} (today) and {file} (the file's name) are filled in.
    """
    count, templates = len(document.pages), options.templates
    values = {
        "total": count,
        "date": date.today().strftime(_DATE_FORMATS[options.date_format]),
        "file": document.file.name if document.file else "",
    }
    with Typesetter(document) as typesetter:
        edges = HeaderFooterStamper(
            document, typesetter, options.size.points, options.colour, options.margin.points
        )
        for index in job.track(options.pages.distinct(count)):
            if is_wanted(job.preview_page, index, count):
                values["page"] = index + 1
                texts = {at: template.filled(values) for at, template in templates.items()}
                edges.stamp(document.pages[index], texts)
    check_claims_after_text(document, options.colour)
    return document
