"""Bookmarks. One that led to a page that is gone goes, and its children move up."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath
from typing import Literal

from lembar.pdf.document.destinations import Destinations, destination_of, retargeted
from lembar.pdf.document.outline.tree import LINKS, OutlineNode, outline_items, set_outline
from lembar.pdf.document.selection import PageSelection, PageSource
from lembar.pdf.syntax.objects import Dictionary, Name, as_dict, as_int, as_text, put, text

OutlineMode = Literal["keep", "per_file", "none"]


@dataclass(eq=False)
class IndexedBookmark:
    item: Dictionary
    parent: "IndexedBookmark | None"
    position: int
    depth: int
    page: int | None
    """Where it leads, counted from 0."""
    home: int | None
    """Its page, or else that of the nearest bookmark above it that has one."""
    opening_page: int | None = None
    """Its page, or else that of the first bookmark below it that has one."""

    @property
    def title(self) -> str:
        return as_text(self.item.get("/Title"))

    def open_at(self, page: int | None) -> None:
        bookmark: IndexedBookmark | None = self
        while page is not None and bookmark and bookmark.opening_page is None:
            bookmark.opening_page = page
            bookmark = bookmark.parent


class OutlineIndex:
    def __init__(self, source: PageSource) -> None:
        self.bookmarks: list[IndexedBookmark] = []
        """In reading order."""
        self.by_home: dict[int | None, list[IndexedBookmark]] = defaultdict(list)
        destinations = source.index(Destinations)
        above: list[IndexedBookmark] = []
        for item, depth in outline_items(source.catalog):
            parent = above[depth - 1] if depth else None
            page = destinations.page_led_to(item)
            home = parent.home if page is None and parent else page
            bookmark = IndexedBookmark(item, parent, len(self.bookmarks), depth, page, home)
            self.bookmarks.append(bookmark)
            bookmark.open_at(page)
            source.page_bound.add(source.number(item))
            if page is not None or ("/First" not in item and destination_of(item) is None):
                self.by_home[home].append(bookmark)
            above[depth:] = [bookmark]


def join_outlines(selections: Sequence[PageSelection], mode: OutlineMode) -> None:
    root = OutlineNode(Dictionary())
    for selection in selections if mode != "none" else ():
        top = root
        if mode == "per_file":
            top = _file_branch(selection)
            root.children.append(top)
        _graft(selection, top)
    set_outline(selections[0].output, root.children)


def _file_branch(selection: PageSelection) -> OutlineNode:
    file = selection.source.document.file
    title = PurePath(file.name).stem if file else ""
    first_page = next(iter(selection.pages.values()))
    entries = {"/Title": text(title), "/Dest": [first_page, Name.Fit]}
    return OutlineNode(as_dict(selection.output.add(entries)))


def _graft(selection: PageSelection, top: OutlineNode) -> None:
    branches: dict[IndexedBookmark | None, OutlineNode] = {None: top}
    for bookmark in _with_ancestors(selection):
        above = branches[bookmark.parent]
        if bookmark.page is not None and bookmark.page not in selection.pages:
            branches[bookmark] = above
            continue
        item = selection.edit(bookmark.item)
        branches[bookmark] = OutlineNode(item, is_open=as_int(item.get("/Count")) > 0)
        above.children.append(branches[bookmark])
        for key in LINKS:
            item.pop(key, None)
        put(item, retargeted(selection, item))
        if not selection.is_whole:
            put(item, {"/SE": None})


def _with_ancestors(selection: PageSelection) -> list[IndexedBookmark]:
    outline = selection.source.index(OutlineIndex)
    if selection.is_whole:
        return outline.bookmarks
    found: set[IndexedBookmark] = set()
    for page in (None, *selection.pages):
        bookmark: IndexedBookmark | None
        for bookmark in outline.by_home.get(page, ()):
            while bookmark and bookmark not in found:
                found.add(bookmark)
                bookmark = bookmark.parent
    return sorted(found, key=lambda bookmark: bookmark.position)
