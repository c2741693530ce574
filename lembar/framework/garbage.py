"""A job makes millions of small objects and few cycles, so looking for those often is a waste."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

ALLOCATIONS_BETWEEN_COLLECTIONS = 250_000
"""With Python's own 700, a quarter of the time of reading pages goes to the collector."""


@contextmanager
def rare_collections() -> Iterator[None]:
    """The setting is the process's, so it is put back. One that is rarer, or off, is left alone."""
    own = gc.get_threshold()
    if not 0 < own[0] < ALLOCATIONS_BETWEEN_COLLECTIONS:
        yield
        return
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*own)
