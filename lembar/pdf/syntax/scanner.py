"""Finding the end of an object without parsing it."""

import re

SPACE = rb"[\0\t\n\f\r ]"
REGULAR = rb"[^\0\t\n\f\r ()<>\[\]{}/%]"


def _string_pattern(depth: int) -> bytes:
    inner = b"|" + _string_pattern(depth - 1) if depth else b""
    return rb"\([^()\\]*+(?:(?:\\." + inner + rb")[^()\\]*+)*\)"


STRING = _string_pattern(depth=3)
"""A literal string. Parentheses that nest deeper take `string_end`."""
REFERENCE_TAIL = SPACE + rb"++\d{1,5}+" + SPACE + rb"++R(?!" + REGULAR + rb")"
OBJECT_HEADER = re.compile(rb"%b*(\d{1,10})%b+(\d{1,5})%b*obj" % (SPACE, SPACE, SPACE))

_NAME = re.compile(b"/" + REGULAR + b"*")
_STRING_MARK = re.compile(rb"\\.|[()]", re.DOTALL)
_STREAM_START = rb"stream(?:[ \t]*(?:\r\n|\n|\r))?"
USUAL_OBJECT = re.compile(
    OBJECT_HEADER.pattern
    + rb"([^(%%jm]*+(?:(?:%b|(?<!ob)j|(?<!strea)m)[^(%%jm]*+)*)" % STRING
    + rb"(?:(?<=[\s>\]]endob)j|(?<=[\s>]strea)m(\r?\n))",
    re.DOTALL,
)
"""An object without comments or deep strings. It is sought by the last letter of `endobj` or
`stream`, which are rare elsewhere, so the third group ends with `KEYWORD_STUMP` of their letters.
"""
KEYWORD_STUMP = 5
_LANDMARK = re.compile(
    rb"\(|%%[^\r\n]*|/%b*|(endobj|(?<!\d)\d{1,10}%b+\d{1,5}%b+obj|startxref)|(%b)"
    % (REGULAR, SPACE, SPACE, _STREAM_START)
)


def string_end(data: bytes, start: int) -> int | None:
    """Where the string that opens at `start` has closed."""
    depth = 0
    for mark in _STRING_MARK.finditer(data, start):
        depth += (mark[0] == b"(") - (mark[0] == b")")
        if depth == 0:
            return mark.end()
    return None


def object_at(data: bytes, start: int) -> tuple[int, int, bytes, int | None] | None:
    """Its number, generation and body, and where its stream's data begins.

    None if no object begins there, or if `data` ends first.
    """
    if usual := USUAL_OBJECT.match(data, start):
        data_start = usual.end() if usual[4] else None
        return int(usual[1]), int(usual[2]), usual[3][:-KEYWORD_STUMP], data_start
    header = OBJECT_HEADER.match(data, start)
    found = header and _find_body(data, header.end())
    return (int(header[1]), int(header[2]), *found) if header and found else None


def _find_body(data: bytes, start: int) -> tuple[bytes, int | None] | None:
    position: int | None = start
    while position is not None and (landmark := _LANDMARK.search(data, position)):
        if landmark[1]:
            return data[start : landmark.start()], None
        if landmark[2]:
            is_whole = landmark.end() + 2 < len(data)
            return (data[start : landmark.start()], landmark.end()) if is_whole else None
        position = string_end(data, landmark.start()) if landmark[0] == b"(" else landmark.end()
    return None


def names_in(content: bytes) -> set[bytes]:
    return set(_NAME.findall(content))
