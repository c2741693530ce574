"""Finding the end of an object, and its references, without parsing it."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

SPACE = rb"[\0\t\n\f\r ]"
REGULAR = rb"[^\0\t\n\f\r ()<>\[\]{}/%]"


def _string_pattern(depth: int) -> bytes:
    inner = b"|" + _string_pattern(depth - 1) if depth else b""
    return rb"\([^()\\]*(?:(?:\\." + inner + rb")[^()\\]*)*\)"


STRING = _string_pattern(depth=3)
"""A literal string. Parentheses that nest deeper take `string_end`."""
REFERENCE_TAIL = SPACE + rb"+\d{1,5}" + SPACE + rb"+R(?!" + REGULAR + rb")"
OBJECT_HEADER = re.compile(rb"%b*(\d{1,10})%b+(\d{1,5})%b*obj" % (SPACE, SPACE, SPACE))

REFERENCE = re.compile(rb"(\d(?<!\d\d)\d{0,9})" + REFERENCE_TAIL)
ONLY_REFERENCES = re.compile(rb"\[[\d\sRnul]*\]")
_NAME = re.compile(b"/" + REGULAR + b"*")
_STRING_OR_DOUBT = re.compile(rb"(" + STRING + rb"|[(%].*)", re.DOTALL)
_WHOLE_STRING = re.compile(STRING, re.DOTALL)
_STRING_MARK = re.compile(rb"\\.|[()]", re.DOTALL)
_STREAM_START = rb"stream(?:[ \t]*(?:\r\n|\n|\r))?"
_LIKELY_END = re.compile(rb"endobj|" + _STREAM_START)
_LANDMARK = re.compile(
    rb"\(|%%[^\r\n]*|/%b*|(endobj|(?<!\d)\d{1,10}%b+\d{1,5}%b+obj|startxref)|(%b)"
    % (REGULAR, SPACE, SPACE, _STREAM_START)
)
_LONGEST_REMEMBERED = 32_000
# The parts of a split all need the same fonts, whose widths are slow to search.
_split_remembering = lru_cache(maxsize=256)(REFERENCE.split)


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
    header = OBJECT_HEADER.match(data, start)
    found = header and _find_body(data, header.end())
    return (int(header[1]), int(header[2]), *found) if header and found else None


def _find_body(data: bytes, start: int) -> tuple[bytes, int | None] | None:
    end = _LIKELY_END.search(data, start)
    if end and end.end() + 2 < len(data):
        body = data[start : end.start()]
        if body[-1:] in b"\n\r >]" and b"(" not in body and b"%" not in body and b"obj" not in body:
            return body, None if end[0] == b"endobj" else end.end()
    return _find_body_carefully(data, start)


def _find_body_carefully(data: bytes, start: int) -> tuple[bytes, int | None] | None:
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


def references_in(body: bytes) -> list[int]:
    """For a body that has no string or comment."""
    return list(map(int, REFERENCE.findall(body)))


def renumber(
    bodies: list[bytes], spellings: Mapping[int, bytes], enlist: Callable[[set[int]], None]
) -> list[bytes]:
    """Each body with its references spelt anew. Empty where only a parse will do.

    `enlist` is first given the numbers that have no spelling yet.
    """
    split = [None if b"ByteRange" in body else split_at_references(body) for body in bodies]
    numbers = [list(map(int, pieces[1::2])) if pieces else [] for pieces in split]
    if fresh := {number for each in numbers for number in each}.difference(spellings):
        enlist(fresh)
    for pieces, each in zip(split, numbers, strict=True):
        if pieces and each:
            pieces[1::2] = map(spellings.__getitem__, each)
    return [b"".join(pieces or ()) for pieces in split]


def _split_plain(body: bytes) -> list[bytes]:
    """Text and object numbers by turns, for a body that has no string or comment."""
    if b"R" not in body:
        return [body]
    return (
        _split_remembering(body).copy()
        if len(body) < _LONGEST_REMEMBERED
        else REFERENCE.split(body)
    )


def split_at_references(body: bytes) -> list[bytes] | None:
    """The same for any body, or None where only a full parse can tell them apart."""
    if b"(" not in body and b"%" not in body:
        return _split_plain(body)
    stretches = _STRING_OR_DOUBT.split(body)
    if len(stretches) > 1 and not _WHOLE_STRING.fullmatch(stretches[-2]):
        return None
    pieces = _split_plain(stretches[0])
    for index in range(1, len(stretches), 2):
        following = _split_plain(stretches[index + 1])
        following[0] = pieces.pop() + stretches[index] + following[0]
        pieces += following
    return pieces
