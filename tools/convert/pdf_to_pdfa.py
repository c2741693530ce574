from typing import Annotated, Literal

from lembar.base.messages import _
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import Document


class Options(ToolOptions):
    level: Annotated[
        Literal["auto", "2b", "3b"],
        Option(
            _("Level"),
            "auto is 3b for a file with attachments, such as an e-invoice, and otherwise 2b. "
            "Asking for 2b drops them.",
            hint=_("Most archives and courts ask for 2b. Only 3b keeps attached files."),
            choices={
                "auto": _("2b, or 3b for a file with attachments"),
                "2b": _("PDF/A-2b"),
                "3b": _("PDF/A-3b"),
            },
        ),
    ] = "auto"


@tool(
    title=_("PDF to PDF/A"),
    summary=_(
        "Make a file that archives and courts accept, and that will look the same for years."
    ),
    action=_("Convert to PDF/A"),
    how_to=(
        _("Choose the PDFs."),
        _("If you were asked for a level, choose it."),
        _("Press Convert to PDF/A. If you need a digital signature, add it afterwards."),
    ),
    keywords=_("archive, archival, long-term, iso 19005, court, e-filing, embed fonts, pdfa"),
    icon="archive",
    suffix=_("pdfa"),
    rank=70,
    keeps=("PDF/A", "PDF/UA"),
    lock="removed",
    knows_portfolios=True,
)
def pdf_to_pdfa(document: Document, options: Options, job: Job) -> Document:
    """Convert a PDF to PDF/A for archiving: embeds missing fonts, fixes colours and metadata, and
    removes what the standard forbids, with notices. Text stays text. Run it after other edits,
    which may withdraw the claim, and before certify_pdf. If the standard cannot be met it refuses
    with pdfa_not_reached."""
    from lembar.pdf.operations.pdfa.converting import make_pdfa

    make_pdfa(document, None if options.level == "auto" else int(options.level[0]), job.track)
    return document
