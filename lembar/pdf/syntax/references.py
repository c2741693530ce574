"""Finding and renumbering the references of many unparsed objects at once.

The bodies are joined, so that each step is one call on a long run of bytes. The patterns read
that run backwards: a search for the rare `R` is several times quicker than one for any digit.
"""

import re
from collections.abc import Callable, Mapping

from lembar.pdf.syntax.scanner import REGULAR, SPACE, STRING

NOWHERE = -1
"""The new number of an object that is left out. A reference to it becomes null."""
ONLY_REFERENCES = re.compile(rb"\[[\d\sRnul]*\]")

_LAST_LETTER = rb"R(?<!%bR)%b+" % (REGULAR, SPACE)
_NUMBER = rb"%b+(\d{1,10})(?!\d)" % SPACE
_BACKWARDS = re.compile(_LAST_LETTER + rb"\d{1,5}" + _NUMBER)
_BACKWARDS_OF_GENERATION_0 = re.compile(_LAST_LETTER + rb"(?:0%b|\d)" % _NUMBER)
"""Its group is empty for any other generation."""
_STRING_OR_REST = re.compile(rb"(\((?:%b|.*))" % STRING.removeprefix(rb"\("), re.DOTALL)
_WHOLE_STRING = re.compile(STRING, re.DOTALL)
_SEPARATOR = b"{|~}"
_STRING_STAND_IN = b"("


class JoinedBodies:
    """A body in which only a parse can tell references from the rest is left out, as empty."""

    def __init__(self, bodies: list[bytes]) -> None:
        parts = _syntax_and_strings(bodies)
        if parts is None:
            bodies = [body if _syntax_and_strings([body]) else b"" for body in bodies]
            parts = _syntax_and_strings(bodies)
        assert parts
        self.bodies = bodies
        self._backwards, self._strings = parts[0][::-1], parts[1]

    def plain_targets(self) -> set[int] | None:
        """What is referred to. None if any reference has a generation other than 0."""
        found = _BACKWARDS_OF_GENERATION_0.findall(self._backwards)
        return set(_forwards(list(set(found)))) if all(found) else None

    def renumbered(self, enlist: Callable[[set[int]], Mapping[int, int]]) -> list[bytes]:
        """`enlist` is given what is referred to, and gives new numbers for those at least."""
        pieces = _BACKWARDS.split(self._backwards)
        if len(pieces) == 1:
            return self.bodies
        targets = _forwards(pieces[1::2])
        template = b"%d 0 R"[::-1].join(pieces[::2])[::-1]
        syntax = template % tuple(map(enlist(set(targets)).__getitem__, targets))
        syntax = syntax.replace(b"%d 0 R" % NOWHERE, b" null")
        if self._strings:
            syntax = syntax.replace(_STRING_STAND_IN, b"%b") % tuple(self._strings)
        return syntax.split(_SEPARATOR)


def references_in(body: bytes) -> list[int]:
    """What looks like one in a string or a comment counts too."""
    return _forwards(_BACKWARDS.findall(body[::-1]))


def _forwards(numbers: list[bytes]) -> list[int]:
    return list(map(int, b" ".join(numbers)[::-1].split()))


def _syntax_and_strings(bodies: list[bytes]) -> tuple[bytes, list[bytes]] | None:
    """None for a comment, a string that is unclosed or nests deeply, or a signature."""
    joined = _SEPARATOR.join(bodies)
    stretches = _STRING_OR_REST.split(joined)
    syntax, strings = _STRING_STAND_IN.join(stretches[::2]), stretches[1::2]
    if syntax.find(b"%") >= 0 or syntax.find(b"ByteRange") >= 0:
        return None
    if strings and not _WHOLE_STRING.fullmatch(strings[-1]):
        return None
    stays_apart = syntax.count(_SEPARATOR) == joined.count(_SEPARATOR) == len(bodies) - 1
    return (syntax, strings) if stays_apart else None
