"""The font that an Office file names for each of a PDF's, whose subsets it cannot reuse."""

from collections.abc import Iterable
from typing import NamedTuple

from lembar.pdf.fonts.standard_fonts import standard_widths
from lembar.pdf.fonts.substitutes import substitute_named
from lembar.pdf.fonts.typefaces import Typeface
from lembar.pdf.reading.words import Line

_FOR_GENERIC_FAMILY = {"serif": "Times New Roman", "sans": "Arial", "mono": "Courier New"}
_METRICS = {
    "Times New Roman": ("Times-Roman", "Times-Bold"),
    "Arial": ("Helvetica", "Helvetica-Bold"),
    "Courier New": ("Courier", "Courier"),
}
_INSTALLED = (
    "Aptos, Arial Narrow, Book Antiqua, Bookman Old Style, Candara, Century Gothic, Comic Sans MS, "
    "Consolas, Constantia, Corbel, Garamond, Georgia, Palatino Linotype, Segoe UI, Tahoma, "
    "Trebuchet MS, Verdana, SimSun, SimHei, KaiTi, FangSong, Microsoft YaHei, MS Mincho, MS "
    "Gothic, "
    "Meiryo, Yu Gothic, Yu Mincho, Malgun Gothic, Batang, PMingLiU, Wingdings"
)
"""With Office itself."""
_LINE_HEIGHTS = {"Arial": 1.15, "Times New Roman": 1.15, "Courier New": 1.133, "Calibri": 1.221}
_LETTERS_MEASURED = 400
"""So many of a font are enough to tell its average width."""
_NARROWEST_SCALE, _WIDEST_SCALE = 0.7, 1.15
"""A substitute that is scaled further looks distorted."""
_UNSCALED_WIDTHS = range(98, 105)
"""In percent: too near the natural width to be worth scaling."""
_UNKNOWN_GLYPH_WIDTH = 500
"""In thousandths of an em."""


class OfficeFont(NamedTuple):
    name: str
    width: int = 100
    """In percent. With it, a substitute takes up as much room as the PDF's font."""

    @property
    def line_height(self) -> float | None:
        """In ems, of single spacing."""
        return _LINE_HEIGHTS.get(self.name)


class OfficeFonts:
    def __init__(self) -> None:
        self.substituted: set[str] = set()
        self._chosen: dict[Typeface, OfficeFont] = {}
        self._widths: dict[Typeface, tuple[float, float, int]] = {}
        """Of the letters seen: in the PDF's font, in its substitute, and how many."""

    def __getitem__(self, typeface: Typeface) -> OfficeFont:
        if typeface not in self._chosen:
            name = _compatible_font(typeface.family)
            own, other, _count = self._widths.get(typeface, (1, 1, 0))
            width = round(100 * min(max(own / other, _NARROWEST_SCALE), _WIDEST_SCALE))
            if name is None:
                self.substituted.add(typeface.family)
            is_near = name or width in _UNSCALED_WIDTHS
            self._chosen[typeface] = OfficeFont(
                name or _FOR_GENERIC_FAMILY[typeface.generic_family], 100 if is_near else width
            )
        return self._chosen[typeface]

    def measure(self, lines: Iterable[Line]) -> None:
        """Before a font is first asked for."""
        for word in (word for line in lines for word in line.words):
            face = word.text_run.typeface
            if face in self._chosen or not (word.text.isascii() and word.text.isalnum()):
                continue
            own, other, count = self._widths.get(face, (0, 0, 0))
            if count < _LETTERS_MEASURED:
                widths = standard_widths(
                    _METRICS[_FOR_GENERIC_FAMILY[face.generic_family]][face.is_bold]
                )
                substitute_width = (
                    sum(widths.get(letter, _UNKNOWN_GLYPH_WIDTH) for letter in word.text) / 1000
                )
                self._widths[face] = (
                    own + word.width / word.size,
                    other + substitute_width,
                    count + len(word.text),
                )


def _compatible_font(family: str) -> str | None:
    if (substitute := substitute_named(family)) and substitute.office_family:
        return substitute.office_family
    return next((name for name in _INSTALLED.split(", ") if _key(name) == _key(family)), None)


def _key(family: str) -> str:
    return family.replace(" ", "").lower()
