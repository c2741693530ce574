"""Bookmarks. One that led to a page that is gone goes, and its children move up."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import PurePath
from typing import Literal

from pypdf.generic import DictionaryObject

from tools.core.document import Document
from tools.core.objects import as_dict, as_int, as_text, build, put, text
from tools.core.structure.destinations import Destinations, destination_of, retargeted
from tools.core.structure.shares import Share, Source

OutlineMode = Literal["keep", "per_file", "none"]
_LINKS = dict.fromkeys(("/Parent", "/Prev", "/Next", "/First", "/Last", "/Count"))


@dataclass(eq=False)
class Bookmark:
    item: DictionaryObject
    parent: "Bookmark | None"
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
        bookmark: Bookmark | None = self
        while page is not None and bookmark and bookmark.opening_page is None:
            bookmark.opening_page = page
            bookmark = bookmark.parent


class Outline:
    def __init__(self, source: Source) -> None:
        self.bookmarks: list[Bookmark] = []
        """In reading order."""
        self.by_home: dict[int | None, list[Bookmark]] = defaultdict(list)
        destinations, seen = source.index(Destinations), set()
        first = as_dict(as_dict(source.catalog.get("/Outlines")).get("/First"))
        pending: list[tuple[DictionaryObject, Bookmark | None]] = [(first, None)]
        while pending:
            item, parent = pending.pop()
            if not item or id(item) in seen:
                continue
            seen.add(id(item))
            page = destinations.page_of(destination_of(item))
            home = parent.home if page is None and parent else page
            depth = parent.depth + 1 if parent else 0
            bookmark = Bookmark(item, parent, len(self.bookmarks), depth, page, home)
            self.bookmarks.append(bookmark)
            bookmark.open_at(page)
            source.page_bound.add(source.number(item))
            if page is not None or ("/First" not in item and destination_of(item) is None):
                self.by_home[home].append(bookmark)
            pending += [
                (as_dict(item.get("/Next")), parent),
                (as_dict(item.get("/First")), bookmark),
            ]


@dataclass
class _Branch:
    item: DictionaryObject
    is_open: bool
    children: list["_Branch"] = field(default_factory=list)
    shown: int = 0
    """How many bookmarks below it show while it is open."""


def join_outlines(shares: Sequence[Share], mode: OutlineMode) -> None:
    output = shares[0].output
    root = _new_branch(output, {"/Type": "/Outlines"})
    for share in shares if mode != "none" else ():
        top = root
        if mode == "per_file":
            top = _file_branch(share)
            root.children.append(top)
        _graft(share, top)
    _link(root)
    put(output.catalog, {"/Outlines": root.item if root.children else None})
    if not root.children and output.catalog.get("/PageMode") == "/UseOutlines":
        put(output.catalog, {"/PageMode": None})


def _new_branch(output: Document, entries: dict[str, object]) -> _Branch:
    item = build(entries)
    output.add(item)
    return _Branch(item, is_open=True)


def _file_branch(share: Share) -> _Branch:
    file = share.source.document.file
    title = PurePath(file.name).stem if file else ""
    first_page = next(iter(share.pages.values()))
    return _new_branch(share.output, {"/Title": text(title), "/Dest": [first_page, "/Fit"]})


def _graft(share: Share, top: _Branch) -> None:
    branches: dict[Bookmark | None, _Branch] = {None: top}
    for bookmark in _with_ancestors(share):
        above = branches[bookmark.parent]
        if bookmark.page is not None and bookmark.page not in share.pages:
            branches[bookmark] = above
            continue
        item = share.edit(bookmark.item)
        branches[bookmark] = _Branch(item, is_open=as_int(item.get("/Count")) > 0)
        above.children.append(branches[bookmark])
        put(item, {**_LINKS, **retargeted(share, item)})
        if not share.is_whole:
            put(item, {"/SE": None})


def _with_ancestors(share: Share) -> list[Bookmark]:
    outline = share.source.index(Outline)
    if share.is_whole:
        return outline.bookmarks
    found: set[Bookmark] = set()
    for page in (None, *share.pages):
        bookmark: Bookmark | None
        for bookmark in outline.by_home.get(page, ()):
            while bookmark and bookmark not in found:
                found.add(bookmark)
                bookmark = bookmark.parent
    return sorted(found, key=lambda bookmark: bookmark.position)


def _link(root: _Branch) -> None:
    branches = [root]
    for branch in branches:
        branches += branch.children
    for branch in reversed(branches):
        if not branch.children:
            continue
        items = [child.item for child in branch.children]
        branch.shown = sum(1 + child.shown * child.is_open for child in branch.children)
        count = branch.shown if branch.is_open else -branch.shown
        put(branch.item, {"/First": items[0], "/Last": items[-1], "/Count": count})
        for item in items:
            put(item, {"/Parent": branch.item})
        for before, after in pairwise(items):
            put(before, {"/Next": after})
            put(after, {"/Prev": before})
