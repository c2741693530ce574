"""Named destinations, and whatever leads to a place in the document."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from lembar.pdf.document.plain_links import WEB_ADDRESS, Target, action_target, explicit_target
from lembar.pdf.document.selection import PageSelection, PageSource, UniqueNames
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Reference,
    as_array,
    as_bytes,
    as_dict,
    as_list,
    build,
    ensure_dict,
    put,
    resolve,
    shallow_copy,
)
from lembar.pdf.syntax.trees import name_tree, read_name_tree

_LONGEST_ACTION_CHAIN = 50
_WAYS_TO_LEAD = ("/Dest", "/A", "/OpenAction", "/AA")


class Destinations:
    def __init__(self, source: PageSource) -> None:
        self._source = source
        older = as_dict(source.catalog.get("/Dests"))
        self.older_keys = {spelling_of(key): key for key in older}
        """Those in the catalog's dictionary, from before name trees."""
        self.named = named_destinations(source.catalog)
        self._pages: dict[bytes, int | None] = {}
        self.plain: set[bytes] = set()
        """Of the names looked up so far, those that hold only a page and a view."""

    @cached_property
    def by_page(self) -> dict[int | None, list[bytes]]:
        stored = [it.number for it in self.named.values() if type(it) is Reference]
        self._source.document.store.bodies(stored)
        names = defaultdict(list)
        for name in self.named:
            names[self._page_named(name)].append(name)
        return names

    def page_of(self, destination: object) -> int | None:
        name = spelling_of(destination)
        return self._page_named(name) if name else self._explicit_page(destination)

    def page_at(self, target: Target) -> int | None:
        if isinstance(target, bytes):
            return self._page_named(target)
        return self._source.page_indices.get(target)

    def page_led_to(self, holder: Dictionary) -> int | None:
        """By a link or a bookmark."""
        target = action_target(holder.get("/A"))
        return self.page_at(target) if target else self.page_of(destination_of(holder))

    def _page_named(self, name: bytes) -> int | None:
        if name not in self._pages:
            destination = self.named.get(name)
            if (number := explicit_target(destination)) is not None:
                self.plain.add(name)
                self._pages[name] = self._source.page_indices.get(number)
            else:
                self._pages[name] = self._explicit_page(destination)
        return self._pages[name]

    def _explicit_page(self, destination: object) -> int | None:
        page = next(iter(explicit_destination(destination)), None)
        if isinstance(page, int):
            return page if 0 <= page < len(self._source.page_numbers) else None
        return self._source.page_index(page)


def named_destinations(catalog: Dictionary) -> dict[bytes, Any]:
    older = {spelling_of(key): value for key, value in as_dict(catalog.get("/Dests")).items()}
    return older | read_name_tree(as_dict(catalog.get("/Names")).get("/Dests"))


def join_destinations(selections: Sequence[PageSelection]) -> None:
    in_tree: dict[bytes, Any] = {}
    in_catalog: dict[str, Any] = {}
    names: UniqueNames[bytes] = UniqueNames()
    for selection in selections:
        index = selection.source.index(Destinations)
        kept = [name for page in selection.pages for name in index.by_page.get(page, ())]
        selection.renamed_destinations = names.claim(kept)
        for name in kept:
            value = index.named[name]
            if name not in index.plain:
                value = _moved_explicit(selection, value)
            if name in selection.renamed_destinations or name not in index.older_keys:
                in_tree[selection.renamed_destinations.get(name, name)] = value
            else:
                in_catalog[index.older_keys[name]] = value
    output = selections[0].output
    put(output.catalog, {"/Dests": output.add(in_catalog) if in_catalog else None})
    if in_tree:
        put(ensure_dict(output.catalog, "/Names"), {"/Dests": output.add(name_tree(in_tree))})


def destination_of(holder: Dictionary) -> Any:
    """Where a link or a bookmark leads, if that is in the document."""
    action = as_dict(holder.get("/A"))
    return resolve(action.get("/D") if action.get("/S") == "/GoTo" else holder.get("/Dest"))


def retargeted(selection: PageSelection, holder: Dictionary) -> dict[str, Any]:
    """The entries of an annotation, bookmark, page or catalog that must change, for `put`."""
    changes = {}
    for key in filter(holder.__contains__, _WAYS_TO_LEAD):
        if key == "/A" and needs_no_change(selection.first, action_target(holder[key])):
            continue
        value = resolve(holder[key])
        if value is None:
            continue
        if key == "/AA":
            moved = _moved_triggers(selection.first, as_dict(value))
        elif isinstance(value, dict) and "/S" in value:
            moved = _moved_action(selection.first, as_dict(value), set())
        else:
            moved = _moved_destination(selection.first, value)
        if moved is not value:
            changes[key] = moved
    return changes


def needs_no_change(selection: PageSelection, target: Target | None) -> bool:
    """Whether what leads there is known to be right as it is."""
    if target is None or target in selection.renamed_destinations:
        return False
    return target == WEB_ADDRESS or not is_left_behind(selection, target)


def is_left_behind(selection: PageSelection, target: Target) -> bool:
    return selection.source.index(Destinations).page_at(target) not in selection.pages


def _moved_triggers(selection: PageSelection, triggers: Dictionary) -> Any:
    actions = {key: as_dict(action) for key, action in triggers.items()}
    moved = {key: _moved_action(selection, action, set()) for key, action in actions.items()}
    return triggers if all(moved[key] is actions[key] for key in moved) else moved


def _moved_action(selection: PageSelection, action: Dictionary, seen: set[int]) -> Any:
    """The action itself, or a changed copy, or None if it leads to a page that is gone."""
    if id(action) in seen or len(seen) > _LONGEST_ACTION_CHAIN:
        return None
    seen.add(id(action))
    changes: dict[str, Any] = {}
    if action.get("/S") == "/GoTo":
        destination = resolve(action.get("/D"))
        moved = _moved_destination(selection, destination)
        if moved is None:
            return None
        if moved is not destination:
            changes["/D"] = moved
    if "/SD" in action and not selection.is_whole:
        changes["/SD"] = None
    following = list(map(as_dict, as_list(action.get("/Next"))))
    chain = [_moved_action(selection, step, seen) for step in following]
    if any(new is not old for new, old in zip(chain, following, strict=True)):
        changes["/Next"] = [step for step in chain if step] or None
    if changes:
        action = shallow_copy(action)
        put(action, changes)
    return action


def _moved_destination(selection: PageSelection, destination: Any) -> Any:
    if selection.source.index(Destinations).page_of(destination) not in selection.pages:
        return None
    name = spelling_of(destination)
    if name:
        return selection.renamed_destinations.get(name, destination)
    return _moved_explicit(selection, destination)


def _moved_explicit(selection: PageSelection, destination: Any) -> Any:
    page, *view = explicit_destination(destination)
    if isinstance(page, int):
        return build([selection.pages[page], *view])
    # A structure destination could lead to the tags of a page that is gone.
    is_safe = selection.is_whole or "/SD" not in as_dict(destination)
    return destination if is_safe else build([page, *view])


def explicit_destination(destination: object) -> list[Any]:
    destination = resolve(destination)
    return as_array(destination.get("/D") if isinstance(destination, dict) else destination)


def spelling_of(name: object) -> bytes:
    """Viewers look a name up among the strings too, and a string among the names."""
    name = resolve(name)
    return name[1:].encode(errors="replace") if isinstance(name, Name) else as_bytes(name)
