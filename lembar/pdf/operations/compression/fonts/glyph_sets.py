"""What each kind of font program must do to be subsetted and merged, and what is asked of it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Self

from fontTools import agl

from lembar.pdf.fonts.dictionaries import base_encoding_of, differences_of, glyph_font, is_composite
from lembar.pdf.fonts.files.glyph_names import BASES, NOTDEF
from lembar.pdf.fonts.font import CompositeFont
from lembar.pdf.syntax.objects import Dictionary

_STAND_INS = {NOTDEF, "space", "hyphen", "bullet"}
"""What viewers draw for a code that has no glyph of its own."""


class FontCodes(NamedTuple):
    font: Dictionary
    codes: set[bytes] | None
    """Those that the document shows in it. None if that is not known."""

    @property
    def is_composite(self) -> bool:
        return is_composite(self.font)

    def cids(self) -> set[int] | None:
        """None unless every viewer takes the shown codes for these."""
        cmap = CompositeFont(self.font).cmap
        if self.codes is None or not cmap.is_known:
            return None
        if cmap.is_identity:
            return set(map(int.from_bytes, self.codes))
        # Some viewers take a code that is not mapped for its own CID.
        cids = {cmap.cid(code) or int.from_bytes(code) for code in self.codes}
        return cids if all(map(cmap.is_valid, self.codes)) else None

    def glyph_ids(self) -> set[int] | None:
        """Of a composite font, in a TrueType program."""
        font, cids = CompositeFont(self.font), self.cids()
        # With no map, a viewer may go by Unicode and the program's own cmap.
        is_settled = font.cmap.is_identity or "/CIDToGIDMap" in glyph_font(self.font)
        return set(map(font.glyph_id, cids)) if cids is not None and is_settled else None

    def names(self, present: Collection[str], built_in: Sequence[str]) -> set[str] | None:
        """Of a simple font: whichever glyphs any viewer could take the shown codes for."""
        base = base_encoding_of(self.font)
        if self.codes is None or not built_in or (base and base not in BASES):
            return None
        differences, codes = differences_of(self.font), b"".join(self.codes)
        names = {differences[code][1:] for code in codes if code in differences}
        tables = [built_in, BASES.get(base, BASES["/StandardEncoding"])]
        for code in codes:
            if code not in differences or differences[code][1:] not in present:
                names.update(table[code] for table in tables)
        texts = set(filter(None, map(agl.toUnicode, names - set(present))))
        return {it for it in present if it in names | _STAND_INS or agl.toUnicode(it) in texts}


class GlyphSet(ABC):
    """No glyph changes the name or number that a document knows it by, so no text is rewritten."""

    is_changed = False

    def __init__(self, uses: list[FontCodes]) -> None:
        self.uses = uses

    @abstractmethod
    def subset(self) -> None:
        """Drops what its uses cannot show, if that can be told."""

    def subset_closely(self) -> None:
        """Leaves as little as it can to tell what else it once showed."""
        self.subset()

    @abstractmethod
    def absorb(self, other: Self) -> bool:
        """Takes the other's glyphs, if the two are subsets of one font."""

    @abstractmethod
    def written(self) -> tuple[bytes, dict[str, Any]]:
        """The data and the entries of its stream."""

    def names(self) -> Collection[str]:
        """Of its glyphs, where they go by names."""
        return ()

    def _names_wanted(self, built_in: Sequence[str]) -> set[str] | None:
        wanted = [None if it.is_composite else it.names(self.names(), built_in) for it in self.uses]
        return None if None in wanted else set().union(*filter(None, wanted))


def joined_encoding(one: Sequence[str], other: Sequence[str]) -> list[str] | None:
    """None if they give one code to two glyphs."""
    pairs = list(zip(one, other, strict=True))
    if any(NOTDEF not in pair and pair[0] != pair[1] for pair in pairs):
        return None
    return [theirs if ours == NOTDEF else ours for ours, theirs in pairs]
