"""Recorded text, set again with HarfBuzz in the fonts that it was measured in."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from lembar.office.missing_glyphs import MissingGlyphFiller
from lembar.office.to_pdf.recording import RecordedStyle, RecordedText
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.text import CharacterStyle, Typesetter
from lembar.pdf.graphics.text.layout import ShapedLine, lay_out_paragraph
from lembar.pdf.graphics.text.shaping import ShapedRun

_DIRECTION_MARKS = {False: "\u200e", True: "\u200f"}
_WIDTH_TOLERANCE = 0.03
_SMALLEST_SCALE = 1e-9


class TextPainter:
    def __init__(self, typesetter: Typesetter, base: CharacterStyle) -> None:
        self.missing_glyphs = MissingGlyphFiller()
        self.drawn: list[str] = []
        self.typesetter = typesetter
        self.base = base

    def draw(self, canvas: Canvas, marks: Sequence[RecordedText]) -> None:
        """The words of a line come one by one, and are shown by as few operators as can be."""
        self.drawn.append("".join(mark.text for mark in marks))
        fitted = (self._fitted(mark) for mark in marks if mark.style.size > 0)
        for linear_part, same in groupby(fitted, key=_without_translation):
            matrix = Matrix(*linear_part)
            if abs(matrix.determinant) < _SMALLEST_SCALE:
                continue
            undo = matrix.inverse()
            placed = [it for own, line, mark in same for it in _placed(line, mark, own @ undo)]
            with canvas.saved(matrix):
                for (y, *_style), runs in groupby(placed, key=_shared_by_a_string):
                    self.typesetter.draw_spaced(canvas, _with_gaps(list(runs)), 0, y)

    def _fitted(self, mark: RecordedText) -> tuple[Matrix, ShapedLine, RecordedText]:
        """Where the browser measured otherwise, the words take the room that they were given."""
        text = self.missing_glyphs.filled(mark.text)
        line = _shaped(text, mark.style, mark.is_right_to_left, self.base)
        matrix = Matrix(*mark.matrix)
        if line.width > mark.width * (1 + _WIDTH_TOLERANCE) and mark.width > 0:
            matrix = Matrix.scaling(mark.width / line.width, 1) @ matrix
        return matrix, line, mark


def _without_translation(fitted: tuple[Matrix, ShapedLine, RecordedText]) -> tuple[float, ...]:
    matrix, _line, _mark = fitted
    return matrix[:4]


@lru_cache(maxsize=20_000)
def _shaped(
    text: str, recorded: RecordedStyle, is_right_to_left: bool, base: CharacterStyle
) -> ShapedLine:
    style = base._replace(
        size=recorded.size,
        family=recorded.family,
        is_bold=recorded.is_bold,
        is_italic=recorded.is_italic,
        colour=recorded.colour,
        features_off=("liga",) if recorded.is_kerned else ("liga", "kern"),
    )
    mark = "" if text.isascii() and not is_right_to_left else _DIRECTION_MARKS[is_right_to_left]
    return lay_out_paragraph([(mark + text, style)])[0]


def _placed(
    line: ShapedLine, mark: RecordedText, origin: Matrix
) -> Iterator[tuple[float, float, ShapedRun]]:
    x, y = origin.e, round(origin.f, 2)
    for run in line.runs:
        for piece in _clusters(run) if mark.letter_spacing else [run]:
            if piece.letters:
                yield x, y, piece
                x += piece.width + mark.letter_spacing * len(piece.letters)


def _clusters(run: ShapedRun) -> list[ShapedRun]:
    """A letter that draws nothing belongs to the one before it."""
    starts = [index for index, letter in enumerate(run.letters) if letter.parts or index == 0]
    ends = [*starts[1:], len(run.letters)]
    return [run._replace(letters=run.letters[a:b]) for a, b in zip(starts, ends, strict=False)]


def _shared_by_a_string(
    placed: tuple[float, float, ShapedRun],
) -> tuple[float, object, CharacterStyle]:
    _x, y, run = placed
    return y, run.font, run.style


def _with_gaps(placed: list[tuple[float, float, ShapedRun]]) -> list[tuple[float, ShapedRun]]:
    ends = [0.0, *(x + run.width for x, _y, run in placed)]
    return [(x - end, run) for (x, _y, run), end in zip(placed, ends, strict=False)]
