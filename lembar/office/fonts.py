"""The font that an Office file names for each of a PDF's, whose subsets it cannot reuse."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from lembar.pdf.reading.typefaces import Typeface
from lembar.pdf.reading.words import Line

_FOR_GENRE = {"serif": "Times New Roman", "sans": "Arial", "mono": "Courier New"}
_METRICS = {
    "Times New Roman": ("Times-Roman", "Times-Bold"),
    "Arial": ("Helvetica", "Helvetica-Bold"),
    "Courier New": ("Courier", "Courier"),
}
_TWINS = {
    "Arial": "arial|helvetica|liberationsans|arimo|nimbussan(l|s)",
    "Times New Roman": "times(newroman)?|liberationserif|tinos|nimbusrom(no9l|an)",
    "Courier New": "courier(new)?|liberationmono|cousine|nimbusmon(l|ops)",
    "Calibri": "calibri|carlito",
    "Cambria": "cambria|caladea",
}
"""Fonts of the same widths."""
_INSTALLED = (
    "Aptos, Arial Narrow, Book Antiqua, Bookman Old Style, Candara, Century Gothic, Comic Sans MS, "
    "Consolas, Constantia, Corbel, Garamond, Georgia, Palatino Linotype, Segoe UI, Tahoma, "
    "Trebuchet MS, Verdana, SimSun, SimHei, KaiTi, FangSong, Microsoft YaHei, MS Mincho, MS "
    "Gothic, "
    "Meiryo, Yu Gothic, Yu Mincho, Malgun Gothic, Batang, PMingLiU, Wingdings"
)
"""With Office itself."""
_LINE_HEIGHTS = {"Arial": 1.15, "Times New Roman": 1.15, "Courier New": 1.133, "Calibri": 1.221}
_ENOUGH_LETTERS = 40


class OfficeFont(NamedTuple):
    name: str
    width: int = 100
    """In percent. With it, a stand-in takes up as much room as the PDF's font."""

    @property
    def line_height(self) -> float | None:
        """In ems, of single spacing."""
        return _LINE_HEIGHTS.get(self.name)


class OfficeFonts:
    def __init__(self) -> None:
        self.substituted: set[str] = set()
        self._chosen: dict[Typeface, OfficeFont] = {}
        self._widths: dict[Typeface, tuple[float, float, int]] = {}
        """Of the letters seen: in the PDF's font, in its stand-in, and how many."""

    def __getitem__(self, typeface: Typeface) -> OfficeFont:
        if typeface not in self._chosen:
            name = _same_font(typeface.family)
            own, other, _count = self._widths.get(typeface, (1, 1, 0))
            width = round(100 * min(max(own / other, 0.7), 1.15))
            if name is None:
                self.substituted.add(typeface.family)
            is_near = name or 98 <= width <= 104
            self._chosen[typeface] = OfficeFont(
                name or _FOR_GENRE[typeface.genre], 100 if is_near else width
            )
        return self._chosen[typeface]

    def measure(self, lines: Iterable[Line]) -> None:
        """Before a font is first asked for."""
        from lembar.pdf.content.standard_fonts import standard_widths

        for word in (word for line in lines for word in line.words):
            face = word.letters[0].setting.typeface
            if face in self._chosen or not (word.text.isascii() and word.text.isalnum()):
                continue
            own, other, count = self._widths.get(face, (0, 0, 0))
            if count < 10 * _ENOUGH_LETTERS and word.letters[-1].setting.typeface == face:
                widths = standard_widths(_METRICS[_FOR_GENRE[face.genre]][face.is_bold])
                stand_in = sum(widths.get(it, 500) for it in word.text) / 1000
                self._widths[face] = (
                    own + word.width / word.letters[0].size,
                    other + stand_in,
                    count + len(word.text),
                )


def _same_font(family: str) -> str | None:
    key = _key(family)
    twins = (name for name, pattern in _TWINS.items() if re.fullmatch(pattern, key))
    return next(twins, None) or next((it for it in _INSTALLED.split(", ") if _key(it) == key), None)


def _key(family: str) -> str:
    return family.replace(" ", "").lower()
