"""Text read from the instructions themselves, glyph by glyph.

It sees what PDFium passes over: glyphs behind a replacement text, text of no size, and text in
appearances, patterns and masks.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from lembar.pdf.content.fonts import Fonts, String
from lembar.pdf.content.glyphs import Run, show
from lembar.pdf.content.marked_content import comments_in, span_texts
from lembar.pdf.content.operators import OPENS_SPAN, SHOWS_TEXT
from lembar.pdf.content.walker import Scope
from lembar.pdf.syntax.objects import Rectangle

_WORD_GAP = 0.15


class Piece(NamedTuple):
    text: str
    runs: tuple[Run, ...] = ()
    is_replacement: bool = False

    def boxes(self, start: int, end: int) -> Iterator[Rectangle]:
        """Of the glyphs for these letters. Any letter of a replacement stands for all of them."""
        for run in self.runs:
            glyphs, at = iter(run.glyphs), 0
            for gap, string in _spaced(run):
                at += len(gap)
                for glyph in islice(glyphs, len(string.characters)):
                    first, at = at, at + len(glyph.character.text)
                    if self.is_replacement or (first < end and at > start):
                        yield run.box_of(glyph)


@dataclass
class GlyphText:
    shown: list[Piece] = field(default_factory=list)
    replaced: list[tuple[int, int, str]] = field(default_factory=list)
    """The stretches of `shown` that have an ActualText, and that text."""
    asides: list[str] = field(default_factory=list)
    """Words that are not drawn: descriptions of marked content, and comments."""

    def readings(self) -> Iterator[list[Piece]]:
        yield self.shown
        if not self.replaced:
            return
        pieces: list[Piece] = []
        done = 0
        for start, end, text in sorted(self.replaced, key=lambda span: (span[0], -span[1])):
            if start >= done and start < end:
                start += not self.shown[start].runs
                runs = tuple(run for piece in self.shown[start:end] for run in piece.runs)
                pieces += [*self.shown[done:start], Piece(text, runs, is_replacement=True)]
                done = end
        yield pieces + self.shown[done:]


def read_glyphs(root: Scope, fonts: Fonts) -> GlyphText:
    read = GlyphText(asides=comments_in(root.content))
    spans: list[tuple[int, str | None]] = []
    previous: Run | None = None
    for scope, instruction, state in root.walk():
        operator = instruction.operator
        if operator in SHOWS_TEXT:
            run = show(instruction, state, fonts[state.font])
            if run.strings:
                read.shown += _pieces(run, previous)
                previous = run
        elif operator in OPENS_SPAN or operator == b"DP":
            texts = span_texts(instruction, scope)
            read.asides += texts.values()
            spans += [(len(read.shown), texts.get("/ActualText"))] * (operator != b"DP")
        elif operator == b"EMC" and spans:
            start, replacement = spans.pop()
            if replacement is not None:
                read.replaced.append((start, len(read.shown), replacement))
    return read


def _pieces(run: Run, previous: Run | None) -> Iterator[Piece]:
    if previous and (gap := _gap_between(previous, run)):
        yield Piece(gap)
    yield Piece("".join([gap + string.text for gap, string in _spaced(run)]), (run,))


def _spaced(run: Run) -> Iterator[tuple[str, String]]:
    """Each string, after a space if the pen skipped ahead to it."""
    word_gap, pen = abs(run.em) * _WORD_GAP, run.strings[0][1]
    for string, start, end in run.strings:
        skipped = (start - pen) * (1 if end >= start else -1)
        yield " " if skipped > word_gap else "", string
        pen = end


def _gap_between(previous: Run, run: Run) -> str:
    em = abs(run.em)
    if not (em and run.matrix.determinant):
        return ""
    x, y = run.matrix.inverse().point(*previous.point(previous.strings[-1][2]))
    start = run.strings[0][1]
    ahead, aside = (y - start, x) if run.font.is_vertical else (start - x, y)
    if abs(aside) > em / 2:
        return "\n"
    return "" if -em < ahead < em * _WORD_GAP else " "
