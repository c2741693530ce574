"""The diff of two texts, as splices of the old one."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

_TOKEN = re.compile(r"\w+ ?|.", re.DOTALL)
_WORD = re.compile(r"\S+\s*|\s+")


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def splices_between(old: str, new: str) -> Iterator[Splice]:
    """Whole words are matched first, so that a new word takes no letters from an old one's look."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    starts = list(accumulate(map(len, before), initial=0))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    for change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if change != "equal":
            text = "".join(after[new_start:new_end])
            yield from narrowed(old, Splice(starts[old_start], starts[old_end], text))


def narrowed(old: str, splice: Splice) -> Iterator[Splice]:
    """Word for word if there are as many, and without the letters that stay."""
    gone, come = old[splice.start : splice.end], splice.text
    old_words, new_words = _WORD.findall(gone), _WORD.findall(come)
    is_paired = len(old_words) == len(new_words)
    start = splice.start
    for one, other in zip(old_words, new_words, strict=True) if is_paired else [(gone, come)]:
        head = _shared_start(one, other)
        tail = _shared_start(one[head:][::-1], other[head:][::-1])
        if one != other:
            yield Splice(start + head, start + len(one) - tail, other[head : len(other) - tail])
        start += len(one)


def _shared_start(one: str, other: str) -> int:
    shorter = min(len(one), len(other))
    return next((at for at in range(shorter) if one[at] != other[at]), shorter)
