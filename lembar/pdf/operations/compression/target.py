"""The search for the least pressure at which the images fit in so many bytes."""

import math
from collections.abc import Awaitable, Callable
from typing import TypeVar

Result = TypeVar("Result")

MOST_PASSES = 5
_CLOSE_ENOUGH = 0.88
_AIM = 0.96
_USUAL_SLOPE = -4.5
"""How the logarithm of the images' size falls from no pressure to full pressure."""


async def gentlest_fit(
    attempt: Callable[[float], Awaitable[tuple[int, Result]]], budget: int, unpressed: int
) -> Result:
    """`attempt` gives the size and the result at a pressure. If none fits, the smallest result."""
    if budget <= 0:
        return (await attempt(1))[1]
    aim = math.log(budget * _AIM)
    too_large: tuple[float, float] | None = None
    fitting: tuple[float, float] | None = None
    pressure = _between((aim - math.log(unpressed)) / _USUAL_SLOPE + 0.1, 0, 1)
    for passes_left in reversed(range(MOST_PASSES)):
        size, result = await attempt(pressure)
        if size <= budget or not fitting:
            best = result
        point = pressure, math.log(max(size, 1))
        too_large, fitting = (too_large, point) if size <= budget else (point, fitting)
        if budget * _CLOSE_ENOUGH <= size <= budget or pressure == (0 if size <= budget else 1):
            break
        pressure = _next_pressure(too_large, fitting, aim) if fitting or passes_left > 1 else 1
    return best


def _next_pressure(
    too_large: tuple[float, float] | None, fitting: tuple[float, float] | None, aim: float
) -> float:
    if too_large and fitting:
        share = _between((too_large[1] - aim) / (too_large[1] - fitting[1]), 0.15, 0.85)
        return too_large[0] + share * (fitting[0] - too_large[0])
    pressure, size = too_large or fitting or (0, aim)
    # Overshooting a little brackets the answer sooner.
    return _between(pressure + 1.5 * (aim - size) / _USUAL_SLOPE + (0.03 if too_large else 0), 0, 1)


def _between(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)
