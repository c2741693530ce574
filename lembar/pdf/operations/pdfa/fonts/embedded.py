"""Measures the glyphs that an embedded font shows, and makes its entries say what it is."""

import re
from collections.abc import Mapping

from fontTools import agl
from fontTools.encodings.MacRoman import MacRoman

from lembar.pdf.content.tokenizer import instructions
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.fonts.cmaps import CMap
from lembar.pdf.fonts.files.glyph_names import (
    BASES,
    NOTDEF,
    base_of,
    differences_of,
    glyph_names,
)
from lembar.pdf.fonts.files.programs import (
    SYMBOL_RANGE,
    PostScriptProgram,
    Program,
    TrueTypeProgram,
)
from lembar.pdf.fonts.font import DecodedCharacter
from lembar.pdf.operations.pdfa.fonts import encodings
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    as_dict,
    as_int,
    as_name,
    as_stream,
    put,
    shallow_copy,
)
from lembar.pdf.syntax.streams import stream_data

Widths = dict[bytes, float | None]
"""In ems, by code. None where the font has no glyph."""

SYMBOLIC, _NONSYMBOLIC = 4, 32
_SYMBOL_CMAP, _UNICODE_CMAP, _MAC_CMAP = (3, 0), (3, 1), (1, 0)
"""The platform and encoding IDs of a TrueType font's cmap subtables."""
_UNICODE_PLATFORM = 0
_SYMBOL_RANGES = (SYMBOL_RANGE, 0, 0xF100, 0xF200)
_WIDTH_TOLERANCE = 0.02
"""In ems. A glyph whose width is further from the stated one is some other glyph."""
_DOUBTFUL_CODES = {*range(32), 127, 129, 141, 143, 144, 157, 160, 173, 202}
"""Readers differ on what the named encodings have there."""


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
    names, base = glyph_names(font, program.encoding), base_of(font)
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
    flags = as_int(descriptor.get("/Flags"))
    names = glyph_names(font, BASES["/StandardEncoding"])
    texts = {code: character.text for code, character in shown.items()}
    is_symbolic = bool(flags & SYMBOLIC)
    strict = {code: _strict_glyph(program, code[0], names, is_symbolic) for code in texts}
    seen = {code: _viewers_glyph(program, font, code[0], names, is_symbolic) for code in texts}
    put(font, {"/Subtype": Name.TrueType})
    if strict != seen or not _follows_rules(font, program, is_symbolic):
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
        put(own, {"/Flags": flags & ~_NONSYMBOLIC | SYMBOLIC, "/FontFile2": file})
        put(font, {"/FontDescriptor": document.add(own), "/Encoding": None})
        put(font, {"/ToUnicode": encodings.to_unicode_cmap(document, texts)})
    return {code: program.width(glyph) for code, glyph in seen.items()}


def composite_widths(descendant: Dictionary, program: Program, cids: Mapping[bytes, int]) -> Widths:
    if isinstance(program, PostScriptProgram):
        put(descendant, {"/Subtype": Name.CIDFontType0, "/CIDToGIDMap": None})
        return {code: program.width(program.name_of_cid(cid)) for code, cid in cids.items()}
    put(descendant, {"/Subtype": Name.CIDFontType2})
    if as_stream(descendant.get("/CIDToGIDMap")) is None:
        put(descendant, {"/CIDToGIDMap": Name.Identity})
        return {code: program.width(cid) for code, cid in cids.items()}
    table = stream_data(descendant["/CIDToGIDMap"])
    glyphs = {code: int.from_bytes(table[2 * cid : 2 * cid + 2]) for code, cid in cids.items()}
    return {code: program.width(glyph if cids[code] else 0) for code, glyph in glyphs.items()}


def cids_of(font: Dictionary, codes: list[bytes]) -> dict[bytes, int]:
    """Only Adobe's tables, which are not here, can follow the other predefined CMaps."""
    encoding = font.get("/Encoding")
    names = re.findall(rb"(/\S+)\s+usecmap", stream_data(encoding))
    names.append(as_name(as_dict(encoding).get("/UseCMap", encoding)).encode())
    if any(name and not name.startswith(b"/Identity-") for name in names):
        raise UncheckableFont
    cmap = CMap.read(encoding)
    return {code: (cmap.cid(code) or 0) & 0xFFFF for code in codes}


def _follows_rules(font: Dictionary, program: TrueTypeProgram, is_symbolic: bool) -> bool:
    cmaps = program.cmaps.keys()
    if is_symbolic:
        return "/Encoding" not in font and (len(cmaps) == 1 or _SYMBOL_CMAP in cmaps)
    differences = differences_of(font).values()
    are_listed = _UNICODE_CMAP in cmaps and all(
        name[1:] in agl.LEGACY_AGL2UV for name in differences
    )
    is_named = base_of(font) in ("/WinAnsiEncoding", "/MacRomanEncoding")
    has_differences = "/Differences" in as_dict(font.get("/Encoding"))
    return is_named and bool(cmaps - {_SYMBOL_CMAP}) and (are_listed or not has_differences)


def _by_code(program: TrueTypeProgram, code: int) -> int:
    symbols = program.cmaps.get(_SYMBOL_CMAP)
    if symbols is None:
        return program.cmaps.get(_MAC_CMAP, {}).get(code, 0)
    return next(filter(None, (symbols.get(start + code) for start in _SYMBOL_RANGES)), 0)


def _by_name(program: TrueTypeProgram, name: str, unicode: tuple[int, int] = _UNICODE_CMAP) -> int:
    if unicode in program.cmaps:
        return program.cmaps[unicode].get(ord((agl.toUnicode(name) or "\uffff")[0]), 0)
    code = MacRoman.index(name) if name in MacRoman else -1
    return program.cmaps.get(_MAC_CMAP, {}).get(code, 0)


def _strict_glyph(program: TrueTypeProgram, code: int, names: list[str], is_symbolic: bool) -> int:
    if is_symbolic:
        return _by_code(program, code)
    return 0 if code in _DOUBTFUL_CODES else _by_name(program, names[code])


def _viewers_glyph(
    program: TrueTypeProgram, font: Dictionary, code: int, names: list[str], is_symbolic: bool
) -> int:
    by_name, by_code = _by_name(program, names[code]), _by_code(program, code)
    goes_by_name = "/Encoding" in font and not (is_symbolic and _SYMBOL_CMAP in program.cmaps)
    tries = [by_name, by_code] if goes_by_name else [by_code, by_name]
    tries += [
        _by_name(program, names[code], key) for key in program.cmaps if key[0] == _UNICODE_PLATFORM
    ]
    tries += [cmap.get(code, 0) for cmap in program.cmaps.values()]
    return next(filter(None, tries), 0 if program.cmaps else code)
