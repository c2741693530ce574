"""An open PDF. Tools change its objects in place, and the writer saves what they lead to."""

from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Self, get_args

from pypdf.generic import DictionaryObject, IndirectObject, PdfObject

from tools.core import limits
from tools.core.files import InputFile
from tools.core.objects import as_array, as_bool, as_dict, build, reference_to, resolve
from tools.core.outcomes import Notice
from tools.core.page_tree import Page
from tools.core.streams import new_stream
from tools.core.syntax.store import ObjectStore

if TYPE_CHECKING:
    from tools.core.page_ranges import PageRanges

__all__ = ["Document", "Page", "Rerouting"]

Standard = Literal["PDF/A", "PDF/UA", "PDF/X"]
EVERY_STANDARD: tuple[Standard, ...] = get_args(Standard)


@dataclass
class Rerouting:
    """How one document sees the objects of another, which itself stays as it is."""

    moved: dict[int, IndirectObject] = field(default_factory=dict)
    """References to these numbers lead to a changed copy, or to the object itself."""
    withheld: Set[int] = frozenset()
    """References to these lead nowhere, unless they are among `moved`."""


class Document:
    """Its objects may refer to those of other documents, which are then saved with it."""

    def __init__(
        self,
        store: ObjectStore,
        catalog: DictionaryObject,
        pages: list[Page],
        version: str = "1.4",
    ) -> None:
        self.store = store
        store.owner = self
        self.catalog = catalog
        self.pages = pages
        self.version = version
        self.info = as_dict(store.trailer.get("/Info"))
        self.identifier: object = next(iter(as_array(store.trailer.get("/ID"))), None)
        """The first half of the file's ID, which lasts through edits. None makes a new one."""
        self.file: InputFile | None = None
        self.notices: list[Notice] = []
        self.reroutings: dict[ObjectStore, Rerouting] = {}
        self.kept_claims: set[Standard] = set()
        """The standards that the edits leave it true to, if it claims them."""

    @classmethod
    def blank(cls) -> Self:
        """A document with no pages yet."""
        store, catalog = ObjectStore(), build({"/Type": "/Catalog"})
        store.add(catalog)
        return cls(store, catalog, [])

    @staticmethod
    def of(page: Page) -> "Document":
        assert page.indirect_reference is not None
        document: Document = page.indirect_reference.pdf.owner
        return document

    @property
    def was_encrypted(self) -> bool:
        return self.store.decryption is not None

    @property
    def is_xfa_only(self) -> bool:
        """Whether the pages are only a placeholder for a form that XFA draws."""
        form = as_dict(self.catalog.get("/AcroForm"))
        if resolve(form.get("/XFA")) is None:
            return False
        has_only_placeholder = len(self.pages) == 1 and not as_array(form.get("/Fields"))
        return as_bool(self.catalog.get("/NeedsRendering")) or has_only_placeholder

    @property
    def is_portfolio(self) -> bool:
        return bool(as_dict(self.catalog.get("/Collection")))

    def notify(self, notice: Notice) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def select(self, ranges: "PageRanges") -> list[Page]:
        """The pages in the ranges, each once."""
        return [self.pages[index] for index in ranges.distinct(len(self.pages))]

    def add(self, value: object) -> IndirectObject:
        """Makes an object, or plain Python as `build` takes it, an indirect object."""
        built = build(value)
        return built if isinstance(built, IndirectObject) else self.store.add(built)

    def add_stream(
        self, data: bytes, entries: Mapping[str, Any] | None = None, compress: bool = True
    ) -> IndirectObject:
        """With a `/Filter` among the entries, the data is taken as already encoded."""
        return self.store.add(new_stream(data, entries, compress))

    def new_page(self, width: float, height: float) -> Page:
        """An empty page. It is not among `pages` until `set_pages` puts it there."""
        page = build({"/Type": "/Page", "/MediaBox": [0, 0, width, height], "/Resources": {}})
        self.store.page_tree.add(self.store.add(page).idnum)
        return page

    def set_pages(self, pages: Iterable[Page]) -> None:
        """References to any other page become null. To prune them, use `structure.assemble`."""
        self.pages = list(pages)
        limits.check_page_count(len(self.pages))

    def objects(self, *, pages_only: bool = False) -> Iterator[PdfObject]:
        """Every indirect dictionary, stream and array that would be saved, parsed."""
        router = Router(self)
        pending: list[Any] = self.pages[::-1]
        if not pages_only:
            pending = [self.info, *pending, self.catalog]
        seen: set[int] = set()
        while pending:
            value = pending.pop()
            if isinstance(value, IndirectObject):
                value = resolve(router.destination(value.pdf, value.idnum))
            if isinstance(value, dict | list) and id(value) not in seen:
                seen.add(id(value))
                if reference_to(value) is not None:
                    yield value  # type: ignore[misc]
                pending.extend(value.values() if isinstance(value, dict) else value)


class Router:
    """Says where a reference leads in the saved document."""

    def __init__(self, document: Document) -> None:
        self._reroutings = document.reroutings
        self._pages = {(it.pdf, it.idnum) for it in map(reference_to, document.pages) if it}

    def diverted(self, store: ObjectStore, numbers: Set[int]) -> set[int]:
        """Those of the numbers that may not lead to themselves."""
        rerouting = self._reroutings.get(store) or Rerouting()
        return {
            *(numbers & store.page_tree),
            *(numbers & rerouting.withheld),
            *(rerouting.moved.keys() & numbers),
        }

    def destination(self, store: ObjectStore, number: int) -> IndirectObject | None:
        if rerouting := self._reroutings.get(store):
            if number in rerouting.moved:
                moved = rerouting.moved[number]
                store, number = moved.pdf, moved.idnum
            elif number in rerouting.withheld:
                return None
        if number in store.page_tree and (store, number) not in self._pages:
            return None
        return IndirectObject(number, 0, store)
