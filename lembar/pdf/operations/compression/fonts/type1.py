"""Subsetting and merging Type 1 programs, as TeX embeds them."""

import re
from collections.abc import Collection
from typing import Any

from fontTools.misc.psCharStrings import T1CharString
from fontTools.pens.recordingPen import RecordingPen

from lembar.pdf.fonts.files.type1 import Type1CharString, Type1File
from lembar.pdf.operations.compression.fonts.glyph_sets import FontCodes, GlyphSet, joined_encoding

_RESERVED_SUBROUTINES = range(5)
_RETURN = b"\x0b"
_OWN_TO_A_SUBSET = re.compile(rb"/(?:Subrs|CharStrings)\s+\d+|/UniqueID\s+\d+\s+def|\s")
_MEASURES = re.compile(rb"/(?:FontMatrix|FontBBox)\s*[\[{][^\]}]*|/PaintType\s+\d|StandardEncoding")


class _Called(dict[int, T1CharString]):
    """The subroutines that the glyphs drawn so far have called."""

    def __init__(self, subroutines: dict[int, Type1CharString]) -> None:
        self._subroutines = subroutines

    def __missing__(self, number: int) -> T1CharString:
        self[number] = T1CharString(self._subroutines[number].bytecode(), subrs=self)
        return self[number]


class Type1Glyphs(GlyphSet):
    def __init__(self, data: bytes, uses: list[FontCodes]) -> None:
        super().__init__(uses)
        self._file = Type1File(data)
        if not self._file.is_plain:
            raise ValueError

    def names(self) -> Collection[str]:
        return self._file.glyphs.keys()

    def subset(self) -> None:
        file = self._file
        if (wanted := self._names_wanted(file.encoding)) is None:
            return
        called, pending = _Called(file.subroutines), list(wanted)
        while pending:
            T1CharString(file.glyphs[pending.pop()].bytecode(), subrs=called).draw(
                pen := RecordingPen()
            )
            accents = {parts[0] for step, parts in pen.value if step == "addComponent"} - wanted
            wanted |= accents
            pending += accents
        needed = {*_RESERVED_SUBROUTINES, *called}
        file.glyphs = {name: it for name, it in file.glyphs.items() if name in wanted}
        file.subroutines = {at: it for at, it in file.subroutines.items() if at in needed}
        self.is_changed = True

    def absorb(self, other: "Type1Glyphs") -> bool:
        ours, theirs = self._file, other._file
        if self._identity() != other._identity():
            return False
        encoding = joined_encoding(ours.encoding, theirs.encoding)
        subroutines = other._working_subroutines()
        if not (
            encoding
            and _agree(ours.glyphs, theirs.glyphs)
            and _agree(self._working_subroutines(), subroutines)
        ):
            return False
        ours.encoding, ours.glyphs = encoding, theirs.glyphs | ours.glyphs
        ours.subroutines = theirs.subroutines | ours.subroutines | subroutines
        self.is_changed = True
        return True

    def written(self) -> tuple[bytes, dict[str, Any]]:
        clear, cipher = self._file.written()
        return clear + cipher, {"/Length1": len(clear), "/Length2": len(cipher), "/Length3": 0}

    def _working_subroutines(self) -> dict[int, Type1CharString]:
        return {at: it for at, it in self._file.subroutines.items() if it.bytecode(1) != _RETURN}

    def _identity(self) -> list[bytes]:
        frame = [_OWN_TO_A_SUBSET.sub(b"", piece) for piece in self._file.frame]
        return frame + _MEASURES.findall(self._file.clear)


def _agree(ours: dict[Any, Type1CharString], theirs: dict[Any, Type1CharString]) -> bool:
    return all(
        ours[key].cipher == theirs[key].cipher or ours[key].bytecode() == theirs[key].bytecode()
        for key in ours.keys() & theirs.keys()
    )
