"""Setting text in lines, and measuring them. Lengths are in points."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from lembar.pdf.graphics.text.bidi import in_visual_order, is_right_to_left, levels_of
from lembar.pdf.graphics.text.fonts import SANS, CharacterStyle, fallbacks, require_glyphs
from lembar.pdf.graphics.text.line_breaking import break_lines
from lembar.pdf.graphics.text.shaping import RunProperties, ShapedRun, itemize, shape

StyledText = tuple[str, CharacterStyle]


@dataclass(frozen=True)
class ShapedLine:
    runs: list[ShapedRun]
    """From left to right."""
    width: float
    ascent: float
    descent: float
    right_to_left: bool
    start: int = 0
    """Its first character's place in the paragraph."""

    @property
    def height(self) -> float:
        return self.ascent + self.descent


@dataclass(frozen=True)
class ShapedText:
    lines: list[ShapedLine]
    size: float

    @property
    def width(self) -> float:
        return max(line.width for line in self.lines)

    @property
    def height(self) -> float:
        return sum(line.height for line in self.lines)


def lay_out(
    text: str, size: float, *, max_width: float | None = None, family: str = SANS
) -> ShapedText:
    """Lines end at line breaks, and where they would pass `max_width`. Raises `MissingGlyphs`."""
    require_glyphs(text)
    paragraphs = ([(words, CharacterStyle(size, family))] for words in text.splitlines() or [""])
    lines = [line for spans in paragraphs for line in lay_out_paragraph(spans, max_width)]
    return ShapedText(lines, size)


def lay_out_paragraph(
    spans: Sequence[StyledText], max_width: float | None = None
) -> list[ShapedLine]:
    """One paragraph in any number of styles."""
    paragraph = _Paragraph(spans)
    if not max_width:
        return [paragraph.line(0, len(paragraph.text))]
    lines = break_lines(paragraph.text, paragraph.width, lambda _line: max_width)
    return [paragraph.line(start, end) for start, end in lines]


class _Paragraph:
    def __init__(self, spans: Sequence[StyledText]) -> None:
        texts = [unicodedata.normalize("NFC", text).replace("\t", " ") for text, _style in spans]
        self.text = "".join(texts)
        require_glyphs(self.text, has_symbols=all(style.has_symbols for _text, style in spans))
        self._first_style = spans[0][1]
        self._right_to_left = is_right_to_left(self.text)
        self._settings: list[RunProperties] = []
        levels = levels_of(self.text)
        for text, (_given, style) in zip(texts, spans, strict=True):
            own_levels = levels[len(self._settings) :][: len(text)]
            self._settings += itemize(text, own_levels, fallbacks(self.text, style), style)

    def width(self, start: int, end: int) -> float:
        return sum(run.width for _, run in shape(self.text[start:end], self._settings[start:end]))

    def line(self, start: int, end: int) -> ShapedLine:
        runs = in_visual_order(list(shape(self.text[start:end], self._settings[start:end])))
        sizing = runs or [ShapedRun(fallbacks("", self._first_style)[0], [], self._first_style)]
        return ShapedLine(
            runs,
            width=sum(run.width for run in runs),
            ascent=max(run.font.ascent * run.style.size for run in sizing),
            descent=max(run.font.descent * run.style.size for run in sizing),
            right_to_left=self._right_to_left,
            start=start,
        )
