"""The fonts that the site ships, and which of them sets a character."""

import json
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from tools.core.host import host
from tools.core.messages import Typed, _
from tools.core.outcomes import Refusal

Style = Literal["sans", "handwriting"]

COVERAGE_FILE = "coverage.json"
UNITS_PER_EM = 1000
"""Of every font here, and of a PDF's glyph space, so that nothing needs scaling."""
_MOST_CHARACTERS_NAMED = 10


@dataclass(frozen=True, eq=False)
class Font:
    family: str
    ascent: float
    descent: float
    """In ems. The fonts' own figures leave far more room than a stamp or a form field has."""
    script: str | None = None

    @property
    def name(self) -> str:
        return f"{self.family.replace(' ', '')}-Regular"

    @property
    def file(self) -> str:
        return f"{self.name}.ttf"

    @property
    def asset(self) -> str:
        return f"fonts/{self.file}"

    def covers(self, characters: str) -> bool:
        edges = _coverage()[self.name]
        return all(bisect_right(edges, ord(c)) % 2 or is_invisible(c) for c in characters)


SANS = Font("Noto Sans", 0.98, 0.27)
HANDWRITING = Font("Great Vibes", 0.95, 0.45)
CHINESE = Font("Noto Sans SC", 1.0, 0.25)
JAPANESE = Font("Noto Sans JP", 1.0, 0.25)
KOREAN = Font("Noto Sans KR", 1.0, 0.25)
_ONE_SCRIPT_FONTS = (
    Font("Noto Sans Arabic", 1.05, 0.45, "ARABIC"),
    Font("Noto Sans Hebrew", 0.98, 0.27, "HEBREW"),
    Font("Noto Sans Devanagari", 1.0, 0.35, "DEVANAGARI"),
    Font("Noto Sans Thai", 1.08, 0.35, "THAI"),
)
FONTS = (SANS, HANDWRITING, *_ONE_SCRIPT_FONTS, CHINESE, JAPANESE, KOREAN)


class MissingGlyphs(Refusal):
    def __init__(self, characters: str, *, typed: bool) -> None:
        self.characters = ", ".join(map(_describe, characters[:_MOST_CHARACTERS_NAMED]))
        remedy = _(
            "Use Latin, Greek, Cyrillic, Arabic, Hebrew, Devanagari, Thai, Chinese, Japanese or "
            "Korean text, without emoji."
        )
        if typed:
            message = _(
                "No font here has these characters: {characters}. {remedy}",
                characters=Typed(self.characters),
                remedy=remedy,
            )
            super().__init__("missing_glyphs", message)
        else:
            super().__init__(
                "missing_glyphs",
                _("The text holds characters that no font here has. {remedy}", remedy=remedy),
                _("The characters are: {characters}.", characters=self.characters),
            )


def require_glyphs(text: str | Typed) -> None:
    """Refuses text that cannot be set. Only `Typed` text is quoted back to an agent."""
    plain = unicodedata.normalize("NFC", text.text if isinstance(text, Typed) else text)
    missing = "".join(
        character
        for character in dict.fromkeys(plain)
        if not (character.isascii() or character.isspace())
        and not any(font.covers(character) for font in fallbacks("", "sans"))
    )
    if missing:
        raise MissingGlyphs(missing, typed=isinstance(text, Typed))


def fallbacks(text: str, style: Style) -> list[Font]:
    """The fonts to try, in order. Kana or Hangul in the text says whose Han forms are meant."""
    scripts = set(map(script_of, text))
    if scripts & {"HIRAGANA", "KATAKANA"}:
        han = [JAPANESE, CHINESE, KOREAN]
    elif "HANGUL" in scripts:
        han = [KOREAN, CHINESE, JAPANESE]
    else:
        han = [CHINESE, JAPANESE, KOREAN]
    return [*([HANDWRITING] if style == "handwriting" else []), SANS, *_ONE_SCRIPT_FONTS, *han]


def font_for(characters: str, script: str | None, fonts: Sequence[Font]) -> Font | None:
    """The first of the fonts that has all the characters, with the script's own tried first."""
    own = [font for font in _ONE_SCRIPT_FONTS if font.script == script]
    return next((font for font in (*own, *fonts) if font.covers(characters)), None)


@cache
def script_of(character: str) -> str | None:
    """A letter's script, which begins its Unicode name. Digits and punctuation have none."""
    if not unicodedata.category(character).startswith("L"):
        return None
    return unicodedata.name(character, "").partition(" ")[0]


@cache
def is_invisible(character: str) -> bool:
    """Whether it only steers shaping or direction, and so needs no glyph."""
    if unicodedata.category(character) == "Cf":
        return unicodedata.bidirectional(character) != "AN"  # Arabic number signs do show.
    name = unicodedata.name(character, "")
    return unicodedata.category(character) == "Cc" or name.startswith("VARIATION SELECTOR")


@cache
def harfbuzz_font(font: Font) -> Any:
    import uharfbuzz

    return uharfbuzz.Font(uharfbuzz.Face(host().asset(font.asset)))


@cache
def _coverage() -> dict[str, list[int]]:
    """For each font, the code points at which it starts and stops having glyphs.

    The build writes this, so that a font is chosen before any is downloaded.
    """
    edges: dict[str, list[int]] = json.loads(host().asset(f"fonts/{COVERAGE_FILE}"))
    return edges


def _describe(character: str) -> str:
    code = f"U+{ord(character):04X}"
    return f"{character} ({code})" if character.isprintable() else code
