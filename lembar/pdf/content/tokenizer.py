"""Cuts a content stream into instructions, each an operator with its operands: ISO 32000, 7.8.2.

One match takes a whole instruction, and its operands stay bytes until somebody asks for them. Most
are never asked for, which makes this many times quicker than pypdf's `ContentStream`.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, repeat
from typing import Any, NamedTuple

from lembar.pdf.content.inline_images import inline_image_end
from lembar.pdf.content.operands import REGULAR, parse_operands
from lembar.pdf.syntax.scanner import string_end

_IN_STRING = rb"[^()\\]*+"
_FLAT_STRING = rb"\(%b(?>\\.%b)*+\)" % (_IN_STRING, _IN_STRING)
_PLAIN = rb"[0-9 \t-\r\0.+\-\[\]{}>)]*+"
_OPERANDS = rb"%b(?>(?:%b|/%b*+|<<|<[^>]*+|%%[^\r\n]*+|true|false|null)%b)*+" % (
    _PLAIN,
    _FLAT_STRING,
    REGULAR,
    _PLAIN,
)
_INSTRUCTION = re.compile(rb"(%b)(%b++)?" % (_OPERANDS, REGULAR), re.DOTALL)
_USUAL_OR_REST = re.compile(rb"(%b(?!BI|\(|\Z)|.++)(%b*+)" % (_OPERANDS, REGULAR), re.DOTALL)
"""All from an inline image or a nested string on is one match, without an operator."""
_WINDOW = 8192
"""In bytes. So much is cut up in one call."""


Step = tuple[bytes, bytes]
"""An instruction as a bare pair, which takes a fraction of the time of an `Instruction` to make."""

_NUMBERS_REMEMBERED = 2048
"""A page repeats many of its moves and points, and a path is read more than once."""


@lru_cache(_NUMBERS_REMEMBERED)
def numbers_in(source: bytes, count: int | None = None) -> tuple[float, ...] | None:
    """The last operands, if there are that many numbers. By default, all the numbers."""
    try:
        numbers = tuple(map(float, source.split()))
    except ValueError:
        numbers = tuple(value for value in parse_operands(source) if type(value) is float)
    if count is None or len(numbers) == count:
        return numbers
    return numbers[len(numbers) - count :] if len(numbers) >= count else None


class Instruction(NamedTuple):
    source: bytes
    """The operands as written. For an inline image, `BI`, all that lies between `BI` and `EI`."""
    operator: bytes

    @property
    def operands(self) -> list[Any]:
        return parse_operands(self.source)

    def numbers(self, count: int | None = None) -> list[float] | None:
        numbers = numbers_in(self.source, count)
        return None if numbers is None else list(numbers)

    @property
    def name(self) -> str | None:
        """The last operand that is a name."""
        return next((value for value in reversed(self.operands) if isinstance(value, str)), None)

    def __bytes__(self) -> bytes:
        if self.operator == b"BI":
            return b"BI%bEI" % self.source
        return self.source.lstrip() + self.operator


def instructions(content: bytes) -> Iterator[Instruction]:
    return as_instructions(bare_steps(content))


def as_instructions(steps: Iterable[Step]) -> Iterator[Instruction]:
    return map(tuple.__new__, repeat(Instruction), steps)


def bare_steps(content: bytes) -> Iterator[Step]:
    """Never fails: like a viewer, it reads on past what makes no sense."""
    return chain.from_iterable(_batches(content))


def _batches(content: bytes) -> Iterator[Iterable[Step]]:
    position = 0
    while position < len(content):
        end = min(position + _WINDOW, len(content))
        found = _USUAL_OR_REST.findall(content, position, end)
        # The last may be cut off, or be no usual one.
        position = end - sum(map(len, found.pop()))
        yield found
        last, position = _instruction_at(content, position)
        yield [last] if last else []


def _instruction_at(content: bytes, start: int) -> tuple[Instruction | None, int]:
    """With its end. None if the content ends before an operator."""
    position = start
    while position < len(content) and (found := _INSTRUCTION.match(content, position)):
        operator, position = found[2], found.end()
        if operator == b"BI":
            end = inline_image_end(content, position)
            return Instruction(content[position:end], operator), end + len(b"EI")
        if operator:
            return Instruction(content[start : found.end(1)], operator), position
        # Only a string with parentheses inside stops the pattern short of an operator.
        position = string_end(content, position) or len(content)
    return None, len(content)
