import math
from typing import Annotated

from lembar.base.errors import InvalidInput
from lembar.base.files import InputFile
from lembar.base.limits import check_page_count
from lembar.base.measures import PAPERS, Orientation
from lembar.base.messages import _
from lembar.base.page_ranges import PageRanges
from lembar.framework.declaration import tool
from lembar.framework.job import Job
from lembar.framework.options import Option, ToolOptions
from lembar.office.to_pdf.sheet_choices import SheetPrintOptions
from lembar.pdf.document.assembly import assemble
from lembar.pdf.document.assembly.outline import OutlineMode
from lembar.pdf.document.document import EVERY_STANDARD, Document, Page, blank_like, viewport_size

from ..convert.text_to_pdf import MARGIN, SIZE


class Options(ToolOptions):
    bookmarks: Annotated[
        OutlineMode,
        Option(
            _("Bookmarks"),
            "keep: each file's own. per_file: one for each file, with its own below it. none.",
            choices={"keep": _("Keep"), "per_file": _("One for each file"), "none": _("Remove")},
        ),
    ] = "keep"
    ranges: Annotated[
        list[str] | None,
        Option(
            _("Pages of each file"),
            'The pages to take from each file, in file order, such as ["1-3", "all", "2, 5-"].',
            hint=_("Leave a file’s field empty to take all its pages."),
            widget="pages_of_each",
            advanced=True,
        ),
    ] = None
    pad_to_even: Annotated[
        bool,
        Option(
            _("Start each file on a new sheet"),
            "Add a blank page after each file with an odd page count, for two-sided printing.",
            hint=_("Adds a blank page after an odd number of pages, for two-sided printing."),
            advanced=True,
        ),
    ] = False


@tool(
    title=_("Merge PDFs"),
    summary=_("Join PDFs, images and Office files into one, with bookmarks and links intact."),
    action=_("Merge"),
    how_to=(
        _("Choose two or more PDFs, images, Office files or text files."),
        _("Drag the files into order. To take only some pages, type them on a file’s card."),
        _("Press Merge, then download the result."),
    ),
    keywords=_("combine, join, append, concatenate, put together, bind, unite, add pages"),
    icon="combine",
    suffix=_("merged"),
    keeps=EVERY_STANDARD,
    rank=10,
    popular=True,
    accepts=("pdf", "image", "office", "text"),
    min_files=2,
    panel="file_cards",
)
async def merge_pdf(files: list[InputFile], options: Options, job: Job) -> Document:
    """Join two or more PDFs, images, Office or text files into one PDF, in order. Bookmarks,
    links, form fields, tags, layers, page labels and attachments are kept."""
    ranges = _range_for_each(files, options.ranges or [])
    chosen: dict[int, list[Page]] = {}
    total = 0
    for position, file in enumerate(job.track(files)):
        if file.kind == "pdf":
            document = job.open(file)
        elif file.format.family == "office":
            document = await _printed(file, job)
        else:
            continue
        chosen[position] = _pages_of(document, ranges[position], position)
        check_page_count(total := total + len(chosen[position]))
    pages: list[Page] = []
    for position, file in enumerate(files):
        part = chosen.get(position)
        if part is None:
            document = await _as_pages(file, _neighbouring_paper(chosen, position), job)
            part = _pages_of(document, ranges[position], position)
        pages += part
        if options.pad_to_even and len(part) % 2:
            pages.append(blank_like(part[-1]))
    return assemble(pages, options.bookmarks)


def _range_for_each(files: list[InputFile], typed: list[str]) -> list[PageRanges]:
    if len(typed) > len(files):
        message = _(
            "There are {ranges} page ranges for {files} files. Give one for each file.",
            ranges=len(typed),
            files=len(files),
        )
        raise InvalidInput(message, option="ranges")
    padded = typed + [""] * (len(files) - len(typed))
    return [PageRanges(line.strip() or "all") for line in padded]


def _pages_of(document: Document, ranges: PageRanges, position: int) -> list[Page]:
    try:
        return [document.pages[index] for index in ranges.indices(len(document.pages))]
    except InvalidInput as problem:
        message = _("File {number}: {problem}", number=position + 1, problem=problem.words)
        raise InvalidInput(message, option="ranges") from None


def _neighbouring_paper(chosen: dict[int, list[Page]], position: int) -> tuple[float, float]:
    """The size of the nearest PDF page before this position, or else after it."""
    if before := [at for at in chosen if at < position]:
        return viewport_size(chosen[before[-1]][-1])
    return viewport_size(next(iter(chosen.values()))[0]) if chosen else PAPERS["a4"]


async def _printed(file: InputFile, job: Job) -> Document:
    from lembar.office.to_pdf.converting import office_document

    job.opened.append(await office_document(file, SheetPrintOptions(), job.track))
    return job.opened[-1]


async def _as_pages(file: InputFile, paper: tuple[float, float], job: Job) -> Document:
    if file.kind != "image":
        from lembar.office.typesetting.converting import text_document

        # Beside a receipt or a poster, text still needs a sheet that it can be read on.
        usual = min(PAPERS.values(), key=lambda it: math.dist(it, sorted(paper)))
        job.opened.append(
            await text_document(file, usual, MARGIN.points, SIZE.points, job.progress)
        )
        return job.opened[-1]
    from lembar.pdf.graphics.images import ImagePageLayout, image_pages

    orientation: Orientation = "landscape" if paper[0] > paper[1] else "portrait"
    return await image_pages(file, ImagePageLayout(paper, orientation))
