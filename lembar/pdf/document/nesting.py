"""What a content stream leaves open, so that it can be closed without rewriting the stream."""

import re
from typing import NamedTuple

_REGULAR = rb"[^\x00\t\n\f\r ()<>\[\]{}%]"
_STRING_DEPTH = 8


def _string_pattern(depth: int) -> bytes:
    inner = b"|" + _string_pattern(depth - 1) if depth else b""
    return rb"\([^()\\]*+(?>(?:\\.%b)[^()\\]*+)*+\)" % inner


# An image's bytes may spell EI, but are then rarely followed by plain text.
_INLINE_IMAGE = rb"BI(?=[\s/]).*?(?:[\s>]EI(?=\s[\s!-~]{10}|[\s!-~]{0,10}\Z)|\Z)"
_OTHER = rb"[^()%qQBE]*+"
_NESTING = rb"(?<!%b)(?:q|Q|BT|ET|BDC|BMC|EMC)(?=/|(?!%b))" % (_REGULAR, _REGULAR)
# Everything of no interest is skipped inside the pattern, which is far quicker than a loop.
_NEXT_TOKEN = re.compile(
    rb"%b(?>%b%b)*+" % (_OTHER, _string_pattern(_STRING_DEPTH), _OTHER)
    + rb"(?:(%b|[()])|(?<!%b)%b" % (_NESTING, _REGULAR, _INLINE_IMAGE)
    + rb"|%[^\r\n]*+|.|\Z)",
    re.DOTALL,
)


class Enclosure(NamedTuple):
    """Operators that go round content, so that nothing that it does outlasts it."""

    before: bytes
    after: bytes


BALANCED = Enclosure(b"q\n", b"\nQ\n")


def enclosure_for(content: bytes) -> Enclosure | None:
    """None if the content is garbled: viewers give up partway, or read all the rest as a string."""
    tokens = _NEXT_TOKEN.findall(content)
    if b"(" in tokens or b")" in tokens:
        return None
    depth = lowest = marks = 0
    in_text = False
    for operator in filter(None, tokens):
        if operator in (b"BT", b"ET"):
            in_text = operator == b"BT"
        elif operator in (b"q", b"Q"):
            depth += 1 if operator == b"q" else -1
            lowest = min(lowest, depth)
        else:
            marks = max(marks - 1, 0) if operator == b"EMC" else marks + 1
    saves = 1 - lowest
    end_of_text = b"ET\n" if in_text else b""
    closing = end_of_text + b"EMC\n" * marks + b"Q\n" * (saves + depth)
    return Enclosure(b"q\n" * saves, b"\n" + closing)
