"""The font that an Office file names for each of a PDF's, whose subsets it cannot reuse."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from lembar.office.font_metrics import FAMILIES, has_glyphs, text_width
from lembar.pdf.fonts.substitutes import substitute_named
from lembar.pdf.fonts.typefaces import Typeface
from lembar.pdf.reading.words import Line, Word

_STAND_INS = {"serif": ("Times New Roman",), "sans": ("Arial", "Calibri"), "mono": ("Courier New",)}
_WITH_OFFICE = (
    "Aptos, Arial Black, Arial Narrow, Book Antiqua, Bookman Old Style, Calibri Light, Cambria, "
    "Candara, Century Gothic, Comic Sans MS, Consolas, Constantia, Corbel, Garamond, Georgia, "
    "Palatino Linotype, Segoe UI, Tahoma, Trebuchet MS, Verdana, SimSun, SimHei, KaiTi, FangSong, "
    "Microsoft YaHei, MS Mincho, MS Gothic, Meiryo, Yu Gothic, Yu Mincho, Malgun Gothic, Batang, "
    "PMingLiU, Wingdings"
)
"""Microsoft's programs have these, and other readers may not."""
_LETTERS_MEASURED = 400
"""So many of a font are enough to tell its average width."""
_NARROWEST_SCALE, _WIDEST_SCALE = 0.6, 1.12
"""A stand-in that is scaled further looks distorted."""
_UNSCALED_WIDTHS = range(99, 103)
"""In percent: too near the natural width to be worth scaling."""


class OfficeFont(NamedTuple):
    stand_in: str
    """One of `FAMILIES`, which every reader has. Text is measured in it."""
    stand_in_width: int = 100
    """In percent. With it, the stand-in takes up as much room as the PDF's font."""
    in_office: str | None = None
    """The PDF's own, where that is another and comes with Office."""

    @property
    def name(self) -> str:
        """For Microsoft's programs."""
        return self.in_office or self.stand_in

    @property
    def width(self) -> int:
        return 100 if self.in_office else self.stand_in_width

    @property
    def line_height(self) -> float | None:
        """In ems, of single spacing."""
        return None if self.in_office else FAMILIES[self.stand_in].line_height


class OfficeFonts:
    def __init__(self, chosen: dict[Typeface, OfficeFont] | None = None) -> None:
        self.substituted: set[str] = set()
        self._chosen = dict(chosen or {})
        self._specimens: dict[Typeface, list[Word]] = {}
        self._letters: dict[Typeface, int] = {}

    def __getitem__(self, typeface: Typeface) -> OfficeFont:
        if typeface not in self._chosen:
            self._chosen[typeface] = _font_for(typeface, self._specimens.get(typeface, []))
        font = self._chosen[typeface]
        if not (font.in_office or _equivalent(typeface.family)):
            self.substituted.add(typeface.family)
        return font

    def measure(self, lines: Iterable[Line]) -> None:
        """Before a font is first asked for."""
        for word in (word for line in lines for word in line.words):
            face = word.text_run.typeface
            if face in self._chosen or self._letters.get(face, 0) >= _LETTERS_MEASURED:
                continue
            if word.text[0].isalnum() and has_glyphs(word.text, "Arial") and word.width > 0:
                self._specimens.setdefault(face, []).append(word)
                self._letters[face] = self._letters.get(face, 0) + len(word.text)

    def settled(self) -> dict[Typeface, OfficeFont]:
        """The choice for each font that was measured, for others to start from."""
        return {face: _font_for(face, words) for face, words in self._specimens.items()}


def _font_for(typeface: Typeface, specimen: list[Word]) -> OfficeFont:
    own = _equivalent(typeface.family)
    if own in FAMILIES:
        return OfficeFont(own)
    scales = {it: _scale(it, typeface, specimen) for it in _STAND_INS[typeface.generic_family]}
    stand_in = min(scales, key=lambda it: abs(math.log(scales[it])))
    width = round(100 * min(max(scales[stand_in], _NARROWEST_SCALE), _WIDEST_SCALE))
    return OfficeFont(stand_in, 100 if width in _UNSCALED_WIDTHS else width, own)


def _scale(stand_in: str, typeface: Typeface, specimen: list[Word]) -> float:
    text = "".join([word.text for word in specimen])
    natural = text_width(text, stand_in, typeface.is_bold, typeface.is_italic)
    return sum(word.width / word.size for word in specimen) / natural if natural else 1


@cache
def _equivalent(family: str) -> str | None:
    """The font of Office's that it is, or has the widths of."""
    if (substitute := substitute_named(family)) and substitute.office_family:
        return substitute.office_family
    return next((name for name in _WITH_OFFICE.split(", ") if _key(name) == _key(family)), None)


def _key(family: str) -> str:
    return family.replace(" ", "").lower()
