"""The bidirectional algorithm, UAX #9. Even levels run left to right, odd ones right to left."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import Any, TypeVar

Item = TypeVar("Item")

_RIGHT_TO_LEFT = {"R", "AL", "AN", "RLE", "RLO", "RLI"}
# python-bidi knows no isolates. Embeddings are the nearest thing.
_ISOLATES_AS_EMBEDDINGS = str.maketrans("\u2066\u2067\u2068\u2069", "\u202a\u202b\u200b\u202c")
_ISOLATED = re.compile("[\u2066-\u2068][^\u2069]*")
_CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_DEEPEST_BRACKETS = 63
_STRONG_SIDES = {"L": "L", "R": "R", "EN": "R", "AN": "R"}


def is_right_to_left(paragraph: str) -> bool:
    kinds = map(unicodedata.bidirectional, _ISOLATED.sub("", paragraph))
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def levels_of(paragraph: str) -> list[int]:
    if paragraph.isascii() or _RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, paragraph)):
        return [0] * len(paragraph)
    from bidi import algorithm

    base = int(is_right_to_left(paragraph))
    storage = algorithm.get_empty_storage() | {"base_level": base, "base_dir": "LR"[base]}
    algorithm.get_embedding_levels(paragraph.translate(_ISOLATES_AS_EMBEDDINGS), storage)
    characters = list(storage["chars"])
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    _resolve_brackets(storage["chars"])
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)

    # The algorithm passes over joiners, which must stay in the run of the letter before them.
    resolved = set(map(id, storage["chars"]))
    levels = [base]
    for character in characters:
        levels.append(character["level"] if id(character) in resolved else levels[-1])
    return levels[1:]


def in_visual_order(runs: Sequence[tuple[int, Item]]) -> list[Item]:
    """Runs, each with its level, from left to right."""
    ordered = list(runs)
    for level in range(max((run[0] for run in runs), default=0), 0, -1):
        groups = groupby(ordered, key=lambda run: run[0] >= level)
        ordered = []
        for is_reversed, group in groups:  # Rule L2.
            ordered += reversed(list(group)) if is_reversed else group
    return [item for _, item in ordered]


def _resolve_brackets(characters: list[dict[str, Any]]) -> None:
    """Gives both brackets of a pair one direction: rule N0, which python-bidi lacks."""
    for start, end in _bracket_pairs(characters):
        around = "LR"[characters[start]["level"] % 2]
        inside = {_STRONG_SIDES.get(c["type"]) for c in characters[start + 1 : end]} - {None}
        if not inside:
            continue
        earlier = (_STRONG_SIDES.get(characters[i]["type"]) for i in reversed(range(start)))
        side = around if around in inside else next(filter(None, earlier), around)
        characters[start]["type"] = characters[end]["type"] = side


def _bracket_pairs(characters: list[dict[str, Any]]) -> list[tuple[int, int]]:
    pairs: list[tuple[int, int]] = []
    waiting: list[tuple[str, int]] = []
    for index, character in enumerate(characters):
        if character["ch"] in _CLOSING_BRACKETS and len(waiting) < _DEEPEST_BRACKETS:
            waiting.append((_CLOSING_BRACKETS[character["ch"]], index))
        elif waiting and waiting[-1][0] == character["ch"]:
            pairs.append((waiting.pop()[1], index))
    return sorted(pairs)
