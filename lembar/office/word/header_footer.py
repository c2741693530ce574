"""Headers and footers (ECMA-376 part 1, 17.10): for a section's first, odd and even pages."""

from typing import NamedTuple

from lembar.office.package import PackageWriter, Relationships, texts_in_markup
from lembar.office.word.markup import part, spacer
from lembar.office.word.paragraphs import (
    PageNumberField,
    ParagraphPlacement,
    ParagraphWriter,
    bottom_of,
    top_of,
)
from lembar.office.word.section_breaks import page_fields, wording_of
from lembar.pdf.reading.accounting import missing_lines
from lembar.pdf.reading.blocks import PageLayout, Paragraph
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.page_numbers import around_numerals
from lembar.pdf.reading.words import Line

_ROOTS = {"header": "hdr", "footer": "ftr"}
_SIDES = ("default", "even", "first")
_ODD, _EVEN, _FIRST = range(3)


class _HeaderVariant(NamedTuple):
    xml: str
    links: Relationships
    look: object
    """Its words, and roughly where they stand."""


class HeaderFooter:
    """The header, or the footer, of pages that can share one."""

    def __init__(self, kind: str, number: int, paragraphs: ParagraphWriter) -> None:
        self._kind, self._number, self._paragraphs = kind, number, paragraphs
        self._versions: dict[int, _HeaderVariant] = {}
        self.distance: float | None = None
        """From the edge of the paper."""

    @property
    def has_facing_pages(self) -> bool:
        return self._version(_ODD).look != self._version(_EVEN).look

    def add(self, page: PageLayout, is_even: int, room: Extent) -> list[Line]:
        """Gives the lines of the page's own that it will not show there."""
        is_header = self._kind == "header"
        paragraphs = page.header if is_header else page.footer
        side = is_even if self._versions else _FIRST
        if side not in self._versions:
            links, pieces = Relationships(), []
            for above, paragraph in zip([None, *paragraphs], paragraphs, strict=False):
                before = top_of(paragraph) - bottom_of(above) if above else 0
                placement = ParagraphPlacement(room, before, style=self._kind.title())
                placement.page_number = _page_number_in(paragraph, page)
                pieces.append(self._paragraphs.xml(paragraph, placement, links))
            look = wording_of(paragraphs, page), [it.alignment for it in paragraphs]
            self._versions[side] = _HeaderVariant("".join(pieces) or spacer(1), links, look)
        if paragraphs and self.distance is None:
            height = page.frame.page.height
            self.distance = max(
                top_of(paragraphs[0]) if is_header else height - bottom_of(paragraphs[-1]), 0
            )
        shown, numbers = texts_in_markup(self._versions[side].xml), page_fields(page)
        return missing_lines(paragraphs, shown, {it.word for it in numbers})

    def references(self, links: Relationships) -> str:
        ids = (links.add(self._kind, self._name(side)) for side in _SIDES)
        return "".join(
            f'<w:{self._kind}Reference w:type="{side}" r:id="{it}"/>'
            for side, it in zip(_SIDES, ids, strict=True)
        )

    def add_parts(self, package: PackageWriter) -> None:
        for at, side in enumerate(_SIDES):
            xml, links, _look = self._version(at)
            package.add(
                f"word/{self._name(side)}",
                f"wordprocessingml.{self._kind}",
                part(_ROOTS[self._kind], xml),
                links,
            )

    def _version(self, side: int) -> _HeaderVariant:
        """A side that no page was on has that of the latest."""
        return self._versions.get(side) or next(reversed(self._versions.values()))

    def _name(self, side: str) -> str:
        return f"{self._kind}{self._number}-{side}.xml"


def _page_number_in(paragraph: Paragraph, page: PageLayout) -> PageNumberField | None:
    for numeral in page_fields(page):
        before, *after = around_numerals(paragraph.lines, [numeral])
        if after:
            return PageNumberField(numeral.text, before.count(numeral.text))
    return None
