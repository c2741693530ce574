"""Measures text in the fonts that every reader of an Office file has, or has the metrics of."""

import unicodedata
from functools import cache
from typing import NamedTuple

from lembar.office.font_widths import CHARACTERS, WIDTHS


class Family(NamedTuple):
    measured_in: str
    """The shipped one that has its widths."""
    line_height: float
    descent: float
    """In ems, at single spacing."""


FAMILIES = {
    "Arial": Family("Arimo", 1.15, 0.212),
    "Times New Roman": Family("Tinos", 1.15, 0.216),
    "Courier New": Family("Cousine", 1.133, 0.3),
    "Calibri": Family("Carlito", 1.221, 0.26),
}
_USUAL_LETTER, _USUAL_SIGN = 0.6, 1.0
"""In ems, for what comes from a fallback font that only the reader's machine knows."""
_ARABIC_LETTER = {False: 0.48, True: 0.57}
"""In ems, by weight: the mean in DejaVu Sans, the widest of the usual fallbacks."""


class _Widths(dict[str, float]):
    """In ems. It learns the characters that the table lacks as they come."""

    def __init__(self, known: dict[str, float], is_bold: bool) -> None:
        super().__init__(known)
        self.known, self._is_bold = set(known), is_bold

    def __missing__(self, character: str) -> float:
        base, category = unicodedata.normalize("NFD", character)[0], unicodedata.category(character)
        if base in self.known:
            self.known.add(character)
            width = self[base]
        elif category in ("Mn", "Me", "Cf", "Cc"):
            width = 0
        elif unicodedata.east_asian_width(character) in "WF":
            width = 1
        elif unicodedata.bidirectional(character) == "AL":
            width = _ARABIC_LETTER[self._is_bold]
        else:
            width = _USUAL_SIGN if category[0] in "SC" else _USUAL_LETTER
        self[character] = width
        return width


@cache
def _widths(font_name: str, is_bold: bool, is_italic: bool) -> _Widths:
    family = FAMILIES.get(font_name, FAMILIES["Arial"]).measured_in
    listed = map(int, " ".join(WIDTHS[family, is_bold, is_italic]).split())
    pairs = zip("".join(CHARACTERS), listed, strict=True)
    return _Widths({character: width / 1000 for character, width in pairs if width}, is_bold)


def text_width(text: str, font_name: str, is_bold: bool, is_italic: bool) -> float:
    """In ems, without kerning. A font that is none of the `FAMILIES` counts as Arial."""
    return sum(map(_widths(font_name, is_bold, is_italic).__getitem__, text))


def has_glyphs(text: str, font_name: str) -> bool:
    """If not, a fallback font sets some of it, and its width is only an estimate."""
    if text.isascii():
        return True
    text_width(text, font_name, False, False)
    return _widths(font_name, False, False).known.issuperset(text.replace("\t", ""))
