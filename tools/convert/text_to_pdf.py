from typing import Annotated

from lembar.base.errors import InvalidInput
from lembar.base.files import InputFile
from lembar.base.measures import PAPERS, FontSize, Length
from lembar.base.messages import _
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import Document

from ..layout.sheet_options import Paper

MARGIN, SIZE = Length("20mm"), FontSize("11pt")
_SMALLEST_SIZE, _LARGEST_SIZE = 5, 36


class Options(ToolOptions):
    paper: Paper = "a4"
    margin: Annotated[
        Length, Option(_("Margin"), 'White space around the text, such as "20mm" or "1in".')
    ] = MARGIN
    size: Annotated[FontSize, Option(_("Text size"), 'Of the body text, from "5pt" to "36pt".')] = (
        SIZE
    )

    def __post_init__(self) -> None:
        if not _SMALLEST_SIZE <= self.size.points <= _LARGEST_SIZE:
            message = _(
                "Choose a text size from {least} to {most} points.",
                least=_SMALLEST_SIZE,
                most=_LARGEST_SIZE,
            )
            raise InvalidInput(message, option="size")


@tool(
    title=_("Text to PDF"),
    summary=_("Turn Markdown, plain text and CSV files into tidy PDFs."),
    action=_("Make PDF"),
    how_to=(
        _("Add .md, .txt or .csv files."),
        _("Choose the paper, the margin and the text size."),
        _("Press Make PDF and download the result."),
    ),
    keywords=_("txt to pdf, markdown to pdf, csv to pdf, md, notes, readme, notepad, table"),
    icon="file-type",
    suffix=_("converted"),
    rank=14,
    accepts=("text",),
)
async def text_to_pdf(file: InputFile, options: Options, job: Job) -> Document:
    """Make a tagged PDF of each Markdown, plain text or CSV file. Markdown's headings become
    bookmarks, and a CSV becomes a table whose header repeats. For Word, Excel and PowerPoint
    files, use office_to_pdf."""
    from lembar.office.typesetting.converting import text_document

    paper, margin, size = PAPERS[options.paper], options.margin.points, options.size.points
    return await text_document(file, paper, margin, size, job.progress)
