"""The order in which the Tab key visits a page's annotations (ISO 32000-2, 12.5.1)."""

from collections.abc import Iterator
from functools import cached_property

from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, PageView, read_rectangle
from lembar.pdf.syntax.objects import Dictionary, as_dict, as_name, dicts_in

_Placed = tuple[Dictionary, Box]

_LEAST_SHARED = 0.5
"""Of the thinner one's thickness: boxes that share more than this lie in one row or column."""


class TabOrder:
    def __init__(self, document: Document) -> None:
        self._catalog = document.catalog
        preferences = as_dict(self._catalog.get("/ViewerPreferences"))
        self._is_right_to_left = as_name(preferences.get("/Direction")) == "/R2L"

    def sorted(self, page: Page, annotations: list[Dictionary]) -> list[Dictionary]:
        """They are given in the order of `/Annots`, which holds where the page names no other."""
        order = as_name(page.get("/Tabs"))
        if len(annotations) < 2 or order not in ("/S", "/R", "/C"):
            return annotations
        if order == "/S":
            ranks = self._ranks_in_struct_tree
            return sorted(annotations, key=lambda annotation: ranks.get(id(annotation), len(ranks)))
        view = PageView(page)
        placed = [(annotation, self._box_as_read(annotation, view)) for annotation in annotations]
        if order == "/C":
            placed = [
                (annotation, Box(box.top, box.left, box.height, box.width))
                for annotation, box in placed
            ]
        rows = (sorted(row, key=lambda it: it[1].left) for row in _rows(placed))
        return [annotation for row in rows for annotation, _box in row]

    def _box_as_read(self, annotation: Dictionary, view: PageView) -> Box:
        """As seen, and mirrored in a document that is read from the right."""
        box = view.viewport_box(read_rectangle(annotation.get("/Rect")) or (0, 0, 0, 0))
        return Box(-box.right, box.top, box.width, box.height) if self._is_right_to_left else box

    @cached_property
    def _ranks_in_struct_tree(self) -> dict[int, int]:
        """By the `id` of each annotation that is tagged."""
        ranks: dict[int, int] = {}
        seen: set[int] = set()
        pending = [as_dict(self._catalog.get("/StructTreeRoot"))]
        while pending:
            node = pending.pop()
            if id(node) in seen:
                continue
            seen.add(id(node))
            if annotation := as_dict(node.get("/Obj")):
                ranks.setdefault(id(annotation), len(ranks))
            pending += reversed(dicts_in(node.get("/K")))
        return ranks


def _rows(placed: list[_Placed]) -> Iterator[list[_Placed]]:
    """A row narrows to what all its boxes share, so that a tall box does not join two rows."""
    row: list[_Placed] = []
    foot = thickness = 0.0
    for annotation, box in sorted(placed, key=lambda it: it[1].top):
        shared = min(foot, box.bottom) - box.top
        if row and shared > _LEAST_SHARED * min(thickness, box.height):
            foot, thickness = box.top + shared, shared
        else:
            yield row
            row, foot, thickness = [], box.bottom, box.height
        row.append((annotation, box))
    yield row
