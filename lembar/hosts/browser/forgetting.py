"""Letting go of all that is remembered about documents, once the person has removed one."""

import gc
import re
import sys
from collections.abc import Iterator
from typing import Any

_OWN_PACKAGES = ("lembar.", "tools.")


def forget_documents() -> None:
    """Empties every cache of a bounded size: those without a bound hold only what is shipped.

    They are looked for, not listed, so that a new one cannot be overlooked.
    """
    for cached in _cached_functions():
        if cached.cache_parameters()["maxsize"] is not None:
            cached.cache_clear()
    re.purge()  # Its patterns spell the words that were searched for.
    gc.collect()


def _cached_functions() -> Iterator[Any]:
    for name, module in list(sys.modules.items()):
        if name.startswith(_OWN_PACKAGES):
            members = list(vars(module).values())
            classes = [it for it in members if isinstance(it, type) and it.__module__ == name]
            members += [getattr(it, "__func__", it) for own in classes for it in vars(own).values()]
            yield from (it for it in members if hasattr(type(it), "cache_clear"))
