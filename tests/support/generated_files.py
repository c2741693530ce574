"""Strategies for files of arbitrary objects, and the object graph that pypdf finds in one."""

import io
import zlib
from typing import NamedTuple

import pypdf
from hypothesis import strategies as st
from pypdf.generic import (
    BooleanObject,
    IndirectObject,
    NullObject,
    StreamObject,
    TextStringObject,
)

from lembar.pdf.syntax.objects import Reference

FIRST, COUNT = 4, 5
"""The generated objects' numbers. The catalog, the page tree and a page come before them."""
DECOYS = [
    b"5 0 R",
    b" 77 0 obj",
    b"endobj",
    b">>",
    b"stream\n",
    b"% no comment",
    b"/Length 3",
    b"x",
]
gaps = st.sampled_from([b" ", b"\n", b"\r\n", b"\t ", b" % 7 0 R ( endobj\n"])
string_content = st.recursive(
    st.sampled_from([*DECOYS, rb"\(", rb"\)", rb"\\", rb"\n", rb"\101", b"\\\n", b"\xe9"]),
    lambda inner: st.lists(inner | inner.map(b"(%b)".__mod__), max_size=4).map(b"".join),
) | st.just(b"((((((deep 5 0 R))))))")
names = st.sampled_from([b"/A", b"/R", b"/F1", b"/endobj", b"/Upstream", b"/a#20b", b"/#C3#A9"])
scalars = st.one_of(
    st.integers(FIRST, FIRST + COUNT).map(b"%d 0 R".__mod__),
    st.integers(-(2**40), 2**40).map(b"%d".__mod__),
    st.sampled_from([b"1.5", b"-.25", b"4.", b"+7", b"0.000001", b"true", b"false", b"null"]),
    string_content.map(b"(%b)".__mod__),
    st.binary(max_size=6).map(lambda data: b"<%b>" % data.hex().encode()),
    names,
)


def arrays(items):
    spaced = st.tuples(items, gaps).map(b"".join)
    return st.lists(spaced, max_size=5).map(lambda parts: b"[%b]" % b"".join(parts))


def entries(items):
    pairs = st.dictionaries(names, st.tuples(items, gaps).map(b"".join), max_size=4)
    return pairs.map(lambda found: b"".join(b"%b %b" % pair for pair in found.items()))


values = st.recursive(
    scalars, lambda it: arrays(it) | entries(it).map(b"<<%b>>".__mod__), max_leaves=12
)
containers = arrays(values) | entries(values).map(b"<<%b>>".__mod__)


class Stream(NamedTuple):
    entries: bytes
    data: bytes
    length_error: int

    def spelt(self):
        length = len(self.data) + self.length_error
        return b"<<%b/Length %d>>\nstream\n%b\nendstream" % (self.entries, length, self.data)


streams = st.builds(
    Stream,
    entries(values),
    st.lists(st.sampled_from(DECOYS), max_size=4).map(
        lambda parts: b"data" + b"".join(parts) + b"."
    ),
    st.sampled_from([0, 0, -3, 4]),
).map(Stream.spelt)
revisions = st.dictionaries(st.integers(FIRST, FIRST + COUNT - 1), containers | streams, min_size=1)


def file_of(first, update, packed):
    """A file with one incremental update, which uses some of the object numbers again."""
    extras = b" ".join(b"%d 0 R" % number for number in range(FIRST, FIRST + COUNT, 2))
    skeleton = {
        1: b"<</Type/Catalog/Pages 2 0 R/Extras[%b]>>" % extras,
        2: b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        3: b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 9 9]>>",
    }
    data, previous = b"%PDF-1.7\n", b""
    for container, objects in ((20, skeleton | first), (30, update)):
        data, start = with_revision(data, objects, container if packed else None, previous)
        previous = b"/Prev %d" % start
    return data


def with_revision(data, objects, container, previous):
    members = {n: it for n, it in objects.items() if container and not it.endswith(b"endstream")}
    rows = {number: (2, container, place) for place, number in enumerate(members)}
    loose = {number: body for number, body in objects.items() if number not in members}
    if members:
        loose[container] = object_stream(members)
    for number, body in loose.items():
        rows[number] = (1, len(data), 0)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    start, rows = len(data), dict(sorted(rows.items()))
    trailer = b"/Size 40/Root 1 0 R" + previous
    if container:
        table = b"".join(bytes([kind, *at.to_bytes(3), place]) for kind, at, place in rows.values())
        index = b" ".join(b"%d 1" % number for number in rows)
        stream = Stream(b"/Type/XRef/W[1 3 1]/Index[%b]%b" % (index, trailer), table, 0)
        data += b"%d 0 obj\n%b\nendobj\n" % (container + 1, stream.spelt())
    else:
        lines = b"".join(b"%d 1\n%010d 00000 n \n" % (n, row[1]) for n, row in rows.items())
        data += b"xref\n0 1\n0000000000 65535 f \n%btrailer\n<<%b>>\n" % (lines, trailer)
    return data + b"startxref\n%d\n%%%%EOF\n" % start, start


def object_stream(members):
    header = content = b""
    for number, body in members.items():
        header += b"%d %d " % (number, len(content))
        content += body + b"\n"
    described = b"/Type/ObjStm/N %d/First %d/Filter/FlateDecode" % (len(members), len(header))
    return Stream(described, zlib.compress(header + content), 0).spelt()


def plain(value, follow):
    """As plain Python, in which equal objects are equal. `follow` stands in for a reference."""
    if isinstance(value, IndirectObject | Reference):
        return follow(value)
    if isinstance(value, dict):
        found = {key: plain(item, follow) for key, item in sorted(value.items())}
        found = {key: item for key, item in found.items() if item is not None}
        return (found, value.get_data()) if isinstance(value, StreamObject) else found
    if isinstance(value, list):
        return [plain(item, follow) for item in value]
    if isinstance(value, str | bytes):
        is_text = isinstance(value, TextStringObject)
        return value.get_encoded_bytes() if is_text else value
    return (
        value.value
        if isinstance(value, BooleanObject)
        else None
        if value == NullObject()
        else value
    )


def graph(data, password=None):
    """What pypdf reaches from the catalog's extras, numbered in the order in which it is met."""
    reader, order, found = pypdf.PdfReader(io.BytesIO(data), password=password), [], []

    def follow(reference):
        if reference.get_object() in (None, NullObject()):
            return None
        if reference.idnum not in order:
            order.append(reference.idnum)
        return "object", order.index(reference.idnum)

    extras = plain(reader.root_object["/Extras"], follow)
    while len(found) < len(order):
        found.append(plain(reader.get_object(order[len(found)]), follow))
    return extras, found
