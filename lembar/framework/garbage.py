"""A job makes millions of small objects and few cycles, so looking for those often is a waste."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_ALLOCATIONS_BETWEEN_COLLECTIONS = 750_000
"""With Python's own 700, a quarter of the time of reading pages goes to the collector. The dense
pages that a reader holds come to half a million objects, of which none is garbage.
"""


def collect_rarely() -> None:
    """From now on. A setting that is rarer, or off, is left alone."""
    if 0 < gc.get_threshold()[0] < _ALLOCATIONS_BETWEEN_COLLECTIONS:
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)


@contextmanager
def rare_collections() -> Iterator[None]:
    """For a process that is the caller's, whose setting is put back."""
    own = gc.get_threshold()
    collect_rarely()
    try:
        yield
    finally:
        gc.set_threshold(*own)
