from collections.abc import Sequence
from typing import Annotated, Literal

import msgspec

from lembar.base.errors import InvalidInput, Notice
from lembar.base.files import InputFile
from lembar.base.measures import PAPER_LABELS, PAPERS
from lembar.base.messages import _, ngettext, pgettext
from lembar.base.ocr_languages import OcrLanguage
from lembar.base.page_ranges import describe_pages
from lembar.framework.declaration import Division, query, tool
from lembar.framework.job import Job
from lembar.framework.ocr_options import languages_option
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Point
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.graphics.images.photos import photos_in
from lembar.pdf.graphics.pixels.arrays import size_of
from lembar.pdf.graphics.pixels.colour import in_colour
from lembar.pdf.operations.scanning.enhancement import ColourMode
from lembar.pdf.operations.scanning.pages import EncodedSheet, card_pages, encode_sheet, sheet_pages
from lembar.pdf.operations.scanning.perspective import WHOLE_PHOTO, SheetQuad
from lembar.pdf.operations.scanning.sheet_detection import find_sheet
from lembar.pdf.operations.scanning.sheets import scanned

_PREVIEW_PIXELS = 700_000
_FARTHEST_OUTSIDE = 1
"""How far a corner may lie outside its photo, in the photo's widths or heights."""


class Options(ToolOptions):
    look: Annotated[
        ColourMode,
        Option(
            _("Look"),
            "black_white is the smallest and sharpest for text, and spoils photos.",
            choices={
                "colour": pgettext("not grey", "Colour"),
                "grey": _("Grey"),
                "black_white": _("Black and white"),
            },
        ),
    ] = "colour"
    paper: Annotated[
        Literal["fit", "a4", "letter"],
        Option(
            _("Page size"),
            "fit gives each page the shape of its sheet.",
            choices={
                "fit": _("Fit the sheet"),
                "a4": PAPER_LABELS["a4"],
                "letter": PAPER_LABELS["letter"],
            },
        ),
    ] = "fit"
    cards: Annotated[
        bool,
        Option(
            _("Both sides of a card on one page"),
            "The photos are the fronts and backs of ID or bank cards: two to a page, at true size.",
            hint=_("For an identity card or a licence. It prints at its true size."),
        ),
    ] = False
    ocr: Annotated[
        bool,
        Option(
            _("Make the text searchable"),
            "Recognise the words, and turn sideways pages upright. Takes several seconds a page.",
        ),
    ] = False
    languages: Annotated[list[OcrLanguage], languages_option({"ocr": (True,)})] = msgspec.field(
        default_factory=lambda: ["eng"]
    )
    corners: Annotated[
        dict[str, tuple[Point, Point, Point, Point]],
        Option(_("Corners"), access="person", widget="panel", about_file=True),
    ] = msgspec.field(default_factory=dict)

    def __post_init__(self) -> None:
        for corners in self.corners.values():
            is_near = all(
                -_FARTHEST_OUTSIDE <= part <= 1 + _FARTHEST_OUTSIDE
                for corner in corners
                for part in corner
            )
            if not (is_near and SheetQuad(corners).is_convex):
                message = _("The corners cross each other. Drag each to a corner of the sheet.")
                raise InvalidInput(message, option="corners")

    def placed(self, file: InputFile) -> SheetQuad | None:
        return SheetQuad(self.corners[file.id]) if file.id in self.corners else None


@tool(
    title=_("Scan to PDF"),
    summary=_("Photograph paper, and get square, white pages as from a scanner."),
    action=_("Make PDF"),
    how_to=(
        _("Photograph each sheet with the camera, or add photos that you have."),
        _("Check the corners, and drag any that missed the sheet."),
        _("Press Make PDF and download the result."),
    ),
    keywords=_("scanner, camera, photo, document, receipt, id card, diploma, crop, shadow"),
    icon="scan-line",
    suffix=_("scan"),
    rank=5,
    accepts=("image",),
    panel="scan",
    takes_photos=True,
    divides=Division(least_pages=1),
    preloads=("numpy",),
)
async def scan_to_pdf(files: list[InputFile], options: Options, job: Job) -> Document:
    """Make one PDF from photos of paper: each sheet is found, cut out, squared and evenly lit. The
    person can use the camera and drag the corners. Notice edges_not_found means that a whole photo
    was kept. For images that should stay as they are, use images_to_pdf.
    """
    runs = await job.gather_async(files, lambda run: _sheets_in(run, options, job))
    document, found = Document.blank(), [it for run in runs for it in run]
    sheets = [sheet for sheet, _has_outline in found]
    whole = {at for at, (_sheet, has_outline) in enumerate(found) if not has_outline}
    lay_out = card_pages if options.cards else sheet_pages
    document.set_pages(lay_out(document, sheets, PAPERS.get(options.paper)))
    no_cards = {at for at, sheet in enumerate(sheets) if options.cards and not sheet.is_card}
    _notify_of_photos(job, whole=whole, no_cards=no_cards)
    if options.ocr:
        await _recognise(document, options, job)
    return document


async def _sheets_in(
    files: Sequence[InputFile], options: Options, job: Job
) -> list[tuple[EncodedSheet, bool]]:
    """Each with whether its edges are known."""
    sheets = []
    for file in job.track(files):
        placed = options.placed(file)
        async for photo in photos_in(file):
            outline, placed = placed or find_sheet(photo), None
            sheet = scanned(photo, outline, options.look, as_card=options.cards)
            sheets.append((await encode_sheet(sheet, options.look), bool(outline)))
    return sheets


class SheetPreview(msgspec.Struct):
    corners: list[Point]
    is_found: bool
    width: int
    height: int
    rgba: bytes


@query
async def sheet_preview(file: InputFile, options: Options) -> SheetPreview:
    photo = await anext(photos_in(file))
    outline = options.placed(file) or find_sheet(photo)
    sheet = scanned(
        photo, outline, options.look, as_card=options.cards, most_pixels=_PREVIEW_PIXELS
    )
    picture = in_colour(sheet.picture)
    corners = list((outline or WHOLE_PHOTO).corners)
    return SheetPreview(corners, bool(outline), *size_of(picture), picture.tobytes())


async def _recognise(document: Document, options: Options, job: Job) -> None:
    from lembar.pdf.graphics.rendering import open_pdfium
    from lembar.pdf.operations.ocr.scans import add_recognised_text, no_words_notice

    scans = dict.fromkeys(range(len(document.pages)), ())
    with open_pdfium(document_bytes(document)) as pdf:
        read = await add_recognised_text(
            document, pdf, scans, options.languages, job.progress, turn_upright=True, deskew=True
        )
    if unread := scans.keys() - read:
        job.notify(no_words_notice(unread))


def _notify_of_photos(job: Job, *, whole: set[int], no_cards: set[int]) -> None:
    if whole:
        message = ngettext(
            "The sheet’s edges were not clear in photo {photos}, so all of it was kept. "
            "Undo, and drag the corners onto the sheet.",
            "The sheets’ edges were not clear in photos {photos}, so all of each was kept. "
            "Undo, and drag the corners onto the sheets.",
            len(whole),
            photos=describe_pages(whole),
        )
        job.notify(Notice("edges_not_found", message))
    if no_cards:
        message = ngettext(
            "Photo {photos} shows nothing of a card’s shape, so it is not at true size.",
            "Photos {photos} show nothing of a card’s shape, so they are not at true size.",
            len(no_cards),
            photos=describe_pages(no_cards),
        )
        job.notify(Notice("not_true_size", message))
