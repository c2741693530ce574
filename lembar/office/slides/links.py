"""A page's links, to addresses and to other slides."""

from collections.abc import Iterator, Sequence

from lembar.office.package import link_target
from lembar.pdf.document.annotations.entries import subtype_of
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Matrix, read_rectangle
from lembar.pdf.document.link_targets import LinkTargets
from lembar.pdf.reading.annotations import Link, address_of
from lembar.pdf.syntax.objects import Dictionary, as_dict, as_name, dicts_in

TO_SLIDE = "#"
"""It begins the address of a slide, and the slide's number follows."""


class SlideLinks:
    def __init__(self, document: Document, indices: Sequence[int]) -> None:
        self._document, self._targets = document, LinkTargets(document)
        self._numbers = {index: number for number, index in enumerate(indices, 1)}
        self.pages_with_losses: set[int] = set()
        """Those with a link that leads to no slide, and to no address that Office follows."""

    def on(self, index: int, to_frame: Matrix) -> Iterator[Link]:
        """`to_frame` starts from user space."""
        for annotation in dicts_in(self._document.pages[index].get("/Annots")):
            rectangle = read_rectangle(annotation.get("/Rect"))
            if not rectangle or subtype_of(annotation) != "/Link":
                continue
            if address := self._address(annotation, index):
                yield Link(*to_frame.rectangle(rectangle), address)
            elif annotation.keys() & {"/A", "/Dest"}:
                self.pages_with_losses.add(index)

    def _address(self, link: Dictionary, index: int) -> str | None:
        if address := address_of(link):
            return link_target(address)
        own, last = self._numbers[index], len(self._numbers)
        number = {
            "/FirstPage": 1,
            "/PrevPage": max(own - 1, 1),
            "/NextPage": min(own + 1, last),
            "/LastPage": last,
        }.get(as_name(as_dict(link.get("/A")).get("/N")))
        if not number and (place := self._targets.of(link)):
            number = self._numbers.get(place[0])
        return f"{TO_SLIDE}{number}" if number else None
