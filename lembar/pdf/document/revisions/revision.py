"""One state of a file, read just as it is stored: nothing is inherited or mended."""

from functools import cached_property

from lembar.pdf.document.annotations.entries import subtype_of
from lembar.pdf.document.fields.tree import field_tree
from lembar.pdf.syntax.objects import Dictionary, as_dict, dicts_in, lineage, reference_to
from lembar.pdf.syntax.store import ObjectStore

ObjectKey = int | tuple[object, int]
"""An object's number. An annotation that has none is known by its page and its position."""


class Revision:
    def __init__(self, store: ObjectStore) -> None:
        self.store = store
        self.catalog = as_dict(store.trailer.get("/Root"))
        self.form = as_dict(self.catalog.get("/AcroForm"))

    @cached_property
    def page_tree(self) -> dict[int, Dictionary]:
        """The pages and the nodes above them, of those that are indirect objects."""
        nodes: dict[int, Dictionary] = {}
        pending = dicts_in(self.catalog.get("/Pages"))
        while pending:
            node = pending.pop()
            if node.reference and node.reference.number not in nodes:
                nodes[node.reference.number] = node
                pending += dicts_in(node.get("/Kids"))
        return nodes

    def annotations_on(self, page: int) -> dict[ObjectKey, Dictionary]:
        listed = enumerate(dicts_in(self.page_tree[page].get("/Annots")))
        return {
            annotation.reference.number if annotation.reference else (page, at): annotation
            for at, annotation in listed
        }

    @cached_property
    def annotations(self) -> dict[ObjectKey, Dictionary]:
        return {
            at: annotation
            for page in self.page_tree
            for at, annotation in self.annotations_on(page).items()
        }

    @cached_property
    def listed(self) -> dict[ObjectKey, Dictionary]:
        """The fields and widgets that the form lists."""
        return {
            reference.number: node
            for node, _ in field_tree(self.form)
            if (reference := reference_to(node))
        }

    @cached_property
    def fields(self) -> dict[ObjectKey, Dictionary]:
        """Those, and every other widget."""
        widgets = {
            at: annotation
            for at, annotation in self.annotations.items()
            if subtype_of(annotation) == "/Widget"
        }
        return self.listed | widgets

    def lists(self, node: Dictionary) -> bool:
        """Whether the form leads down to it through the very fields that it inherits from."""
        nodes = lineage(node)
        holders = [*(ancestor.get("/Kids") for ancestor in nodes[1:]), self.form.get("/Fields")]
        return all(
            any(kid is field for kid in dicts_in(kids))
            for field, kids in zip(nodes, holders, strict=True)
        )
