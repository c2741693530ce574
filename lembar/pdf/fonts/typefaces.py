"""What a font looks like, from its name and its descriptor (ISO 32000, 9.8)."""

import re
from typing import Literal, NamedTuple

from lembar.pdf.syntax.objects import Dictionary, as_dict, as_int, as_name, as_number, dicts_in

Genre = Literal["serif", "sans", "mono"]

_SUBSET_TAG = re.compile(r"^/?([A-Z]{6}\+)*")
_BOLD = re.compile(r"bold|black|heavy|demi|medi(\b|ital)|-bd|-blk|^(cm|sf)\w*bx|^cmb|-\w*TB$", re.I)
_ITALIC = re.compile(r"ital|obli|slant|kursiv|[a-z-]It$|^(cm|sf)\w*(ti|mi|sl|bi)\d", re.IGNORECASE)
_MONO = re.compile(r"mono(?!type)|courier|consol|typewriter|menlo|nimbusmon|^(cm|sf)\w*tt", re.I)
_SANS = re.compile(
    r"sans|arial|helvet|calibri|carlito|arimo|verdana|tahoma|segoe|myriad|frutiger|univers|futura"
    r"|gothic|grotes|roboto|lato|trebuchet|avenir|nimbussan|aptos|hei|^(cm|sf)ss",
    re.IGNORECASE,
)
_SERIF = re.compile(
    r"serif|times|tinos|roman|georgia|cambria|caladea|garamond|minion|palat|book|century|caslon"
    r"|baskerv|libertin|nimbusrom|mincho|song|sun|ming|^(cm|sf|lm)",
    re.IGNORECASE,
)
_STYLE_IN_NAME = re.compile(r"([-,].*|(PS)?MT|PS|(Bold|Italic|Oblique|Regular)+)$")
_FIXED_PITCH, _HAS_SERIFS, _IS_ITALIC, _FORCE_BOLD = 1 << 0, 1 << 1, 1 << 6, 1 << 18


class Typeface(NamedTuple):
    family: str
    """As a word processor names it, as far as the font's name tells: `Times New Roman`."""
    generic_family: Genre
    is_bold: bool
    is_italic: bool


def typeface_of(font: Dictionary) -> Typeface:
    glyphs = next(iter(dicts_in(font.get("/DescendantFonts"))), font)
    descriptor = as_dict(glyphs.get("/FontDescriptor"))
    stated = as_name(glyphs.get("/BaseFont")) or as_name(descriptor.get("/FontName"))
    name, flags = _SUBSET_TAG.sub("", stated), as_int(descriptor.get("/Flags"))
    is_heavy = as_number(descriptor.get("/FontWeight")) >= 600 or flags & _FORCE_BOLD
    is_slanted = abs(as_number(descriptor.get("/ItalicAngle"))) > 5 or flags & _IS_ITALIC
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
    if _SERIF.search(name) or flags & _HAS_SERIFS:
        return "serif"
    return "mono" if flags & _FIXED_PITCH else "sans"
