"""The part of the graphics state that says where things land and what they are drawn with."""

from dataclasses import dataclass

from pypdf.generic import DictionaryObject

from tools.core.content.resources import Resources
from tools.core.content.tokenizer import Instruction
from tools.core.geometry import Matrix
from tools.core.objects import as_array, as_dict, as_number

_IDENTITY = Matrix()
_TEXT_SETTINGS = {
    b"Tc": "character_spacing",
    b"Tw": "word_spacing",
    b"Tz": "stretch_percent",
    b"TL": "leading",
    b"Ts": "rise",
    b"Tr": "render_mode",
}
_FILL_COLOURS = (b"g", b"rg", b"k", b"cs", b"sc", b"scn")
_STROKE_COLOURS = tuple(operator.upper() for operator in _FILL_COLOURS)
_TEXT_MOVES = (b"BT", b"Tm", b"Td", b"TD", b"T*", b"'", b'"')
CHANGES_STATE = frozenset(
    (b"cm", b"gs", b"Tf", *_TEXT_SETTINGS, *_TEXT_MOVES, *_FILL_COLOURS, *_STROKE_COLOURS)
)


@dataclass(slots=True)
class State:
    matrix: Matrix = _IDENTITY
    """To the space in which the walk began: for a page, its user space."""
    fill_pattern: DictionaryObject | None = None
    stroke_pattern: DictionaryObject | None = None
    font: DictionaryObject | None = None
    font_size: float = 1
    character_spacing: float = 0
    word_spacing: float = 0
    stretch_percent: float = 100
    leading: float = 0
    rise: float = 0
    render_mode: float = 0
    line_matrix: Matrix = _IDENTITY
    text_matrix: Matrix = _IDENTITY
    """Moving it past shown text takes the font's widths: `glyphs.show` does that."""

    def apply(self, instruction: Instruction, resources: Resources) -> None:
        operator = instruction.operator
        if operator in _TEXT_MOVES:
            self._move(instruction)
        elif operator == b"cm":
            self.matrix = Matrix(*instruction.numbers(6) or ()) @ self.matrix
        elif operator in _FILL_COLOURS:
            self.fill_pattern = _pattern(instruction, resources)
        elif operator in _STROKE_COLOURS:
            self.stroke_pattern = _pattern(instruction, resources)
        elif operator == b"Tf":
            self.font = resources.find("/Font", instruction.name)
            (self.font_size,) = instruction.numbers(1) or (0,)
        elif operator == b"gs":
            self._take_font(resources.find("/ExtGState", instruction.name))
        elif numbers := instruction.numbers(1):
            setattr(self, _TEXT_SETTINGS[operator], numbers[0])

    def _move(self, instruction: Instruction) -> None:
        operator = instruction.operator
        if operator == b"BT":
            self.line_matrix = _IDENTITY
        elif operator == b"Tm":
            self.line_matrix = Matrix(*instruction.numbers(6) or self.line_matrix)
        elif operator in (b"Td", b"TD"):
            x, y = instruction.numbers(2) or (0, 0)
            self.line_matrix = Matrix(1, 0, 0, 1, x, y) @ self.line_matrix
            self.leading = -y if operator == b"TD" else self.leading
        else:
            if operator == b'"' and (spacings := instruction.numbers(2)):
                self.word_spacing, self.character_spacing = spacings
            self.line_matrix = Matrix(1, 0, 0, 1, 0, -self.leading) @ self.line_matrix
        self.text_matrix = self.line_matrix

    def _take_font(self, settings: DictionaryObject | None) -> None:
        if settings and len(font := as_array(settings.get("/Font"))) == 2:
            self.font, self.font_size = as_dict(font[0]) or None, as_number(font[1])


def _pattern(instruction: Instruction, resources: Resources) -> DictionaryObject | None:
    is_named = instruction.operator in (b"scn", b"SCN") and b"/" in instruction.source
    return resources.find("/Pattern", instruction.name) if is_named else None
