"""A section's properties (17.6), and the parts that hold its headers and footers (17.10)."""

from itertools import pairwise

from lembar.office.package import Relationships, texts_in_markup
from lembar.office.word.markup.elements import part, twips, when
from lembar.office.word.markup.stories import Definitions, Story
from lembar.office.word.pagination.running import RunningParts, Side
from lembar.office.word.pagination.sections import Paper, Section
from lembar.office.word.plan import Gap, Item
from lembar.office.word.stacking import Placement, closed, stacked
from lembar.pdf.reading.extent import around

_ROOTS = {"header": "hdr", "footer": "ftr"}
_SMALLEST_PAGE = 144
"""In twips: a tenth of an inch."""
_EQUAL_WIDTHS = 0.1
"""In points."""


class SectionWriter:
    def __init__(self, papers: list[Paper], shared: Definitions) -> None:
        """It adds the headers and footers to the package."""
        self._shared = shared
        self.has_facing_pages = any("even" in it.running.sides for it in papers)
        self._has_running_parts = any(
            it.page.header or it.page.footer or it.graphics
            for paper in papers
            for it in paper.running.sides.values()
        )
        self._names: dict[tuple[RunningParts, str], str] = {}
        self.texts: dict[RunningParts, list[str]] = {}
        """What was written for each."""
        for number, paper in enumerate(papers, 1):
            for side, parts in paper.running.sides.items():
                self.texts[parts] = []
                for kind in _ROOTS if self._has_running_parts else ():
                    self._add_part(f"{kind}{number}-{side}.xml", kind, parts, paper)

    def properties(self, section: Section, links: Relationships) -> str:
        paper, stretch = section.paper, section.paper.stretch
        size, text, running = paper.size, paper.text, paper.running
        width, height = size.width, size.height
        margins = [text.top, width - text.right, height - text.bottom, text.left]
        if paper.is_vertical:
            width, height, margins = height, width, [margins[3], *margins[:3]]
        top, right, bottom, left = (max(twips(it), 1) for it in margins)
        header, footer = twips(running.header_top), twips(size.height - running.footer_bottom)
        restarts = section.begins_stretch and stretch.is_renumbered
        pieces = [
            when(
                self._has_running_parts and not section.is_continuous,
                self._references(paper, links),
            ),
            when(section.is_continuous, '<w:type w:val="continuous"/>'),
            f'<w:pgSz w:w="{max(twips(width), _SMALLEST_PAGE)}" ',
            f'w:h="{max(twips(height), _SMALLEST_PAGE)}"',
            when(width > height, ' w:orient="landscape"'),
            f'/><w:pgMar w:top="{top}" w:right="{right}" w:bottom="{bottom}" w:left="{left}" ',
            f'w:header="{header}" w:footer="{footer}" w:gutter="0"/>',
            f'<w:pgNumType w:fmt="{stretch.number_format}"',
            when(restarts, f' w:start="{stretch.first_number}"') + "/>",
            _columns(section.columns),
            when(section.begins_stretch and "first" in running.sides, "<w:titlePg/>"),
            when(paper.is_vertical, '<w:textDirection w:val="tbRl"/>'),
            when(section.columns[0] > section.columns[-1], "<w:bidi/>"),
        ]
        return f"<w:sectPr>{''.join(pieces)}</w:sectPr>"

    def _references(self, paper: Paper, links: Relationships) -> str:
        """Without one of its own for even pages, a section would take that of the one before."""
        sides: dict[Side, RunningParts] = dict(paper.running.sides)
        if self.has_facing_pages:
            sides.setdefault("even", sides["default"])
        return "".join(
            f'<w:{kind}Reference w:type="{side}" '
            f'r:id="{links.add(kind, self._names[parts, kind])}"/>'
            for kind in (_ROOTS if self._has_running_parts else ())
            for side, parts in sides.items()
        )

    def _add_part(self, name: str, kind: str, parts: RunningParts, paper: Paper) -> None:
        story = Story(self._shared)
        placements = _header(parts, paper) if kind == "header" else _footer(parts, paper)
        xml = story.xml(placements)
        self._shared.package.add(
            f"word/{name}", f"wordprocessingml.{kind}", part(_ROOTS[kind], xml), story.links
        )
        self._names[parts, kind] = name
        self.texts[parts] += texts_in_markup(xml)


def _header(parts: RunningParts, paper: Paper) -> list[Placement]:
    top = paper.running.header_top
    items: list[Item] = parts.page.header or [Gap.at(top)]
    placements = stacked(items, paper.room_on(parts.number), top, is_exact=True)
    placements[0].anchored = parts.graphics
    return placements


def _footer(parts: RunningParts, paper: Paper) -> list[Placement]:
    """It stands on its lower edge."""
    items, room = parts.page.footer, paper.room_on(parts.number)
    top = around(items).top if items else paper.running.footer_bottom
    placements = closed(stacked(items, room, top, is_exact=True), room, top)
    below = paper.running.footer_bottom - paper.running.footer_drop - placements[-1].bottom
    placements[-1].space_after = max(below, 0)
    return placements


def _columns(columns: list[tuple[float, float]]) -> str:
    if len(columns) == 1:
        return ""
    gaps = [max(b[0] - a[1], a[0] - b[1], 0) for a, b in pairwise(columns)]
    widths = [right - left for left, right in columns]
    if max(max(widths) - min(widths), max(gaps) - min(gaps)) < _EQUAL_WIDTHS:
        return f'<w:cols w:num="{len(columns)}" w:space="{twips(gaps[0])}"/>'
    listed = "".join(
        f'<w:col w:w="{twips(own)}" w:space="{twips(gap)}"/>'
        for own, gap in zip(widths, [*gaps, 0], strict=True)
    )
    return f'<w:cols w:num="{len(columns)}" w:equalWidth="0">{listed}</w:cols>'
