"""Font substitution: a font that is not embedded gets a similar one's glyphs, at its own widths."""

import hashlib
import io
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

from fontTools import agl
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from lembar.base.host import host
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.fonts.files.glyph_names import differences_of
from lembar.pdf.fonts.files.programs import (
    PostScriptProgram,
    read_program,
    symbol_cmap,
)
from lembar.pdf.fonts.font import UNKNOWN, DecodedCharacter
from lembar.pdf.fonts.standard_fonts import ENCODINGS
from lembar.pdf.graphics.text.fonts import (
    CharacterStyle,
    ShippedFont,
    fallbacks,
    font_for,
    harfbuzz_font,
    script_of,
)
from lembar.pdf.operations.pdfa.fonts import encodings
from lembar.pdf.operations.pdfa.fonts.embedded import SYMBOLIC, Widths
from lembar.pdf.operations.pdfa.refusal import cannot_conform
from lembar.pdf.syntax.objects import Dictionary, Name, as_dict, as_int, as_name, as_number, put

SYMBOL_ASSETS = {"symbol": "archive/FoxitSymbol.pfb", "dingbats": "archive/FoxitDingbats.pfb"}
_UNITS_PER_EM = 2000
_WIDEST_STRETCH = 1.2
"""A glyph is widened at most so many times, and then centred in its advance."""
_MEDIUM_WEIGHT = 500
_FIXED_PITCH, _SERIF, _ITALIC = 1, 2, 64
_FAMILIES = {
    r"courier|mono(?!type)|consol|typewriter": "Cousine",
    r"calibri|carlito": "Carlito",
    r"cambria|caladea": "Caladea",
    r"arial|helvet|sans|verdana|tahoma|gothic|segoe|trebuchet": "Arimo",
    r"times|serif|roman|georgia|garamond|palatino|book|century|minion": "Tinos",
}
_DINGBAT_FONTS = re.compile(r"wingdings|webdings|marlett|mtextra")


def embed_symbol_font(document: Document, font: Dictionary) -> bool:
    """Says whether it is one of the two standard fonts that hold no alphabet."""
    found = re.fullmatch(r"/(?:(symbol)(?:mt)?|(?:itc)?zapf(dingbats))(?:[,-].*)?", _name(font))
    if not found:
        return False
    symbol, dingbats = found.groups()
    data = host().asset(SYMBOL_ASSETS[symbol or dingbats])
    program = read_program(data)
    assert isinstance(program, PostScriptProgram)
    by_text = {agl.toUnicode(name, bool(dingbats)): name for name in program.order}
    by_text |= {"Δ": "Delta", "Ω": "Omega", "μ": "mu"}
    texts = ENCODINGS["/Symbol" if symbol else "/ZapfDingbats"]
    names = {code: Name(f"/{by_text[it]}") for code, it in enumerate(texts) if it in by_text}
    names |= differences_of(font)
    descriptor = descriptor_for(font, Name(as_name(font["/BaseFont"])))
    put(font, {"/FontDescriptor": descriptor | {"/FontFile3": document.add_stream(data)}})
    put(font, {"/Encoding": {"/Differences": [it for pair in names.items() for it in pair]}})
    return True


def descriptor_for(font: Dictionary, name: Name) -> dict[str, object]:
    """What says where lines lie stays, as selections follow it."""
    own = as_dict(font.get("/FontDescriptor"))
    return {
        "/Type": Name.FontDescriptor,
        "/FontName": name,
        "/Flags": SYMBOLIC | as_int(own.get("/Flags")) & (_FIXED_PITCH | _SERIF | _ITALIC),
        "/FontBBox": [-700, -400, 2100, 1100],
        "/ItalicAngle": as_number(own.get("/ItalicAngle")),
        "/Ascent": as_number(own.get("/Ascent"), 750),
        "/Descent": as_number(own.get("/Descent"), -210),
        "/CapHeight": as_number(own.get("/CapHeight"), 700),
        "/StemV": as_number(own.get("/StemV"), 80),
    }


def substitute(
    document: Document,
    font: Dictionary,
    described: Dictionary,
    characters: Mapping[bytes, DecodedCharacter],
    visible: set[bytes],
    is_vertical: bool,
) -> Widths:
    """`described` has the descriptor: it is the font, or a composite font's descendant."""
    style, texts = _style_of(described), {code: it.text for code, it in characters.items()}
    fonts = fallbacks("".join(texts.values()), style)
    widths = {code: 1.0 if is_vertical else max(it.advance, 0) for code, it in characters.items()}
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for code, text in texts.items():
        glyphs[code.hex()] = _glyph(described, text if code in visible else "", widths[code], fonts)
    data = _program(glyphs, widths, has_cmap=described is font)
    subset_tag = "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(data).digest()[:6])
    name = Name(f"/{subset_tag}+{fonts[0].name}")
    file = document.add_stream(data, {"/Length1": len(data)})
    descriptor = document.add(descriptor_for(described, name) | {"/FontFile2": file})
    put(described, {"/BaseFont": name, "/FontDescriptor": descriptor})
    known = {code: text for code, text in texts.items() if text != UNKNOWN}
    put(font, {"/BaseFont": name, "/ToUnicode": encodings.to_unicode_cmap(document, known)})
    if described is font:
        put(font, {"/Subtype": Name.TrueType, "/Encoding": None})
    else:
        _number_glyphs(document, font, described, widths, is_vertical)
    return dict(widths)


def _name(font: Dictionary) -> str:
    return re.sub(r"[A-Z]{6}\+|\s", "", as_name(font.get("/BaseFont"))).lower()


def _style_of(font: Dictionary) -> CharacterStyle:
    name, descriptor = _name(font), as_dict(font.get("/FontDescriptor"))
    flags = as_int(descriptor.get("/Flags"))
    proportional = "Tinos" if flags & _SERIF else "Arimo"
    by_flags = "Cousine" if flags & _FIXED_PITCH else proportional
    family = next((it for pattern, it in _FAMILIES.items() if re.search(pattern, name)), by_flags)
    is_bold = (
        re.search("bold|black|heavy|demi", name)
        or as_int(descriptor.get("/FontWeight")) > _MEDIUM_WEIGHT
    )
    is_italic = re.search("italic|oblique", name) or flags & _ITALIC
    return CharacterStyle(family=family, is_bold=bool(is_bold), is_italic=bool(is_italic))


def _glyph(original: Dictionary, text: str, width: float, fonts: list[ShippedFont]) -> Any:
    pen = TTGlyphPen(None)
    text = "".join(it for it in text if unicodedata.category(it) not in ("Cc", "Cf", "Zs"))
    if not text:
        return pen.glyph()
    spellings = (text, unicodedata.normalize("NFKC", text))
    options = ((it, font_for(it, script_of(it[0]), fonts)) for it in spellings)
    letters, font = next((option for option in options if option[1]), (text, None))
    if font is None or UNKNOWN in text or _DINGBAT_FONTS.search(_name(original)):
        cause = _("A font is missing, and none here can stand in. Export it with fonts embedded.")
        name = as_name(original.get("/BaseFont"))[1:]
        raise cannot_conform(cause, _("The font is {name}.", name=name))
    source = harfbuzz_font(font)
    ids = [source.get_nominal_glyph(ord(letter)) for letter in letters]
    advances = [source.get_glyph_h_advance(glyph) / font.units_per_em for glyph in ids]
    stretch = min(width / sum(advances), _WIDEST_STRETCH) if width and sum(advances) else 1
    left, scale = max(width - sum(advances) * stretch, 0) / 2, _UNITS_PER_EM / font.units_per_em
    for glyph, advance in zip(ids, advances, strict=True):
        placed = TransformPen(pen, (scale * stretch, 0, 0, scale, left * _UNITS_PER_EM, 0))
        source.draw_glyph_with_pen(glyph, placed)
        left += advance * stretch
    return pen.glyph()


def _program(glyphs: dict[str, Any], widths: Mapping[bytes, float], has_cmap: bool) -> bytes:
    builder = FontBuilder(_UNITS_PER_EM)
    builder.updateHead(created=0, modified=0)
    builder.font.recalcTimestamp = False
    builder.setupGlyphOrder(list(glyphs))
    builder.setupGlyf(glyphs)
    advances = {code.hex(): min(round(it * _UNITS_PER_EM), 0xFFFF) for code, it in widths.items()}
    builder.setupHorizontalMetrics(
        {name: (advances.get(name, 0), it.xMin) for name, it in glyphs.items()}
    )
    builder.setupHorizontalHeader(
        ascent=round(0.9 * _UNITS_PER_EM), descent=round(-0.25 * _UNITS_PER_EM)
    )
    if has_cmap:
        builder.font["cmap"] = symbol_cmap({code[0]: code.hex() for code in widths})
    builder.save(file := io.BytesIO())
    return file.getvalue()


def _number_glyphs(
    document: Document,
    font: Dictionary,
    descendant: Dictionary,
    widths: Mapping[bytes, float],
    is_vertical: bool,
) -> None:
    """The codes stay, and lead to the new glyphs in their order."""
    cids = {code: cid for cid, code in enumerate(widths, 1)}
    entries = {
        "/Subtype": Name.CIDFontType2,
        "/CIDSystemInfo": encodings.IDENTITY,
        "/CIDToGIDMap": Name.Identity,
        "/W": [1, [round(1000 * it, 3) for it in widths.values()]],
        "/W2": None,
    }
    put(descendant, entries)
    encodings.set_encoding_cmap(document, font, descendant, cids, is_vertical)
