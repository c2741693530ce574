"""Text read from the instructions themselves, glyph by glyph.

It sees what PDFium passes over: glyphs behind a replacement text, text of no size, and text in
appearances, patterns and masks.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from tools.core.content.fonts import Fonts
from tools.core.content.glyphs import SHOWS_TEXT, Run, show
from tools.core.content.tokenizer import Instruction
from tools.core.content.walker import Scope
from tools.core.objects import Rectangle, as_text
from tools.core.syntax.parser import string_object
from tools.secure.removal.content import OPENS_SPAN, span_properties

_WORD_GAP = 0.15
_COMMENT = re.compile(rb"(?:^|\s)%([^\r\n]*)")

Glyphs = tuple[tuple[Run, int], ...]
Piece = tuple[str, Glyphs]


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
                start += not self.shown[start][1]
                glyphs = tuple(glyph for _text, some in self.shown[start:end] for glyph in some)
                pieces += [*self.shown[done:start], (text, glyphs)]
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
            if run.characters:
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


def span_texts(instruction: Instruction, scope: Scope) -> dict[str, str]:
    properties = span_properties(instruction, scope.resources).items()
    return {
        key: as_text(string_object(value))
        for key, value in properties
        if isinstance(value, bytes) and key != "/Lang"
    }


def comments_in(source: bytes) -> list[str]:
    found = _COMMENT.findall(source) if b"%" in source else []
    return [comment.decode("latin-1") for comment in found]


def boxes_of(glyphs: Iterable[tuple[Run, int]]) -> list[Rectangle]:
    return [run.glyph_box(index) for run, index in glyphs]


def _pieces(run: Run, previous: Run | None) -> Iterator[Piece]:
    if previous and (gap := _gap_between(previous, run)):
        yield gap, ()
    word_gap, pen = abs(run.size * run.font.em) * _WORD_GAP, run.starts[0]
    for index, character in enumerate(run.characters):
        if (
            abs(run.starts[index] - pen) > word_gap
            and (run.starts[index] - pen) * character.advance * run.size > 0
        ):
            yield " ", ()
        yield character.text, ((run, index),)
        pen = run.ends[index]


def _gap_between(previous: Run, run: Run) -> str:
    em = abs(run.size * run.font.em)
    if not (em and run.matrix.determinant):
        return ""
    x, y = run.matrix.inverse().point(*previous.point(previous.ends[-1]))
    ahead, aside = (y - run.starts[0], x) if run.font.is_vertical else (run.starts[0] - x, y)
    if abs(aside) > em / 2:
        return "\n"
    return "" if -em < ahead < em * _WORD_GAP else " "
