"""A font of one glyph, a plain box, which stands for every character of an invisible layer."""

import struct
from collections.abc import Sequence

from tools.core.document import Document
from tools.core.font_files import to_unicode_map, truetype_file

ADVANCE, ASCENT, DESCENT, EM = 500, 780, 220, 1000
_NAME = "/InvisibleText"
_BOX = (0, -DESCENT, ADVANCE, ASCENT)
_FIXED_PITCH_AND_SYMBOLIC = 5


def blank_font(document: Document, characters: Sequence[str]) -> dict[str, object]:
    """The entries of a font whose codes, counted from 1, are these characters."""
    program = _program()
    descriptor = {
        "/Type": "/FontDescriptor",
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
        "/Type": "/Font",
        "/Subtype": "/CIDFontType2",
        "/BaseFont": _NAME,
        "/CIDSystemInfo": {"/Registry": b"Adobe", "/Ordering": b"Identity", "/Supplement": 0},
        "/FontDescriptor": document.add(descriptor),
        "/DW": ADVANCE,
        "/CIDToGIDMap": document.add_stream(b"\0\0" + b"\0\1" * len(characters)),
    }
    return {
        "/Subtype": "/Type0",
        "/BaseFont": _NAME,
        "/Encoding": "/Identity-H",
        "/DescendantFonts": [document.add(descendant)],
        "/ToUnicode": document.add_stream(to_unicode_map(characters)),
    }


def _program() -> bytes:
    """The least that TrueType allows: an empty glyph 0, and the box, which sizes a selection."""
    version, magic, on_curve = 0x10000, 0x5F0F3CF5, 1
    xs, ys = (0, 0, ADVANCE, 0), (-DESCENT, EM, 0, -EM)
    box = struct.pack(">5h2H4B8h2x", 1, *_BOX, 3, 0, *[on_curve] * 4, *xs, *ys)
    tables = {
        "head": struct.pack(
            ">4I2H16x4h2H3h", version, version, 0, magic, 1, EM, *_BOX, 0, 8, 2, 0, 0
        ),
        "hhea": struct.pack(
            ">I3hH4h14xH", version, ASCENT, -DESCENT, 0, ADVANCE, 0, 0, ADVANCE, 1, 1
        ),
        "maxp": struct.pack(">I6H16x", version, 2, 4, 1, 0, 0, 1),
        "hmtx": struct.pack(">H2h", ADVANCE, 0, 0),
        "loca": struct.pack(">3H", 0, 0, len(box) // 2),
        "glyf": box,
    }
    return truetype_file({tag: bytearray(table) for tag, table in tables.items()})
