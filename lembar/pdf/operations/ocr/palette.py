"""Reduces the measured colours of a document's words to a few inks."""

import math
from collections.abc import Iterable
from statistics import median

Colour = tuple[int, int, int]
"""From 0 to 255."""

SAME_COLOUR = 60
_LEAST_CHROMA = 36
_BLACKISH, _WHITISH = 105, 200


class Palette:
    """Thin strokes scan paler than their ink, so the usual grey is black, as is any dark one."""

    def __init__(self, measured: Iterable[Colour]) -> None:
        greys = [max(it) for it in measured if chroma(it) < _LEAST_CHROMA and max(it) < _WHITISH]
        self._black = max(_BLACKISH, median(greys) + SAME_COLOUR / 2) if greys else _BLACKISH
        self._inks: list[Colour] = []

    def ink_for(self, colour: Colour) -> Colour:
        """The first that was like it."""
        if chroma(colour) < _LEAST_CHROMA:
            grey = sum(colour) // 3
            grey = 255 if grey > _WHITISH else 0 if grey < self._black else grey
            colour = grey, grey, grey
        for ink in self._inks:
            if math.dist(ink, colour) <= SAME_COLOUR and bool(chroma(ink)) == bool(chroma(colour)):
                return ink
        self._inks.append(colour)
        return colour


def chroma(colour: Colour) -> int:
    return max(colour) - min(colour)
