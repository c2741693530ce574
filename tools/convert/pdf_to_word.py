from collections.abc import Sequence

from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.conversion import IllustratedOptions, open_for_conversion, tell_of_gaps
from lembar.framework.declaration import Division, tool
from lembar.framework.job import Job, Output
from lembar.office.word.converting import joined, plan_run
from lembar.office.word.markup.writer import as_docx
from lembar.office.word.planning.pages import PlannedPages


@tool(
    title=_("PDF to Word"),
    summary=_("Get a document that you can edit, with its paragraphs, lists, tables and pictures."),
    action=_("Convert to Word"),
    how_to=(
        _("Add a PDF."),
        _("Choose the pages. Scanned ones are read by OCR."),
        _("Press Convert to Word and download the result."),
    ),
    keywords=_("docx, doc, word, editable, office, document, convert"),
    icon="file-type",
    suffix=_("converted"),
    rank=1,
    popular=True,
    exports=True,
    divides=Division(),
    makes=("docx",),
)
async def pdf_to_word(file: InputFile, options: IllustratedOptions, job: Job) -> Output:
    """Convert a PDF to an editable Word file (DOCX) for the person to download. Each page keeps
    its look, with flowing paragraphs, headings, lists, tables, columns, pictures, shapes, links,
    footnotes, headers, form fields and comments. Scans are read by OCR.
    """
    document, indices = open_for_conversion(file, options, job)

    async def planned(run: Sequence[int]) -> PlannedPages:
        return await plan_run(file, document, indices, run, job.track)

    pages = joined(await job.gather_async(indices, planned))
    data = as_docx(pages, document)
    tell_of_gaps(pages.warnings, options, job)
    for notice in pages.losses.notices(document):
        job.notify(notice)
    return Output(data, extension="docx")
