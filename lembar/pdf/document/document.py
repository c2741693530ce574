"""An open PDF. Tools change its objects in place, and the writer saves what they lead to."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, Self, get_args

from lembar.base import limits
from lembar.base.errors import Notice
from lembar.base.files import InputFile
from lembar.base.page_ranges import PageRanges
from lembar.pdf.document.geometry import PageView
from lembar.pdf.document.page_tree import Page
from lembar.pdf.document.stand_in import ScanStandIn
from lembar.pdf.syntax.numbering import Rerouting, Router
from lembar.pdf.syntax.objects import (
    Array,
    Dictionary,
    Name,
    Reference,
    as_array,
    as_bool,
    as_dict,
    build,
    reference_to,
    resolve,
)
from lembar.pdf.syntax.store import FIRST_ADDED, ObjectStore
from lembar.pdf.syntax.streams import new_stream

__all__ = ["Document", "Page"]

Standard = Literal["PDF/A", "PDF/UA", "PDF/X"]
EVERY_STANDARD: tuple[Standard, ...] = get_args(Standard)


class Document:
    """Its objects may refer to those of other documents, which are then saved with it."""

    def __init__(
        self,
        store: ObjectStore,
        catalog: Dictionary,
        pages: Sequence[Page],
        version: str = "1.4",
    ) -> None:
        self.store = store
        store.owner = self
        self.catalog = catalog
        self.pages = pages
        self.version = version
        self._stored_pages = pages
        self.info = as_dict(store.trailer.get("/Info")) or Dictionary()
        self.identifier: object = next(iter(as_array(store.trailer.get("/ID"))), None)
        """The first half of the file's ID, which lasts through edits. None makes a new one."""
        self.file: InputFile | None = None
        self.notices: list[Notice] = []
        self.reroutings: dict[ObjectStore, Rerouting] = {}
        self.recognised_text: Mapping[int, ScanStandIn] = {}
        """By page index."""
        self.kept_claims: set[Standard] = set()
        """The standards that the edits leave it true to, if it claims them."""

    @classmethod
    def blank(cls) -> Self:
        """A document with no pages yet."""
        store, catalog = ObjectStore(), build({"/Type": Name.Catalog})
        store.add(catalog)
        return cls(store, catalog, [])

    @staticmethod
    def of(page: Page) -> "Document":
        assert page.reference is not None
        document: Document = page.reference.store.owner
        return document

    @property
    def has_stored_pages(self) -> bool:
        """Whether its pages are still those of the file's own tree, in that order."""
        is_stored = all(
            page.reference and page.reference.number < FIRST_ADDED for page in self.pages
        )
        return is_stored and list(map(id, self.pages)) == list(map(id, self._stored_pages))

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

    def select(self, ranges: PageRanges) -> list[Page]:
        """The pages in the ranges, each once."""
        return [self.pages[index] for index in ranges.distinct(len(self.pages))]

    def add(self, value: object) -> Reference:
        """Makes an object, or plain Python as `build` takes it, an indirect object."""
        built = build(value)
        return built if isinstance(built, Reference) else self.store.add(built)

    def add_stream(
        self, data: bytes, entries: Mapping[str, Any] | None = None, compress: bool = True
    ) -> Reference:
        """With a `/Filter` among the entries, the data is taken as already encoded."""
        return self.store.add(new_stream(data, entries, compress))

    def new_page(self, width: float, height: float) -> Page:
        """An empty page. It is not among `pages` until `set_pages` puts it there."""
        page = build({"/Type": Name.Page, "/MediaBox": [0, 0, width, height], "/Resources": {}})
        self.store.page_tree.add(self.store.add(page).number)
        return page

    def set_pages(self, pages: Iterable[Page]) -> None:
        """References to any other page become null. To prune them, use `assembly.assemble`."""
        self.pages = list(pages)
        limits.check_page_count(len(self.pages))

    def objects(self, *, pages_only: bool = False) -> Iterator[Dictionary | Array]:
        """Every indirect dictionary, stream and array that would be saved, parsed."""
        router = Router(self.pages, self.reroutings)
        pending: list[Any] = [*self.pages[::-1]]
        if not pages_only:
            pending = [self.info, *pending, self.catalog]
        seen: set[int] = set()
        while pending:
            value = pending.pop()
            if isinstance(value, Reference):
                value = resolve(router.destination(value))
            if isinstance(value, Dictionary | Array) and id(value) not in seen:
                seen.add(id(value))
                if reference_to(value) is not None:
                    yield value
                pending.extend(value.values() if isinstance(value, dict) else value)


def viewport_size(page: Page) -> tuple[float, float]:
    view = PageView(page)
    return view.width, view.height


def blank_like(page: Page) -> Page:
    return Document.of(page).new_page(*viewport_size(page))
