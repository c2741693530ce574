"""The search for the least pressure at which the images fit in so many bytes."""

import math
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")

MOST_PASSES = 5
_CLOSE_ENOUGH = 0.88
"""A result that fits, and fills this share of the budget, ends the search."""
_AIM = 0.96
"""The share of the budget that is aimed at, so that a near miss still fits."""
_USUAL_SLOPE = -4.5
"""How the logarithm of the images' size falls from no pressure to full pressure."""
_FIRST_GUESS_MARGIN = 0.1
"""Added to the first pressure, so that it is likelier to fit."""
_BRACKET_SHARES = 0.15, 0.85
"""A guess between two trials stays clear of both, so that each pass narrows the bracket."""
_OVERSHOOT, _LEAST_RAISE = 1.5, 0.03
"""A step's multiple of the estimate, and the pressure added after a result that was too large."""


class _Trial(NamedTuple):
    pressure: float
    log_size: float


async def gentlest_fit(
    attempt: Callable[[float], Awaitable[tuple[int, Result]]], budget: int, unpressed: int
) -> Result:
    """`attempt` gives the size and the result at a pressure. If none fits, the smallest result."""
    if budget <= 0:
        return (await attempt(1))[1]
    aim = math.log(budget * _AIM)
    too_large: _Trial | None = None
    fitting: _Trial | None = None
    pressure = _clamped((aim - math.log(unpressed)) / _USUAL_SLOPE + _FIRST_GUESS_MARGIN, 0, 1)
    for passes_left in reversed(range(MOST_PASSES)):
        size, result = await attempt(pressure)
        fits = size <= budget
        if fits or not fitting:
            best = result
        trial = _Trial(pressure, math.log(max(size, 1)))
        if fits:
            fitting = trial
            is_done = size >= budget * _CLOSE_ENOUGH or pressure == 0
        else:
            too_large = trial
            is_done = pressure == 1
        if is_done:
            break
        pressure = _next_pressure(too_large, fitting, aim) if fitting or passes_left > 1 else 1
    return best


def _next_pressure(too_large: _Trial | None, fitting: _Trial | None, aim: float) -> float:
    if too_large and fitting:
        share = (too_large.log_size - aim) / (too_large.log_size - fitting.log_size)
        share = _clamped(share, *_BRACKET_SHARES)
        return too_large.pressure + share * (fitting.pressure - too_large.pressure)
    pressure, log_size = too_large or fitting or _Trial(0, aim)
    # Overshooting a little brackets the answer sooner.
    step = _OVERSHOOT * (aim - log_size) / _USUAL_SLOPE
    return _clamped(pressure + step + (_LEAST_RAISE if too_large else 0), 0, 1)


def _clamped(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)
