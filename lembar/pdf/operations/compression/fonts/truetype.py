"""A TrueType program whose glyphs can be emptied or filled, under the numbers that they have.

HarfBuzz's subsetter will not do: it drops the old character maps that simple fonts go by.
"""

import io
from typing import Any

from fontTools import agl
from fontTools.ttLib import TTFont, getTableModule

from lembar.pdf.fonts.dictionaries import differences_of
from lembar.pdf.fonts.files.glyph_names import SYMBOL_RANGES
from lembar.pdf.operations.compression.fonts.glyph_sets import FontCodes, GlyphSet

_HINTING = ("cvt ", "fpgm", "prep")
_KEPT_TABLES = {*_HINTING, "glyf", "head", "hhea", "hmtx", "loca", "maxp", "vhea", "vmtx"}
_KEPT_TABLES |= {"OS/2", "cmap", "name", "post"}
_STANDARD_ONLY = "’‘•⁄−Łłıˆ˜¯˘˙˚˝˛ˇﬁﬂ"


class TrueTypeGlyphs(GlyphSet):
    def __init__(self, data: bytes, uses: list[FontCodes]) -> None:
        super().__init__(uses)
        named = TTFont(io.BytesIO(data))
        self._cmaps = [it.cmap for it in named["cmap"].tables] if "cmap" in named else []
        self._numbers = named.getReverseGlyphMap() if self._cmaps else {}
        self._font = font = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False)
        font.setGlyphOrder(list(map(str, range(font["maxp"].numGlyphs))))
        self._metrics, self._outlines = font["hmtx"].metrics, font["glyf"].glyphs
        self._parts = {
            name: glyph.getComponentNames(font["glyf"]) for name, glyph in self._outlines.items()
        }
        self.goes_by_cmap = not all(use.is_composite for use in uses)
        self._kept_tables = set(_KEPT_TABLES)

    def subset(self) -> None:
        self._subset_to([self._numbers_wanted(use, bytes(range(256))) for use in self.uses])

    def subset_closely(self) -> None:
        if any(use.codes is None for use in self.uses):
            return
        self._subset_to([self._numbers_wanted(use, b"".join(use.codes or ())) for use in self.uses])
        if not self.goes_by_cmap and all("/ToUnicode" in use.font for use in self.uses):
            self._kept_tables -= {"cmap", "post"}

    def _subset_to(self, wanted: list[set[int] | None]) -> None:
        if None not in wanted:
            self._keep(set().union(*filter(None, wanted)))

    def _numbers_wanted(self, use: FontCodes, simple_codes: bytes) -> set[int] | None:
        if not use.is_composite:
            named = differences_of(use.font).items()
            names = {name[1:] for code, name in named if code in set(simple_codes)}
            return self._within_reach(simple_codes, names)
        return use.glyph_ids()

    def _within_reach(self, codes: bytes, names: set[str]) -> set[int]:
        """Whatever any viewer could take one of these codes of a simple font for."""
        letters = codes.decode("cp1252", "ignore") + codes.decode("mac-roman") + _STANDARD_ONLY
        points = {*map(ord, letters + "".join(map(agl.toUnicode, names)))}
        points.update(start + code for start in SYMBOL_RANGES for code in codes)
        names = names | {cmap[point] for cmap in self._cmaps for point in points & cmap.keys()}
        return {*codes, *(self._numbers[name] for name in names if name in self._numbers)}

    def _keep(self, numbers: set[int]) -> None:
        pending, kept = list(map(str, {0, *numbers})), set()
        while pending:
            name = pending.pop()
            if name in self._outlines and name not in kept:
                kept.add(name)
                pending += self._parts[name]
        for name in self._outlines.keys() - kept:
            self._outlines[name], self._metrics[name] = getTableModule("glyf").Glyph(), (0, 0)
        self.is_changed = True

    def absorb(self, other: "TrueTypeGlyphs") -> bool:
        goes_by_cmap = self.goes_by_cmap or other.goes_by_cmap
        if self._identity(goes_by_cmap) != other._identity(goes_by_cmap):
            return False
        ours, theirs = self._drawn(), other._drawn()
        # In a subset that was numbered afresh, few glyphs are empty, and numbers mean nothing.
        is_sparse = 2 * max(len(ours), len(theirs)) < len(self._outlines)
        widths = ((self._metrics[name][0], other._metrics[name][0]) for name in {*ours, *theirs})
        if (
            not is_sparse
            or any(ours[name] != theirs[name] for name in ours.keys() & theirs.keys())
            or any(one and another and one != another for one, another in widths)
        ):
            return False
        for name, metrics in other._metrics.items():
            if name not in ours and (name in theirs or metrics[0]):
                self._outlines[name], self._metrics[name] = other._outlines[name], metrics
        self.goes_by_cmap, self.is_changed = goes_by_cmap, True
        return True

    def written(self) -> tuple[bytes, dict[str, Any]]:
        for tag in set(self._font.reader.keys()) - self._kept_tables:
            del self._font[tag]
        self._font.save(file := io.BytesIO())
        return file.getvalue(), {"/Length1": len(file.getvalue())}

    def _drawn(self) -> dict[str, bytes]:
        return {name: it.data for name, it in self._outlines.items() if getattr(it, "data", b"")}

    def _identity(self, with_cmap: bool) -> list[object]:
        reader, head = self._font.reader, self._font["head"]
        tags = (*_HINTING, *("cmap", "post") * with_cmap)
        tables = [reader[tag] for tag in tags if tag in reader]
        return [len(self._outlines), head.unitsPerEm, head.created, *tables]
