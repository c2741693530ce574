from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.conversion import IllustratedOptions, open_for_conversion, tell_of_gaps
from lembar.framework.declaration import tool
from lembar.framework.job import Job, Output
from lembar.office.fonts import OfficeFonts
from lembar.office.losses import loss_notices
from lembar.office.slides import as_pptx
from lembar.pdf.graphics.rendering import open_pdfium
from lembar.pdf.reading.model import DocumentModel
from lembar.pdf.reading.reader import Reader


@tool(
    title=_("PDF to PowerPoint"),
    summary=_("Get a slide for each page, with text that you can edit."),
    action=_("Convert to PowerPoint"),
    how_to=(
        _("Add a PDF."),
        _("Choose the pages. Scanned ones are read by OCR."),
        _("Press Convert to PowerPoint and download the result."),
    ),
    keywords=_("pptx, ppt, slides, presentation, deck, office, convert"),
    icon="presentation",
    suffix=_("converted"),
    rank=3,
    exports=True,
    makes=("pptx",),
)
async def pdf_to_powerpoint(file: InputFile, options: IllustratedOptions, job: Job) -> Output:
    """Convert a PDF to a PowerPoint file (PPTX) for the person to download: a slide for each page,
    with its text in editable boxes over a picture of the page's other artwork. Scans are read by
    OCR.
    """
    document, indices = open_for_conversion(file, options, job)
    model, fonts = DocumentModel(Reader(document), indices, job.track), OfficeFonts()
    with open_pdfium(file) as pdf:
        data = await as_pptx(model, pdf, fonts)
    tell_of_gaps(model.warnings, options, job)
    for notice in loss_notices(document, indices, fonts):
        job.notify(notice)
    return Output(data, extension="pptx")
