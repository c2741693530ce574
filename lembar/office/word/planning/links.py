"""A page's links: on its words, or else on its pictures."""

from collections.abc import Collection, Iterable, Sequence

from lembar.office.word.plan import Destination, Graphic
from lembar.pdf.document.annotations.entries import subtype_of
from lembar.pdf.document.geometry import read_rectangle
from lembar.pdf.document.link_targets import LinkTargets
from lembar.pdf.reading.annotations import Link, address_of
from lembar.pdf.reading.artwork import Artwork
from lembar.pdf.reading.blocks import PageLayout
from lembar.pdf.reading.decoration import mark_words
from lembar.pdf.syntax.objects import Dictionary

_MOST_LARGER = 4
"""A picture that is so many times a link's size only lies under it."""


class PageLinks:
    def __init__(
        self,
        page: PageLayout,
        annotations: Sequence[Dictionary],
        targets: LinkTargets,
        chosen: Collection[int],
    ) -> None:
        """It gives the words their links to the `chosen` pages. They have their addresses."""
        self.destinations: dict[str, Destination] = {}
        """By the names that stand for them among the words' links."""
        self.has_losses = False
        self._page, self._links = page, list[Link]()
        to_frame = page.view.to_viewport @ page.frame.from_viewport
        for link in (it for it in annotations if subtype_of(it) == "/Link"):
            name, box = address_of(link), read_rectangle(link.get("/Rect"))
            if not name and (target := targets.of(link)) and target[0] in chosen:
                name = "#{}-{:.0f}".format(*target)
                self.destinations[name] = Destination(*target)
            if name and box:
                self._links.append(Link(*to_frame.rectangle(box), name))
            self.has_losses |= not name and bool(link.keys() & {"/A", "/Dest"})
        if self.destinations:
            mark_words([it for it in page.lines() if it not in page.turned], self._links, Artwork())

    def give_to_pictures(self, graphics: Iterable[Graphic]) -> None:
        """Those that no word has. A picture takes one."""
        if not self._links:
            return
        on_words = {word.link for line in self._page.lines() for word in line.words}
        free = list(graphics)
        for link in (it for it in self._links if it.address not in on_words):
            under = [it for it in free if it.holds(link) and it.area < _MOST_LARGER * link.area]
            if under and link.address not in self.destinations:
                free.remove(picture := max(under, key=lambda it: it.area))
                picture.link = link.address
            else:
                self.has_losses = True
