"""All the glyphs of a page as columns of numbers, with one row for each glyph."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate, chain

import numpy as np
from numpy.typing import NDArray

from lembar.pdf.content.glyphs import GlyphRun, pen_travel
from lembar.pdf.content.text_operands import SPACE_KEY
from lembar.pdf.document.geometry import Matrix
from lembar.pdf.fonts.font import DecodedCharacter

Numbers = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]

_LARGEST_STEP = 1e8
"""Sums run through the whole page, so an absurd width must not swamp those that follow it."""


class GlyphColumns:
    """In the order drawn. Lengths run along each run's line, in its text space.

    `size`, `em`, `spacing`, `is_vertical` and the parts of `matrices` have a row for each run,
    which must not be empty.
    """

    def __init__(self, runs: Sequence[GlyphRun]) -> None:
        self.run_count = len(runs)
        counts = np.array([it.glyph_count for it in runs], np.intp)
        self._ends = counts.cumsum()
        self.firsts = self._ends - counts
        """The first row of each run."""
        self.run = np.arange(len(runs)).repeat(counts)
        self._first = self.firsts[self.run]
        self.index = np.arange(len(self.run)) - self._first
        """In its run."""
        self.size, self.em, self.spacing, word_spacing, vertical = columns_of(
            [(it.size, it.em, it.spacing, it.word_spacing, it.font.is_vertical) for it in runs], 5
        )
        self.is_vertical: Flags = vertical != 0
        self.matrices = columns_of([it.matrix for it in runs], 6)
        """From text space to user space."""

        spelt = "".join([it.shown.keys for it in runs]).encode("utf-32-le", "surrogatepass")
        keys = np.frombuffer(spelt, "<u4")
        self.characters, self.character = self._characters(runs, keys)
        """Each one once. `character` holds indices into it."""
        self.advance: Numbers = _bounded([it.advance for it in self.characters])[self.character]
        """In ems."""
        adjustment = self._adjustments(runs)
        with np.errstate(all="ignore"):
            self.start: Numbers = pen_travel(
                self._sum_before(self.advance),
                self.index,
                self._sum_before((keys == ord(SPACE_KEY)).astype(float)),
                self._sum_before(adjustment) + adjustment,
                self.size[self.run],
                self.spacing[self.run],
                word_spacing[self.run],
            )

    def rows_of(self, run: int) -> slice:
        return slice(self.firsts[run], self._ends[run])

    @staticmethod
    def transformed(matrices: Numbers, then: Matrix) -> Numbers:
        """`Matrix.__matmul__`, of each column."""
        if then == Matrix():
            return matrices
        with np.errstate(all="ignore"):
            return np.array(Matrix(*matrices) @ then)

    @cached_property
    def spans(self) -> tuple[Numbers, Numbers]:
        """From where to where the glyphs of each run reach."""
        end = self.start + self.advance * self.size[self.run]
        return (
            np.minimum.reduceat(np.minimum(self.start, end), self.firsts),
            np.maximum.reduceat(np.maximum(self.start, end), self.firsts),
        )

    def _characters(
        self, runs: Sequence[GlyphRun], keys: NDArray[np.uint32]
    ) -> tuple[list[DecodedCharacter], Indices]:
        """The keys of all the fonts are numbered in one row, so that no sorting is needed."""
        own_tables = [it.table for it in runs]
        tables = list(dict.fromkeys(own_tables))
        starts = [0, *accumulate(it.key_limit for it in tables)]
        start_of = dict(zip(tables, starts, strict=False))
        numbers = np.fromiter(map(start_of.__getitem__, own_tables), np.intp)[self.run]
        numbers += keys.astype(np.intp)
        places = np.zeros(starts[-1], np.intp)
        places[numbers] = 1
        distinct = places.nonzero()[0]
        places[distinct] = np.arange(len(distinct))
        owners = (np.searchsorted(starts, distinct, "right") - 1).tolist()
        characters = [
            tables[at].characters[chr(number - starts[at])]
            for at, number in zip(owners, distinct.tolist(), strict=True)
        ]
        return characters, places[numbers]

    def _adjustments(self, runs: Sequence[GlyphRun]) -> Numbers:
        """That of `TJ` just before each glyph."""
        strings = chain.from_iterable([it.shown.strings for it in runs])
        lengths = np.fromiter(map(len, strings), np.intp)
        adjustments = np.zeros(len(self.run))
        adjustments[lengths.cumsum() - lengths] = _bounded(
            chain.from_iterable([it.shown.adjustments[:-1] for it in runs])
        )
        return adjustments

    def _sum_before(self, values: Numbers) -> Numbers:
        """Over the earlier glyphs of each glyph's run."""
        sums = np.zeros(len(values))
        values[:-1].cumsum(out=sums[1:])
        sums -= sums[self._first]
        return sums


def columns_of(rows: Iterable[Iterable[float]], width: int) -> Numbers:
    return np.fromiter(chain.from_iterable(rows), float).reshape(-1, width).T.copy()


def _bounded(values: Iterable[float]) -> Numbers:
    capped: Numbers = np.minimum(np.fromiter(values, float), _LARGEST_STEP)
    return np.maximum(capped, -_LARGEST_STEP, out=capped)
