"""Font substitution: a font that is not embedded gets a similar one's glyphs, at its own widths."""

import io
import re
import unicodedata
from collections.abc import Mapping
from typing import Any

import uharfbuzz
from fontTools import agl
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen

from lembar.base.host import host
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.fonts.cmap_writing import to_unicode_cmap
from lembar.pdf.fonts.dictionaries import (
    FontFlags,
    differences_of,
    flags_of,
    glyph_font,
    name_of,
    with_subset_tag,
)
from lembar.pdf.fonts.files.programs import (
    PostScriptProgram,
    read_program,
    symbol_cmap,
)
from lembar.pdf.fonts.font import UNKNOWN, CompositeFont, DecodedCharacter, Font
from lembar.pdf.fonts.standard_fonts import ENCODINGS
from lembar.pdf.fonts.substitutes import substitute_family
from lembar.pdf.graphics.text.fonts import (
    CHINESE,
    JAPANESE,
    KOREAN,
    CharacterStyle,
    ShippedFont,
    fallbacks,
    font_for,
    harfbuzz_font,
    script_of,
)
from lembar.pdf.operations.pdfa.fonts.composite import lead_to_glyphs
from lembar.pdf.operations.pdfa.fonts.embedded import Widths
from lembar.pdf.operations.pdfa.refusal import cannot_conform
from lembar.pdf.syntax.objects import Dictionary, Name, as_dict, as_name, as_number, put

SYMBOL_ASSETS = {"symbol": "archive/FoxitSymbol.pfb", "dingbats": "archive/FoxitDingbats.pfb"}
_UNITS_PER_EM = 2000
_WIDEST_STRETCH = 1.2
"""A glyph is widened at most so many times, and then centred in its advance."""
_FLAGS_KEPT = FontFlags.FIXED_PITCH | FontFlags.SERIF | FontFlags.ITALIC
_HAN_FONTS = {"CNS1": CHINESE, "GB1": CHINESE, "Japan1": JAPANESE, "Korea1": KOREAN}
"""By character collection."""
_FULL_WIDTH = 0.95
"""In ems. So wide a quotation mark or Greek letter has its East Asian form."""
_DINGBAT_FONTS = re.compile(r"wingdings|webdings|marlett|mtextra")


def embed_symbol_font(document: Document, font: Dictionary) -> bool:
    """Says whether it is one of the two standard fonts that hold no alphabet."""
    found = re.fullmatch(r"(?:(symbol)(?:mt)?|(?:itc)?zapf(dingbats))(?:[,-].*)?", _name(font))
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
        "/Flags": int(FontFlags.SYMBOLIC | _FLAGS_KEPT & flags_of(font)),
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
    original: Font,
    characters: Mapping[bytes, DecodedCharacter],
    visible: set[bytes],
) -> Widths:
    """`original` reads the font as it was."""
    described, face = glyph_font(font), original.typeface
    han = _HAN_FONTS.get(original.collection) if isinstance(original, CompositeFont) else None
    style = CharacterStyle(
        family=substitute_family(face), is_bold=face.is_bold, is_italic=face.is_italic, han=han
    )
    texts = {code: it.text for code, it in characters.items()}
    fonts = fallbacks("" if han else "".join(texts.values()), style)
    is_vertical = original.is_vertical
    widths = {code: 1.0 if is_vertical else max(it.advance, 0) for code, it in characters.items()}
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for code, text in texts.items():
        is_wide = widths[code] >= _FULL_WIDTH and not text.isascii()
        choices = [han, *fonts] if han and is_wide else fonts
        shown = text if code in visible else ""
        glyphs[code.hex()] = _glyph(described, shown, widths[code], choices, is_vertical)
    data = _program(glyphs, widths, has_cmap=described is font)
    name = with_subset_tag((han or fonts[0]).name, data)
    file = document.add_stream(data, {"/Length1": len(data)})
    descriptor = document.add(descriptor_for(described, name) | {"/FontFile2": file})
    put(described, {"/BaseFont": name, "/FontDescriptor": descriptor})
    known = {code: text for code, text in texts.items() if text != UNKNOWN}
    put(font, {"/BaseFont": name, "/ToUnicode": document.add_stream(to_unicode_cmap(known))})
    if isinstance(original, CompositeFont):
        lead_to_glyphs(document, font, original, widths)
    else:
        put(font, {"/Subtype": Name.TrueType, "/Encoding": None})
    return dict(widths)


def _name(font: Dictionary) -> str:
    return name_of(font).replace(" ", "").lower()


def _glyph(
    original: Dictionary, text: str, width: float, fonts: list[ShippedFont], is_vertical: bool
) -> Any:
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
    ids = [_glyph_id(source, letter, is_vertical) for letter in letters]
    advances = [source.get_glyph_h_advance(glyph) / font.units_per_em for glyph in ids]
    stretch = min(width / sum(advances), _WIDEST_STRETCH) if width and sum(advances) else 1
    left, scale = max(width - sum(advances) * stretch, 0) / 2, _UNITS_PER_EM / font.units_per_em
    for glyph, advance in zip(ids, advances, strict=True):
        placed = TransformPen(pen, (scale * stretch, 0, 0, scale, left * _UNITS_PER_EM, 0))
        source.draw_glyph_with_pen(glyph, placed)
        left += advance * stretch
    return pen.glyph()


def _glyph_id(source: Any, letter: str, is_vertical: bool) -> int:
    """Brackets, stops and small kana have forms of their own for vertical writing."""
    if not is_vertical:
        return int(source.get_nominal_glyph(ord(letter)))
    buffer = uharfbuzz.Buffer()
    buffer.add_str(letter)
    buffer.direction = "ttb"
    buffer.guess_segment_properties()
    uharfbuzz.shape(source, buffer)
    shaped = [it.codepoint for it in buffer.glyph_infos]
    return int(shaped[0] if len(shaped) == 1 else source.get_nominal_glyph(ord(letter)))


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
