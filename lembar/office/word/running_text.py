"""Headers and footers. A section has one for its first page, and for odd and even pages."""

from collections import Counter
from typing import NamedTuple

from lembar.office.package import Package, Relationships
from lembar.office.word.markup import part, spacer
from lembar.office.word.paragraphs import Paragraphs, Placing, bottom_of, top_of
from lembar.pdf.reading.blocks import Paragraph
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.margins import without_numbers

_ROOTS = {"header": "hdr", "footer": "ftr"}
_SIDES = ("default", "even", "first")
_FIRST = 2
_MOST_KEPT = 12


class _Version(NamedTuple):
    xml: str
    links: Relationships


def words_of(paragraphs: list[Paragraph]) -> str:
    return without_numbers(" ".join(it.text for it in paragraphs))


class RunningText:
    """The header, or the footer, of the pages from one break to the next."""

    def __init__(self, kind: str, number: int, paragraphs: Paragraphs) -> None:
        self._kind, self._number, self._paragraphs = kind, number, paragraphs
        self._versions: dict[tuple[int, str], _Version] = {}
        self._counts: Counter[tuple[int, str]] = Counter()
        """By the page's side, and the words."""
        self.distance: float | None = None
        """From the edge of the paper."""

    def add(
        self, paragraphs: list[Paragraph], is_even: int, room: Extent, page: Extent, number: str
    ) -> None:
        key = is_even if self._counts else _FIRST, words_of(paragraphs)
        self._counts[key] += 1
        if key not in self._versions and len(self._versions) < _MOST_KEPT:
            links, pieces = Relationships(), []
            for above, paragraph in zip([None, *paragraphs], paragraphs, strict=False):
                before = top_of(paragraph) - bottom_of(above) if above else 0
                placing = Placing(room, before, style=self._kind.title(), page_number=number)
                pieces.append(self._paragraphs.xml(paragraph, placing, links))
            self._versions[key] = _Version("".join(pieces) or spacer(1), links)
        if paragraphs and self.distance is None:
            is_header = self._kind == "header"
            self.distance = max(
                top_of(paragraphs[0]) if is_header else page.height - bottom_of(paragraphs[-1]), 0
            )

    def references(self, links: Relationships) -> str:
        ids = (links.add(self._kind, self._name(side)) for side in _SIDES)
        return "".join(
            f'<w:{self._kind}Reference w:type="{side}" r:id="{it}"/>'
            for side, it in zip(_SIDES, ids, strict=True)
        )

    def add_parts(self, package: Package) -> bool:
        """Gives whether some page's words are in none of them."""
        ranked = [key for key, _count in self._counts.most_common() if key in self._versions]
        kept = {""}
        for at, side in enumerate(_SIDES):
            key = min(ranked, key=lambda key: (key[0] != at, key[0] == _FIRST, not key[1]))
            kept.add(key[1])
            xml, links = self._versions[key]
            package.add(
                f"word/{self._name(side)}",
                f"wordprocessingml.{self._kind}",
                part(_ROOTS[self._kind], xml),
                links,
            )
        return any(words not in kept for _side, words in self._counts)

    def _name(self, side: str) -> str:
        return f"{self._kind}{self._number}-{side}.xml"
