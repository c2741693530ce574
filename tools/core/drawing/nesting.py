"""What a content stream leaves open, so that it can be closed without rewriting the stream."""

import re
from typing import NamedTuple

_REGULAR = rb"[^\x00\t\n\f\r ()<>\[\]{}%]"
_STRING_DEPTH = 8


def _string_pattern(depth: int) -> bytes:
    inner = b"|" + _string_pattern(depth - 1) if depth else b""
    return rb"\([^()\\]*+(?:(?:\\.%b)[^()\\]*+)*+\)" % inner


# An image's bytes may spell EI, but are then rarely followed by plain text.
_INLINE_IMAGE = rb"BI(?=[\s/]).*?(?:[\s>]EI(?=\s[\s!-~]{10}|[\s!-~]{0,10}\Z)|\Z)"
# Everything of no interest is skipped inside the pattern, which is far quicker than a loop.
_NEXT_OPERATOR = re.compile(
    rb"[^(%%qQBE]*+(?:%b[^(%%qQBE]*+)*+" % _string_pattern(_STRING_DEPTH)
    + rb"(?:(?<!%b)(?:(q|Q|BT|ET|BDC|BMC|EMC)(?=/|(?!%b))|%b)" % (_REGULAR, _REGULAR, _INLINE_IMAGE)
    + rb"|%[^\r\n]*+|.|\Z)",
    re.DOTALL,
)


class Enclosure(NamedTuple):
    """Operators that go round content, so that nothing that it does outlasts it."""

    before: bytes
    after: bytes


BALANCED = Enclosure(b"q\n", b"\nQ\n")


def enclosure_for(content: bytes) -> Enclosure:
    depth = lowest = marks = 0
    in_text = False
    for operator in _NEXT_OPERATOR.findall(content):
        if operator == b"BT":
            in_text = True
        elif operator == b"ET":
            in_text = False
        elif operator == b"q":
            depth += 1
        elif operator == b"Q":
            depth -= 1
            lowest = min(lowest, depth)
        elif operator == b"EMC":
            marks = max(marks - 1, 0)
        elif operator:
            marks += 1
    saves = 1 - lowest
    closing = b"ET\n" * in_text + b"EMC\n" * marks + b"Q\n" * (saves + depth)
    return Enclosure(b"q\n" * saves, b"\n" + closing)
