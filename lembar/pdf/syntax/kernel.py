"""The hottest loops have twins in C, in `c/`, which the site ships and a process does without.

The Python says what is right. The C takes the usual input, and hands anything else back to it.
"""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar, cast

MODULE = "_lembar_kernel"
Loop = TypeVar("Loop", bound=Callable[..., Any])


def compiled(twin: Loop) -> Loop:
    """Gives the C function of the same name, if it is there. It takes no keywords."""
    return cast(Loop, import_module(MODULE).bind(twin)) if find_spec(MODULE) else twin
