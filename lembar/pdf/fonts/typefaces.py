"""What a font looks like, from its name and its descriptor (ISO 32000, 9.8)."""

import re
from typing import Literal, NamedTuple

from lembar.pdf.fonts.dictionaries import FontFlags, descriptor_of, flags_of, name_of
from lembar.pdf.syntax.objects import Dictionary, as_number

Genre = Literal["serif", "sans", "mono"]

_BOLD = re.compile(
    r"bold|black|heavy|demi|medi(\b|ital)|-bd|-blk|^(cm|sf)\w*bx|^cmb|-\w*TB$|\.BI?$", re.IGNORECASE
)
_ITALIC = re.compile(r"ital|obli|slant|kursiv|[a-z-]It$|^(cm|sf)\w*(ti|mi|sl|bi)\d|\.B?I$", re.I)
_MONO = re.compile(r"mono(?!type)|courier|consol|typewriter|menlo|nimbusmon|^(cm|sf)\w*tt", re.I)
_SANS = re.compile(
    r"sans|arial|helvet|calibri|carlito|arimo|verdana|tahoma|segoe|myriad|frutiger|univers|futura"
    r"|gothic|grotes|roboto|lato|trebuchet|avenir|nimbussan|aptos|hei(?!seimin)|^(cm|sf)ss",
    re.IGNORECASE,
)
_SERIF = re.compile(
    r"serif|times|tinos|roman|georgia|cambria|caladea|garamond|minion|palat|book|century|caslon"
    r"|baskerv|libertin|nimbusrom|mincho|song|sun|ming|(heisei|koz)min|myeongjo|batang|^(cm|sf|lm)",
    re.IGNORECASE,
)
_STYLE_IN_NAME = re.compile(r"([-,].*|(PS)?MT|PS|(Bold|Italic|Oblique|Regular)+)$")


class Typeface(NamedTuple):
    family: str
    """As a word processor names it, as far as the font's name tells: `Times New Roman`."""
    generic_family: Genre
    is_bold: bool
    is_italic: bool


def typeface_of(font: Dictionary) -> Typeface:
    descriptor, name, flags = descriptor_of(font), name_of(font), flags_of(font)
    is_heavy = as_number(descriptor.get("/FontWeight")) >= 600 or flags & FontFlags.FORCE_BOLD
    is_slanted = abs(as_number(descriptor.get("/ItalicAngle"))) > 5 or flags & FontFlags.ITALIC
    family = _STYLE_IN_NAME.sub("", _STYLE_IN_NAME.sub("", name))
    return Typeface(
        re.sub(r"(?<=[a-z])(?=[A-Z])", " ", family).strip(),
        _genre(name, flags),
        bool(is_heavy or _BOLD.search(name)),
        bool(is_slanted or _ITALIC.search(name)),
    )


def _genre(name: str, flags: int) -> Genre:
    """Names come first, as the flags are often set carelessly."""
    if _MONO.search(name):
        return "mono"
    if _SANS.search(name):
        return "sans"
    if _SERIF.search(name) or flags & FontFlags.SERIF:
        return "serif"
    return "mono" if flags & FontFlags.FIXED_PITCH else "sans"
