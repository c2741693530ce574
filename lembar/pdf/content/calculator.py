"""The PostScript calculator of type 4 functions: ISO 32000, 7.10.5. It has no loops."""

import math
import operator
import re
from collections.abc import Callable
from typing import Any

Procedure = list[Any]
"""Of numbers, operators' names and procedures."""

_TOKEN = re.compile(rb"%[^\r\n]*|([{}]|[^\s{}%]+)")
_MOST_TOKENS = 20_000
_MOST_NESTED = 32
_DEEPEST_STACK = 1000
"""The standard promises 100."""
_INTEGER_BITS = 32
_LARGEST_INTEGER = 2 ** (_INTEGER_BITS - 1)


def _shifted(number: int, by: int) -> int:
    places = min(abs(by), _INTEGER_BITS)
    return (number << places if by > 0 else number >> places) % (1 << _INTEGER_BITS)


_UNARY: dict[str, Callable[[Any], Any]] = {
    "abs": abs,
    "neg": operator.neg,
    "ceiling": math.ceil,
    "floor": math.floor,
    "round": lambda it: math.floor(it + 0.5),
    "truncate": math.trunc,
    "cvi": math.trunc,
    "cvr": float,
    "sqrt": math.sqrt,
    "sin": lambda degrees: math.sin(math.radians(degrees)),
    "cos": lambda degrees: math.cos(math.radians(degrees)),
    "ln": math.log,
    "log": math.log10,
    "not": lambda it: not it if isinstance(it, bool) else ~it,
}
_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "xor")},
    **{name: getattr(operator, name) for name in ("eq", "ne", "gt", "ge", "lt", "le")},
    "div": operator.truediv,
    "idiv": lambda a, b: math.trunc(a / b),
    "mod": lambda a, b: math.trunc(math.fmod(a, b)),
    "exp": math.pow,
    "atan": lambda a, b: math.degrees(math.atan2(a, b)) % 360,
    "and": operator.and_,
    "or": operator.or_,
    "bitshift": _shifted,
}
_STACK_OPERATORS = ("pop", "dup", "exch", "copy", "index", "roll")
_WORDS: dict[str, object] = {"true": True, "false": False}
_WORDS |= {name: name for name in (*_UNARY, *_BINARY, *_STACK_OPERATORS, "if", "ifelse")}


def parse(source: bytes) -> Procedure:
    levels: list[Procedure] = [[]]
    for count, found in enumerate(_TOKEN.finditer(source)):
        if count > _MOST_TOKENS or len(levels) > _MOST_NESTED:
            raise ValueError
        token = (found[1] or b"").decode("latin-1")
        if token == "{":
            levels.append([])
        elif token == "}":
            procedure = levels.pop()
            if len(levels) == 1:
                return procedure
            levels[-1].append(procedure)
        elif token in _WORDS:
            levels[-1].append(_WORDS[token])
        elif token:
            levels[-1].append(
                _bounded(int(token) if token.lstrip("+-").isdigit() else float(token))
            )
    raise ValueError


def run(procedure: Procedure, stack: list[Any]) -> None:
    """A procedure is run only by the `if` right after it, so no token is run twice."""
    for at, item in enumerate(procedure):
        if not isinstance(item, str):
            if not isinstance(item, list):
                stack.append(item)
        elif item in _BINARY:
            right = stack.pop()
            stack[-1] = _bounded(_BINARY[item](stack[-1], right))
        elif item in _UNARY:
            stack[-1] = _bounded(_UNARY[item](stack[-1]))
        elif item in _STACK_OPERATORS:
            _rearrange(item, stack)
        else:
            branches = procedure[at - 2 : at] if item == "ifelse" else [procedure[at - 1], []]
            if at == 0 or list(map(type, branches)) != [list, list]:
                raise ValueError
            run(branches[0 if stack.pop() else 1], stack)


def _rearrange(name: str, stack: list[Any]) -> None:
    if name == "pop":
        stack.pop()
    elif name == "dup":
        stack.append(stack[-1])
    elif name == "exch":
        stack[-2], stack[-1] = stack[-1], stack[-2]
    else:
        steps = int(stack.pop()) if name == "roll" else 0
        count = int(stack.pop())
        if not 0 <= count <= len(stack) <= _DEEPEST_STACK:
            raise ValueError
        if name == "index":
            stack.append(stack[-1 - count])
        elif count and name == "copy":
            stack += stack[-count:]
        elif count and (steps := steps % count):
            stack[-count:] = stack[-steps:] + stack[-count:-steps]


def _bounded(number: Any) -> Any:
    """An integer that overflows becomes a real, as in PostScript. Python's would grow for ever."""
    return float(number) if abs(number) > _LARGEST_INTEGER else number
