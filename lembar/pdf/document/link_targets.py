"""The place that a link leads to, for a reader that must leave the document as it is."""

from functools import cached_property
from typing import Any

from lembar.pdf.document.destinations import (
    destination_of,
    explicit_destination,
    named_destinations,
    spelling_of,
)
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import PageView
from lembar.pdf.syntax.objects import Dictionary, as_name, resolve

_PLACE_OF_TOP = {"/XYZ": 1, "/FitH": 0, "/FitBH": 0, "/FitR": 3}
"""Among the numbers of each kind of destination: ISO 32000, 12.3.2.2."""


class LinkTargets:
    def __init__(self, document: Document) -> None:
        self._document = document

    def of(self, link: Dictionary) -> tuple[int, float] | None:
        """The page's index, and how far down it is as seen. None if it is no place in the file."""
        destination = destination_of(link)
        if name := spelling_of(destination):
            destination = self._named.get(name)
        page, kind, *numbers = [*map(resolve, explicit_destination(destination)), None, None]
        index = page if isinstance(page, int) else self._indices.get(id(page))
        if index is None or not 0 <= index < len(self._document.pages):
            return None
        view, at = PageView(self._document.pages[index]), _PLACE_OF_TOP.get(as_name(kind))
        top = numbers[at] if at is not None and at < len(numbers) else None
        is_known = isinstance(top, int | float) and view.rotation == 0
        return index, view.to_viewport.point(0, top or 0)[1] if is_known else 0

    @cached_property
    def _named(self) -> dict[bytes, Any]:
        return named_destinations(self._document.catalog)

    @cached_property
    def _indices(self) -> dict[int, int]:
        return {id(page): index for index, page in enumerate(self._document.pages)}
