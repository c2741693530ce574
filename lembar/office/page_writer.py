"""Makes a document of drawn pages, with their links and bookmarks."""

from collections.abc import Sequence
from typing import NamedTuple

from lembar.base.errors import TooLarge
from lembar.base.messages import _
from lembar.office.links import add_link, destination, has_safe_scheme
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, PageView
from lembar.pdf.document.outline.tree import OutlineNode, set_outline
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.syntax.objects import Dictionary, as_dict, ensure_array, put, text

MAX_PRINTED_PAGES = 2_000
_LONGEST_TITLE = 200


class PagePosition(NamedTuple):
    page: int
    top: float = 0


class OutlineHeading(NamedTuple):
    title: str
    level: int
    place: PagePosition


class PageWriter:
    def __init__(self) -> None:
        self.document = Document.blank()
        self.document.version = "1.7"
        self.pages: list[Page] = []
        self.headings: list[OutlineHeading] = []
        self._inner_links: list[tuple[Dictionary, PagePosition]] = []

    def add_page(self, width: float, height: float) -> Page:
        check_printed_pages(len(self.pages) + 1)
        self.pages.append(self.document.new_page(round(width, 2), round(height, 2)))
        return self.pages[-1]

    def paint(self, page: Page, canvas: Canvas) -> None:
        """Over what the page has, whose resources a later canvas must share."""
        flip = f"q 1 0 0 -1 0 {PageView(page).height:.2f} cm\n".encode()
        put(page, {"/Resources": canvas.resources})
        content = self.document.add_stream(flip + canvas.content + b"\nQ\n")
        ensure_array(page, "/Contents").append(content)

    def add_link(self, page: Page, box: Box, target: str | PagePosition) -> Dictionary | None:
        """None for an address that would run or open something on the reader's machine."""
        if isinstance(target, str):
            return add_link(self.document, page, box, target) if has_safe_scheme(target) else None
        link = add_link(self.document, page, box)
        self._inner_links.append((link, target))
        return link

    def finish(self) -> Document:
        self.document.set_pages(self.pages)
        for link, place in self._inner_links:
            put(link, {"/Dest": self._destination(place)})
        set_outline(self.document, self._outline(self.headings))
        return self.document

    def _outline(self, headings: Sequence[OutlineHeading]) -> list[OutlineNode]:
        root = OutlineNode(Dictionary())
        ancestors = [(-1, root)]
        for title, level, place in headings:
            if words := " ".join(title.split())[:_LONGEST_TITLE]:
                item = {"/Title": text(words), "/Dest": self._destination(place)}
                node = OutlineNode(as_dict(self.document.add(item)))
                ancestors = [(depth, above) for depth, above in ancestors if depth < level]
                _depth, parent = ancestors[-1]
                parent.children.append(node)
                ancestors.append((level, node))
        return root.children

    def _destination(self, place: PagePosition) -> list[object]:
        return destination(self.pages[min(place.page, len(self.pages) - 1)], place.top)


def check_printed_pages(count: int) -> None:
    if count > MAX_PRINTED_PAGES:
        raise TooLarge(
            _(
                "This file would make more than {limit} pages. Save it as several smaller files.",
                limit=MAX_PRINTED_PAGES,
            )
        )
