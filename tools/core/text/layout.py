"""Breaking text into lines, and measuring them. Lengths are in points."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from tools.core.text.direction import in_visual_order, is_right_to_left, levels_of
from tools.core.text.fonts import UNITS_PER_EM, Font, Style, fallbacks, require_glyphs
from tools.core.text.shaping import Run, Setting, is_attached, settings_of, shape

_BREAKS_AFTER = " -–—/\u200b\u3000"
_NEVER_FIRST = "、。，．！？：；）］｝」』】〉》ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.!?:;)]} "
_NEVER_LAST = "（［｛「『【〈《([{"
_THAI_LEADING_VOWELS = "เแโใไ"
_THAI_TRAILING_VOWELS = "ะาำๅๆ"


@dataclass(frozen=True)
class Line:
    runs: list[Run]
    """From left to right."""
    width: float
    ascent: float
    descent: float
    right_to_left: bool

    @property
    def height(self) -> float:
        return self.ascent + self.descent


@dataclass(frozen=True)
class TextBlock:
    lines: list[Line]
    size: float

    @property
    def width(self) -> float:
        return max(line.width for line in self.lines)

    @property
    def height(self) -> float:
        return sum(line.height for line in self.lines)


def lay_out(
    text: str, size: float, *, max_width: float | None = None, style: Style = "sans"
) -> TextBlock:
    """Lines end at line breaks, and where they would pass `max_width`. Raises `MissingGlyphs`."""
    text = unicodedata.normalize("NFC", text).replace("\t", " ")
    require_glyphs(text)
    fonts = fallbacks(text, style)
    lines: list[Line] = []
    for words in text.splitlines() or [""]:
        paragraph = _Paragraph(words, size, fonts)
        lines += paragraph.wrapped(max_width) if max_width else [paragraph.line(0, len(words))]
    return TextBlock(lines, size)


class _Paragraph:
    def __init__(self, text: str, size: float, fonts: list[Font]) -> None:
        self.text = text
        self.size = size
        self.first_font = fonts[0]
        self.right_to_left = is_right_to_left(text)
        self.settings: list[Setting] = settings_of(text, levels_of(text), fonts)

    def line(self, start: int, end: int) -> Line:
        runs = in_visual_order(list(shape(self.text[start:end], self.settings[start:end])))
        fonts = [run.font for run in runs] or [self.first_font]
        advance = sum(letter.advance for run in runs for letter in run.letters)
        return Line(
            runs,
            width=advance * self.size / UNITS_PER_EM,
            ascent=max(font.ascent for font in fonts) * self.size,
            descent=max(font.descent for font in fonts) * self.size,
            right_to_left=self.right_to_left,
        )

    def wrapped(self, max_width: float) -> Iterator[Line]:
        start, used = 0, 0.0
        for begin, end in self._pieces(max_width):
            if begin > start and used + self._trimmed(begin, end).width > max_width:
                yield self._trimmed(start, begin)
                start, used = begin, 0.0
            used += self.line(begin, end).width
        yield self._trimmed(start, len(self.text))

    def _trimmed(self, start: int, end: int) -> Line:
        return self.line(start, start + len(self.text[start:end].rstrip()))

    def _pieces(self, max_width: float) -> Iterator[tuple[int, int]]:
        """Spans that stay on one line: words, or the letters of a word too long for any line."""
        text = self.text
        ends = [i for i in range(1, len(text)) if _may_break(text[i - 1], text[i])]
        for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
            cuts = []
            if self._trimmed(start, end).width > max_width:
                cuts = [i for i in range(start + 1, end) if _may_cut(text[i - 1], text[i])]
            yield from zip([start, *cuts], [*cuts, end], strict=True)


def _may_break(before: str, after: str) -> bool:
    if after in _NEVER_FIRST or before in _NEVER_LAST or is_attached(after):
        return False
    return before in _BREAKS_AFTER or _stands_alone(before) or _stands_alone(after)


def _may_cut(before: str, after: str) -> bool:
    held = is_attached(after) or after == " " or after in _THAI_TRAILING_VOWELS
    return not (held or before in _THAI_LEADING_VOWELS)


def _stands_alone(character: str) -> bool:
    """Chinese and Japanese have no spaces between words. Korean has."""
    return unicodedata.east_asian_width(character) in "WF" and not "가" <= character <= "힣"
