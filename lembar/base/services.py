"""Services: the codecs and engines that a host lends to the library.

Each is declared once, as a protocol beside the code that uses it. mypy checks its callers and its
native module against that, and `make generated` gives tsc the same for its browser module.
Arguments go by keyword, so that their names are checked too. Answers are plain data.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from lembar.base.host import host

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")
Declaration = TypeVar("Declaration", bound=type)
Function = Callable[Concatenate[Any, Arguments], Answer]

_service_of: dict[object, str] = {}


def service(name: str) -> Callable[[Declaration], Declaration]:
    """The name is that of its module in `hosts/native/services` and in `engine/services`."""

    def register(declaration: Declaration) -> Declaration:
        _service_of.update(dict.fromkeys([declaration, *functions_of(declaration)], name))
        return declaration

    return register


def name_of(declaration: type) -> str:
    return _service_of[declaration]


def functions_of(declaration: type) -> list[Callable[..., object]]:
    return [it for name, it in vars(declaration).items() if not name.startswith("_")]


@cache
def camel_case(name: str) -> str:
    """As the browser's modules spell a function or a parameter."""
    first, *others = name.split("_")
    return first + "".join(map(str.capitalize, others))


async def call_service(
    function: Function[Arguments, Answer], /, *_: Arguments.args, **arguments: Arguments.kwargs
) -> Answer:
    """A browser downloads the service when it is first used."""
    return cast("Answer", await host().call(_service_of[function], function.__name__, arguments))


def call_service_now(
    function: Function[Arguments, Answer], /, *_: Arguments.args, **arguments: Arguments.kwargs
) -> Answer:
    """For a service that is always there and never waits, such as `aes`."""
    return cast("Answer", host().call_now(_service_of[function], function.__name__, arguments))
