"""Finding the tags of a few pages without reading the whole tree, which can be vast."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pypdf.generic import DictionaryObject, IndirectObject

from tools.core.objects import as_dict, as_list, resolve
from tools.core.structure.shares import Source
from tools.core.trees import read_number_tree


@dataclass
class Kids:
    """An element's kids, with their positions sorted by what decides whether they stay."""

    entries: list[Any]
    elements: dict[int, int] = field(default_factory=dict)
    """By object number."""
    content: dict[int | None, list[int]] = field(default_factory=dict)
    """By page index."""


class Tags:
    """Elements go by their object numbers."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.root = as_dict(source.catalog.get("/StructTreeRoot"))
        self.root_number = source.number(self.root)
        self.parent_tree = read_number_tree(self.root.get("/ParentTree"))
        self._kids: dict[int, Kids] = {}
        self._is_empty: dict[int, bool] = {}

    def owners(self, key: object) -> list[int]:
        """The elements that the parent tree names under a page's or an object's key."""
        entries = (
            as_list(self.parent_tree.get(resolve(key))) if isinstance(resolve(key), int) else []
        )
        return [entry.idnum for entry in entries if type(entry) is IndirectObject]

    def owners_on(self, page_index: int) -> list[int]:
        page = self._source.document.pages[page_index]
        return self.owners(page.get("/StructParents")) or self._survey[0].get(page_index, [])

    def parent_of(self, number: int) -> int | None:
        parent = as_dict(self._source.get(number)).get("/P")
        return parent.idnum if type(parent) is IndirectObject else self._survey[1].get(number)

    def kids_of(self, number: int) -> Kids:
        if number not in self._kids:
            element = as_dict(self._source.get(number))
            kids = self._kids[number] = Kids(as_list(element.get("/K")))
            for position, entry in enumerate(kids.entries):
                kid = resolve(entry)
                if isinstance(kid, dict) and "/S" in kid:
                    kids.elements[self._source.number(kid)] = position
                elif kid is not None:
                    page = as_dict(kid).get("/Pg") or self._page_entry(element)
                    kids.content.setdefault(self._source.page_index(page), []).append(position)
        return self._kids[number]

    def is_empty(self, number: int) -> bool:
        """Whether no content lies under the element, as with a blank cell of a table."""
        if number not in self._is_empty:
            self._is_empty[number] = not any(self.kids_of(n).content for n in self.walk(number))
        return self._is_empty[number]

    def walk(self, top: int) -> Iterator[int]:
        pending, seen = [top], {top}
        while pending:
            number = pending.pop()
            yield number
            fresh = [kid for kid in self.kids_of(number).elements if kid not in seen]
            seen.update(fresh)
            pending += fresh

    def _page_entry(self, element: DictionaryObject) -> object:
        seen = set()
        while element and "/Pg" not in element and id(element) not in seen:
            seen.add(id(element))
            element = as_dict(element.get("/P"))
        return element.get("/Pg")

    @cached_property
    def _survey(self) -> tuple[dict[int | None, list[int]], dict[int, int]]:
        """Owners by page, and parents, for files whose own records of them have gaps."""
        owners: dict[int | None, list[int]] = defaultdict(list)
        parents = {}
        for number in self.walk(self.root_number):
            kids = self.kids_of(number)
            parents.update(dict.fromkeys(kids.elements, number))
            for page in kids.content:
                owners[page].append(number)
        return owners, parents
