"""The OCR text layer: invisible words, each stretched over its place in the scan."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from operator import itemgetter

import msgspec

from lembar.pdf.content.state import INVISIBLE
from lembar.pdf.document.document import Document, Page
from lembar.pdf.document.geometry import Box, Matrix, PageView, intersection
from lembar.pdf.graphics.canvas import IDENTITY, Canvas
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.operations.ocr import blank_font
from lembar.pdf.reading.scripts import is_unspaced
from lembar.pdf.syntax.objects import Name, Rectangle, put, resolve

_ADVANCE = blank_font.ADVANCE / blank_font.EM
_LOW_CONFIDENCE = 75
_THINNEST_SPACE = 0.18
"""Of a word's height."""
_MOST_LEVEL_CLIMB = 0.7
"""A baseline that climbs less than this share of its height is set level: some readers cut a
sloping line into pieces."""


class ScannedWord(msgspec.Struct):
    text: str
    rectangle: Rectangle
    confidence: float
    """From 0 to 100."""


class ScannedLine(msgspec.Struct):
    baseline: tuple[float, float, float, float]
    """From its start to its end."""
    height: float
    words: list[ScannedWord]
    text: str = ""
    """As Tesseract spaces it, until its words have been joined by that."""


class OcrResult(msgspec.Struct):
    """In the pixels of the scan after it was levelled and turned upright."""

    quarter_turns: int
    """Clockwise."""
    width: int
    height: int
    lines: list[ScannedLine]

    @property
    def is_doubtful(self) -> bool:
        """By the mean confidence of its letters."""
        words = [word for line in self.lines for word in line.words]
        letters = sum(len(word.text) for word in words)
        return sum(word.confidence * len(word.text) for word in words) < _LOW_CONFIDENCE * letters

    def to_viewport(self, view: PageView) -> Matrix:
        turned_back = Matrix.rotation(-90 * self.quarter_turns)
        scan = turned_back.box(Box(0, 0, self.width, self.height))
        return turned_back @ Matrix.between(scan, view.box)


class TextLayer:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._stamper = Stamper(document)
        self._font = document.add({"/Type": Name.Font})
        self._codes: dict[str, int] = {}
        self._size: int | None = None
        """That of the line which is being written."""

    def add(
        self,
        page: Page,
        recognised: OcrResult,
        taken: Sequence[Rectangle] = (),
        skew_matrix: Matrix = IDENTITY,
    ) -> bool:
        """Whether any word was added. None is put over the page's own text, which is `taken`.

        `skew_matrix` is for a page that was read level and is not.
        """
        view = PageView(page)
        to_viewport = recognised.to_viewport(view) @ skew_matrix
        to_user = to_viewport @ view.to_user
        for line in recognised.lines:
            line.words = [word for word in line.words if _is_free(word, to_user, taken)]
        if lines := [line for line in recognised.lines if line.words]:
            with self._stamper.on(page) as canvas, canvas.saved(to_viewport):
                canvas.write("BT")
                canvas.write("Tr", INVISIBLE)
                for line in lines:
                    self._write_line(canvas, line)
                canvas.write("ET")
        return bool(lines)

    def embed_font(self) -> None:
        put(resolve(self._font), blank_font.blank_font(self._document, list(self._codes)))

    def _write_line(self, canvas: Canvas, line: ScannedLine) -> None:
        x0, y0, x1, y1 = line.baseline
        if abs(y1 - y0) < min(_MOST_LEVEL_CLIMB * line.height, x1 - x0):
            y0 = y1 = (y0 + y1) / 2
        slope = Matrix.rotation(math.degrees(math.atan2(y1 - y0, x1 - x0)))
        along = Matrix.scaling(1, -1) @ slope @ Matrix.translation(x0, y0)
        spans = sorted(((*_span(word, along), word) for word in line.words), key=itemgetter(0, 1))
        self._size = None
        canvas.write("Tm", *Matrix.translation(spans[0][0], 0) @ along)
        for word, text, width in _runs(spans):
            size = self._select_font(canvas, line, word)
            canvas.write("Tz", round(100 * max(width, 1) / (len(text) * size * _ADVANCE), 2))
            canvas.write("Tj", self._encoded(text))

    def _select_font(self, canvas: Canvas, line: ScannedLine, word: ScannedWord) -> float:
        """For the next run of text, which is the word or the space after it. Gives its size."""
        if self._size is None:
            self._size = max(round(line.height), 1)
            canvas.write("Tf", canvas.name_of("/Font", self._font), self._size)
        return self._size

    def _encoded(self, text: str) -> str:
        codes = (self._codes.setdefault(character, len(self._codes) + 1) for character in text)
        return f"<{''.join(f'{code:04x}' for code in codes)}>"


def _span(word: ScannedWord, along: Matrix) -> tuple[int, int]:
    start, _bottom, end, _top = along.inverse().rectangle(word.rectangle)
    return round(start), round(end)


def _runs(spans: list[tuple[int, int, ScannedWord]]) -> Iterator[tuple[ScannedWord, str, int]]:
    """Words and the spaces between them, each with its width, so that no gap is left."""
    position = spans[0][0]
    for (_start, end, word), following in zip_longest(spans, spans[1:]):
        needs_space = False
        if following:
            next_start, _next_end, next_word = following
            needs_space = not (is_unspaced(word.text[-1]) and is_unspaced(next_word.text[0]))
            # Tesseract's boxes may overlap, and viewers take no account of a very thin space.
            space = round(_THINNEST_SPACE * (word.rectangle[3] - word.rectangle[1]))
            end = min(end, next_start - max(space, 1)) if needs_space else next_start
        end = max(end, position + 1)
        yield word, _in_visual_order(word.text), end - position
        position = end
        if needs_space:
            position = max(next_start, end + 1)
            yield word, " ", position - end


def _in_visual_order(text: str) -> str:
    """Viewers take letters from left to right, and turn right-to-left words round themselves."""
    is_right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
    return text[::-1] if is_right_to_left else text


def _is_free(word: ScannedWord, to_user: Matrix, taken: Sequence[Rectangle]) -> bool:
    return not any(intersection(to_user.rectangle(word.rectangle), other) for other in taken)
