from typing import Annotated, Literal

from lembar.base.files import InputFile
from lembar.base.measures import PAPER_LABELS
from lembar.base.messages import _
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import Option, ToolOptions
from lembar.office.to_pdf.sheet_choices import Fit, SheetPrintOptions
from lembar.pdf.document.document import Document


class Options(ToolOptions):
    paper: Annotated[
        Literal["own", "a4", "letter", "a3", "a5", "legal"],
        Option(
            _("Paper for spreadsheets"),
            "For spreadsheets. own: the paper that each sheet names, or else a4.",
            choices={"own": _("As set in the file"), **PAPER_LABELS},
        ),
    ] = "own"
    fit: Annotated[
        Fit,
        Option(
            _("Fit spreadsheets"),
            "For spreadsheets. auto: as the file says, or shrunk a little. width: all columns on "
            "one page. page: each sheet on one. actual: at 100%.",
            choices={
                "auto": _("Automatically"),
                "width": _("All columns on one page"),
                "page": _("Each sheet on one page"),
                "actual": _("At actual size"),
            },
        ),
    ] = "auto"


@tool(
    title=_("Office to PDF"),
    summary=_("Turn Word, Excel and PowerPoint files into PDFs with real text."),
    action=_("Make PDF"),
    how_to=(
        _("Add DOCX, XLSX or PPTX files."),
        _("For a spreadsheet, choose the paper and how it should fit."),
        _("Press Make PDF and download the result."),
    ),
    keywords=_(
        "word to pdf, excel to pdf, powerpoint to pdf, docx, xlsx, pptx, doc, slides, "
        "spreadsheet, cv, resume"
    ),
    icon="file-input",
    suffix=_("converted"),
    rank=12,
    popular=True,
    accepts=("office", "foreign"),
)
async def office_to_pdf(file: InputFile, options: Options, job: Job) -> Document:
    """Make a PDF of each Word, Excel or PowerPoint file (DOCX, XLSX, PPTX), with searchable text,
    links and bookmarks. Old .doc, .xls and .ppt files are refused. merge_pdf takes these files
    directly. For CSV, Markdown or plain text, use text_to_pdf."""
    from lembar.office.to_pdf.converting import office_document

    return await office_document(file, SheetPrintOptions(options.paper, options.fit), job.track)
