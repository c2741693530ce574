"""What a document really draws. A resource that nothing draws any more must not stay in it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lembar.base.errors import DamagedFile
from lembar.base.messages import _
from lembar.pdf.content.interpreter import ContentScope, is_form
from lembar.pdf.content.operands import REGULAR
from lembar.pdf.content.resources import Resources
from lembar.pdf.document.annotations.entries import annotations_of, appearances
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.document.graph import dictionaries, replace_everywhere
from lembar.pdf.syntax.objects import Dictionary, Stream, as_dict, as_stream, resolve
from lembar.pdf.syntax.parser import parse_name

_NAME = re.compile(rb"/" + REGULAR + rb"*")
_RESOURCE_CATEGORIES = ("/XObject", "/Pattern", "/ExtGState", "/Font", "/Shading", "/Properties")


class DrawnStream(NamedTuple):
    scope: ContentScope
    names: set[str]
    is_on_page: bool
    """A page or a form on one, and not an appearance, a pattern, a soft mask or a glyph."""


def drawn_content(document: Document) -> Iterator[DrawnStream]:
    """Each content stream that can be drawn, in its own space."""
    defaults = Resources((as_dict(form_of(document).get("/DR")),))
    pending: list[tuple[Dictionary, Resources, bool]] = [
        (appearance, defaults, False)
        for annotation in annotations_of(document)
        for appearance in appearances(annotation)
    ]
    pending += [(page, Resources(), True) for page in reversed(document.pages)]
    seen: set[tuple[int, ...]] = set()
    while pending:
        owner, outer, is_on_page = pending.pop()
        # What a stream without resources of its own draws depends on who draws it.
        key = id(owner), *map(id, outer.within(owner)[:1]), is_on_page
        if key in seen:
            continue
        seen.add(key)
        scope = readable_scope(owner, outer)
        names: set[str] = {parse_name(name) for name in set(_NAME.findall(scope.content))}
        inner = list(_inner_content(scope.resources, names))
        yield DrawnStream(scope, names, is_on_page)
        pending += [(stream, within, is_on_page and direct) for stream, within, direct in inner]


def readable_scope(owner: Dictionary, outer: Resources | None = None) -> ContentScope:
    try:
        return ContentScope.of(owner, outer)
    except DamagedFile as problem:
        raise DamagedFile(
            _(
                "Part of this file cannot be decoded, so it cannot be checked. Repair the file "
                "first, or get another copy."
            )
        ) from problem


def drop_undrawn(document: Document, successors: dict[int, object] | None = None) -> None:
    """`successors` are edited copies by the `id` of their originals, for tags to point at."""
    holders: dict[int, Dictionary] = {}
    used: set[tuple[int, str]] = set()
    for scope, names, _is_on_page in drawn_content(document):
        for kind in _RESOURCE_CATEGORIES:
            listed = [as_dict(resources.get(kind)) for resources in scope.resources]
            holders |= {id(holder): holder for holder in listed if holder}
            unfound = set(names)
            for holder in listed:
                used |= {(id(holder), name) for name in unfound & holder.keys()}
                unfound -= holder.keys()
    # Fields name these fonts when they are next filled in.
    defaults = as_dict(form_of(document).get("/DR"))
    holders.pop(id(as_dict(defaults.get("/Font"))), None)
    dropped: dict[int, object] = {}
    kept: set[int] = set()
    for holder in holders.values():
        for name, value in list(holder.items()):
            if (id(holder), name) in used:
                kept.add(id(resolve(value)))
            else:
                dropped[id(resolve(value))] = resolve(holder.pop(name))
    _release_from_struct_tree(document, {key: (successors or {}).get(key) for key in dropped}, kept)


def _release_from_struct_tree(
    document: Document, dropped: dict[int, object], kept: set[int]
) -> None:
    """Tags can refer to a form or an image, and would keep it in the file."""
    if "/StructTreeRoot" not in document.catalog:
        return
    replacements: dict[int, object] = {}
    for reference in dictionaries(document):
        if "/Stm" not in reference and "/Obj" not in reference:
            continue
        target = as_stream(reference.get("/Stm", reference.get("/Obj")))
        if target is not None and id(target) not in kept and "/StmOwn" not in reference:
            successor = dropped.get(id(target))
            replacements[id(reference if successor is None else target)] = successor
    replace_everywhere(document, replacements)


def _inner_content(
    resources: Resources, names: set[str]
) -> Iterator[tuple[Stream, Resources, bool]]:
    for name in sorted(names):
        form = as_stream(resources.find("/XObject", name))
        if form is not None and is_form(form):
            yield form, resources, True
        mask = as_dict(as_dict(resources.find("/ExtGState", name)).get("/SMask"))
        for stream in map(as_stream, (resources.find("/Pattern", name), mask.get("/G"))):
            if stream is not None:
                yield stream, resources, False
        font = as_dict(resources.find("/Font", name))
        for glyph in map(as_stream, as_dict(font.get("/CharProcs")).values()):
            if glyph is not None:
                yield glyph, resources.within(font), False
