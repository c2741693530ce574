"""A source of pages, and its part in one new document."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, AnyStr, Generic, TypeVar

from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.page_tree import StoredPages
from lembar.pdf.document.signatures import remove_signatures
from lembar.pdf.syntax.numbering import Rerouting
from lembar.pdf.syntax.objects import (
    Array,
    Dictionary,
    Reference,
    as_array,
    reference_to,
    shallow_copy,
)
from lembar.pdf.syntax.references import ONLY_REFERENCES, references_in

Index = TypeVar("Index")

_ANNOTATIONS = re.compile(rb"/Annots\s*(?:(\[[^\]]*\])|(\d{1,10})\s+0\s+R)")
_MAY_MISLEAD = re.compile(rb"[(%#]")
"""A string, a comment, or an escape in a name."""


class PageSource:
    def __init__(self, document: Document) -> None:
        remove_signatures(document)
        self.document = document
        self.catalog = document.catalog
        pages = document.pages
        self.page_numbers = (
            pages.numbers if isinstance(pages, StoredPages) else list(map(self.number, pages))
        )
        self.page_indices = {number: index for index, number in enumerate(self.page_numbers)}
        self._indices: dict[object, Any] = {}

    @cached_property
    def page_bound(self) -> set[int]:
        """Objects that leave with their page. Each index adds those that it finds."""
        return {it for index in range(len(self.page_numbers)) for it in self._annotations_on(index)}

    def _annotations_on(self, index: int) -> list[int]:
        store, pages = self.document.store, self.document.pages
        body = store.verbatim[pages.numbers[index]] if isinstance(pages, StoredPages) else b""
        if body and not _MAY_MISLEAD.search(body):
            found = _ANNOTATIONS.findall(body)
            if len(found) == body.count(b"/Annots") == 0:
                return []
            if len(found) == body.count(b"/Annots") == 1:
                listing = store.verbatim[int(found[0][1])] if found[0][1] else found[0][0]
                if ONLY_REFERENCES.fullmatch(listing):
                    return references_in(listing)
        entries = as_array(pages[index].get("/Annots"))
        return [entry.number for entry in entries if isinstance(entry, Reference)]

    def index(self, kind: Callable[["PageSource"], Index]) -> Index:
        """The index of that kind, made once."""
        if kind not in self._indices:
            self._indices[kind] = kind(self)
        index: Index = self._indices[kind]
        return index

    def number(self, value: Any) -> int:
        """An object that was written inside another gets a number here, to be told apart by."""
        reference: Reference | None = getattr(value, "reference", None)
        return (self.document.store.add(value) if reference is None else reference).number

    def get(self, number: int) -> Any:
        return self.document.store.get_object(number)

    def page_index(self, value: object) -> int | None:
        reference = reference_to(value)
        return None if reference is None else self.page_indices.get(reference.number)


class PageSelection:
    """Some pages of a source, each once. Pages that are used again make further selections."""

    def __init__(
        self, source: PageSource, output: Document, first: "PageSelection | None" = None
    ) -> None:
        self.source = source
        self.output = output
        self.first = first or self
        """The source's first selection, to which bookmarks and links lead."""
        self.pages: dict[int, Page] = {}
        """The copies in the output, by their index in the source."""
        self.annotations: list[Dictionary] = []
        """Those of the source that are kept, but for plain links, which stay unparsed."""
        self.drawn: list[Dictionary] = []
        """The images and forms that the pages draw. Listed only where the selection is partial."""
        self.renamed_destinations: dict[bytes, bytes] = {}
        self._moved: dict[int, Reference] = {}
        self._copies: dict[int, Dictionary] = {}

    @property
    def is_repeat(self) -> bool:
        return self.first is not self

    @property
    def is_whole(self) -> bool:
        return self.first is self and len(self.pages) == len(self.source.page_numbers)

    def edit(self, original: Dictionary) -> Dictionary:
        """The output's own copy of an object. References to the original lead to it."""
        number = self.source.number(original)
        if number not in self._copies:
            self._copies[number] = shallow_copy(original)
            self._moved[number] = self.output.store.add(self._copies[number])
        return self._copies[number]

    def keep(self, original: Dictionary) -> None:
        """Takes an object that belongs to a page into the output."""
        if self.is_repeat:
            self.edit(original)
        else:
            self.keep_as_it_is(Reference(self.source.document.store, self.source.number(original)))

    def keep_as_it_is(self, original: Reference) -> None:
        """Not for a repeat. A whole selection withholds nothing, so has nothing to note."""
        if not self.is_whole:
            self._moved.setdefault(original.number, original)

    def current(self, original: Dictionary) -> Dictionary:
        """The object as the output has it."""
        return self._copies.get(self.source.number(original), original)

    def replace(self, original: Dictionary, replacement: Dictionary) -> None:
        if original:
            self._moved[self.source.number(original)] = self.output.add(replacement)

    def connect(self) -> None:
        """Makes references to the source's objects lead to this selection's."""
        if self.is_repeat:
            for copy in self._copies.values():
                copy.update({key: self.relinked(value) for key, value in copy.items()})
        else:
            withheld = frozenset() if self.is_whole else self.source.page_bound
            self.output.reroutings[self.source.document.store] = Rerouting(self._moved, withheld)

    def relinked(self, value: Any) -> Any:
        """Only the first selection is rerouted when saved, so a repeat names its own copies."""
        if not self.is_repeat:
            return value
        reference = reference_to(value)
        if reference is not None:
            is_ours = reference.store is self.source.document.store
            return self._moved.get(reference.number, value) if is_ours else value
        if isinstance(value, dict):
            return Dictionary({key: self.relinked(item) for key, item in value.items()})
        return Array(map(self.relinked, value)) if isinstance(value, list) else value


class UniqueNames(Generic[AnyStr]):
    """Keeps the names of several selections apart: a second `total` becomes `total_2`."""

    def __init__(self) -> None:
        self._taken: set[AnyStr] = set()
        self._uses: Counter[AnyStr] = Counter()

    def claim(self, names: Iterable[AnyStr]) -> dict[AnyStr, AnyStr]:
        """Takes one selection's names, and gives a new name for each that was already taken."""
        wanted = dict.fromkeys(names)
        colliding = [name for name in wanted if name in self._taken]
        self._taken.update(wanted)
        return {name: self._another(name) for name in colliding}

    def _another(self, name: AnyStr) -> AnyStr:
        candidate = name
        while candidate in self._taken:
            self._uses[name] += 1
            suffix = f"_{self._uses[name] + 1}"
            if isinstance(name, str):
                candidate = name + suffix
            else:
                candidate = name + suffix.encode(_UTF16.get(name[:2], "ascii"))
        self._taken.add(candidate)
        return candidate


_UTF16 = {b"\xfe\xff": "utf-16-be", b"\xff\xfe": "utf-16-le"}
