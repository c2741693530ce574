"""A page holds Arabic and Hebrew as it shows them, from left to right. This turns them back."""

import re
from collections.abc import Callable
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, TypeVar

from lembar.pdf.reading.scripts import RIGHT_TO_LEFT

if TYPE_CHECKING:
    from lembar.pdf.reading.words import Word

Item = TypeVar("Item")

_MIRRORED = str.maketrans("()[]{}«»", ")(][}{»«")
_CLOSES_FIRST = re.compile(r"[^()\[\]{}«»]*[)\]}»].*[(\[{«]")


def in_logical_order(words: list["Word"], is_right_to_left: bool) -> list["Word"]:
    spaces: dict[frozenset[Word | None], bool] = {
        frozenset(pair): pair[1].follows_space for pair in pairwise(words)
    }
    for word in words:
        if RIGHT_TO_LEFT.search(word.text) or (is_right_to_left and not word.text.isalnum()):
            word.letters = _turned(word.letters, lambda letter: letter.text, True)
    ordered = _turned(words, lambda word: word.text, is_right_to_left)
    letters = [letter for word in ordered for letter in word.letters]
    # A bracket's glyph is mirrored, and fonts differ in which of the two they call it.
    if _CLOSES_FIRST.match("".join(letter.text for letter in letters)):
        for letter in letters:
            letter.text = letter.text.translate(_MIRRORED)
    for before, word in zip([None, *ordered], ordered, strict=False):
        word.text = "".join(letter.text for letter in word.letters)
        word.follows_space = spaces.get(frozenset((before, word)), True)
    return ordered


def _turned(
    items: list[Item], text_of: Callable[[Item], str], is_right_to_left: bool
) -> list[Item]:
    """What has no direction of its own takes that of both its neighbours, or else the line's."""
    own = [_direction(text_of(item)) for item in items]
    sides = []
    for at, side in enumerate(own):
        before = next((it for it in reversed(own[:at]) if it is not None), is_right_to_left)
        after = next((it for it in own[at + 1 :] if it is not None), is_right_to_left)
        sides.append(side if side is not None else before if before == after else is_right_to_left)
    runs = [
        [item for _side, item in run][:: -1 if side else 1]
        for side, run in groupby(zip(sides, items, strict=True), lambda pair: pair[0])
    ]
    return [item for run in runs[:: -1 if is_right_to_left else 1] for item in run]


def _direction(text: str) -> bool | None:
    """A number's digits run from left to right, but numbers follow each other as words do."""
    if RIGHT_TO_LEFT.search(text):
        return True
    return False if any(map(str.isalpha, text)) or (len(text) == 1 and text.isdigit()) else None
