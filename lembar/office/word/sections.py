"""Sections (ECMA-376 part 1, 17.6): pages with the same paper, margins, columns and header."""

import itertools
from dataclasses import dataclass
from itertools import pairwise

from lembar.office.package import Relationships
from lembar.office.word.header_footer import HeaderFooter
from lembar.office.word.markup import twips, when
from lembar.pdf.reading.blocks import PageLayout, Paragraph, Zone
from lembar.pdf.reading.extent import Extent, around
from lembar.pdf.reading.page_numbers import NumberFormat

_LEAST_MARGIN = 4.0
_SPARE_HEIGHT = 18.0
"""In points. With it, lines that are set a little higher than in the PDF still fit their page."""


_NARROWER = 0.92
"""Full lines under this share of a text area's width belong to another."""
_MOST_OF_TEXT_AREA, _MOST_OF_PAPER = 0.9, 0.55
"""Text that is wider than either share shows both of its page's margins."""
_SHORT_LINES = 0.6
"""As a share of the paper's width."""
_LEAST_SPARE_HEIGHT, _FOOTER_CLEARANCE, _USUAL_MARGIN, _NARROWEST_TEXT = 7, 3, 72, 36
"""In points."""
_WIDTH_TOLERANCE, _HEIGHT_TOLERANCE = 12, 2
"""In points: by so much a page's text may exceed the text area of its section."""
_SIZE_TOLERANCE = 0.03
"""As a share of the width, since the scans of one paper differ a little."""
_GUTTER, _NARROWEST_COLUMN, _COLUMN_TOLERANCE = 12.0, 12, 14
"""In points."""
_FILLED_COLUMN = 0.85
"""A column whose text is wider than this share of the last column's room has full lines."""
_TALL_COLUMN = 0.4
"""As a share of the text area's height."""
_MOST_WIDTH_RATIO = 1.2
"""Between the columns of one flow of text."""
_EQUAL_WIDTHS = 0.04
"""Columns that differ by less than this share of the text's width are written as equal."""


@dataclass
class PageSetup:
    """A page's size, and the area that its text may fill."""

    size: Extent
    text: Extent
    is_vertical: bool

    @classmethod
    def for_page(cls, page: PageLayout, samples: list[tuple[Extent, Extent]]) -> "PageSetup":
        size, own = page.frame.page, page.text_area
        alike = [text for other, text in samples if is_same_size(other, size)]
        if page.has_full_lines:
            # A picture that runs to the edge of another page says nothing of this one's margins.
            alike = [text for text in alike if text.width < own.width / _NARROWER]
        text = around([own, *alike])
        widest = max([own, *alike], key=lambda it: it.width)
        if (
            widest.width > _MOST_OF_TEXT_AREA * text.width
            or widest.width > _MOST_OF_PAPER * size.width
        ):
            # Facing pages have their margins mirrored.
            text.left, text.right = widest.left, widest.right
        # Short lines say nothing of where the margin is.
        if text.width < _SHORT_LINES * size.width and not page.has_full_lines:
            text.right = max(text.right, size.right - text.left)
        to_footer = min(
            (it.top - text.bottom - _FOOTER_CLEARANCE for it in page.footer), default=_SPARE_HEIGHT
        )
        spare = min(max(to_footer, _LEAST_SPARE_HEIGHT), _SPARE_HEIGHT)
        text.bottom = min(
            max(text.bottom + spare, size.bottom - max(text.top, _USUAL_MARGIN)),
            size.bottom - _LEAST_MARGIN,
        )
        text.top = max(text.top - 2, 0)
        text.right = min(max(text.right + 0.5, text.left + _NARROWEST_TEXT), size.right)
        return cls(size, text, page.is_vertical)

    def suits(self, page: PageLayout, is_broken: bool) -> bool:
        """Text that flows on from the page before keeps its margins, even if they are too wide."""
        own = page.text_area
        if is_broken and page.has_full_lines and own.width < _NARROWER * self.text.width:
            return False
        fits = (
            own.width < self.text.width + _WIDTH_TOLERANCE
            and own.height < self.text.height + _HEIGHT_TOLERANCE
        )
        return (
            is_same_size(self.size, page.frame.page)
            and fits
            and page.is_vertical == self.is_vertical
        )


def is_same_size(one: Extent, other: Extent) -> bool:
    return (
        abs(one.width - other.width) + abs(one.height - other.height) < _SIZE_TOLERANCE * one.width
    )


@dataclass
class Section:
    paper: PageSetup
    columns: list[Extent]
    headers_footers: tuple[HeaderFooter, HeaderFooter]
    """Its header and its footer."""
    is_continuous: bool = False
    """Then it goes on on the same page, with the running text of the section before."""
    first_number: int | None = None
    number_format: NumberFormat = "decimal"

    def properties(self, links: Relationships) -> str:
        size, text = self.paper.size, self.paper.text
        width, height = size.width, size.height
        margins = [text.top, width - text.right, height - text.bottom, text.left]
        if self.paper.is_vertical:
            width, height, margins = height, width, [margins[3], *margins[:3]]
        top, right, bottom, left = (max(twips(it), 1) for it in margins)
        header, footer = (twips(it.distance or 0) for it in self.headers_footers)
        pieces = [
            ""
            if self.is_continuous
            else "".join(it.references(links) for it in self.headers_footers),
            when(self.is_continuous, '<w:type w:val="continuous"/>'),
            f'<w:pgSz w:w="{twips(width)}" w:h="{twips(height)}"',
            when(width > height, ' w:orient="landscape"'),
            f'/><w:pgMar w:top="{top}" w:right="{right}" w:bottom="{bottom}" w:left="{left}" ',
            f'w:header="{header}" w:footer="{footer}" w:gutter="0"/>',
            f'<w:pgNumType w:fmt="{self.number_format}"',
            when(self.first_number is not None, f' w:start="{self.first_number}"') + "/>",
            _columns(self.columns, text.width),
            when(not self.is_continuous, "<w:titlePg/>"),
            when(self.paper.is_vertical, '<w:textDirection w:val="tbRl"/>'),
            when(self.columns[0].left > self.columns[-1].left, "<w:bidi/>"),
        ]
        return f"<w:sectPr>{''.join(pieces)}</w:sectPr>"


def columns_of(zone: Zone, room: Extent) -> list[Extent]:
    """They fill the room. Columns of short lines are widened up to a narrow gutter."""
    ordered = sorted(zone, key=lambda column: column.left)
    gutter = min([_GUTTER, *(b.left - a.right for a, b in pairwise(ordered))])
    lefts = [room.left, *(column.left for column in ordered[1:])]
    last = room.right - lefts[-1]
    rights = [
        max(column.right + 0.5, min(left + last, following - gutter))
        if column.width > _FILLED_COLUMN * last
        else following - gutter
        for column, left, following in zip(ordered, lefts, lefts[1:], strict=False)
    ]
    edges = zip(
        ordered, lefts, [*rights, max(room.right, lefts[-1] + _NARROWEST_COLUMN)], strict=True
    )
    rooms = {column: Extent(left, room.top, right, room.bottom) for column, left, right in edges}
    return [rooms[column] for column in zone]


def flows_in_columns(zone: Zone, room: Extent) -> bool:
    """As a newspaper's text does. Otherwise its parts only stand side by side."""
    widths = [it.width for it in columns_of(zone, room)]
    prose = [
        [it for it in column.blocks if isinstance(it, Paragraph) and len(it.lines) > 1]
        for column in zone
    ]
    is_linked = any(it.is_continuation for some in prose[1:] for it in some)
    is_tall = max(it.height for it in zone) > _TALL_COLUMN * room.height
    are_even = max(widths) < _MOST_WIDTH_RATIO * min(widths)
    all_hold_prose = all(len(paragraphs) > 1 for paragraphs in prose)
    return is_linked or (are_even and (is_tall or all_hold_prose))


def are_alike(columns: list[Extent], others: list[Extent]) -> bool:
    return len(columns) == len(others) and all(
        abs(a.width - b.width) < _COLUMN_TOLERANCE for a, b in zip(columns, others, strict=True)
    )


def _columns(columns: list[Extent], width: float) -> str:
    if len(columns) == 1:
        return ""
    gaps = [-a.shared_width(b) for a, b in itertools.pairwise(columns)]
    widths = [it.width for it in columns]
    if max(widths) - min(widths) < _EQUAL_WIDTHS * width:
        return f'<w:cols w:num="{len(columns)}" w:space="{twips(max(min(gaps), 0))}"/>'
    listed = "".join(
        f'<w:col w:w="{twips(own)}" w:space="{twips(max(gap, 0))}"/>'
        for own, gap in zip(widths, [*gaps, 0], strict=True)
    )
    return f'<w:cols w:num="{len(columns)}" w:equalWidth="0">{listed}</w:cols>'
