"""The bullet or the number that begins a list item."""

import re
from itertools import pairwise
from typing import Literal, NamedTuple

from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.words import Line

Counting = Literal["bullet", "digits", "letters", "roman", "other"]

# Word's bullets lie in the private use area.
BULLET = re.compile("[•‣⁃·∙→⇒♦★☐-☒■-◿✀-❵➔-➿\ue000-\uf8ff\ufffd]")
_TYPED_BULLETS = ("^", ">", "»", "›", "+", "~", "o")
"""They begin an item only before a tab."""
_DASHES = ("-", "–", "—", "*", "−")
_NUMBER = re.compile(r"([(\[]?)(\d{1,3}|[a-zA-Zа-я]|[ivx]{2,5}|[IVX]{2,5})([.)\]]|\.\))")
_SECTION_NUMBER = re.compile(r"\d{1,2}(\.\d{1,2})+\.?")
_ROMAN = {"i": 1, "v": 5, "x": 10}


class Marker(NamedTuple):
    text: str
    counting: Counting
    number: int = 0
    pattern: str = ""
    """The marker with `{}` for its number."""

    @property
    def may_be_initial(self) -> bool:
        return self.text[1:] == "." and self.text[0].isupper()

    def follows(self, other: "Marker") -> bool:
        """`I.` follows `H.`, and `V.` follows `IV.`."""
        if self.pattern != other.pattern or self.text.isupper() != other.text.isupper():
            return False
        return any((kind, value - 1) in other._readings for kind, value in self._readings)

    @property
    def _readings(self) -> list[tuple[Counting, int]]:
        readings, count = [(self.counting, self.number)], self.text.strip("([.)]").lower()
        if count in _ROMAN:
            readings = [("roman", _ROMAN[count]), ("letters", ord(count) - ord("a") + 1)]
        return readings

    @property
    def shown(self) -> str:
        """A bullet from a symbol font means nothing in another font."""
        return "•" if self.text >= "\ue000" or self.text == "o" else self.text


def marker_of(line: Line) -> Marker | None:
    text = line.words[0].text
    if len(line.words) < 2 or (len(text) > 1 and text.isalpha()):
        return None
    if text in _TYPED_BULLETS and is_set_off(line):
        return Marker(text, "bullet")
    return marker_in(text, line)


def text_start(line: Line) -> float:
    """Of a line that is read from the left: after its marker, if it has one."""
    return line.words[1].left if marker_of(line) else line.left


def is_set_off(line: Line) -> bool:
    """Whether more than a space follows its first word."""
    gap, *spaces = (max(b.left - a.right, a.left - b.right) for a, b in pairwise(line.words[:4]))
    least = LAYOUT.marker_gap_over_space * min(spaces, default=0)
    return gap > max(LAYOUT.marker_gap * line.size, least)


def marker_in(text: str, line: Line) -> Marker | None:
    if len(text) > 9 or (len(text) > 1 and text.isalnum()):
        return None
    face = line.words[0].text_run.typeface
    is_ring = text == "o" and face.generic_family == "mono"
    is_dingbat = len(text) == 1 and "ding" in face.family.lower()
    if BULLET.fullmatch(text) or text in _DASHES or is_ring or is_dingbat:
        return Marker(text, "bullet")
    if _SECTION_NUMBER.fullmatch(text) and (text.count(".") > 1):
        return Marker(text, "other")
    if not (found := _NUMBER.fullmatch(text)):
        return None
    opening, count, closing = found.groups()
    pattern = f"{opening}{{}}{closing}"
    if count.isdigit():
        return Marker(text, "digits", int(count), pattern)
    if len(count) > 1 or count in "iI":
        return Marker(text, "roman", roman_value(count.lower()), pattern)
    if count.isascii():
        return Marker(text, "letters", ord(count.lower()) - ord("a") + 1, pattern)
    return Marker(text, "other")


def roman_value(numeral: str) -> int:
    values = [_ROMAN[it] for it in numeral]
    return sum(
        -it if it < after else it for it, after in zip(values, [*values[1:], 0], strict=True)
    )
