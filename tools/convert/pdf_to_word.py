from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.conversion import IllustratedOptions, open_for_conversion, tell_of_gaps
from lembar.framework.declaration import tool
from lembar.framework.job import Job, Output
from lembar.office.fonts import OfficeFonts
from lembar.office.losses import loss_notices
from lembar.office.word.writer import as_docx
from lembar.pdf.graphics.rendering import open_pdfium
from lembar.pdf.reading.model import DocumentModel
from lembar.pdf.reading.reader import Reader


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
    makes=("docx",),
)
async def pdf_to_word(file: InputFile, options: IllustratedOptions, job: Job) -> Output:
    """Convert a PDF to an editable Word file (DOCX) for the person to download, with flowing
    paragraphs, headings, lists, tables, columns, pictures, links, footnotes, headers and footers.
    Scans are read by OCR.
    """
    document, indices = open_for_conversion(file, options, job)
    model, fonts = DocumentModel(Reader(document), indices, job.track), OfficeFonts()
    with open_pdfium(file) as pdf:
        data, notices = await as_docx(model, pdf, fonts)
    tell_of_gaps(model.warnings, options, job)
    for notice in (*notices, *loss_notices(document, indices, fonts)):
        job.notify(notice)
    return Output(data, extension="docx")
