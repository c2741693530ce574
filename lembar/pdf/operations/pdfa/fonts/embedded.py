"""Measures the glyphs that an embedded font shows, and makes its entries say what it is."""

from collections.abc import Mapping

from fontTools import agl

from lembar.pdf.content.tokenizer import instructions
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.fonts.cmap_writing import to_unicode_cmap
from lembar.pdf.fonts.dictionaries import (
    FontFlags,
    base_encoding_of,
    differences_of,
    flags_of,
    glyph_font,
)
from lembar.pdf.fonts.files.glyph_mapping import SYMBOL_CMAP, UNICODE_CMAP, TrueTypeMapping
from lembar.pdf.fonts.files.glyph_names import (
    NOTDEF,
    glyph_names,
)
from lembar.pdf.fonts.files.programs import (
    PostScriptProgram,
    Program,
    TrueTypeProgram,
)
from lembar.pdf.fonts.font import CompositeFont, DecodedCharacter
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    as_dict,
    put,
    shallow_copy,
)
from lembar.pdf.syntax.streams import stream_data

Widths = dict[bytes, float | None]
"""In ems, by code. None where the font has no glyph."""

_WIDTH_TOLERANCE = 0.02
"""In ems. A glyph whose width is further from the stated one is some other glyph."""


class UncheckableFont(Exception):
    """Nothing here can tell which glyphs its codes stand for."""


def type_3_widths(font: Dictionary, codes: list[bytes]) -> Widths:
    names, unit = glyph_names(font, []), Matrix.read(font.get("/FontMatrix")).a
    widths: Widths = dict.fromkeys(codes)
    for code in codes:
        name = names[code[0]]
        glyph = as_dict(font.get("/CharProcs")).get(f"/{name}")
        first = next(instructions(stream_data(glyph)), None)
        if first and first.operator in (b"d0", b"d1") and name != NOTDEF:
            widths[code] = (first.numbers() or [0])[0] * unit
    return widths


def type_1_widths(font: Dictionary, program: PostScriptProgram, codes: list[bytes]) -> Widths:
    """The names that are in use are spelt out, so that no reader has to infer them."""
    if program.is_cid_keyed:
        raise UncheckableFont
    names, base = glyph_names(font, program.encoding), base_encoding_of(font)
    spelt = {code[0]: Name(f"/{names[code[0]]}") for code in codes} | differences_of(font)
    encoding = {
        "/BaseEncoding": Name(base) if base in ("/WinAnsiEncoding", "/MacRomanEncoding") else None,
        "/Differences": [part for pair in sorted(spelt.items()) for part in pair],
    }
    put(font, {"/Subtype": Name.Type1, "/Encoding": encoding})
    return {code: program.width(names[code[0]]) for code in codes}


def true_type_widths(
    document: Document,
    font: Dictionary,
    program: TrueTypeProgram,
    shown: Mapping[bytes, DecodedCharacter],
) -> Widths:
    """6.2.11.6. A font that only a forgiving viewer can follow gets one plain table instead."""
    descriptor = as_dict(font["/FontDescriptor"])
    mapping = TrueTypeMapping(font, program)
    texts = {code: character.text for code, character in shown.items()}
    strict = {code: mapping.strict_glyph(code[0]) for code in texts}
    seen = {code: mapping.glyph(code[0]) for code in texts}
    put(font, {"/Subtype": Name.TrueType})
    if strict != seen or not _follows_rules(font, program, mapping.is_symbolic):
        # The widths tell whether these are the glyphs that were meant.
        errors = [
            abs((program.width(seen[code]) or 0) - character.advance)
            for code, character in shown.items()
        ]
        if sum(error > _WIDTH_TOLERANCE for error in errors) > len(errors) / 2:
            raise UncheckableFont
        data = program.with_symbol_cmap(
            {code[0]: glyph for code, glyph in seen.items() if program.width(glyph) is not None}
        )
        own = shallow_copy(descriptor)
        file = document.add_stream(data, {"/Length1": len(data)})
        flags = flags_of(font) & ~FontFlags.NONSYMBOLIC.value | FontFlags.SYMBOLIC.value
        put(own, {"/Flags": flags, "/FontFile2": file})
        put(font, {"/FontDescriptor": document.add(own), "/Encoding": None})
        put(font, {"/ToUnicode": document.add_stream(to_unicode_cmap(texts))})
    return {code: program.width(glyph) for code, glyph in seen.items()}


def composite_widths(font: Dictionary, program: Program, codes: list[bytes]) -> Widths:
    reader, descendant = CompositeFont(font), glyph_font(font)
    if not reader.cmap.is_known:
        raise UncheckableFont
    cids = {code: reader.cmap.cid(code) for code in codes}
    if isinstance(program, PostScriptProgram):
        put(descendant, {"/Subtype": Name.CIDFontType0, "/CIDToGIDMap": None})
        return {code: program.width(program.name_of_cid(cid)) for code, cid in cids.items()}
    put(descendant, {"/Subtype": Name.CIDFontType2})
    if not stream_data(descendant.get("/CIDToGIDMap")):
        put(descendant, {"/CIDToGIDMap": Name.Identity})
    return {code: program.width(cid and reader.glyph_id(cid)) for code, cid in cids.items()}


def _follows_rules(font: Dictionary, program: TrueTypeProgram, is_symbolic: bool) -> bool:
    cmaps = program.cmaps.keys()
    if is_symbolic:
        return "/Encoding" not in font and (len(cmaps) == 1 or SYMBOL_CMAP in cmaps)
    differences = differences_of(font).values()
    are_listed = UNICODE_CMAP in cmaps and all(
        name[1:] in agl.LEGACY_AGL2UV for name in differences
    )
    is_named = base_encoding_of(font) in ("/WinAnsiEncoding", "/MacRomanEncoding")
    has_differences = "/Differences" in as_dict(font.get("/Encoding"))
    return is_named and bool(cmaps - {SYMBOL_CMAP}) and (are_listed or not has_differences)
