"""Reads a document's outline into rows, and writes rows back as its outline."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pypdf.generic import DictionaryObject

from tools.core.document import Document
from tools.core.geometry import PageView
from tools.core.objects import as_dict, as_int, as_name, as_text, put, text
from tools.core.structure.destinations import Destinations, destination_of
from tools.core.structure.shares import Source
from tools.edit.outline.bookmark import Bookmark

_LINKS = ("/Parent", "/Prev", "/Next", "/First", "/Last", "/Count")


def read_outline_rows(document: Document) -> list[tuple[Bookmark, DictionaryObject]]:
    """Each bookmark in reading order, with its dictionary."""
    destinations = Destinations(Source(document))
    root = as_dict(document.catalog.get("/Outlines"))
    rows: list[tuple[Bookmark, DictionaryObject]] = []
    pending, seen = [(root.get("/First"), 0)], {id(root)}
    while pending:
        entry, level = pending.pop()
        item = as_dict(entry)
        if not item or id(item) in seen:
            continue
        seen.add(id(item))
        title = as_text(item.get("/Title")).rstrip("\0")
        page = destinations.page_of(destination_of(item))
        rows.append((Bookmark(title, level, page, len(rows)), item))
        pending += [(item.get("/Next"), level), (item.get("/First"), level + 1)]
    return rows


@dataclass
class _Node:
    item: DictionaryObject
    is_open: bool = True
    children: list["_Node"] = field(default_factory=list)


def write_outline_rows(
    document: Document,
    bookmarks: Sequence[Bookmark],
    present: Sequence[tuple[Bookmark, DictionaryObject]],
) -> None:
    root = _Node(as_dict(document.add({"/Type": "/Outlines"})))
    nodes, path = [root], [root]
    for bookmark in bookmarks:
        before, entries = (None, None) if bookmark.origin is None else present[bookmark.origin]
        node = _node(document, bookmark, before, entries or DictionaryObject())
        del path[max(bookmark.level, 0) + 1 :]
        path[-1].children.append(node)
        path.append(node)
        nodes.append(node)
    for node in reversed(nodes):
        _link_children(node)
    put(document.catalog, {"/Outlines": root.item if bookmarks else None})
    if not bookmarks and as_name(document.catalog.get("/PageMode")) == "/UseOutlines":
        put(document.catalog, {"/PageMode": None})


def _node(
    document: Document, bookmark: Bookmark, before: Bookmark | None, entries: DictionaryObject
) -> _Node:
    item = as_dict(document.add({key: entries.get(key) for key in entries if key not in _LINKS}))
    if before is None or before.title != bookmark.title or "/Title" not in item:
        put(item, {"/Title": text(bookmark.title)})
    if before is None or before.page != bookmark.page:
        put(item, {"/A": None, "/SE": None, "/Dest": _top_of_page(document, bookmark.page)})
    return _Node(item, is_open=as_int(entries.get("/Count")) >= 0)


def _top_of_page(document: Document, index: int | None) -> list[object] | None:
    """The corner that is seen at the top left, at whatever zoom the reader has."""
    if index is None:
        return None
    page = document.pages[index]
    return [page, "/XYZ", *PageView(page).to_user.point(0, 0), None]


def _link_children(node: _Node) -> None:
    """Its children's own counts must be set already."""
    items = [child.item for child in node.children]
    if not items:
        return
    for before, item, after in zip([None, *items], items, [*items[1:], None], strict=False):
        put(item, {"/Parent": node.item, "/Prev": before, "/Next": after})
    shown = sum(1 + max(as_int(item.get("/Count")), 0) for item in items)
    count = shown if node.is_open else -shown
    put(node.item, {"/First": items[0], "/Last": items[-1], "/Count": count})
