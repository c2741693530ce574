"""The parser, the scanner and the writer, against pypdf's full parse of the same bytes."""

from base64 import a85encode
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.base.errors import TooLarge
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.syntax.ascii85 import decode_ascii85
from lembar.pdf.syntax.parser import Parser
from lembar.pdf.syntax.references import JoinedBodies
from lembar.pdf.syntax.scanner import object_at
from lembar.pdf.syntax.serializer import Serializer
from tests.support.generated_files import (
    DECOYS,
    containers,
    file_of,
    graph,
    plain,
    revisions,
    values,
)


@pytest.mark.parametrize("parse_first", [False, True], ids=["copied", "parsed"])
@given(revisions, revisions, st.booleans())
def test_the_writer_keeps_the_object_graph(parse_first, first, update, packed):
    original = file_of(first, update, packed)
    document = open_bytes(original)
    if parse_first:
        assert list(document.objects())
    assert graph(document_bytes(document)) == graph(original)


def parsed(body):
    return plain(Parser(None).parse(body), lambda reference: ("object", reference.number))


@given(values)
def test_an_object_survives_being_written_and_read(body):
    serializer = Serializer(lambda reference: b" %d 0 R" % reference.number)
    assert parsed(serializer.body(Parser(None).parse(body))) == parsed(body)


@given(st.lists(containers, min_size=1, max_size=4))
def test_renumbering_finds_the_references_that_a_parse_finds(bodies):
    joined = JoinedBodies(bodies)
    copies = joined.renumbered(lambda targets: {number: number + 100 for number in targets})
    assert JoinedBodies(copies).plain_targets() == {it + 100 for it in joined.plain_targets()}
    for body, copy in zip(bodies, copies, strict=True):
        shifted = plain(Parser(None).parse(body), lambda it: ("object", it.number + 100))
        assert parsed(copy) == shifted if copy else b"%" in body or body.count(b"(") > 4


@pytest.mark.parametrize("odd", [b"[(open 1 0 R]", b"[({|~}) 1 0 R]", b"[1 0 R % 2 0 R\n]"])
def test_an_odd_body_is_left_to_the_parser_and_spoils_no_neighbour(odd):
    joined = JoinedBodies([b"[(a) 1 0 R]", odd, b"[(1 0 R 50%) 2 0 R)]"])
    assert joined.renumbered(lambda _targets: {1: 7, 2: 8}) == [
        b"[(a) 7 0 R]",
        b"",
        b"[(1 0 R 50%) 8 0 R)]",
    ]


@given(containers, st.sampled_from([b"\nendobj\n", b"endobj ", b"\n9 0 obj"]))
def test_the_scanner_finds_the_end_of_an_object(body, ending):
    *_numbers, found, data_start = object_at(
        b"1 0 obj %b%b (next) endobj\n\n\n" % (body, ending), 0
    )
    assert (found.strip(), data_start) == (body, None)


@given(st.lists(st.sampled_from([*DECOYS, *map(bytes, zip(b"()<>[]\\/%#-.0 \0R"))])).map(b"".join))
def test_any_jumble_reads_as_something_that_can_be_written(jumble):
    serializer = Serializer(lambda reference: b" %d 0 R" % reference.number)
    with suppress(TooLarge):
        written = serializer.body(Parser(None).parse(jumble))
        assert parsed(written) == parsed(jumble)
        assert object_at(b"1 0 obj%b\nendobj\n\n\n" % written, 0) == (1, 0, written + b"\n", None)


def test_a_name_that_is_not_utf8_is_written_as_it_was():
    assert Serializer(bytes).body(Parser(None).parse(b"[/Ja#E9/#C3#A9]")) == b"[/Ja#E9/#C3#A9]"


def test_tiny_and_huge_reals_have_no_exponent():
    written = Serializer(bytes).body(Parser(None).parse(b"[0.00000125 100000000000000000000.0]"))
    assert written == b"[ 0.00000125 100000000000000000000]"


@given(st.lists(st.binary(max_size=9) | st.sampled_from([bytes(8), b"\xff" * 4])), st.booleans())
def test_ascii_85_gives_back_what_python_encoded(pieces, has_start_mark):
    encoded = a85encode(data := b"".join(pieces), adobe=True, wrapcol=7)
    assert decode_ascii85(encoded if has_start_mark else encoded[2:], limit=9999) == data


@pytest.mark.parametrize("data", [b"uuuuu~>", b"ab{de~>", b"abzcde~>", b"abcde", b"z" * 30 + b"~>"])
def test_ascii_85_that_is_faulty_or_too_long_is_left_to_a_closer_look(data):
    assert decode_ascii85(data, limit=100) is None
