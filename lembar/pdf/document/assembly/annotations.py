"""Annotations stay with their page. A link to a page that is gone goes too."""

from collections.abc import Iterator
from typing import Any

from lembar.pdf.document.destinations import is_left_behind, needs_no_change, retargeted
from lembar.pdf.document.plain_links import link_target
from lembar.pdf.document.selection import PageSelection
from lembar.pdf.syntax.objects import (
    Dictionary,
    Reference,
    as_dict,
    as_list,
    put,
    resolve,
    shallow_copy,
)


def keep_annotations(selection: PageSelection) -> None:
    for index, page in selection.pages.items():
        if "/Annots" in page:
            put(page, {"/Annots": list(_kept(selection, as_list(page["/Annots"]), index)) or None})
        put(page, retargeted(selection, page))


def _kept(selection: PageSelection, entries: list[Any], page_index: int) -> Iterator[object]:
    store, page_number = selection.source.document.store, selection.source.page_numbers[page_index]
    stored = [it.number for it in entries if type(it) is Reference and it.store is store]
    store.bodies(stored)
    may_stay_unparsed = len(stored) == len(entries) and not selection.is_repeat
    for entry in entries:
        target = link_target(entry, page_number) if may_stay_unparsed else None
        if needs_no_change(selection, target):
            selection.keep_as_it_is(entry)
            yield entry
        elif target and not selection.is_whole and is_left_behind(selection, target):
            continue
        elif isinstance(found := resolve(entry), Dictionary) and _keep(
            selection, found, page_index
        ):
            selection.annotations.append(found)
            yield selection.current(found)


def _keep(selection: PageSelection, annotation: Dictionary, page_index: int) -> bool:
    changes = retargeted(selection, annotation)
    is_dead = any(changes.get(key, True) is None for key in ("/A", "/Dest"))
    if is_dead and annotation.get("/Subtype") == "/Link" and not selection.first.is_whole:
        return False
    if selection.is_repeat and "/AP" in annotation:
        changes["/AP"] = shallow_copy(as_dict(annotation.get("/AP")))
    if "/P" in annotation and selection.source.page_index(annotation.get("/P")) != page_index:
        changes["/P"] = None  # It could drag along a page that another program deleted.
    selection.keep(annotation)
    if changes:
        put(selection.edit(annotation), changes)
    return True
