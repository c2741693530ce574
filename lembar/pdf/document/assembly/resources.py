"""A page takes along only the resources that it draws, however many it lists."""

from collections.abc import Iterable, Iterator
from functools import cache

from lembar.base.errors import DamagedFile
from lembar.pdf.document.annotations.entries import appearances
from lembar.pdf.document.document import Document
from lembar.pdf.document.selection import PageSelection, PageSource
from lembar.pdf.syntax.objects import (
    Dictionary,
    Reference,
    Stream,
    as_dict,
    as_name,
    as_stream,
    put,
)
from lembar.pdf.syntax.parser import parse_name
from lembar.pdf.syntax.scanner import names_in
from lembar.pdf.syntax.streams import page_content, stream_data

_NAMED_KINDS = (
    "/XObject",
    "/Font",
    "/Pattern",
    "/Shading",
    "/ExtGState",
    "/ColorSpace",
    "/Properties",
)
_MAY_DRAW = {"/XObject": b"", "/Pattern": b"", "/Font": b"/CharProcs", "/ExtGState": b"/SMask"}
"""The kinds of resource that can have content, each with a key that such a one has."""
_IMPLIED = {"/DefaultGray", "/DefaultRGB", "/DefaultCMYK"}


class _Pruner:
    """A holder has content of its own: a page, a form, a tiling pattern or a Type 3 font."""

    def __init__(self, source: PageSource) -> None:
        self._source = source
        self._pruned: dict[int, Dictionary] = {}
        self._parse_name = cache(parse_name)

    def resources_used(self, holder: Dictionary) -> Dictionary:
        number = self._source.number(holder)
        if number not in self._pruned:
            resources = as_dict(holder.get("/Resources"))
            try:
                self._pruned[number] = _only(resources, self._names_used(holder, resources))
            except DamagedFile:
                self._pruned[number] = resources
        return self._pruned[number]

    def _names_used(self, holder: Dictionary, resources: Dictionary) -> set[str]:
        names, pending, seen = set(_IMPLIED), [holder], {id(holder)}
        while pending:
            found: set[str] = set(map(self._parse_name, names_in(_content(pending.pop()))))
            for drawn in _drawn_with(_only(resources, found - names)):
                names.add(as_name(drawn.get("/ColorSpace")))
                # A holder without resources draws with those of whatever draws it.
                if _is_holder(drawn) and "/Resources" not in drawn and id(drawn) not in seen:
                    seen.add(id(drawn))
                    pending.append(drawn)
            names |= found
        return names


def prune_resources(selection: PageSelection) -> None:
    pruner, originals = selection.source.index(_Pruner), selection.source.document.pages
    pending: list[Dictionary] = []
    for index, page in selection.pages.items():
        resources = pruner.resources_used(originals[index])
        put(page, {"/Resources": resources})
        pending += _drawn_with(resources)
    if selection.is_repeat:
        return  # The first selection has these pages too, and prunes their forms.
    pending += [it for annotation in selection.annotations for it in appearances(annotation)]
    for drawn in _each_once(pending):
        selection.drawn.append(drawn)
        if _is_holder(drawn) and as_dict(drawn.get("/Resources")):
            resources = pruner.resources_used(drawn)
            pending += _drawn_with(resources)
            if _size(resources) < _size(as_dict(drawn.get("/Resources"))):
                put(selection.edit(drawn), {"/Resources": resources})


def drop_unused_resources(document: Document) -> None:
    """The same, in place, for a document that keeps all its pages."""
    pruner, pending = _Pruner(PageSource(document)), list(document.pages)
    for holder in _each_once(pending):
        if _is_holder(holder) and (listed := as_dict(holder.get("/Resources"))):
            resources = pruner.resources_used(holder)
            pending += _drawn_with(resources)
            if _size(resources) < _size(listed):
                put(holder, {"/Resources": resources})


def everything_listed(pages: Iterable[Dictionary]) -> Iterator[Stream]:
    """The images and forms among the pages' resources, whether drawn or not."""
    pending = list(pages)
    listings: set[int] = set()
    for holder in _each_once(pending):
        listing = as_dict(as_dict(holder.get("/Resources")).get("/XObject"))
        if listing and id(listing) not in listings:
            listings.add(id(listing))
            pending += filter(None, map(as_stream, listing.values()))
        if isinstance(holder, Stream):
            yield holder


def _each_once(pending: list[Dictionary]) -> Iterator[Dictionary]:
    seen = set()
    while pending:
        item = pending.pop()
        if id(item) not in seen:
            seen.add(id(item))
            yield item


def _only(resources: Dictionary, names: set[str]) -> Dictionary:
    kept = Dictionary(resources)
    for kind in filter(resources.__contains__, _NAMED_KINDS):
        if listing := as_dict(resources[kind]):
            # Whichever is shorter is gone through: a listing may name every picture of a book.
            candidates = listing if len(listing) < 4 * len(names) else sorted(names)
            used = Dictionary(
                {it: listing[it] for it in candidates if it in names and it in listing}
            )
            if used:
                kept[kind] = used
            else:
                del kept[kind]
    return kept


def _size(resources: Dictionary) -> int:
    return sum(len(as_dict(resources.get(kind))) for kind in _NAMED_KINDS)


def _drawn_with(resources: Dictionary) -> Iterator[Dictionary]:
    for kind, sign in _MAY_DRAW.items():
        for entry in as_dict(resources[kind]).values() if kind in resources else ():
            # A font that is parsed has all its widths written afresh in every part.
            body = entry.store.verbatim[entry.number] if type(entry) is Reference else b""
            if body and body.find(sign) < 0:
                continue
            drawn = as_dict(entry)
            if kind == "/ExtGState":
                drawn = as_dict(as_dict(drawn.get("/SMask")).get("/G"))
            if isinstance(drawn, Stream) or "/CharProcs" in drawn:
                yield drawn


def _is_holder(drawn: Dictionary) -> bool:
    return as_name(drawn.get("/Subtype")) != "/Image"


def _content(holder: Dictionary) -> bytes:
    if isinstance(holder, Stream):
        return stream_data(holder)
    if "/CharProcs" in holder:
        return b"\n".join(map(stream_data, as_dict(holder.get("/CharProcs")).values()))
    return page_content(holder)
