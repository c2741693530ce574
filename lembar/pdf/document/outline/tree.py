"""Reads a document's outline into rows, and writes rows back as its outline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from lembar.pdf.document.destinations import Destinations, destination_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView
from lembar.pdf.document.outline.bookmark import Bookmark
from lembar.pdf.document.selection import PageSource
from lembar.pdf.syntax.objects import Dictionary, Name, as_dict, as_int, as_name, as_text, put, text

LINKS = ("/Parent", "/Prev", "/Next", "/First", "/Last", "/Count")


def outline_items(catalog: Dictionary) -> Iterator[tuple[Dictionary, int]]:
    """Each bookmark's dictionary in reading order, with how many it lies under."""
    root = as_dict(catalog.get("/Outlines"))
    pending, seen = [(root.get("/First"), 0)], {id(root)}
    while pending:
        entry, level = pending.pop()
        if (item := as_dict(entry)) and id(item) not in seen:
            seen.add(id(item))
            yield item, level
            pending += [(item.get("/Next"), level), (item.get("/First"), level + 1)]


@dataclass
class OutlineNode:
    item: Dictionary
    is_open: bool = True
    children: list["OutlineNode"] = field(default_factory=list)


def set_outline(document: Document, tops: list[OutlineNode]) -> None:
    """Links indirect items that have no links yet: ISO 32000, 12.3.3."""
    nodes = [OutlineNode(as_dict(document.add({"/Type": Name.Outlines})), children=tops)]
    for node in nodes:
        nodes += node.children
    for node in reversed(nodes):
        _link_children(node)
    put(document.catalog, {"/Outlines": nodes[0].item if tops else None})
    if not tops and as_name(document.catalog.get("/PageMode")) == "/UseOutlines":
        put(document.catalog, {"/PageMode": None})


def read_outline_rows(document: Document) -> list[tuple[Bookmark, Dictionary]]:
    page_of = Destinations(PageSource(document)).page_of
    return [
        (
            Bookmark(
                as_text(item.get("/Title")).rstrip("\0"), level, page_of(destination_of(item)), row
            ),
            item,
        )
        for row, (item, level) in enumerate(outline_items(document.catalog))
    ]


def write_outline_rows(
    document: Document,
    bookmarks: Sequence[Bookmark],
    present: Sequence[tuple[Bookmark, Dictionary]],
) -> None:
    path = [OutlineNode(Dictionary())]
    for bookmark in bookmarks:
        before, entries = (None, None) if bookmark.origin is None else present[bookmark.origin]
        node = _node(document, bookmark, before, entries or Dictionary())
        del path[max(bookmark.level, 0) + 1 :]
        path[-1].children.append(node)
        path.append(node)
    set_outline(document, path[0].children)


def _node(
    document: Document, bookmark: Bookmark, before: Bookmark | None, entries: Dictionary
) -> OutlineNode:
    item = as_dict(document.add({key: entries.get(key) for key in entries if key not in LINKS}))
    if before is None or before.title != bookmark.title or "/Title" not in item:
        put(item, {"/Title": text(bookmark.title)})
    if before is None or before.page != bookmark.page:
        put(item, {"/A": None, "/SE": None, "/Dest": _destination(document, bookmark)})
    return OutlineNode(item, is_open=as_int(entries.get("/Count")) >= 0)


def _destination(document: Document, bookmark: Bookmark) -> list[object] | None:
    """On the edge that is seen at the left, at whatever zoom the reader has."""
    if bookmark.page is None:
        return None
    page = document.pages[bookmark.page]
    return [page, Name.XYZ, *PageView(page).to_user.point(0, bookmark.top), None]


def _link_children(node: OutlineNode) -> None:
    """Its children's own counts must be set already."""
    items = [child.item for child in node.children]
    if not items:
        return
    for item in items:
        item["/Parent"] = node.item.reference
    for earlier, later in pairwise(items):
        earlier["/Next"], later["/Prev"] = later.reference, earlier.reference
    shown = sum(1 + max(as_int(item.get("/Count")), 0) for item in items)
    count = shown if node.is_open else -shown
    put(node.item, {"/First": items[0], "/Last": items[-1], "/Count": count})
