from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple

from lembar.base.errors import InvalidInput, Notice
from lembar.base.measures import BLACK, FontSize
from lembar.base.messages import UserText, _
from lembar.base.page_ranges import ALL_PAGES, describe_pages
from lembar.framework.declaration import query, tool
from lembar.framework.job import Job
from lembar.framework.options import Option, Pages
from lembar.framework.proposals import Finder, Proposal, ProposedPlace, SearchingOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box
from lembar.pdf.graphics.text import lay_out, require_glyphs
from lembar.pdf.operations.annotating.marks import TextMark
from lembar.pdf.operations.annotating.placing import place_marks
from lembar.pdf.operations.free_space import FreeSpace, FreeSpot
from lembar.pdf.reading.search.named import NamedMatcher
from lembar.pdf.reading.search.surroundings import Side

from .stamp_options import DEFAULT_MARGIN, POSITION_LABELS, TextColour, check_text_size

_USUAL_SIZE, _SMALLEST, _LARGEST = 11, 8, 16
_WIDEST = 0.8
"""Of the page."""


class Options(SearchingOptions, kw_only=True):
    text: Annotated[str, Option(_("Text"), "The words to write.", widget="multiline")]
    near: Annotated[
        str,
        Option(
            _("Beside these words"),
            'Write it beside each place where these whole words stand, such as "Date:".',
            hint=_("Words on the page, such as “Date:”. If it is left empty, the position counts."),
            about_file=True,
            searches=True,
        ),
    ] = ""
    side: Annotated[
        Side,
        Option(
            _("Side"),
            "Which side of near.",
            choices={
                "right": _("Right"),
                "below": _("Below"),
                "above": _("Above"),
                "left": _("Left"),
            },
        ),
    ] = "right"
    position: Annotated[
        Literal[
            "top_right",
            "top_center",
            "top_left",
            "center",
            "bottom_right",
            "bottom_center",
            "bottom_left",
        ],
        Option(
            _("Position"),
            "Without near: where on each page.",
            choices={**POSITION_LABELS, "center": _("Centre")},
            shown_when={"near": ("",)},
        ),
    ] = "top_right"
    pages: Pages = ALL_PAGES
    size: Annotated[
        FontSize | None,
        Option(
            _("Text size"),
            "From 4 to 144 points. Default: like the words beside it, or 11.",
            advanced=True,
        ),
    ] = None
    colour: TextColour = BLACK

    def __post_init__(self) -> None:
        require_glyphs(UserText(self.text))
        if self.size:
            check_text_size(self.size)


class _PlacedText(NamedTuple):
    place: ProposedPlace
    spot: FreeSpot
    size: float


@tool(
    title=_("Add text"),
    summary=_("Write some words beside others on the page, or in a corner."),
    action=_("Add the text"),
    how_to=(
        _("Choose a PDF, and type the text."),
        _("Name the words that it should stand beside, or pick a position."),
        _("Check the places, and press Add the text."),
    ),
    keywords=_("write, type, insert text, note, approved, paid, date, next to, beside, put"),
    icon="type",
    suffix=_("with-text"),
    rank=17,
    panel="proposal",
)
async def add_text(document: Document, options: Options, job: Job) -> Document:
    """Write new words on the page, clear of what is there: beside words that you name, or at a
    position. For a form's fields use fill_form, and for running text add_header_footer."""
    finder = Finder(document, job, annotations=False)
    placed = {it.place.id: it for it in _placed(finder, options)}
    choose = finder.approved if options.near.strip() else finder.undropped
    kept = [placed[it.id] for it in choose([it.place for it in placed.values()], options)]
    if not kept:
        raise InvalidInput(_("Every place is unticked. Tick at least one."))
    marks = [
        TextMark(page=place.page, box=spot.box, colour=options.colour, text=options.text, size=size)
        for place, spot, size in kept
    ]
    await place_marks(document, marks, {}, burn=True)
    pages = describe_pages(it.place.page for it in kept)
    job.summaries.append(_("The text was added on these pages: {pages}.", pages=pages))
    if any(it.spot.is_elsewhere for it in kept):
        message = _("There was no room on that side, so the text stands on another.")
        job.notify(Notice("text_moved", message))
    if crowded := [it.place.page for it in kept if not it.spot.is_clear]:
        message = _(
            "There was no free room, so the text lies over other words on these pages: {pages}.",
            pages=describe_pages(crowded),
        )
        job.notify(Notice("text_overlaps", message))
    return document


@query
def proposal(document: Document, options: Options) -> Proposal:
    finder = Finder(document, None, annotations=False)
    found = finder.proposal([it.place for it in _placed(finder, options)])
    if not options.near.strip():
        found.unsearched_pages = found.ocr_pages = []
    return found


def _placed(finder: Finder, options: Options) -> Iterator[_PlacedText]:
    document, matcher = finder.document, NamedMatcher([options.near])
    for index in finder.pages(sorted(options.pages.distinct(len(document.pages)))):
        matches = [it for it in finder.search.on_page(index, matcher) if not it.is_continuation]
        if options.near.strip() and not matches:
            continue
        room = FreeSpace(document.pages[index], finder.search.readings(index))
        for match in matches:
            size = min(max(match.look.size, _SMALLEST), _LARGEST)
            size, width, height = _measured(options, size, room.view.box)
            place = finder.place_of(match, options.text)
            anchor = place.boxes[-1 if options.side in ("right", "below") else 0]
            spot = room.beside(anchor, options.side, width, height)
            place.written_in = spot.box
            yield _PlacedText(place, spot, size)
        if not matches:
            size, width, height = _measured(options, _USUAL_SIZE, room.view.box)
            spot = room.at(options.position, width, height, DEFAULT_MARGIN.points)
            where = _("Page {page}", page=index + 1).translated()
            place = ProposedPlace(f"{index}", index, [spot.box], where, options.text, spot.box)
            yield _PlacedText(place, spot, size)


def _measured(options: Options, usual: float, page: Box) -> tuple[float, float, float]:
    """The size of its letters, its width and its height."""
    size = options.size.points if options.size else usual
    block = lay_out(options.text, size, max_width=page.width * _WIDEST)
    return size, block.width + 0.5, block.height
