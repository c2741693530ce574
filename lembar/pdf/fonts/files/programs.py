"""Embedded font programs (ISO 32000, 9.9): which glyphs they have, and their widths in ems."""

import io
import re
import struct
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from fontTools.cffLib import CFFFontSet
from fontTools.encodings.StandardEncoding import StandardEncoding
from fontTools.misc import psCharStrings
from fontTools.pens.basePen import NullPen
from fontTools.ttLib import TTFont, getTableModule, newTable

from lembar.pdf.fonts.files.glyph_names import SYMBOL_RANGES
from lembar.pdf.fonts.files.type1 import Type1File

_CMAP_SLACK = 256
_BYTES_WITH_THE_WIDTH = 40
# Where the tables head, maxp and hhea keep these fields, in bytes.
_UNITS_PER_EM_AT, _NUM_GLYPHS_AT, _NUMBER_OF_H_METRICS_AT = 18, 4, 34
_WIDTH_OPERAND = {"hsbw": 1, "sbw": 2}
"""Its place on the stack, after the side bearings."""


class TrueTypeProgram:
    def __init__(self, data: bytes) -> None:
        self._data = data
        tables = TTFont(io.BytesIO(data), fontNumber=0).reader
        (self._em,) = struct.unpack_from(">H", tables["head"], _UNITS_PER_EM_AT)
        (self.count,) = struct.unpack_from(">H", tables["maxp"], _NUM_GLYPHS_AT)
        (long_count,) = struct.unpack_from(">H", tables["hhea"], _NUMBER_OF_H_METRICS_AT)
        self._advances = struct.unpack_from(">" + "H2x" * long_count, tables["hmtx"])
        if not (self._em and self._advances and "glyf" in tables):
            raise ValueError

    def width(self, glyph: int | None) -> float | None:
        """None for glyph 0, which stands for a missing one."""
        if not glyph or glyph >= self.count:
            return None
        return float(self._advances[min(glyph, len(self._advances) - 1)] / self._em)

    @cached_property
    def cmaps(self) -> dict[tuple[int, int], dict[int, int]]:
        """By platform and encoding."""
        font, table = self._editable(), newTable("cmap")
        if "cmap" not in font:
            return {}
        # Some programs state too great a length for the last subtable.
        table.decompile(font.reader["cmap"] + bytes(_CMAP_SLACK), font)
        return {
            (subtable.platformID, subtable.platEncID): {
                c: font.getGlyphID(n) for c, n in subtable.cmap.items()
            }
            for subtable in table.tables
        }

    def with_symbol_cmap(self, glyphs: dict[int, int]) -> bytes:
        font = self._editable()
        font["cmap"] = symbol_cmap({code: str(glyph) for code, glyph in glyphs.items()})
        font.save(file := io.BytesIO())
        return file.getvalue()

    def _editable(self) -> Any:
        font = TTFont(
            io.BytesIO(self._data), fontNumber=0, recalcBBoxes=False, recalcTimestamp=False
        )
        font.setGlyphOrder(list(map(str, range(self.count))))
        return font


@dataclass
class PostScriptProgram:
    """Type 1 or CFF. In one that is keyed by CID, a glyph's name is such as `cid00012`."""

    charstrings: Any
    encoding: list[str]
    scale: float
    order: list[str] = field(default_factory=list)
    top: Any = None
    font_set: Any = None

    @property
    def is_cid_keyed(self) -> bool:
        return hasattr(self.top, "ROS")

    def width(self, name: str | None) -> float | None:
        if name in (None, ".notdef") or name not in self.charstrings:
            return None
        charstring, scale = self.charstrings[name], self.scale
        if isinstance(charstring, psCharStrings.T1CharString):
            return _type_1_width(charstring) * scale
        if self.is_cid_keyed:
            part = self.top.FDArray[self.charstrings.getItemAndSelector(name)[1] or 0]
            own, shared = (it.rawDict.get("FontMatrix", [None])[0] for it in (part, self.top))
            if own:
                scale = own * shared if shared else own
        charstring.draw(NullPen())
        return float(charstring.width * scale)

    def name_of_cid(self, cid: int) -> str | None:
        if self.is_cid_keyed:
            return f"cid{cid:05d}"
        return self.order[cid] if cid < len(self.order) else None


Program = TrueTypeProgram | PostScriptProgram


def symbol_cmap(names: dict[int, str]) -> Any:
    subtable = getTableModule("cmap").CmapSubtable.newSubtable(4)
    subtable.platformID, subtable.platEncID, subtable.language = 3, 0, 0
    subtable.cmap = {SYMBOL_RANGES[0] + code: name for code, name in names.items()}
    table = newTable("cmap")
    table.tableVersion, table.tables = 0, [subtable]
    return table


def bare_program(data: bytes) -> bytes:
    """The CFF inside an OpenType file. Any other program is bare already."""
    return bytes(TTFont(io.BytesIO(data)).reader["CFF "]) if data.startswith(b"OTTO") else data


def read_program(data: bytes) -> Program:
    """By its bytes, whatever the font's dictionary calls it."""
    if data[:4] in (b"\0\1\0\0", b"true", b"ttcf"):
        return TrueTypeProgram(data)
    return read_cff(data) if data[:1] == b"\1" else _read_type_1(data)


def read_cff(data: bytes) -> PostScriptProgram:
    fonts = CFFFontSet()
    fonts.decompile(io.BytesIO(data), None)
    top = fonts[0]
    top.rawDict.setdefault("charset", 0)  # fontTools lacks this default.
    encoding = [] if hasattr(top, "ROS") else top.Encoding
    names = {"StandardEncoding": StandardEncoding, "ExpertEncoding": []}.get(
        str(encoding), encoding
    )
    return PostScriptProgram(top.CharStrings, names, top.FontMatrix[0], top.charset, top, fonts)


def _read_type_1(data: bytes) -> PostScriptProgram:
    file = Type1File(data)
    charstrings = {
        name: psCharStrings.T1CharString(glyph.bytecode(_BYTES_WITH_THE_WIDTH))
        for name, glyph in file.glyphs.items()
    }
    matrix = re.search(rb"/FontMatrix\s*\[\s*([-\d.e]+)", file.clear)
    return PostScriptProgram(charstrings, file.encoding, float(matrix[1]) if matrix else 0.001)


def _type_1_width(charstring: Any) -> float:
    stack: list[float] = []
    token, is_operator, index = charstring.getToken(0)
    while not is_operator or token == "div":
        if is_operator:
            stack[-2:] = [stack[-2] / stack[-1]]
        else:
            stack.append(float(token))
        token, is_operator, index = charstring.getToken(index)
    return stack[_WIDTH_OPERAND[token]]
