"""Text shaping: from characters to positioned glyphs, with HarfBuzz."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from lembar.pdf.graphics.text.fonts import (
    CharacterStyle,
    ShippedFont,
    font_for,
    harfbuzz_font,
    is_invisible,
    script_of,
)

_JOINERS = "\u200c\u200d"


class GlyphComponent(NamedTuple):
    """One of a font's glyphs, and its offset in the font's units."""

    glyph: int
    x: int
    y: int


class ShapedCharacter(NamedTuple):
    """What is shown for exactly one character.

    Shaping may make several glyphs of several characters, in another order, and no way of saying so
    in a PDF is read alike by all viewers. So a cluster's leftmost letter draws all of its glyphs,
    the others draw nothing, and they share its advance.
    """

    character: str
    advance: int
    parts: tuple[GlyphComponent, ...]


class ShapedRun(NamedTuple):
    font: ShippedFont
    letters: Sequence[ShapedCharacter]
    """From left to right."""
    style: CharacterStyle

    @property
    def scale(self) -> float:
        """From the font's units to points."""
        return self.style.size / self.font.units_per_em

    @property
    def width(self) -> float:
        return sum(letter.advance for letter in self.letters) * self.scale


class RunProperties(NamedTuple):
    """Neighbouring characters with the same setting are shaped together."""

    font: ShippedFont
    script: str | None
    level: int
    style: CharacterStyle


def itemize(
    paragraph: str, levels: Sequence[int], fonts: Sequence[ShippedFont], style: CharacterStyle
) -> list[RunProperties]:
    """A setting for each character. Digits, spaces and punctuation follow the letters by them."""
    if paragraph.isascii() and not any(levels):
        return [RunProperties(fonts[0], "LATIN", 0, style)] * len(paragraph)
    first_letter = next(filter(script_of, paragraph), " ")
    script = script_of(first_letter)
    current = font_for(first_letter, script, fonts) or fonts[0]
    settings: list[RunProperties] = []
    for grapheme in graphemes(paragraph):
        own_script = script_of(grapheme[0])
        script = own_script or script
        preferred = fonts if own_script else [current, *fonts]
        shared = font_for(grapheme, own_script, preferred)
        level = levels[len(settings)]
        for character in grapheme:
            font = shared or font_for(character, own_script, preferred) or current
            settings.append(RunProperties(font, script, level, style))
        if own_script:
            current = settings[-1].font
    return settings


def graphemes(text: str) -> Iterator[str]:
    """Each character with the marks and joiners that belong to it."""
    start = 0
    for index in range(1, len(text) + 1):
        if index == len(text) or not is_attached(text[index]):
            yield text[start:index]
            start = index


def is_attached(character: str) -> bool:
    return unicodedata.category(character).startswith("M") or character in _JOINERS


def shape(text: str, settings: Sequence[RunProperties]) -> Iterator[tuple[int, ShapedRun]]:
    """The runs in reading order, each with its level."""
    start = 0
    for setting, same in groupby(settings):
        end = start + len(list(same))
        yield (
            setting.level,
            ShapedRun(setting.font, _shape_run(text[start:end], setting), setting.style),
        )
        start = end


@lru_cache(maxsize=4096)
def _shape_run(text: str, setting: RunProperties) -> list[ShapedCharacter]:
    import uharfbuzz

    is_right_to_left = setting.level % 2 == 1
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints(list(map(ord, text)))
    buffer.flags = uharfbuzz.BufferFlags.REMOVE_DEFAULT_IGNORABLES
    buffer.direction = "rtl" if is_right_to_left else "ltr"
    buffer.guess_segment_properties()
    features = dict.fromkeys(setting.style.features_off, False)
    uharfbuzz.shape(harfbuzz_font(setting.font), buffer, features)

    glyphs = list(zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True))
    starts = sorted({info.cluster for info, _ in glyphs})
    ends = dict(zip(starts, [*starts[1:], len(text)], strict=False))
    letters = []
    for start, cluster in groupby(glyphs, key=lambda glyph: glyph[0].cluster):
        parts, advance = [], 0
        for info, position in cluster:
            if info.codepoint:
                parts.append(
                    GlyphComponent(info.codepoint, advance + position.x_offset, position.y_offset)
                )
                advance += position.x_advance
        spelt = [c for c in text[start : ends[start]] if c in _JOINERS or not is_invisible(c)]
        letters += _share_out(spelt[::-1] if is_right_to_left else spelt, advance, tuple(parts))
    return letters


def _share_out(
    characters: list[str], advance: int, parts: tuple[GlyphComponent, ...]
) -> list[ShapedCharacter]:
    if not characters:
        return []
    share, remainder = divmod(max(advance, 0), len(characters))
    first = ShapedCharacter(characters[0], share + remainder, parts)
    return [first, *(ShapedCharacter(character, share, ()) for character in characters[1:])]
