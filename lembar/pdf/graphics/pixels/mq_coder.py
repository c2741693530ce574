"""The MQ arithmetic coder of ITU-T T.88, annex E, over runs of decisions.

Each decision depends on the last, so this is a loop in Python, and it is kept short in two ways.

A run of likely decisions in one context only narrows the interval until it must be renormalised,
so the run is one multiplication.

The code register is not kept. Taking the upper subinterval leaves the interval's top where it
was, so the code is the first top less what was cut off whenever the lower one was taken. Those
cuts are noted, and summed at the end.
"""

from collections.abc import Iterator

import numpy as np

from lembar.pdf.graphics.pixels.arrays import Indices

# Table E.1, by state.
# fmt: off
_QE = (
    0x5601, 0x3401, 0x1801, 0x0AC1, 0x0521, 0x0221, 0x5601, 0x5401, 0x4801, 0x3801, 0x3001, 0x2401,
    0x1C01, 0x1601, 0x5601, 0x5401, 0x5101, 0x4801, 0x3801, 0x3401, 0x3001, 0x2801, 0x2401, 0x2201,
    0x1C01, 0x1801, 0x1601, 0x1401, 0x1201, 0x1101, 0x0AC1, 0x09C1, 0x08A1, 0x0521, 0x0441, 0x02A1,
    0x0221, 0x0141, 0x0111, 0x0085, 0x0049, 0x0025, 0x0015, 0x0009, 0x0005, 0x0001,
)
_AFTER_MPS = (
    1, 2, 3, 4, 5, 38, 7, 8, 9, 10, 11, 12, 13, 29, 15, 16, 17, 18, 19, 20, 21, 22, 23,
    24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 45,
)
_AFTER_LPS = (
    1, 6, 9, 12, 29, 33, 6, 14, 14, 14, 17, 18, 20, 21, 14, 14, 15, 16, 17, 18, 19, 19, 20,
    21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43,
)
# fmt: on
_EVEN_ODDS = 0x5601
"""In the states that have this estimate, an LPS becomes the MPS."""
_HALF = 0x8000
_LPS_COST = float(0x10000)
"""More than any interval, so that an LPS always leads to a renormalisation."""
_DECISIONS = 2 << 16
_FLUSHED_BITS = 12
_END_OF_CODE = b"\xff\xac"


class _State:
    """A row of table E.1."""

    __slots__ = ("after_lps", "after_mps", "estimate", "renormalised", "shift", "switches")
    after_lps: "_State"
    after_mps: "_State"

    def __init__(self, estimate: int) -> None:
        self.estimate, self.switches = float(estimate), estimate == _EVEN_ODDS
        self.shift = 16 - estimate.bit_length()
        self.renormalised = float(estimate << self.shift)


def _first_state() -> _State:
    states = list(map(_State, _QE))
    for state, after_mps, after_lps in zip(states, _AFTER_MPS, _AFTER_LPS, strict=True):
        state.after_mps, state.after_lps = states[after_mps], states[after_lps]
    return states[0]


_FIRST_STATE = _first_state()


class _Decision:
    """One bit in one context. The one that is the MPS holds the context's state."""

    __slots__ = ("cost", "opposite", "state")
    opposite: "_Decision"

    def __init__(self, cost: float) -> None:
        self.cost, self.state = cost, _FIRST_STATE
        """What it takes off the interval."""


_RUN = _Decision(_LPS_COST)
"""Stands in for a run, so that single decisions, which are most, need no count."""


class MqEncoder:
    """A decision is twice its context, plus its bit."""

    def __init__(self) -> None:
        self._decisions = np.full(_DECISIONS + 1, _RUN, object)
        self._is_new = np.ones(_DECISIONS, np.bool_)
        self._interval, self._shifts = float(_HALF), 0
        self._cut_off, self._cut_off_bits = 0, 0
        """The sum of the cuts, and how many shifts its lowest bit lies after the first top's."""

    def encode(self, decisions: Indices, repeats: Indices) -> None:
        for context in set((decisions[self._is_new.take(decisions)] >> 1).tolist()):
            white, black = _Decision(_FIRST_STATE.estimate), _Decision(_LPS_COST)
            white.opposite, black.opposite = black, white
            self._decisions[2 * context], self._decisions[2 * context + 1] = white, black
            self._is_new[2 * context] = self._is_new[2 * context + 1] = False
        at_runs = np.flatnonzero(repeats > 1)
        repeated, singles = self._decisions.take(decisions[at_runs]), decisions.copy()
        singles[at_runs] = _DECISIONS
        runs = zip(repeated.tolist(), repeats[at_runs].astype(float).tolist(), strict=True)
        self._add_cuts(*self._narrow(self._decisions.take(singles).tolist(), runs))

    def _narrow(  # noqa: C901
        self, decisions: list[_Decision], runs: Iterator[tuple[_Decision, float]]
    ) -> tuple[list[float], list[int]]:
        """Gives the cuts and their places. It takes millions of steps for a page, so calls nothing.

        Its whole numbers are floats, which Python adds and compares sooner.
        """
        interval, shifts, half, count = self._interval, self._shifts, float(_HALF), 0.0
        cuts: list[float] = []
        places: list[int] = []
        for decision in decisions:
            interval -= decision.cost
            if interval >= half:
                continue
            if decision is _RUN:
                decision, count = next(runs)
                interval += _LPS_COST - decision.cost * count
            while interval < half:
                if count > 0.0:  # Back to the decision that took it under half.
                    count = (half - 1.0 - interval) // decision.cost
                    interval += decision.cost * count
                if interval > 0.0:  # CODEMPS, of figure E.7.
                    if interval < decision.cost:
                        cuts.append(interval)
                        places.append(shifts)
                        interval = decision.cost
                    interval += interval
                    shifts += 1
                    decision.state = state = decision.state.after_mps
                    decision.cost = state.estimate
                else:  # CODELPS, of figure E.6.
                    likely = decision.opposite
                    state = likely.state
                    interval += _LPS_COST - state.estimate
                    if interval >= state.estimate:
                        cuts.append(interval)
                        places.append(shifts)
                        interval = state.renormalised
                        shifts += state.shift
                    while interval < half:
                        interval += interval
                        shifts += 1
                    if state.switches:
                        likely.cost, likely = _LPS_COST, decision
                    likely.state = state = state.after_lps
                    likely.cost = state.estimate
                if count == 0.0:
                    break
                interval -= decision.cost * count
            else:
                count = 0.0
        self._interval, self._shifts = interval, shifts
        return cuts, places

    def finish(self) -> bytes:
        """The code, with the marker that ends it."""
        top = (_HALF << self._shifts) - self._cut_off
        # FLUSH, of figure E.11: a number in the interval that ends in ones, as a decoder reads
        # ones past the end.
        code = (top // _HALF << _FLUSHED_BITS) - 1
        return _stuffed(code, self._shifts + _FLUSHED_BITS).removesuffix(b"\xff") + _END_OF_CODE

    def _add_cuts(self, cuts: list[float], places: list[int]) -> None:
        """In columns of 32 bits that each stand for a byte, so that no carry is needed yet."""
        lifts = self._shifts - np.array(places, np.intp)
        columns = np.bincount(lifts >> 3, np.array(cuts) * (1 << (lifts & 7))).astype("<u4")
        total = sum(int.from_bytes(columns[at::4].tobytes(), "little") << 8 * at for at in range(4))
        self._cut_off = (self._cut_off << self._shifts - self._cut_off_bits) + total
        self._cut_off_bits = self._shifts


def _stuffed(code: int, bit_count: int) -> bytes:
    """The whole bytes of it. A zero bit follows each 0xFF, so that no marker can appear: E.2.7."""
    length = bit_count // 8 + 1
    aligned = code << 8 * length - bit_count
    # The byte that starts at bit 8n + k is byte n of view k.
    views = [(aligned << k).to_bytes(length + 1)[1 : (bit_count - k) // 8 + 1] for k in range(8)]
    stuffed, position = bytearray(), 0
    while True:
        view, start = views[position % 8], position // 8
        end = view.find(0xFF, start) + 1
        if not 0 < end < len(view):
            return bytes(stuffed + view[start:])
        stuffed += view[start:end]
        stuffed.append(view[end] >> 1)
        position += 8 * (end - start) + 7
