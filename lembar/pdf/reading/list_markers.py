"""The bullet or the number that begins a list item."""

import re
from typing import Literal, NamedTuple

from lembar.pdf.reading.words import Line

Counting = Literal["bullet", "digits", "letters", "roman", "other"]

# Word's bullets lie in the private use area.
BULLET = re.compile("[•◦▪▫■□●○‣⁃·∙➢➤►▶▸→✓✔❖◆◇♦\ue000-\uf8ff\ufffd]")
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
    def shown(self) -> str:
        """A bullet from a symbol font means nothing in another font."""
        return "•" if self.text >= "\ue000" or self.text == "o" else self.text


def marker_of(line: Line) -> Marker | None:
    return marker_in(line.words[0].text, line) if len(line.words) > 1 else None


def marker_in(text: str, line: Line) -> Marker | None:
    if len(text) > 9:
        return None
    is_ring = text == "o" and line.words[0].letters[0].text_run.typeface.generic_family == "mono"
    if BULLET.fullmatch(text) or text in _DASHES or is_ring:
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
