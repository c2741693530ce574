from collections import defaultdict, deque
from typing import Annotated

from lembar.base.errors import InvalidInput, Notice
from lembar.base.messages import _, ngettext
from lembar.base.page_ranges import PageOrder, describe_pages
from lembar.framework.declaration import tool
from lembar.framework.options import Option, ToolOptions
from lembar.pdf.document.assembly import assemble
from lembar.pdf.document.document import EVERY_STANDARD, Document, Page, blank_like
from lembar.pdf.document.page_tree import rotate


class Options(ToolOptions):
    order: Annotated[
        PageOrder,
        Option(
            _("Page order"),
            'Every page of the result, such as "3, 1, 1, blank, 4-". With several files, numbers '
            "run on from one file to the next.",
            hint=_("For example 3, 1, 1, blank, 4-. Pages that you leave out are deleted."),
        ),
    ] = PageOrder("all")
    turns: Annotated[
        list[int] | None,
        Option(
            _("Turns"),
            "Clockwise degrees (0, 90, 180 or 270) for each page of the result, in order.",
            widget="panel",
            about_file=True,
        ),
    ] = None
    turned_pages: Annotated[
        PageOrder | None,
        Option(
            _("Turned pages"),
            "The pages that turns is for, if not those of order. Each turns wherever it goes.",
            widget="panel",
            about_file=True,
        ),
    ] = None

    def __post_init__(self) -> None:
        if any(degrees % 90 for degrees in self.turns or ()):
            raise InvalidInput(_("Pages turn by 0, 90, 180 or 270 degrees."), option="turns")


@tool(
    title=_("Organize pages"),
    summary=_("Reorder, turn, copy and delete pages, across several files."),
    action=_("Save this order"),
    how_to=(
        _("Choose one or more PDFs."),
        _("Drag the pages into order. Turn, copy or delete any, or add blank ones."),
        _("Press Save this order, then download the result."),
    ),
    keywords=_("reorder, rearrange, sort, move pages, reverse, duplicate, insert blank page"),
    icon="layout-grid",
    suffix=_("organized"),
    keeps=EVERY_STANDARD,
    rank=60,
    popular=True,
    panel="organize",
)
def organize_pages(documents: list[Document], options: Options) -> Document:
    """Make one PDF with the pages in a new order. A page may be repeated, "blank" adds an empty
    page, and pages left out are deleted. "last-1" reverses the document."""
    available = [page for document in documents for page in document.pages]
    slots = options.order.slots(len(available))
    neighbour = available[next((slot for slot in slots if slot is not None), 0)]
    pages: list[Page] = []
    for slot in slots:
        if slot is None:
            pages.append(blank_like(neighbour))
        else:
            neighbour = available[slot]
            pages.append(neighbour)
    organized = assemble(pages)
    turned = options.turned_pages.slots(len(available)) if options.turned_pages else slots
    turns: dict[int | None, deque[int]] = defaultdict(deque)
    for slot, degrees in zip(turned, options.turns or (), strict=False):
        turns[slot].append(degrees)
    for page, slot in zip(organized.pages, slots, strict=True):
        if turns[slot]:
            rotate(page, turns[slot].popleft())
    if left_out := set(range(len(available))).difference(slots):
        message = ngettext(
            "Page {pages} is not in the order, so it was left out.",
            "Pages {pages} are not in the order, so they were left out.",
            len(left_out),
            pages=describe_pages(left_out),
        )
        organized.notify(Notice("pages_left_out", message, tone="info"))
    return organized
