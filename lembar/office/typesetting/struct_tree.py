"""Writes the structure tree of a new document: ISO 32000, 14.7 and 14.8."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from lembar.pdf.document.document import Document, Page
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.syntax.objects import Dictionary, Name, as_dict, build, ensure_array, put

StructElement = Dictionary


class StructTreeBuilder:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._root = as_dict(document.add({"/Type": Name.StructTreeRoot}))
        self._parents: list[list[StructElement] | StructElement] = []
        """By key: a page's elements in the order of its marked content, or an annotation's."""
        self._on_page: dict[int, list[StructElement]] = {}
        self._notes: dict[bytes, StructElement] = {}
        self.top = self.add(self._root, "Document")

    def add(
        self, parent: StructElement, role: str, entries: Mapping[str, object] = {}
    ) -> StructElement:
        element = self._document.add({"/S": Name(f"/{role}"), "/P": parent, **entries})
        ensure_array(parent, "/K").append(element)
        return as_dict(element)

    def add_note(self, parent: StructElement) -> StructElement:
        """PDF/UA wants an ID on each. They sort as they come, which their name tree needs."""
        key = b"note%06d" % len(self._notes)
        self._notes[key] = self.add(parent, "Note", {"/ID": key})
        return self._notes[key]

    @contextmanager
    def marked(self, element: StructElement | None, page: Page, canvas: Canvas) -> Iterator[None]:
        """What is drawn meanwhile is the element's content, or with none an artifact."""
        if element is None:
            with canvas.as_artifact("Layout"):
                yield
            return
        if id(page) not in self._on_page:
            put(page, {"/StructParents": len(self._parents), "/Tabs": Name.S})
            self._parents.append(self._on_page.setdefault(id(page), []))
        owners = self._on_page[id(page)]
        if "/Pg" not in element:
            put(element, {"/Pg": page})
        reference = {"/Type": Name.MCR, "/Pg": page, "/MCID": len(owners)}
        is_own_page = as_dict(element["/Pg"]) is page
        ensure_array(element, "/K").append(len(owners) if is_own_page else build(reference))
        canvas.write("BDC", element["/S"], f"<</MCID {len(owners)}>>")
        owners.append(element)
        yield
        canvas.write("EMC")

    def add_annotation(self, element: StructElement, page: Page, annotation: Dictionary) -> None:
        put(annotation, {"/StructParent": len(self._parents)})
        self._parents.append(element)
        reference = {"/Type": Name.OBJR, "/Pg": page, "/Obj": annotation}
        ensure_array(element, "/K").append(build(reference))

    def finish(self) -> None:
        add = self._document.add
        numbers = [
            it
            for key, owner in enumerate(self._parents)
            for it in (key, add(owner) if isinstance(owner, list) else owner)
        ]
        tree = {"/ParentTree": add({"/Nums": numbers}), "/ParentTreeNextKey": len(self._parents)}
        put(self._root, tree)
        if self._notes:
            names = [it for entry in self._notes.items() for it in entry]
            put(self._root, {"/IDTree": add({"/Names": names})})
        put(self._document.catalog, {"/StructTreeRoot": self._root, "/MarkInfo": {"/Marked": True}})
