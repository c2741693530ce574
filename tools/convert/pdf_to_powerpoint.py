from collections.abc import Sequence

from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.conversion import IllustratedOptions, open_for_conversion, tell_of_gaps
from lembar.framework.declaration import Division, tool
from lembar.framework.job import Job, Output
from lembar.office.artwork.collecting import ArtworkCollector
from lembar.office.slides.deck import Deck, SlideRun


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
    divides=Division(),
    makes=("pptx",),
)
async def pdf_to_powerpoint(file: InputFile, options: IllustratedOptions, job: Job) -> Output:
    """Convert a PDF to a PowerPoint file (PPTX) for the person to download: a slide for each page,
    with its title, text boxes, lists, tables, pictures, shapes and links, each of which can be
    edited. Scans are read by OCR.
    """
    document, indices = open_for_conversion(file, options, job)
    deck = Deck(document, indices)

    async def written(run: Sequence[int]) -> SlideRun:
        with ArtworkCollector(file) as collector:
            return await deck.slides(run, collector, job.track)

    made, *later = await job.gather_async(indices, written)
    for run in later:
        made.extend(run)
    tell_of_gaps(made.warnings, options, job)
    for notice in made.losses.notices(document, indices):
        job.notify(notice)
    return Output(deck.as_pptx(made.slides), extension="pptx")
