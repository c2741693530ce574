"""The tree that holds a document's pages: read into a flat list, and written from one."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, TypeAlias, overload

from lembar.base import limits
from lembar.pdf.syntax.objects import (
    Array,
    Dictionary,
    Name,
    Reference,
    Stream,
    as_array,
    as_dict,
    as_int,
    as_rectangle,
    build,
    inherited,
    put,
    reference_to,
    resolve,
    shallow_copy,
)
from lembar.pdf.syntax.store import ObjectStore

Page: TypeAlias = Dictionary
"""Has its inherited attributes filled in, and a `reference`."""

_INHERITED = ("/Resources", "/MediaBox", "/CropBox", "/Rotate")
_LETTER = (0, 0, 612, 792)
_KIDS_PER_NODE = 500
_PAGE_TYPE = re.compile(rb"/Type\s*/Page[\s/>]")


class StoredPages(Sequence[Page]):
    """A file's pages, each parsed when it is first asked for."""

    def __init__(self, store: ObjectStore, numbers: list[int]) -> None:
        self._page = store.get_object
        self.numbers = numbers

    def __len__(self) -> int:
        return len(self.numbers)

    def __iter__(self) -> Iterator[Page]:
        return map(self._page, self.numbers)

    @overload
    def __getitem__(self, index: int) -> Page: ...
    @overload
    def __getitem__(self, index: slice) -> list[Page]: ...
    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return list(map(self._page, self.numbers[index]))
        return self._page(self.numbers[index])


def read_pages(store: ObjectStore, root: object) -> StoredPages:
    numbers: list[int] = []
    seen: set[int] = set()
    pending: list[tuple[object, dict[str, Any]]] = [(root, {})]
    while pending:
        entry, attributes = pending.pop()
        limits.check_page_count(len(numbers))
        if type(entry) is Reference and _is_plainly_new_page(store, entry.number):
            store.finishers[entry.number] = partial(_complete, store, attributes)
            store.page_tree.add(entry.number)
            numbers.append(entry.number)
            continue
        node = as_dict(entry)
        reference = reference_to(node)
        is_listed = id(node) in seen or bool(reference and reference.number in store.page_tree)
        is_branch = "/Kids" in node and node.get("/Type") != "/Page"
        if is_branch and id(node) not in seen:
            attributes = attributes | _attributes_to_hand_down(store, node)
            kids = as_array(node.get("/Kids"))
            store.bodies([kid.number for kid in kids if type(kid) is Reference])
            pending += [(kid, attributes) for kid in reversed(kids)]
        elif _is_page(node):
            # A page that the tree lists twice becomes two pages.
            numbers.append(_complete(store, attributes, shallow_copy(node) if is_listed else node))
        elif node.get("/Type") != "/Pages" and not is_branch:
            store.repairs.add("pages")
            continue
        seen.add(id(node))
        if (reference := reference_to(node)) is not None:
            store.page_tree.add(reference.number)
    limits.check_page_count(len(numbers))
    return StoredPages(store, numbers)


def stray_pages(store: ObjectStore) -> StoredPages:
    """Every page in the file, for when the tree is lost. Their order is a guess."""
    nodes = [
        as_dict(store.get_object(number)) for number in sorted(store.numbers_mentioning(b"/Page"))
    ]
    return read_pages(
        store, build({"/Kids": [_with_inheritance(n) for n in nodes if n.get("/Type") == "/Page"]})
    )


def write_pages(store: ObjectStore, pages: Sequence[Page]) -> Dictionary:
    """A new tree over the pages, which become its children."""
    root = _node(store, len(pages))
    if len(pages) <= _KIDS_PER_NODE:
        return _adopt(root, pages)
    runs = [pages[start : start + _KIDS_PER_NODE] for start in range(0, len(pages), _KIDS_PER_NODE)]
    return _adopt(root, [_adopt(_node(store, len(run)), run) for run in runs])


def as_in_stored_tree(store: ObjectStore, value: object) -> object:
    """A page without what `read_pages` handed down to it, which is no change of its own."""
    if not isinstance(value, Dictionary) or not value.reference:
        return value
    if value.reference.number not in store.page_tree:
        return value
    stored = as_dict(store.as_stored(value.reference.number))
    handed_down = [
        key
        for key in _INHERITED
        if key not in stored and resolve(value.get(key)) in (inherited(stored, key), {})
    ]
    return Dictionary({key: entry for key, entry in value.items() if key not in handed_down})


def rotate(page: Page, degrees: int) -> None:
    """Clockwise. Viewers ignore a rotation that is no multiple of 90."""
    present = as_int(page.get("/Rotate"))
    put(page, {"/Rotate": ((0 if present % 90 else present) + degrees) % 360})


def _node(store: ObjectStore, count: int) -> Dictionary:
    node = build({"/Type": Name.Pages, "/Count": count})
    store.add(node)
    return node


def _adopt(parent: Dictionary, kids: Sequence[Dictionary]) -> Dictionary:
    put(parent, {"/Kids": list(kids)})
    link = build({"/Parent": parent})
    for kid in kids:
        kid.update(link)
    return parent


def _is_plainly_new_page(store: ObjectStore, number: int) -> bool:
    """Told from its bytes. Whatever is less plain is parsed at once."""
    body = store.verbatim[number]
    is_leaf = body.startswith(b"<<") and body.find(b"/Kids") < 0 and number not in store.page_tree
    return is_leaf and _PAGE_TYPE.search(body) is not None


def _is_page(node: Dictionary) -> bool:
    if node.get("/Type") == "/Page":
        return True
    looks_like_one = "/Contents" in node or "/MediaBox" in node
    return looks_like_one and "/Kids" not in node and not isinstance(node, Stream)


def _attributes_to_hand_down(store: ObjectStore, node: Dictionary) -> dict[str, Any]:
    attributes = {key: node.get(key) for key in _INHERITED if resolve(node.get(key)) is not None}
    if isinstance(attributes.get("/Resources"), dict):
        # Written once, not once for each page.
        attributes["/Resources"] = store.add(attributes["/Resources"])
    return attributes


def _with_inheritance(page: Page) -> Page:
    put(page, {key: inherited(page, key) for key in _INHERITED})
    return page


def _complete(store: ObjectStore, attributes: dict[str, Any], page: Page) -> int:
    """Gives its number."""
    for key, value in attributes.items():
        if key not in page:
            put(page, {key: Array(value) if isinstance(value, list) else value})
    if as_rectangle(page.get("/MediaBox")) is None:
        put(page, {"/MediaBox": as_rectangle(attributes.get("/MediaBox")) or _LETTER})
    if "/Resources" not in page or page.get("/Type") != "/Page":
        put(page, {"/Type": Name.Page, "/Resources": page.get("/Resources", {})})
    return (reference_to(page) or store.add(page)).number


def is_wanted(preview_page: int | None, index: int, page_count: int) -> bool:
    """Whether anyone will see this page of a result. A preview past the end shows the last."""
    return preview_page is None or index == min(preview_page, page_count - 1)
