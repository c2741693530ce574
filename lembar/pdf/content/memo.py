"""A cache for the innermost loops."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

_MOST_REMEMBERED = 4096


class Memo(dict[Key, Value]):
    """A hit takes no call into Python, and half the time of one of `lru_cache`."""

    def __init__(self, compute: Callable[[Key], Value], limit: float = _MOST_REMEMBERED) -> None:
        self._compute, self._limit = compute, limit

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value
