"""The fonts that the site ships, and which of them sets a character."""

import json
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from lembar.base.errors import Refusal
from lembar.base.host import host
from lembar.base.messages import UserText, _

SANS = "Noto Sans"
HANDWRITING = "Great Vibes"
_MOST_CHARACTERS_NAMED = 10


class CharacterStyle(NamedTuple):
    size: float = 12
    family: str = SANS
    is_bold: bool = False
    is_italic: bool = False
    colour: tuple[float, ...] | None = None
    """Grey, RGB or CMYK. None is the canvas's own."""
    features_off: tuple[str, ...] = ()
    """OpenType features, such as `kern` and `liga`."""
    has_symbols: bool = False
    """Whether bullets, dingbats and emoji may come from the fonts that have them."""
    han: "ShippedFont | None" = None
    """Whose Han forms to prefer, where the text itself does not say."""
    span: int = 0
    """The caller's own number, by which it knows which of its spans a run came from."""


@dataclass(frozen=True, eq=False)
class ShippedFont:
    family: str
    ascent: float
    descent: float
    """In ems. The fonts' own figures leave far more room than a stamp or a form field has."""
    script: str | None = None
    is_bold: bool = False
    is_italic: bool = False

    @property
    def name(self) -> str:
        face = ("Bold" if self.is_bold else "") + ("Italic" if self.is_italic else "")
        return f"{self.family.replace(' ', '')}-{face or 'Regular'}"

    @property
    def asset(self) -> str:
        return f"fonts/{self.name}.ttf"

    @property
    def coverage_asset(self) -> str:
        """The code points at which it starts and stops having glyphs: far smaller than the font."""
        return f"fonts/{self.name}.json"

    @property
    def units_per_em(self) -> int:
        return int(harfbuzz_font(self).face.upem)

    def covers(self, characters: str) -> bool:
        edges = _coverage(self)  # After an odd number of them, a code point is inside a range.
        return all(bisect_right(edges, ord(c)) % 2 or is_invisible(c) for c in characters)


# After the first come those with the metrics of Arial, Times, Courier, Calibri and Cambria.
_FAMILIES = {
    SANS: (0.98, 0.27),
    "Arimo": (0.92, 0.23),
    "Tinos": (0.91, 0.24),
    "Cousine": (0.83, 0.3),
    "Carlito": (0.95, 0.27),
    "Caladea": (0.92, 0.25),
}
_FACES = {
    (family, is_bold, is_italic): ShippedFont(family, *extent, None, is_bold, is_italic)
    for family, extent in _FAMILIES.items()
    for is_bold, is_italic in product((False, True), repeat=2)
}
_HANDWRITING = ShippedFont(HANDWRITING, 0.95, 0.45)
CHINESE = ShippedFont("Noto Sans SC", 1.0, 0.25)
JAPANESE = ShippedFont("Noto Sans JP", 1.0, 0.25)
KOREAN = ShippedFont("Noto Sans KR", 1.0, 0.25)
_ONE_SCRIPT_FONTS = (
    ShippedFont("Noto Sans Arabic", 1.05, 0.45, "ARABIC"),
    ShippedFont("Noto Sans Hebrew", 0.98, 0.27, "HEBREW"),
    ShippedFont("Noto Sans Devanagari", 1.0, 0.35, "DEVANAGARI"),
    ShippedFont("Noto Sans Thai", 1.08, 0.35, "THAI"),
)
_SYMBOL_FONTS = tuple(
    ShippedFont(family, *_FAMILIES[SANS])
    for family in ("Noto Sans Symbols", "Noto Sans Symbols 2", "Noto Sans Math", "Noto Emoji")
)
_HAN_FONTS = (CHINESE, JAPANESE, KOREAN)
FONTS = (*_FACES.values(), _HANDWRITING, *_ONE_SCRIPT_FONTS, *_SYMBOL_FONTS, *_HAN_FONTS)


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
                characters=UserText(self.characters),
                remedy=remedy,
            )
            super().__init__("missing_glyphs", message)
        else:
            super().__init__(
                "missing_glyphs",
                _("The text holds characters that no font here has. {remedy}", remedy=remedy),
                _("The characters are: {characters}.", characters=self.characters),
            )


def require_glyphs(text: str | UserText, *, has_symbols: bool = False) -> None:
    """Refuses text that cannot be set. Only `UserText` text is quoted back to an agent."""
    plain = unicodedata.normalize("NFC", text.text if isinstance(text, UserText) else text)
    if missing := missing_glyphs(plain, has_symbols=has_symbols):
        raise MissingGlyphs(missing, typed=isinstance(text, UserText))


def printable(text: str) -> str:
    """With a question mark for each character that cannot be set."""
    fonts = fallbacks("", CharacterStyle())
    return "".join(c if c.isspace() or font_for(c, None, fonts) else "?" for c in text)


def missing_glyphs(text: str, *, has_symbols: bool = False) -> str:
    """Each character that no font has, once."""
    return "".join(
        character
        for character in dict.fromkeys(text)
        if not (character.isascii() or character.isspace())
        and not any(
            font.covers(character)
            for font in fallbacks("", CharacterStyle(has_symbols=has_symbols))
        )
    )


def fallbacks(text: str, style: CharacterStyle) -> list[ShippedFont]:
    """The fonts to try, in order."""
    first_han = han_font_for(text) or style.han or CHINESE
    han = sorted(_HAN_FONTS, key=lambda font: font is not first_han)
    faces = (_FACES.get((name, style.is_bold, style.is_italic)) for name in (style.family, SANS))
    own = [face or _HANDWRITING for face in faces]
    symbols = _SYMBOL_FONTS if style.has_symbols else ()
    return [*own, _FACES[SANS, False, False], *_ONE_SCRIPT_FONTS, *symbols, *han]


def han_font_for(text: str) -> ShippedFont | None:
    """Kana or Hangul in the text says whose Han forms are meant."""
    scripts = set(map(script_of, set(text)))
    if scripts & {"HIRAGANA", "KATAKANA"}:
        return JAPANESE
    return KOREAN if "HANGUL" in scripts else None


def font_for(
    characters: str, script: str | None, fonts: Sequence[ShippedFont]
) -> ShippedFont | None:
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
def harfbuzz_font(font: ShippedFont) -> Any:
    import uharfbuzz

    return uharfbuzz.Font(uharfbuzz.Face(host().asset(font.asset)))


@cache
def _coverage(font: ShippedFont) -> list[int]:
    edges: list[int] = json.loads(host().asset(font.coverage_asset))
    return edges


def _describe(character: str) -> str:
    code = f"U+{ord(character):04X}"
    return f"{character} ({code})" if character.isprintable() else code
