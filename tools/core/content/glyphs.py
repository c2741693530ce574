"""Where the glyphs of a text-showing instruction land."""

from dataclasses import dataclass

from tools.core.content.fonts import Character, Font
from tools.core.content.state import State
from tools.core.content.tokenizer import Instruction
from tools.core.geometry import Matrix, Point
from tools.core.objects import Rectangle

SHOWS_TEXT = frozenset((b"Tj", b"TJ", b"'", b'"'))


@dataclass(slots=True)
class Run:
    """The glyphs of one instruction. Lengths run along the line, in text space."""

    font: Font
    size: float
    matrix: Matrix
    """From the start of the run to the space of the walk."""
    characters: list[Character]
    starts: list[float]
    ends: list[float]
    """Where the pen stands after each glyph, spacing included."""
    length: float

    def point(self, along: float) -> Point:
        return self.matrix.point(0, along) if self.font.is_vertical else self.matrix.point(along, 0)

    def box(self, start: float, end: float, low: float, high: float) -> Rectangle:
        """Around a stretch of the line. `low` and `high` are in ems above the baseline."""
        em = self.size * self.font.em
        if self.font.is_vertical:
            # The pen runs down the middle of such glyphs.
            half = (high - low) * em / 2
            return self.matrix.rectangle((-half, start, half, end))
        return self.matrix.rectangle((start, low * em, end, high * em))

    def glyph_box(self, index: int) -> Rectangle:
        start = self.starts[index]
        return self.box(start, start + self.characters[index].advance * self.size, -0.22, 0.85)

    def glyph_core(self, index: int) -> Rectangle:
        """The middle of a glyph, which its neighbours on any side do not reach."""
        start, width = self.starts[index], self.characters[index].advance * self.size
        return self.box(start + width / 4, start + width * 3 / 4, 0.05, 0.55)

    @property
    def bounds(self) -> Rectangle:
        places = [0, *self.starts, *self.ends]
        reach = abs(self.size * self.font.em)
        return self.box(min(places) - reach, max(places) + reach, -1, 1.5)


def show(instruction: Instruction, state: State, font: Font) -> Run:
    """Lays the glyphs out, and moves the state's pen past them."""
    size, spacing = state.font_size, state.character_spacing
    characters: list[Character] = []
    starts, ends, pen = [], [], 0.0
    last = instruction.operands[-1:]
    for item in last[0] if last and isinstance(last[0], list) else last:
        if type(item) is float:
            pen -= item * size / 1000
        elif type(item) is bytes:
            for character in font.characters(item):
                characters.append(character)
                starts.append(pen)
                pen += character.advance * size + spacing
                if character.code == b" ":
                    pen += state.word_spacing
                ends.append(pen)
    stretch = state.stretch_percent / 100
    matrix = Matrix(stretch, 0, 0, 1, 0, state.rise) @ state.text_matrix @ state.matrix
    moved = (0, pen) if font.is_vertical else (pen * stretch, 0)
    state.text_matrix = Matrix(1, 0, 0, 1, *moved) @ state.text_matrix
    return Run(font, size, matrix, characters, starts, ends, pen)
