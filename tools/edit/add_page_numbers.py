from contextlib import suppress
from typing import Annotated

import msgspec

from lembar.base.errors import InvalidInput, LembarError
from lembar.base.files import InputFile
from lembar.base.measures import BLACK
from lembar.base.messages import Public, UserText, _
from lembar.base.page_ranges import ALL_PAGES
from lembar.framework.declaration import Preset, tool
from lembar.framework.job import Job
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.opener import open_document
from lembar.pdf.document.page_tree import is_wanted
from lembar.pdf.graphics.text import Typesetter, require_glyphs
from lembar.pdf.operations.stamping.conformance import check_claims_after_text
from lembar.pdf.operations.stamping.header_footer import HeaderFooterStamper
from lembar.pdf.operations.stamping.templates import Template

from .stamp_options import (
    DEFAULT_MARGIN,
    DEFAULT_TEXT_SIZE,
    LONGEST_TEXT,
    POSITION_LABELS,
    EdgeMargin,
    Position,
    TextColour,
    TextSize,
    check_text_size,
)


class Options(ToolOptions):
    format: Annotated[
        str,
        Option(
            _("Format"),
            '{n} is the number and {total} the last one: "Page {n} of {total}".',
            hint=_("{n} is the number, and {total} is the last one.", n="{n}", total="{total}"),
            maximum=LONGEST_TEXT,
        ),
    ] = "{n}"
    position: Annotated[
        Position, Option(_("Position"), "On the page as it is seen.", choices=POSITION_LABELS)
    ] = "bottom_center"
    start: Annotated[
        int,
        Option(_("First number"), "Of the first chosen page.", minimum=0, maximum=999_999_999),
    ] = 1
    pages: Pages = ALL_PAGES
    prefix: Annotated[
        str,
        Option(
            _("Prefix"),
            'Goes before {n}, for Bates numbers: "ACME-".',
            hint=_("A prefix and 6 digits make Bates numbers, such as ACME-000001."),
            maximum=60,
            advanced=True,
        ),
    ] = ""
    digits: Annotated[
        int, Option(_("Digits"), "Pad with zeros.", minimum=1, maximum=12, advanced=True)
    ] = 1
    run_on: Annotated[
        bool,
        Option(_("Run on from one file to the next"), "Count on through all files.", advanced=True),
    ] = False
    size: TextSize = DEFAULT_TEXT_SIZE
    colour: TextColour = BLACK
    margin: EdgeMargin = DEFAULT_MARGIN

    def __post_init__(self) -> None:
        check_text_size(self.size)
        require_glyphs(UserText(self.prefix))
        if not self.template.has("n"):
            message = _("The format must hold {n}, which stands for the number.", n=Public("{n}"))
            raise InvalidInput(message, option="format")

    @property
    def template(self) -> Template:
        return Template(self.format, ("n", "total"), "format")

    def label(self, number: int) -> str:
        return f"{self.prefix}{number:0{self.digits}}"


class NumberRange(msgspec.Struct):
    name: str
    first: str
    last: str


@tool(
    title=_("Add page numbers"),
    summary=_("Number the pages, or give a set of files Bates numbers."),
    action=_("Add numbers"),
    how_to=(
        _("Choose one PDF or several."),
        _("Pick the position, the format and the first number."),
        _("Check the preview, then add the numbers and download."),
    ),
    keywords=_("number pages, numbering, pagination, paginate, Bates, folio, exhibit, legal"),
    icon="list-ordered",
    suffix=_("numbered"),
    keeps=("PDF/UA",),
    rank=20,
    presets=(
        Preset(_("Number and total"), {"format": "{n} / {total}"}),
        Preset(_("Not on the cover"), {"pages": "2-", "start": 2}),
        Preset(_("Bates numbers"), {"digits": 6, "run_on": True, "position": "bottom_right"}),
    ),
    panel="live_preview",
    result_panel="number_ranges",
    report=NumberRange,
    fails_whole=lambda options: options.run_on,
)
def add_page_numbers(document: Document, options: Options, job: Job) -> Document:
    """Print a number on each page. For Bates numbers give prefix and digits, and run_on to count
    through several files in order. For other text at the edges, use add_header_footer.
    """
    count = len(document.pages)
    indices = sorted(options.pages.distinct(count))
    assert document.file
    before, in_all = _counts(document.file, options, job) if options.run_on else (0, len(indices))
    first, total, template = options.start + before, options.start + in_all - 1, options.template
    with Typesetter(document) as typesetter:
        edges = HeaderFooterStamper(
            document, typesetter, options.size.points, options.colour, options.margin.points
        )
        for number, index in enumerate(job.track(indices), first):
            if is_wanted(job.preview_page, index, count):
                values = {"n": options.label(number), "total": f"{total:0{options.digits}}"}
                edges.stamp(document.pages[index], {options.position: template.filled(values)})
    check_claims_after_text(document, options.colour)
    last = options.label(first + len(indices) - 1)
    ends = {"first": UserText(options.label(first)), "last": UserText(last)}
    job.summaries.append(_("The numbers run from {first} to {last}.", **ends))
    job.reports.append(NumberRange(document.file.name, options.label(first), last))
    return document


def _counts(file: InputFile, options: Options, job: Job) -> tuple[int, int]:
    """How many pages of the batch are numbered before this file's, and how many in all."""
    if not job.carried:
        total = 0
        for other in job.batch:
            job.carried[other.id] = total
            # A bad file stops the batch when its own turn comes, so that it is the one named.
            with suppress(LembarError):
                count = other.page_count or len(open_document(other).pages)
                total += len(options.pages.distinct(count))
        job.carried[""] = total
    return job.carried[file.id], job.carried[""]
