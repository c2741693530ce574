"""Cuts a content stream into instructions, each an operator with its operands: ISO 32000, 7.8.2.

One match takes a whole instruction, and its operands stay bytes until somebody asks for them. Most
are never asked for, which makes this many times quicker than pypdf's `ContentStream`.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from lembar.pdf.content.inline_images import inline_image_end
from lembar.pdf.content.operands import REGULAR, parse_operands
from lembar.pdf.syntax.scanner import string_end

_IN_STRING = rb"[^()\\]*+"
_FLAT_STRING = rb"\(%b(?:\\.%b)*+\)" % (_IN_STRING, _IN_STRING)
_PLAIN = rb"[\s\0\d.+\-\[\]{}>)]*+"
_INSTRUCTION = re.compile(
    rb"(%b(?:(?>%b|/%b*+|<<|<[^>]*+|%%[^\r\n]*+|true|false|null)%b)*+)(%b++)?"
    % (_PLAIN, _FLAT_STRING, REGULAR, _PLAIN, REGULAR),
    re.DOTALL,
)


class Instruction(NamedTuple):
    operator: bytes
    source: bytes
    """The operands as written. For an inline image, `BI`, all that lies between `BI` and `EI`."""

    @property
    def operands(self) -> list[Any]:
        return parse_operands(self.source)

    def numbers(self, count: int | None = None) -> list[float] | None:
        """The last operands, if there are that many numbers. By default, all the numbers."""
        try:
            numbers = list(map(float, self.source.split()))
        except ValueError:
            numbers = [value for value in self.operands if type(value) is float]
        if count is None or len(numbers) == count:
            return numbers
        return numbers[len(numbers) - count :] if len(numbers) >= count else None

    @property
    def name(self) -> str | None:
        """The last operand that is a name."""
        return next((value for value in reversed(self.operands) if isinstance(value, str)), None)

    def __bytes__(self) -> bytes:
        if self.operator == b"BI":
            return b"BI%bEI" % self.source
        return self.source.lstrip() + self.operator


def instructions(content: bytes) -> Iterator[Instruction]:
    """Never fails: like a viewer, it reads on past what makes no sense."""
    start = position = 0
    new = tuple.__new__  # A third of the time of `Instruction()`.
    while position < len(content):
        for found in _INSTRUCTION.finditer(content, position):
            operator, _source = both = found.group(2, 1)
            if operator is None or operator == b"BI" or start < position:
                break
            yield new(Instruction, both)
        if start == position:
            start = found.start()
        position = found.end()
        if operator is None:
            # Only a string with parentheses inside stops the pattern short of an operator.
            position = string_end(content, position) or len(content)
            continue
        if operator == b"BI":
            end = inline_image_end(content, position)
            yield Instruction(operator, content[position:end])
            position = end + len(b"EI")
        else:
            yield Instruction(operator, content[start : found.end(1)])
        start = position
