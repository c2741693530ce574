"""Which glyphs a font program has, and how wide they are, in ems."""

import io
import re
import struct
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from fontTools.cffLib import CFFFontSet
from fontTools.encodings.StandardEncoding import StandardEncoding
from fontTools.misc import eexec, psCharStrings
from fontTools.pens.basePen import NullPen
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

SYMBOL_RANGE = 0xF000
_CMAP_SLACK = 256
_EEXEC_KEY, _CHARSTRING_KEY = 55665, 4330
_CHARSTRING = re.compile(rb"(?:/([^\s/]+)|dup\s+(\d+))\s+(\d+)\s+(?:RD|-\|) ")


class TrueTypeProgram:
    def __init__(self, data: bytes) -> None:
        self._data = data
        tables = TTFont(io.BytesIO(data), fontNumber=0).reader
        (self._em,) = struct.unpack_from(">H", tables["head"], 18)
        (self.count,) = struct.unpack_from(">H", tables["maxp"], 4)
        (long_count,) = struct.unpack_from(">H", tables["hhea"], 34)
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
            (it.platformID, it.platEncID): {c: font.getGlyphID(n) for c, n in it.cmap.items()}
            for it in table.tables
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
            scale = own * shared if own and shared else own or scale
        charstring.draw(NullPen())
        return float(charstring.width * scale)

    def name_of_cid(self, cid: int) -> str | None:
        if self.is_cid_keyed:
            return f"cid{cid:05d}"
        return self.order[cid] if cid < len(self.order) else None


Program = TrueTypeProgram | PostScriptProgram


def symbol_cmap(names: dict[int, str]) -> Any:
    subtable = CmapSubtable.newSubtable(4)
    subtable.platformID, subtable.platEncID, subtable.language = 3, 0, 0
    subtable.cmap = {SYMBOL_RANGE + code: name for code, name in names.items()}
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
    if data[:1] != b"\1":
        return _read_type_1(data)
    fonts = CFFFontSet()
    fonts.decompile(io.BytesIO(data), None)
    top = fonts[0]
    top.rawDict.setdefault("charset", 0)  # fontTools lacks this default.
    encoding = [] if hasattr(top, "ROS") else top.Encoding
    names = {"StandardEncoding": StandardEncoding, "ExpertEncoding": []}.get(
        str(encoding), encoding
    )
    return PostScriptProgram(top.CharStrings, names, top.FontMatrix[0], top.charset, top)


def _read_type_1(data: bytes) -> PostScriptProgram:
    """Adobe's Type 1 Font Format, chapters 6 and 7."""
    clear, cipher = re.split(rb"currentfile\s+eexec[\r\n \t]+", data, maxsplit=1)
    if re.match(rb"[0-9A-Fa-f]{8}", cipher):
        digits = re.sub(rb"[^0-9A-Fa-f]", b"", cipher).decode()
        cipher = bytes.fromhex(digits[: len(digits) // 2 * 2])
    private = eexec.decrypt(cipher, _EEXEC_KEY)[0]
    padding = int(found[1]) if (found := re.search(rb"/lenIV\s+(\d+)", private)) else 4
    charstrings, position = {}, 0
    while found := _CHARSTRING.search(private, position):
        position = found.end() + int(found[3])
        if found[1]:
            # Its width comes first, so the rest can stay as it is.
            head = eexec.decrypt(private[found.end() : position][: padding + 40], _CHARSTRING_KEY)[
                0
            ]
            charstrings[found[1].decode("latin-1")] = psCharStrings.T1CharString(head[padding:])
    if not charstrings or not clear.startswith(b"%!"):
        raise ValueError
    encoding = list(StandardEncoding)
    if not re.search(rb"/Encoding\s+StandardEncoding", clear):
        own = {
            int(c): n.decode("latin-1")
            for c, n in re.findall(rb"dup\s+(\d+)\s*/(\S+)\s+put", clear)
        }
        encoding = [own.get(code, ".notdef") for code in range(256)]
    matrix = re.search(rb"/FontMatrix\s*\[\s*([-\d.e]+)", clear)
    return PostScriptProgram(charstrings, encoding, float(matrix[1]) if matrix else 0.001)


def _type_1_width(charstring: Any) -> float:
    stack: list[float] = []
    token, is_operator, index = charstring.getToken(0)
    while not is_operator or token == "div":
        if is_operator:
            stack[-2:] = [stack[-2] / stack[-1]]
        else:
            stack.append(float(token))
        token, is_operator, index = charstring.getToken(index)
    return stack[{"hsbw": 1, "sbw": 2}[token]]
