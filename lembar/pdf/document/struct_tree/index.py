"""Finding the tags of a few pages without reading the whole tree, which can be vast."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, compress
from operator import not_
from typing import Any

from lembar.base.errors import DamagedFile
from lembar.pdf.document.selection import PageSource
from lembar.pdf.document.struct_tree.parent_tree import owners_in, read_parent_tree
from lembar.pdf.syntax.objects import Dictionary, Reference, as_dict, as_list, resolve
from lembar.pdf.syntax.references import references_in
from lembar.pdf.syntax.scanner import REFERENCE_TAIL, STRING
from lembar.pdf.syntax.serializer import serialize_name
from lembar.pdf.syntax.streams import page_content

_STRING = re.compile(STRING, re.DOTALL)
_PARENT = re.compile(rb"/P\s+(\d{1,10})\s+0\s+R")
_ROLE = re.compile(rb"/S\s*/")
_ELEMENT = re.compile(rb"<<.*?/S\s*/", re.DOTALL)
_FIRST_KID_IS_CONTENT = re.compile(rb"/K[\s\[]+\d++(?!%b)" % REFERENCE_TAIL)
_KIDS = re.compile(rb"/K(\s*\[[\d\sR]*+\]|\s[\d\sR]*+(?=[/>]))")
_MAY_MISLEAD = re.compile(rb"[(%#]")
_ATTRIBUTES_OR_PARENT = re.compile(rb"/[AP] \d++ 0 R")
_NO_OBJECT = 9_999_999_999
_BETWEEN_BODIES = b" %d 0 R " % _NO_OBJECT


@dataclass
class StructKids:
    """An element's kids, with their positions sorted by what decides whether they stay."""

    entries: list[Any]
    elements: dict[int, int] = field(default_factory=dict)
    """By object number."""
    numbers: dict[int, int] = field(default_factory=dict)
    """The reverse: by position."""
    content: dict[int | None, list[int]] = field(default_factory=dict)
    """By page index."""


class StructTreeIndex:
    """Elements go by their object numbers."""

    def __init__(self, source: PageSource) -> None:
        self._source = source
        self.root = as_dict(source.catalog.get("/StructTreeRoot"))
        self.root_number = source.number(self.root)
        self.parent_tree = read_parent_tree(self.root.get("/ParentTree"))
        self._verbatim = source.document.store.verbatim
        self._bodies = source.document.store.bodies
        self._kids: dict[int, StructKids] = {}
        self._is_empty: dict[int, bool] = {}

    def owners_on(self, page_index: int) -> list[int]:
        """The elements with content on a page. Careless merges leave keys that mislead."""
        page = self._source.document.pages[page_index]
        mention = b"/Pg %d 0 R" % self._source.number(page)
        listed = list(self._listed(page.get("/StructParents")))
        owners = [
            number
            for number, body in zip(listed, self._bodies(listed), strict=True)
            if body.find(mention) >= 0 or page_index in self.kids_of(number).content
        ]
        if owners or not _has_tagged_content(page):
            return owners
        return self._survey[0].get(page_index, [])

    def owners_of(self, item: Dictionary) -> list[int]:
        """The elements that point at an annotation, an image or the inside of a form."""
        listed = self._listed(item.get("/StructParent", item.get("/StructParents")))
        if not listed or not self._points_at(min(listed), item):
            return []
        return [number for number in listed if self._points_at(number, item)]

    def _listed(self, key: object) -> set[int]:
        key = resolve(key)
        return set(owners_in(self.parent_tree.get(key))) if isinstance(key, int) else set()

    def _points_at(self, number: int, item: Dictionary) -> bool:
        kids = self.kids_of(number)
        pointers = (as_dict(kids.entries[at]) for places in kids.content.values() for at in places)
        return any(resolve(it.get("/Obj", it.get("/Stm"))) is item for it in pointers)

    def parents_of(self, numbers: list[int]) -> dict[int, int | None]:
        """Leaves out whatever is no element."""
        stated = list(map(_parent_in, self._bodies(numbers)))
        parents = dict(zip(numbers, stated, strict=True))
        for number in compress(numbers, map(not_, stated)):
            element = as_dict(self._source.get(number))
            if "/S" not in element:
                del parents[number]
            elif type(parent := element.get("/P")) is Reference:
                parents[number] = parent.number
            else:
                parents[number] = self._survey[1].get(number)
        return parents

    def reaching_beyond(self, numbers: list[int], kept: set[int]) -> set[int]:
        """The elements that may refer to something that is not kept. The rest need no change."""
        bodies = list(map(self._verbatim.__getitem__, numbers))
        parsed = compress(numbers, map(not_, bodies))
        # One search serves all. A reference between two bodies tells whose the others are.
        targets = references_in(_ATTRIBUTES_OR_PARENT.sub(b"", _BETWEEN_BODIES.join(bodies)))
        if targets.count(_NO_OBJECT) != len(bodies) - 1:
            return set(numbers)
        beyond = set(targets) - kept - {_NO_OBJECT}
        positions = accumulate(map(_NO_OBJECT.__eq__, targets))
        reaching = set(compress(positions, map(beyond.__contains__, targets)))
        return {*parsed, *map(numbers.__getitem__, reaching)}

    def kids_of(self, number: int) -> StructKids:
        if number not in self._kids:
            element = as_dict(self._source.get(number))
            kids = self._kids[number] = StructKids(as_list(element.get("/K")))
            for position, entry in enumerate(kids.entries):
                if (kid := self._as_element(entry)) is not None:
                    kids.elements[kid], kids.numbers[position] = position, kid
                elif resolve(entry) is not None:
                    page = as_dict(entry).get("/Pg") or self._page_entry(element)
                    kids.content.setdefault(self._source.page_index(page), []).append(position)
        return self._kids[number]

    def _as_element(self, entry: object) -> int | None:
        if type(entry) is Reference and _ROLE.search(self._verbatim[entry.number]):
            return entry.number
        kid = resolve(entry)
        return self._source.number(kid) if isinstance(kid, dict) and "/S" in kid else None

    def is_empty(self, number: int) -> bool:
        """Whether no content lies under the element, as with a blank cell of a table."""
        if number not in self._is_empty:
            self._is_empty[number] = not any(map(self._has_content, self.walk(number)))
        return self._is_empty[number]

    def _has_content(self, number: int) -> bool:
        body = self._verbatim[number]
        is_plain = body.find(b"(") < 0 and _FIRST_KID_IS_CONTENT.search(body)
        return bool(is_plain or self.kids_of(number).content)

    def walk(self, top: int) -> Iterator[int]:
        pending, seen = [top], {top}
        while pending:
            number = pending.pop()
            yield number
            fresh = [kid for kid in self._elements_under(number) if kid not in seen]
            seen.update(fresh)
            pending += fresh

    def _elements_under(self, number: int) -> Iterable[int]:
        """Without a parse, if its kids are plainly elements and marked content."""
        body = _without_strings(self._verbatim[number])
        found = _KIDS.search(body)
        if found and body.count(b"/K") == 1 and not _MAY_MISLEAD.search(body):
            kids = references_in(found[1])
            if not kids or all(map(_ELEMENT.match, self._bodies(kids))):
                return dict.fromkeys(kids)
        return self.kids_of(number).elements

    def may_mention(self, numbers: Iterable[int], names: Iterable[str]) -> list[int]:
        """Leaves out the elements whose bytes show that they have none of the names."""
        spelt = b"|".join(re.escape(serialize_name(name)) for name in names)
        # A role or a class may be an object of its own, and a name may be spelt otherwise.
        sign = re.compile(rb"%b|/S\s[^/>]*R|/C(?:\s*\[[^\]]*|\s[^/>]*)R|[#%%\x80-\xff]" % spelt)
        return [it for it in numbers if sign.search(self._verbatim[it] or b"#")]

    def _page_entry(self, element: Dictionary) -> object:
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


def _parent_in(body: bytes) -> int | None:
    """None where only a parse can tell."""
    found = _PARENT.findall(_without_strings(body))
    return int(found[0]) if len(found) == 1 else None


def _without_strings(body: bytes) -> bytes:
    return body if body.find(b"(") < 0 else _STRING.sub(b"<>", body)


def _has_tagged_content(page: Dictionary) -> bool:
    properties = as_dict(as_dict(page.get("/Resources")).get("/Properties"))
    try:
        return b"/MCID" in page_content(page) or any(
            "/MCID" in as_dict(it) for it in properties.values()
        )
    except DamagedFile:
        return True
