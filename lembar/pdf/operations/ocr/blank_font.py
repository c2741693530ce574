"""A font of one glyph, a plain box, which stands for every character of an invisible layer."""

import io
from collections.abc import Sequence

from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import corners
from lembar.pdf.fonts.cmap_writing import numbered, to_unicode_cmap
from lembar.pdf.syntax.objects import Dictionary, Name, dicts_in

ADVANCE, ASCENT, DESCENT, EM = 500, 780, 220, 1000
_NAME = Name.InvisibleText
_BOX = (0, -DESCENT, ADVANCE, ASCENT)
_FIXED_PITCH_AND_SYMBOLIC = 5


def blank_font(document: Document, characters: Sequence[str]) -> dict[str, object]:
    """The entries of a font whose codes, counted from 1, are these characters."""
    program = _program()
    descriptor = {
        "/Type": Name.FontDescriptor,
        "/FontName": _NAME,
        "/Flags": _FIXED_PITCH_AND_SYMBOLIC,
        "/FontBBox": _BOX,
        "/ItalicAngle": 0,
        "/Ascent": ASCENT,
        "/Descent": -DESCENT,
        "/CapHeight": ASCENT,
        "/StemV": 80,
        "/FontFile2": document.add_stream(program, {"/Length1": len(program)}),
    }
    descendant = {
        "/Type": Name.Font,
        "/Subtype": Name.CIDFontType2,
        "/BaseFont": _NAME,
        "/CIDSystemInfo": {"/Registry": b"Adobe", "/Ordering": b"Identity", "/Supplement": 0},
        "/FontDescriptor": document.add(descriptor),
        "/DW": ADVANCE,
        "/CIDToGIDMap": document.add_stream(b"\0\0" + b"\0\1" * len(characters)),
    }
    return {
        "/Subtype": Name.Type0,
        "/BaseFont": _NAME,
        "/Encoding": Name("/Identity-H"),
        "/DescendantFonts": [document.add(descendant)],
        "/ToUnicode": document.add_stream(to_unicode_cmap(numbered(characters))),
    }


def renamed(document: Document, font: Dictionary, name: Name) -> dict[str, object]:
    """The entries of the same font under another name."""
    (descendant,) = dicts_in(font.get("/DescendantFonts"))
    own = document.add({**descendant, "/BaseFont": name})
    return {**font, "/BaseFont": name, "/DescendantFonts": [own]}


def _program() -> bytes:
    """The least that TrueType allows: an empty glyph 0, and the box, which sizes a selection."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    pen, builder = TTGlyphPen(None), FontBuilder(EM)
    empty = pen.glyph()
    first, *others = corners(_BOX)
    pen.moveTo(first)
    for corner in reversed(others):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = {".notdef": empty, "box": pen.glyph()}
    builder.setupGlyphOrder(list(glyphs))
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (ADVANCE, 0)))
    builder.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    builder.save(file := io.BytesIO())
    return file.getvalue()
