"""Subsetting and merging CFF programs, bare or inside OpenType. HarfBuzz does the subsetting."""

import io
import struct
from collections.abc import Collection, Iterable
from types import SimpleNamespace
from typing import Any

from fontTools.misc.arrayTools import unionRect
from fontTools.ttLib.sfnt import SFNTWriter
from uharfbuzz import Face, SubsetFlags, SubsetInput, SubsetPlan

from lembar.pdf.fonts.dictionaries import glyph_font
from lembar.pdf.fonts.files.glyph_names import NOTDEF
from lembar.pdf.fonts.files.programs import bare_program, read_cff
from lembar.pdf.operations.compression.fonts.glyph_sets import FontCodes, GlyphSet, joined_encoding
from lembar.pdf.syntax.objects import Name

_AS_DRAWN = SubsetFlags.NOTDEF_OUTLINE | SubsetFlags.NO_LAYOUT_CLOSURE
_LAYOUT_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE")
_CFF_MAXP_VERSION = 0x5000
_TOP_KEYS = ("ROS", "FontMatrix", "PaintType", "StrokeWidth")


class CffGlyphs(GlyphSet):
    def __init__(self, data: bytes, uses: list[FontCodes]) -> None:
        super().__init__(uses)
        self._is_wrapped = data.startswith(b"OTTO")
        self._load(data)
        # Viewers may then take a CID for a glyph's position, so none must move.
        self._goes_by_position = self._is_wrapped or (
            not self._program.is_cid_keyed and any(use.is_composite for use in uses)
        )
        self._has_subroutines, self._is_merged = True, False

    def _load(self, data: bytes) -> None:
        self._data, self._program = data, read_cff(bare_program(data))

    def names(self) -> Collection[str]:
        return () if self._program.is_cid_keyed else self._program.charstrings.keys()

    def subset(self) -> None:
        if (wanted := self._positions_wanted()) is not None:
            self._keep(wanted, SubsetFlags.RETAIN_GIDS if self._goes_by_position else 0)
            self.is_changed = True

    def _positions_wanted(self) -> set[int] | None:
        program = self._program
        positions: set[int] = set()
        if all(use.is_composite for use in self.uses):
            shown = [use.cids() for use in self.uses]
            if None in shown or any("/CIDToGIDMap" in glyph_font(use.font) for use in self.uses):
                return None
            cids: set[int] = set().union(*filter(None, shown))
            names = set(filter(None, map(program.name_of_cid, cids)))
            positions = cids if self._goes_by_position else positions
        elif (named := self._names_wanted(program.encoding)) is None:
            return None
        else:
            names = named
        return positions | {at for at, name in enumerate(program.order) if name in names}

    def _keep(self, positions: Iterable[int], flags: int) -> None:
        request = SubsetInput()
        request.glyph_set.update(set(positions))
        request.drop_table_tag_set.update(set(map(int.from_bytes, _LAYOUT_TABLES)))
        request.flags = _AS_DRAWN | flags
        whole = self._data if self._is_wrapped else _wrapped(self._data, len(self._program.order))
        face = SubsetPlan(Face(whole), request).execute()
        self._load((face.blob if self._is_wrapped else face.reference_table("CFF ")).data)

    def absorb(self, other: "CffGlyphs") -> bool:
        if self._goes_by_position or other._goes_by_position or self._identity != other._identity:
            return False
        ours, theirs = self._outlines(), other._outlines()
        encoding = joined_encoding(self._program.encoding, other._program.encoding)
        if encoding is None or any(ours[it] != theirs[it] for it in ours.keys() & theirs.keys()):
            return False
        program = self._program
        top, glyphs = program.top, program.charstrings
        for name in (name for name in theirs if name not in ours):
            glyphs.charStrings[name] = len(program.order)
            glyphs.charStringsIndex.append(other._program.charstrings[name])
            program.order.append(name)
            if program.is_cid_keyed:
                top.FDSelect.append(theirs[name][1])
        if program.is_cid_keyed:
            top.CIDCount = max(top.CIDCount, other._program.top.CIDCount)
        else:
            top.Encoding = program.encoding = encoding
        top.FontBBox = list(unionRect(top.FontBBox, other._program.top.FontBBox))
        self.is_changed = self._is_merged = True
        return True

    def _outlines(self) -> dict[str, tuple[bytes, int | None]]:
        """Each glyph, whole, with the number of its hints' dictionary."""
        if self._has_subroutines:
            self._keep(range(len(self._program.order)), SubsetFlags.DESUBROUTINIZE)
            self._has_subroutines = False
        program, glyphs = self._program, self._program.charstrings
        parts = program.top.FDSelect if program.is_cid_keyed else [None] * len(program.order)
        return {name: (glyphs[name].bytecode, parts[at]) for at, name in enumerate(program.order)}

    @property
    def _identity(self) -> list[object]:
        """All that a glyph's look depends on, besides its own outline."""
        top = self._program.top
        identity: list[object] = [top.rawDict.get(key) for key in _TOP_KEYS]
        for part in self._parts:
            hints = {
                key: it
                for key, it in (part.Private.defaults | part.Private.rawDict).items()
                if key != "Subrs"
            }
            identity += part.rawDict.get("FontMatrix"), hints
        return identity

    @property
    def _parts(self) -> list[Any]:
        """The dictionaries that hold hints."""
        top = self._program.top
        return list(top.FDArray) if self._program.is_cid_keyed else [top]

    def _compile(self) -> None:
        program, identity = self._program, self._identity
        # fontTools leaves out a default, but in a CID font a missing matrix means something else.
        for part in (program.top, *self._parts):
            if "FontMatrix" in part.rawDict:
                part.defaults = {
                    key: it for key, it in part.defaults.items() if key != "FontMatrix"
                }
        program.font_set.compile(file := io.BytesIO(), SimpleNamespace(recalcBBoxes=False))
        self._load(file.getvalue())
        # Nor can it write every encoding, such as one with two codes for a glyph.
        codes = zip(program.encoding, self._program.encoding, strict=True)
        has_moved = any(old not in (new, NOTDEF) and old in program.order for old, new in codes)
        if has_moved or self._identity != identity:
            raise ValueError

    def written(self) -> tuple[bytes, dict[str, Any]]:
        if self._is_merged:
            self._compile()
        is_cid_font = self.uses[0].is_composite
        bare = Name.CIDFontType0C if is_cid_font else Name.Type1C
        return self._data, {"/Subtype": Name.OpenType if self._is_wrapped else bare}


def _wrapped(cff: bytes, count: int) -> bytes:
    writer = SFNTWriter(file := io.BytesIO(), 2, "OTTO")
    writer["CFF "], writer["maxp"] = cff, struct.pack(">IH", _CFF_MAXP_VERSION, count)
    writer.close()
    return file.getvalue()
