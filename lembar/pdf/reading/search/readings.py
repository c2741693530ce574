"""The orders in which one page is searched.

In its flow, a phrase is whole across columns and inside a table's cell. In its stacks, each line is
followed by the one under it, for cells and boxes that were not recognised as such.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from lembar.pdf.content.fonts import UNKNOWN
from lembar.pdf.reading.blocks import Block, PageLayout, Paragraph, Table
from lembar.pdf.reading.flow import Flow
from lembar.pdf.reading.lines import rows_of
from lembar.pdf.reading.search.drawn_order import as_drawn
from lembar.pdf.reading.search.glyph_table import GlyphTable
from lembar.pdf.reading.search.passages import NO_GLYPH, Passage, spelling_of
from lembar.pdf.reading.search.word_edges import hyphenated_words
from lembar.pdf.reading.sheet import Sheet
from lembar.pdf.reading.words import Line

PageKind = Literal["text", "recognised", "unsearchable"]
"""How far a search of the page can be trusted."""

_REACH = 300
"""In characters: how far a match may run to each side of a page break."""
_BLOCKS_AT_A_BREAK = 3
_MOST_LOOSE_ENDS = 12
_DEEPEST_STEP = 2.3
"""In ems, from a line's baseline to that of the next in its stack."""
_LONGEST_STAMP = 250
"""A scan often has a line or two of real text on it: a page number, or a court's stamp."""


@dataclass(slots=True)
class Readings:
    table: GlyphTable
    kind: PageKind
    flow: Passage
    stacks: Passage
    """It holds every phrase, each on a line of its own."""
    drawn: list[Passage]
    heads: list[Passage]
    tails: list[Passage]
    """Where a phrase may come in from the page before, or run out. The whole body is first."""
    asides: list[str]
    """Words that are not drawn."""
    is_in_flow: bool

    @classmethod
    def of(cls, sheet: Sheet, layout: PageLayout | None) -> "Readings":
        """Without a layout, the flow is only the page's rows, from the top."""
        settings, speller = sheet.drawing.settings, _Speller(sheet)
        frames = [sheet.phrases, *(phrases for _frame, phrases in sheet.turned)]
        if layout:
            body = [speller.passages(block) for block in _in_flow(layout)]
            around = [it for it in layout.in_order() if it not in layout.blocks]
        else:
            body, around = [[speller.passage(row)] for it in frames for row in rows_of(it)], []
        pieces = [it for passages in body for it in passages]
        text = Passage.joining(pieces)
        margins = [it for block in around for it in speller.passages(block)]
        stacks = [speller.passage(stack) for phrases in frames for stack in _stacks(phrases)]
        drawn = list(as_drawn(settings))
        opening = [it for some in body[:_BLOCKS_AT_A_BREAK] for it in some][:_MOST_LOOSE_ENDS]
        closing = [it for some in body[-_BLOCKS_AT_A_BREAK:] for it in some][-_MOST_LOOSE_ENDS:]
        return cls(
            GlyphTable(settings),
            _kind_of(sheet),
            Passage.joining([text, *margins]),
            Passage.joining(part for stack in stacks for part in (stack, _STOP)),
            drawn,
            [it[:_REACH] for it in (text, *opening[1:], drawn[0])],
            [it[-_REACH:] for it in (text, *closing[:-1], drawn[0])],
            sheet.drawing.asides,
            is_in_flow=layout is not None,
        )

    def broken_words(self) -> list[set[int]]:
        """The glyphs of each word that is hyphenated at the end of a line."""
        spans = hyphenated_words(self.stacks.text)
        return [set(self.stacks[start:end].all_glyphs()) for start, end in spans]


_STOP = Passage("¶", array("i", [NO_GLYPH]))


class _Speller:
    def __init__(self, sheet: Sheet) -> None:
        glyphs = (glyph for setting in sheet.drawing.settings for glyph in setting.run.glyphs)
        self._numbers = {id(glyph): number for number, glyph in enumerate(glyphs)}
        self._spelt: dict[Line, Passage] = {}

    def passages(self, block: Block) -> list[Passage]:
        """One for each cell of a table."""
        if not isinstance(block, Table):
            return [self.passage(block.lines)] if block.lines else []
        cells = ([line for it in cell.paragraphs for line in it.lines] for cell in block.cells)
        return [self.passage(lines) for lines in cells if lines]

    def passage(self, lines: Iterable[Line]) -> Passage:
        return Passage.joining(map(self._line, lines))

    def _line(self, line: Line) -> Passage:
        if line not in self._spelt:
            (text, letters), numbers = spelling_of(line), self._numbers
            self._spelt[line] = Passage(
                text,
                array("i", [numbers[id(it.glyph)] if it else NO_GLYPH for it in letters]),
                {
                    numbers[id(it.glyph)]: [
                        numbers[id(part.glyph)] for part in it.parts() if part not in letters
                    ]
                    for it in letters
                    if it and it.also
                },
            )
        return self._spelt[line]


def _in_flow(layout: PageLayout) -> list[Block]:
    """The parts of a paragraph come together, before any figure or table that lies between them."""
    Flow().link(layout)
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


def _kind_of(sheet: Sheet) -> PageKind:
    letters = [letter for line in sheet.all_phrases() for letter in line.letters()]
    unreadable = sum(it.text == UNKNOWN or "\ue000" <= it.text < "\uf900" for it in letters)
    if 3 * unreadable >= len(letters):
        return "unsearchable"
    if 4 * sum(it.setting.is_invisible for it in letters) >= len(letters):
        return "recognised"
    if not sheet.is_scan:
        return "text"
    if len(letters) <= _LONGEST_STAMP:
        return "unsearchable"
    # Some programs hide recognised text behind the scan.
    return "text" if sheet.drawing.has_text_on_top else "recognised"
