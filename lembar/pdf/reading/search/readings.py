"""The orders in which one page is searched.

In its flow, a phrase is whole across columns and inside a table's cell. In its stacks, each line is
followed by the one under it, for cells and boxes that were not recognised as such. Its prose
keeps cells and paragraphs apart.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from lembar.pdf.fonts.font import UNKNOWN
from lembar.pdf.reading.blocks import Block, PageLayout, Paragraph
from lembar.pdf.reading.flow import ContinuationLinker
from lembar.pdf.reading.lines import rows_of
from lembar.pdf.reading.search.drawn_order import as_drawn
from lembar.pdf.reading.search.glyph_table import GlyphTable
from lembar.pdf.reading.search.passages import STOP, MappedText, Speller
from lembar.pdf.reading.search.prose import BlockText
from lembar.pdf.reading.search.word_edges import hyphenated_words
from lembar.pdf.reading.text_page import TextPage
from lembar.pdf.reading.words import Line

PageKind = Literal["text", "recognised", "unsearchable"]
"""How far a search of the page can be trusted."""

REACH_OVER_BREAK = 300
"""In characters: how far a match may run to each side of a page break."""
_UNREADABLE = re.compile(f"[{UNKNOWN}\ue000-\uf8ff]")
_BLOCKS_AT_A_BREAK = 3
_MOST_LOOSE_ENDS = 12
_DEEPEST_STEP = 2.3
"""In ems, from a line's baseline to that of the next in its stack."""
_LONGEST_STAMP = 250
"""A scan often has a line or two of real text on it: a page number, or a court's stamp."""


@dataclass(slots=True)
class Readings:
    table: GlyphTable
    flow: MappedText
    stacks: MappedText
    """It holds every phrase, each on a line of its own."""
    drawn: list[MappedText]
    heads: list[MappedText]
    tails: list[MappedText]
    """Where a phrase may come in from the page before, or run out. The whole body is first."""
    prose: BlockText | None

    @classmethod
    def of(cls, text_page: TextPage, layout: PageLayout | None) -> "Readings":
        """Without a layout, the flow is only the page's rows, from the top."""
        text_runs, speller = text_page.display_list.text_runs, Speller(text_page)
        frames = [text_page.phrases, *(phrases for _frame, phrases in text_page.turned)]
        if layout:
            blocks = _in_flow(layout)
            body = [speller.passages(block) for block in blocks]
            around = [it for it in layout.in_order() if it not in layout.blocks]
        else:
            body, around = [[speller.passage(row)] for it in frames for row in rows_of(it)], []
        pieces = [it for passages in body for it in passages]
        text = MappedText.joining(pieces)
        margins = [it for block in around for it in speller.passages(block)]
        stacks = [stack for phrases in frames for stack in _stacks(phrases)]
        drawn = list(as_drawn(text_runs))
        opening = [it for some in body[:_BLOCKS_AT_A_BREAK] for it in some][:_MOST_LOOSE_ENDS]
        closing = [it for some in body[-_BLOCKS_AT_A_BREAK:] for it in some][-_MOST_LOOSE_ENDS:]
        return cls(
            GlyphTable(text_page.display_list),
            MappedText.joining([text, *margins]),
            MappedText.joining(part for stack in stacks for part in (speller.passage(stack), STOP)),
            drawn,
            [it[:REACH_OVER_BREAK] for it in (text, *opening[1:], drawn[0])],
            [it[-REACH_OVER_BREAK:] for it in (text, *closing[:-1], drawn[0])],
            BlockText.of(layout, blocks, stacks, speller) if layout else None,
        )

    @property
    def is_in_flow(self) -> bool:
        return self.prose is not None

    def broken_words(self) -> list[set[int]]:
        """The glyphs of each word that is hyphenated at the end of a line."""
        spans = hyphenated_words(self.stacks.text)
        return [set(self.stacks[start:end].all_glyphs()) for start, end in spans]


def _in_flow(layout: PageLayout) -> list[Block]:
    """The parts of a paragraph come together, before any figure or table that lies between them."""
    ContinuationLinker().link(layout)
    parts = (it.parts() if isinstance(it, Paragraph) else [it] for it in layout.blocks)
    return list(dict.fromkeys(part for some in parts for part in some))


def _stacks(phrases: list[Line]) -> Iterator[list[Line]]:
    lines = sorted(phrases, key=lambda line: line.baseline)
    baselines = [line.baseline for line in lines]
    below: dict[Line, Line] = {}
    for line in lines:
        first, stop = (
            bisect_left(baselines, line.baseline + ems * line.size) for ems in (0.6, _DEEPEST_STEP)
        )
        if under := [it for it in lines[first:stop] if it.shared_width(line) > 0]:
            below[line] = min(
                under, key=lambda it: (it.top > under[0].baseline, -it.shared_width(line))
            )
    done: set[Line] = set()
    under_others = set(below.values())
    for line in lines:
        stack = [line]
        while stack[-1] not in done and stack[-1] in below:
            done.add(stack[-1])
            stack.append(below[stack[-1]])
        if len(stack) > 1 or line not in under_others:
            yield stack


def kind_of(text_page: TextPage) -> PageKind:
    words = [word for line in text_page.all_phrases() for word in line.words]
    glyph_count = sum([word.glyph_count for word in words])
    if 3 * len(_UNREADABLE.findall("".join([word.text for word in words]))) >= glyph_count:
        return "unsearchable"
    if 4 * sum([it.glyph_count for it in words if it.text_run.is_invisible]) >= glyph_count:
        return "recognised"
    if not text_page.is_scan:
        return "text"
    if glyph_count <= _LONGEST_STAMP:
        return "unsearchable"
    # Some programs hide recognised text behind the scan.
    return "text" if text_page.display_list.has_text_on_top else "recognised"
