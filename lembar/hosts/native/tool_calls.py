"""What the generated functions stand on. It is light, as `lembar --help` imports it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

Signature = TypeVar("Signature", bound=Callable[..., Any])


def runs_its_tool(declared: Signature) -> Signature:
    """Only the options that are given are passed on, as one may change another's default."""

    @wraps(declared)
    def call(files: Any, **options: Any) -> Any:
        from lembar.hosts.native.api import run

        return run(declared.__name__, files, **options)

    return cast("Signature", call)
