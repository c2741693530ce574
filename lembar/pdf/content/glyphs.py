"""Glyph positions of the text-showing operators: ISO 32000, 9.4.3 and 9.4.4."""

from collections.abc import Iterable, Iterator, Set
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from lembar.pdf.content.operands import serialize_operand
from lembar.pdf.content.state import GraphicsState
from lembar.pdf.content.text_operands import CharacterTable, string_in
from lembar.pdf.content.tokenizer import Instruction
from lembar.pdf.document.geometry import Matrix, Point
from lembar.pdf.fonts.font import DecodedCharacter, DecodedString, Font
from lembar.pdf.syntax.objects import Rectangle

_MIDDLE = 0.3
"""Of a glyph, in ems above its baseline."""
# From how low to how high each kind of box goes, in ems above the baseline.
_ANY_INK = (-1, 1.5)
DESCENT_TO_ASCENT = (-0.22, 0.85)
_CORE_OF_RUN = (0.1, 0.5)
_CORE_OF_GLYPH = (0.05, 0.55)
_LEAST_GAP = 1e-6
"""In text space. Less is an error of rounding."""


class Glyph(NamedTuple):
    character: DecodedCharacter
    start: float
    end: float
    """Where the pen stands after it, spacing included."""


def pen_travel(
    advance: Any, count: Any, spaces: Any, adjustment: Any, size: Any, spacing: Any, word: Any
) -> Any:
    """How far `count` glyphs take the pen, by 9.4.4. Of numbers, or of arrays of them."""
    return (advance - adjustment / 1000) * size + count * spacing + spaces * word


class GlyphRun:
    """What one instruction shows. Lengths run along the line, in text space."""

    def __init__(self, operands: bytes, state: GraphicsState, font: Font) -> None:
        self.font = font
        self.table: CharacterTable = font.character_table or CharacterTable.of(font)
        self.shown = shown = self.table.shown(operands)
        self.size = size = state.font_size
        self.em = size * font.em
        self.spacing, self.word_spacing = state.character_spacing, state.word_spacing
        matrix = state.text_matrix
        if state.rise or state.horizontal_scaling != 100:
            matrix = Matrix(state.horizontal_scaling / 100, 0, 0, 1, 0, state.rise) @ matrix
        self.matrix = matrix if state.ctm is GraphicsState.ctm else matrix @ state.ctm
        """From the start of the run to the space of the walk."""
        self.glyph_count = len(shown.keys)
        self.length: float = pen_travel(
            shown.advance,
            self.glyph_count,
            shown.spaces,
            shown.adjustment,
            size,
            self.spacing,
            self.word_spacing,
        )

    @cached_property
    def strings(self) -> list[tuple[DecodedString, float, float]]:
        """Each with its start and its end."""
        strings, pen, scales = [], 0.0, (self.size, self.spacing, self.word_spacing)
        for token, adjustment in zip(self.shown.tokens, self.shown.adjustments, strict=False):
            string = self.font.read(string_in(token))
            start = pen + pen_travel(0, 0, 0, adjustment, *scales)
            count = len(string.characters)
            pen = start + pen_travel(string.advance, count, string.spaces, 0, *scales)
            strings.append((string, start, pen))
        return strings

    @cached_property
    def glyphs(self) -> list[Glyph]:
        """Worked out only for the few runs that are looked at closely."""
        glyphs, size, spacing, word = [], self.size, self.spacing, self.word_spacing
        for string, pen, _end in self.strings:
            for character in string.characters:
                start, is_space = pen, character.code == b" "
                pen += pen_travel(character.advance, 1, is_space, 0, size, spacing, word)
                glyphs.append(Glyph(character, start, pen))
        return glyphs

    @property
    def bounds(self) -> Rectangle:
        """Generously."""
        places = [0, *(place for _string, *ends in self.strings for place in ends)]
        reach = abs(self.em) + abs(self.spacing)
        return self._box(min(places) - reach, max(places) + reach, *_ANY_INK)

    @property
    def core(self) -> Rectangle:
        """A stripe through the middle of its glyphs."""
        (_, start, _), (_, _, end) = self.strings[0], self.strings[-1]
        return self._box(start, end, *_CORE_OF_RUN)

    @property
    def body(self) -> Rectangle:
        """Around the bodies of its small letters, wherever gaps take the pen."""
        if self.shown.adjustments == [0, 0]:
            return self._box(0, self.length, 0, 2 * _MIDDLE)
        _strings, starts, ends = zip(*self.strings, strict=True)
        places = starts + ends
        return self._box(min(places), max(places), 0, 2 * _MIDDLE)

    def point(self, along: float) -> Point:
        return self.matrix.point(0, along) if self.font.is_vertical else self.matrix.point(along, 0)

    def box_of(self, glyph: Glyph) -> Rectangle:
        width = glyph.character.advance * self.size
        return self._box(glyph.start, glyph.start + width, *DESCENT_TO_ASCENT)

    def core_of(self, glyph: Glyph) -> Rectangle:
        """The middle of a glyph, which its neighbours on any side do not reach."""
        width = glyph.character.advance * self.size
        return self._box(glyph.start + width / 4, glyph.start + width * 3 / 4, *_CORE_OF_GLYPH)

    def sample_points(
        self, glyph: Glyph, shares: Iterable[float], ems: Iterable[float]
    ) -> Iterator[Point]:
        """A grid of points: at these shares of its width, and so far above its baseline."""
        width, point = glyph.character.advance * self.size, self.matrix.point
        places = product((glyph.start + share * width for share in shares), ems)
        if self.font.is_vertical:
            return (point((up - _MIDDLE) * self.em, along) for along, up in places)
        return (point(along, up * self.em) for along, up in places)

    def _box(self, start: float, end: float, low: float, high: float) -> Rectangle:
        """Around a stretch of the line. `low` and `high` are in ems above the baseline."""
        if self.font.is_vertical:
            # The pen runs down the middle of such glyphs.
            half = (high - low) * self.em / 2
            return self.matrix.rectangle((-half, start, half, end))
        return self.matrix.rectangle((start, low * self.em, end, high * self.em))


class AllGlyphs(Set[Glyph]):
    """Those of a run, which are not worked out unless they are gone through."""

    def __init__(self, run: GlyphRun) -> None:
        self._run = run

    def __contains__(self, glyph: object) -> bool:
        """It must be one of the run's."""
        return True

    def __iter__(self) -> Iterator[Glyph]:
        return iter(self._run.glyphs)

    def __len__(self) -> int:
        return self._run.glyph_count


def show_text(instruction: Instruction, state: GraphicsState, font: Font) -> GlyphRun:
    """Lays the text out, and moves the state's pen past it."""
    run = GlyphRun(instruction.source, state, font)
    x, y = state.pen or (0, 0)
    if font.is_vertical:
        state.pen = x, y + run.length
    else:
        state.pen = x + run.length * state.horizontal_scaling / 100, y
    return run


def with_only_glyphs(instruction: Instruction, run: GlyphRun, kept: Iterable[Glyph]) -> bytes:
    """One gap stands for each stretch of removed glyphs, so that their own widths are gone too."""
    items: list[bytes | float] = []
    string, pen = bytearray(), 0.0
    stops = [
        *((glyph.character.code, glyph.start, glyph.end) for glyph in kept),
        (b"", run.length, 0),
    ]
    for code, start, end in stops:
        if abs(start - pen) > _LEAST_GAP and run.size:
            items += [bytes(string), round((pen - start) * 1000 / run.size, 3)]
            string.clear()
        string += code
        pen = end
    if string:
        items.append(bytes(string))
    # After an empty string PDFium loses the last gap. Alone, a gap needs one in vertical writing.
    if len(items) > 2 and items[0] == b"":
        del items[0]
    return _line_move(instruction) + serialize_operand(items) + b"TJ"


def _line_move(instruction: Instruction) -> bytes:
    if instruction.operator == b'"' and (spacings := instruction.numbers(2)):
        return b"%b Tw %b Tc T* " % (serialize_operand(spacings[0]), serialize_operand(spacings[1]))
    return b"T* " if instruction.operator in (b"'", b'"') else b""
