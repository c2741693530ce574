"""Finds the letter spacing and the width at which Word breaks a paragraph as the PDF does.

It breaks lines as word processors do: each takes as many words as fit.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

TWIP = 0.05
"""In points: the unit of letter spacing."""
_TIGHTEST_SPACING, _LOOSEST_SPACING = -0.035, 0.025
"""In ems, from the natural spacing. Beyond these, letters touch or words fall apart."""
_UNNOTICED_STEPS = 2
"""Spacing may change by so many twips only to move a word to the line that it stood on."""
_RUNS_IN_A_LINE = 3
_COST_OF_STEP = 0.1
"""A twip of spacing must bring this share of the lines back to their own ends."""


class Piece(NamedTuple):
    """What lies between two places where a line may break."""

    width: float
    letters: int
    space: float = 0
    """The width of the space after it, which hangs at a line's end."""
    hyphen: float = 0
    """What it gains at a line's end."""
    is_before_break: bool = False


class Fit(NamedTuple):
    spacing: int
    """In twips."""
    ends: list[int]
    """How many pieces lie before each line's end."""
    least: float
    most: float
    """The widths between which the lines stay so."""


@dataclass
class LineFitter:
    pieces: list[Piece]
    ends: list[int]
    """Those of the PDF's lines."""
    insets: Sequence[float]
    """What each line lacks of the full width, for an indent or a picture."""
    size: float
    slack: float
    """Readers round widths in their own ways, so a line must have this much to spare."""

    def fitted(self, spacing: int, loosest: float, widest: float, *, is_justified: bool) -> Fit:
        """The width is `widest` if justified, and else what the PDF's lines need, up to that."""
        fits: list[tuple[tuple[int, float], Fit]] = []
        for step in self._steps():
            if fits and min(fits)[0][0] == 0 and abs(step) > _UNNOTICED_STEPS:
                break
            own = min(spacing, math.floor(loosest)) + step
            if own > loosest:
                continue
            width = widest if is_justified else min(self.needed(own), widest)
            fit = self.broken(own, width)
            if fit.ends == self.ends and fit.least <= min(fit.most, widest):
                return fit
            fits.append((self._cost(fit, step, widest), fit))
        return min(fits)[1]

    def broken(self, spacing: int, width: float) -> Fit:
        extra, insets = spacing * TWIP, self.insets
        slack = self._slack_at(spacing)
        ends: list[int] = []
        longest, most, usable = 0.0, math.inf, width - slack + 1e-6
        reached, ended, is_empty = insets[0], 0.0, True
        for at, (own, letters, space, hyphen, is_before_break) in enumerate(self.pieces):
            own += letters * extra
            if not is_empty and reached + own + hyphen > usable:
                longest, most = max(longest, ended), min(most, reached + own + hyphen)
                ends.append(at)
                reached = insets[len(ends)] if len(ends) < len(insets) else 0
            ended, is_empty = reached + own + hyphen, False
            reached += own + (space + extra if space else 0)
            if is_before_break or at + 1 == len(self.pieces):
                longest, is_empty = max(longest, ended), True
                ends.append(at + 1)
                reached = insets[len(ends)] if len(ends) < len(insets) else 0
        return Fit(spacing, ends, longest + slack, most - slack)

    def _slack_at(self, spacing: int) -> float:
        """Readers differ on whether the last letter of a run is spaced too."""
        return self.slack + _RUNS_IN_A_LINE * max(-spacing, 0) * TWIP

    def _steps(self) -> Iterator[int]:
        yield 0
        for step in range(1, math.ceil(-_TIGHTEST_SPACING * self.size / TWIP) + 1):
            yield -step
            if step * TWIP <= _LOOSEST_SPACING * self.size and len(self.ends) > 1:
                yield step

    def needed(self, spacing: int) -> float:
        extra, longest = spacing * TWIP, 0.0
        for start, end, inset in zip([0, *self.ends], self.ends, self.insets, strict=False):
            line = self.pieces[start:end]
            width = sum([it[0] + it[1] * extra + (it[2] and it[2] + extra) for it in line])
            hanging = line[-1].space and line[-1].space + extra
            longest = max(longest, inset + width - hanging + line[-1].hyphen)
        return longest + self._slack_at(spacing)

    def _cost(self, fit: Fit, step: int, widest: float) -> tuple[int, float]:
        """A line too many may cost a page, and a line too few only leaves a gap."""
        surplus = len(fit.ends) - len(self.ends)
        if fit.least > widest + 1e-3:
            return 2 * len(self.pieces) + 2, fit.least
        moved = len(set(self.ends).difference(fit.ends)) / len(self.ends)
        wrong = len(self.ends) + surplus if surplus > 0 else -surplus
        return wrong, moved + _COST_OF_STEP * (abs(step) + (fit.most < fit.least))
