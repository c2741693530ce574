"""Letters that lie on one another: an accent over its letter, or a copy that makes it bold."""

import unicodedata
from bisect import bisect_left

from lembar.pdf.reading.letters import Letter
from lembar.pdf.reading.params import LAYOUT

_COMBINING = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c"
        "\u0327\u0328",
        strict=True,
    )
)
_DOTLESS = {"ı": "i", "ȷ": "j"}
_NEIGHBOURS = 3


def merged(letters: list[Letter], others: list[Letter]) -> list[Letter] | None:
    """Both as one line, from left to right. None if they are different texts that collide."""
    lefts = [it.left for it in letters]
    pairs: list[tuple[Letter, Letter]] = []
    free, collisions = [], 0
    for other in others:
        at = bisect_left(lefts, other.left)
        near = letters[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]
        partners = [it for it in near if _is_copy(it, other) or _is_accented(it, other)]
        if partners:
            pairs.append((min(partners, key=lambda it: _distance(it, other)), other))
        else:
            free.append(other)
            collisions += any(_collides(it, other) for it in near)
    if collisions > max(1, len(pairs) / 2):
        return None
    for letter, other in pairs:
        _join(letter, other)
    return sorted(letters + free, key=lambda it: it.left)


def is_mark(letter: Letter) -> bool:
    return unicodedata.category(letter.text[0]) == "Mn" and len(letter.text) == 1


def _join(letter: Letter, other: Letter) -> None:
    letter.also += (other,)
    if _is_copy(letter, other):
        return
    mark, base = (letter, other) if _is_accent(letter) else (other, letter)
    spelt = _DOTLESS.get(base.text, base.text) + _COMBINING.get(mark.text, mark.text)
    letter.text = unicodedata.normalize("NFC", spelt)
    letter.left, letter.right, letter.baseline = base.left, base.right, base.baseline


def _is_copy(letter: Letter, other: Letter) -> bool:
    offset = LAYOUT.copy_max_offset * letter.size
    reach = min(offset, LAYOUT.copy_max_width_share * (letter.right - letter.left))
    return (
        letter.text == other.text
        and abs(letter.left - other.left) <= reach
        and abs(letter.baseline - other.baseline) < offset
    )


def _is_accent(letter: Letter) -> bool:
    return letter.text in _COMBINING or is_mark(letter)


def _is_accented(letter: Letter, other: Letter) -> bool:
    mark, base = (letter, other) if _is_accent(letter) else (other, letter)
    slack = LAYOUT.mark_slack * base.size * is_mark(mark)
    return (
        _is_accent(mark)
        and base.text[0].isalpha()
        and not _is_accent(base)
        and base.left - slack <= (mark.left + mark.right) / 2 <= base.right + slack
    )


def _collides(letter: Letter, other: Letter) -> bool:
    shared = min(letter.right, other.right) - max(letter.left, other.left)
    narrower = min(letter.right - letter.left, other.right - other.left)
    is_level = abs(letter.baseline - other.baseline) < LAYOUT.collision_max_rise * letter.size
    return is_level and shared > LAYOUT.collision_min_overlap * narrower > 0


def _distance(letter: Letter, other: Letter) -> float:
    return abs(letter.left + letter.right - other.left - other.right)
