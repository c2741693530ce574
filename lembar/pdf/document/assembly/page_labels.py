"""Page labels. A page keeps the label that it had, and one that had none shows its position."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from lembar.pdf.document.selection import PageSelection, PageSource
from lembar.pdf.syntax.objects import Name, as_bytes, as_dict, as_int, as_name, put
from lembar.pdf.syntax.trees import number_tree, read_number_tree


class _Label(NamedTuple):
    style: str
    prefix: bytes
    number: int


class _Labels:
    def __init__(self, source: PageSource) -> None:
        self.ranges = read_number_tree(source.catalog.get("/PageLabels"))
        self._starts = sorted(self.ranges)

    def of(self, page_index: int) -> _Label | None:
        following = bisect_right(self._starts, page_index)
        if following == 0:
            return None
        start = self._starts[following - 1]
        rule = as_dict(self.ranges[start])
        number = as_int(rule.get("/St"), 1) + page_index - start
        return _Label(as_name(rule.get("/S")), as_bytes(rule.get("/P")), number)


def join_labels(selections: Sequence[PageSelection]) -> None:
    output = selections[0].output
    if not any(selection.source.index(_Labels).ranges for selection in selections):
        put(output.catalog, {"/PageLabels": None})
        return
    labels = {
        id(page): selection.source.index(_Labels).of(index)
        for selection in selections
        for index, page in selection.pages.items()
    }
    ranges, expected = {}, None
    for position, page in enumerate(output.pages):
        label = labels.get(id(page)) or _Label(Name.D, b"", position + 1)
        if label != expected:
            start = label.number if label.style and label.number != 1 else None
            ranges[position] = {"/S": label.style or None, "/P": label.prefix or None, "/St": start}
        expected = _Label(label.style, label.prefix, label.number + 1)
    put(output.catalog, {"/PageLabels": number_tree(ranges) if any(labels.values()) else None})
