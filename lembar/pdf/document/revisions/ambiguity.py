"""Whether every reader finds the same objects in an update.

Lembar's reader forgives much, as viewers do, but each viewer forgives in its own way. An update
that leans on that could show one thing here and another elsewhere, so it is not judged.
"""

import re
from itertools import takewhile

from lembar.pdf.syntax.objects import Dictionary, Name, as_int
from lembar.pdf.syntax.parser import Parser
from lembar.pdf.syntax.scanner import REGULAR, SPACE, STRING
from lembar.pdf.syntax.store import ObjectStore
from lembar.pdf.syntax.stored import read_object
from lembar.pdf.syntax.xref import FREE, IN_FILE, IN_STREAM, XrefTable, read_section

_HEADER = re.compile(rb"(?<!\d)(\d{1,10})%b+\d{1,5}%b*obj" % (SPACE, SPACE))
_STRING = re.compile(STRING + rb"|<<|>>|<[0-9A-Fa-f\s]*>", re.DOTALL)
_REFERENCE = re.compile(rb"(?<!%b)(\d+)%b+(\d+)%b+R(?!%b)" % (REGULAR, SPACE, SPACE, REGULAR))
_PLAIN = re.compile(
    rb"(?>%b++|<<|>>|[\[\]]|/%b*+|(?:[-+]?(?:\d{1,10}\.?\d*+|\.\d++)|true|false|null|R)(?!%b))*+"
    % (SPACE, REGULAR, REGULAR)
)
_NULL = re.compile(rb"(?<!%b)(?<!/)null" % REGULAR)
_OFFSET_SLACK = 2
"""In bytes: some writers point at the line break before an object."""


def is_unambiguous(old: ObjectStore, new: ObjectStore) -> bool:
    assert old.xref
    assert new.xref
    start = old.source.size
    added = list(takewhile(lambda offset: offset >= start, new.xref.sections))
    builds_on_old = new.xref.sections[len(added) :] == old.xref.sections
    has_shrunk = as_int(new.trailer.get("/Size")) < as_int(old.trailer.get("/Size"))
    if not added or not builds_on_old or has_shrunk or _hides_objects(old, new):
        return False
    if not all(
        _lists_truly(read_section(new.source, offset, Parser(new), qualified=True), old, new)
        for offset in added
    ):
        return False
    size = as_int(new.trailer.get("/Size"))
    written = written_between(old, new)
    is_plain = all(number < size and _is_plain(number, old, new) for number in written)
    return is_plain and not new.repairs


def written_between(old: ObjectStore, new: ObjectStore) -> set[int]:
    """The objects that the update has written, or pointed at anew."""
    moved = {number for number, at in new.locations.items() if old.locations.get(number) != at}
    return {
        number
        for number, (kind, place) in new.locations.items()
        if kind != FREE and (number in moved or (kind == IN_STREAM and place in moved))
    }


def _hides_objects(old: ObjectStore, new: ObjectStore) -> bool:
    """A reader that mends the file takes the last object of a number, listed or not."""
    start = old.source.size
    for header in _HEADER.finditer(new.source.read(start, new.source.size - start)):
        number = int(header[1])
        kind, place = new.locations.get(number, (FREE, 0))
        is_listed = kind == IN_FILE and 0 <= start + header.start() - place <= _OFFSET_SLACK
        if not is_listed and (number in old.locations or kind != FREE):
            return True
    return False


def _lists_truly(section: XrefTable, old: ObjectStore, new: ObjectStore) -> bool:
    """Readers that heed generations, or places in object streams, would find nothing there."""
    places: dict[int, dict[int, int]] = {}
    for number, (kind, place) in section.locations.items():
        if kind == IN_FILE:
            stored = read_object(new.source, place)
            found = stored.generation if stored and stored.number == number else None
        elif kind == IN_STREAM:
            if place not in places:
                places[place] = {member: at for at, member in enumerate(new.members(place))}
            found = places[place].get(number)
        elif kind == FREE:
            continue
        else:
            return False
        if found != section.qualifiers.get(number, 0):
            return False
        if old.stored(number) and old.generation(number) != new.generation(number):
            return False
    return True


def _is_plain(number: int, old: ObjectStore, new: ObjectStore) -> bool:
    """Only well-formed tokens, no key given twice, and references to the right generation."""
    stored = new.stored(number)
    if stored is None:
        return False
    new.get_object(number)  # A wrong length shows among the repairs.
    bare = _STRING.sub(
        lambda token: token[0] if token[0] in (b"<<", b">>") else b" 0 ", stored.body
    )
    bare = _NULL.sub(b"0", re.sub(rb"%[^\r\n]*", b" ", bare))
    is_balanced = (bare.count(b"<<"), bare.count(b"[")) == (bare.count(b">>"), bare.count(b"]"))
    return (
        is_balanced
        and _PLAIN.fullmatch(bare) is not None
        and _count_names(Parser(new).parse(bare)) == bare.count(b"/")
        and all(
            int(generation) == new.generation(int(target))
            for target, generation in _REFERENCE.findall(bare)
        )
    )


def _count_names(value: object) -> int:
    if isinstance(value, Dictionary):
        return len(value) + sum(map(_count_names, value.values()))
    if isinstance(value, list):
        return sum(map(_count_names, value))
    return 1 if isinstance(value, Name) else 0
