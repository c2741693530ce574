"""Prunes the structure tree to the content of some pages."""

from typing import Any

from lembar.pdf.document.selection import PageSelection
from lembar.pdf.document.struct_tree.index import StructKids, StructTreeIndex
from lembar.pdf.syntax.objects import (
    Dictionary,
    as_dict,
    as_list,
    one_or_all,
    put,
    reference_to,
    resolve,
    shallow_copy,
)


def prune_tags(selection: PageSelection, marked: list[Dictionary]) -> tuple[list[Any], set[int]]:
    """Gives the root's kids, and the elements that stay. `marked` are tagged objects."""
    tags = selection.source.index(StructTreeIndex)
    owners = [number for page in selection.pages for number in tags.owners_on(page)]
    for item in marked:
        owners += tags.owners_of(item)
    pruning = _Pruning(selection, tags, owners, marked)
    return pruning.run(), pruning.kept


class _Pruning:
    def __init__(
        self,
        selection: PageSelection,
        tags: StructTreeIndex,
        owners: list[int],
        marked: list[Dictionary],
    ) -> None:
        self._selection = selection
        self._tags = tags
        self._marked = {id(item): item for item in marked}
        self.kept: set[int] = set()
        self._empty: set[int] = set()
        self._parents: dict[int, int | None] = {}
        pending = set(owners)
        while pending := pending - self.kept - {tags.root_number}:
            parents = tags.parents_of(list(pending))
            self.kept.update(parents)
            self._parents |= parents
            pending = set(filter(None, parents.values()))

    def run(self) -> list[Any]:
        selection, tags = self._selection, self._tags
        doubtful = self.kept
        if not selection.is_repeat:
            pages = selection.source.document.pages
            present = [*(pages[index] for index in selection.pages), *self._marked.values()]
            known = self.kept.union(map(selection.source.number, present))
            doubtful = tags.reaching_beyond(list(self.kept), known)
        staying = {number: self._staying_kids(number) for number in [tags.root_number, *doubtful]}
        for number in sorted(doubtful | self._empty):
            element = as_dict(selection.source.get(number))
            changes = self._changes(element, tags.kids_of(number), staying.get(number))
            if changes or selection.is_repeat:
                put(selection.edit(element), changes)
        return staying[tags.root_number]

    def _staying_kids(self, number: int) -> list[Any]:
        kids, pages = self._tags.kids_of(number), self._selection.pages
        listed = kids.elements.keys() & self._parents.keys()
        positions = {kids.elements[kid] for kid in listed if self._parents[kid] == number}
        on_pages = kids.content if len(kids.content) < len(pages) else [*pages, None]
        for page in on_pages:
            positions.update(
                position
                for position in kids.content.get(page, ())
                if self._content_stays(kids.entries[position], page)
            )
        if kids.elements and len(positions) < len(kids.entries):
            self._add_empty_neighbours(kids, positions)
        return [kids.entries[position] for position in sorted(positions)]

    def _content_stays(self, entry: Any, page: int | None) -> bool:
        if isinstance(entry, int) or "/Obj" not in as_dict(entry):
            return page in self._selection.pages
        return id(resolve(as_dict(entry).get("/Obj"))) in self._marked

    def _add_empty_neighbours(self, kids: StructKids, positions: set[int]) -> None:
        """An element without content stays with the sibling before it, or else the one after."""
        for position in sorted(positions):
            position += 1
            while position not in positions and self._keep_if_empty(kids, position):
                positions.add(position)
                position += 1
        position = min(positions, default=0) - 1
        while self._keep_if_empty(kids, position):
            positions.add(position)
            position -= 1

    def _keep_if_empty(self, kids: StructKids, position: int) -> bool:
        source = self._selection.source
        number = kids.numbers.get(position)
        if number is None or not self._tags.is_empty(number):
            return False
        page = source.page_index(as_dict(source.get(number)).get("/Pg"))
        if page is not None and page not in self._selection.pages:
            return False
        below = list(self._tags.walk(number))
        self.kept.update(below)
        self._empty.update(below)
        return True

    def _changes(
        self, element: Dictionary, kids: StructKids, staying: list[Any] | None
    ) -> dict[str, Any]:
        selection = self._selection
        changes: dict[str, Any] = {}
        if staying is not None and len(staying) < len(kids.entries):
            # The replacement text would still spell what was on the other pages.
            changes = {"/K": staying, "/ActualText": None}
        if selection.is_repeat:
            changes["/K"] = one_or_all(
                list(map(_own_copy, kids.entries if staying is None else staying))
            )
        if (
            "/Pg" in element
            and selection.source.page_index(element.get("/Pg")) not in selection.pages
        ):
            changes["/Pg"] = None
        if "/Ref" in element:
            targets = filter(reference_to, as_list(element.get("/Ref")))
            changes["/Ref"] = [
                target for target in targets if selection.source.number(target) in self.kept
            ] or None
        return changes


def _own_copy(entry: Any) -> Any:
    """A pointer to content names its page, so a repeated page needs its own."""
    kid = as_dict(entry)
    return shallow_copy(kid) if kid and "/S" not in kid else entry
