"""Which words of one text are which of another, and so which pages face each other."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

Pair = tuple[int, int]

_ANCHOR_WORDS = 4
_MOST_COMPARISONS = 4_000_000


def matching_words(old: Sequence[str], new: Sequence[str]) -> list[Pair]:
    """The positions of the words that stayed, rising in both texts.

    difflib takes quadratic time, so it gets only the gaps between phrases that each text has once.
    """
    matches: list[Pair] = []
    old_start = new_start = 0
    for old_end, new_end in [*_anchors(old, new), (len(old), len(new))]:
        if old_end > old_start and new_end > new_start:
            gap = _matches_in_gap(old[old_start:old_end], new[new_start:new_end])
            matches += [(old_start + a, new_start + b) for a, b in gap]
        matches.append((old_end, new_end))
        old_start, new_start = old_end + 1, new_end + 1
    return matches[:-1]


def facing_pages(
    shared_words: Iterable[Pair], old_count: int, new_count: int
) -> Iterator[tuple[int | None, int | None]]:
    """`shared_words` has the two pages of each word that stayed. A lone page faces None."""
    best_for_old: dict[int, int] = {}
    taken = set()
    for (old, new), _words in Counter(shared_words).most_common():
        if old not in best_for_old and new not in taken:
            best_for_old[old] = new
            taken.add(new)
    old_start = new_start = 0
    for old, new in [*_rising(sorted(best_for_old.items())), (old_count, new_count)]:
        yield from zip_longest(range(old_start, old), range(new_start, new))
        if old < old_count:
            yield old, new
        old_start, new_start = old + 1, new + 1


def _anchors(old: Sequence[str], new: Sequence[str]) -> list[Pair]:
    in_new = _unique_phrases(new)
    in_both = ((at, in_new[key]) for key, at in _unique_phrases(old).items() if key in in_new)
    return _rising(sorted(in_both))


def _unique_phrases(words: Sequence[str]) -> dict[tuple[str, ...], int]:
    phrases = list(zip(*(words[offset:] for offset in range(_ANCHOR_WORDS)), strict=False))
    counts = Counter(phrases)
    return {phrase: at for at, phrase in enumerate(phrases) if counts[phrase] == 1}


def _rising(pairs: list[Pair]) -> list[Pair]:
    """The longest increasing subsequence, by the pairs' second numbers."""
    ends: list[int] = []
    lengths = []
    for _first, second in pairs:
        length = bisect_left(ends, second)
        ends[length : length + 1] = [second]
        lengths.append(length)
    kept: list[Pair] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - 1 - len(kept):
            kept.append(pair)
    return kept[::-1]


def _matches_in_gap(old: Sequence[str], new: Sequence[str]) -> list[Pair]:
    head = _common_start(old, new)
    tail = _common_start(old[head:][::-1], new[head:][::-1])
    old_end, new_end = len(old) - tail, len(new) - tail
    blocks = [(0, 0, head)]
    # So long a stretch with no phrase in common has been rewritten.
    if 0 < (old_end - head) * (new_end - head) <= _MOST_COMPARISONS:
        matcher = SequenceMatcher(None, old[head:old_end], new[head:new_end], autojunk=False)
        blocks += [(head + a, head + b, size) for a, b, size in matcher.get_matching_blocks()]
    blocks.append((old_end, new_end, tail))
    return [(a + step, b + step) for a, b, size in blocks for step in range(size)]


def _common_start(old: Sequence[str], new: Sequence[str]) -> int:
    differing = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))
