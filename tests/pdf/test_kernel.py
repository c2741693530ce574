"""Each loop in C gives what its Python twin gives, on sound input and on any jumble.

To run it under sanitizers, see docs/performance.md.
"""

import os
import shutil
import struct
import subprocess
import sys
from importlib.machinery import ExtensionFileLoader
from importlib.util import module_from_spec, spec_from_loader

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.base.errors import TooLarge
from lembar.hosts.native.compiling import compiled_library
from lembar.pdf.document.tags import index
from lembar.pdf.syntax import (
    kernel,
    numbering,
    packing,
    parser,
    scanner,
    serializer,
    verbatim,
    xref,
)
from lembar.pdf.syntax.byte_source import ByteSource
from lembar.pdf.syntax.objects import Dictionary, Reference, Stream
from tests.support.documents import book
from tests.support.structured import tag

WORDS = b"""<< >> [ ] ( ) < > / % \\ { R 0 1 7 00 12345678901 1234567890123456789 - . + -0.5 3. #41
# /A /P /Name /Length /ByteRange /endobj true false null nullx obj endobj stream startxref
\xe9 e"""
PHRASES = [b"1 0 R", b"/P 7 0 R", b"/A 12 0 R", b"4 0 obj", b"(a(b)c)", b"(((((x)))))", b"<4a>"]
SPACES = [b" ", b" ", b"\n", b"\r\n", b"\r", b"\t", b"\0", b"\x0b", b"\x0c"]
jumbles = st.lists(st.sampled_from([*WORDS.split(), *PHRASES, *SPACES]), max_size=30).map(b"".join)
atoms = st.sampled_from(
    [*PHRASES[:1], *PHRASES[4:], *rb"/N /a#20b 5 -3 .5 -0.0 1.25 true null (\)\r\101)".split()]
)
sound = st.recursive(
    atoms | st.integers(0, 30).map(b"%d 0 R".__mod__),
    lambda inner: (
        st.lists(inner, max_size=5).map(lambda items: b"[%b]" % b" ".join(items))
        | st.dictionaries(st.sampled_from([b"/A ", b"/P ", b"/Length\n"]), inner).map(
            lambda entries: b"<<%b>>" % b"".join(key + it for key, it in entries.items())
        )
    ),
)
spliced = st.builds(lambda a, b, at: a[:at] + b + a[at:], sound, jumbles, st.integers(0, 40))
bodies = sound | jumbles | spliced
numbers = st.integers(0, 30)


@pytest.fixture(scope="module")
def library():
    return os.environ.get("LEMBAR_KERNEL") or str(compiled_library("syntax", "native"))


@pytest.fixture(scope="module")
def both(library):
    """Gives a twin and its loop."""
    loader = ExtensionFileLoader(kernel.MODULE, library)
    module = module_from_spec(spec_from_loader(kernel.MODULE, loader))
    return lambda twin: (twin, module.bind(twin))


def outcome(function, *arguments):
    try:
        return spelt(function(*arguments))
    except (ValueError, TooLarge) as error:
        return type(error)


def spelt(value):
    """So that 1, 1.0 and True differ, and so do 0.0 and -0.0."""
    if isinstance(value, dict):
        return type(value), [spelt(item) for item in value.items()]
    if isinstance(value, list | tuple):
        return type(value), [spelt(item) for item in value]
    return type(value), value if isinstance(value, set | Reference) else repr(value)


def agree(functions, *arguments):
    twin, loop = functions
    assert outcome(loop, *arguments) == outcome(twin, *arguments)


@given(bodies)
def test_parsing(both, body):
    agree(both(parser.parse), body, parser.Parser("store"), "store")


@given(bodies, st.booleans())
def test_serializing(both, body, is_stream):
    value = parser.Parser(None).parse(body)
    if is_stream and isinstance(value, Dictionary):
        value = Stream(value)
    agree(both(serializer.serialize), value, lambda it: b" %d 0 R" % (it.number + 1))


@given(st.lists(bodies, max_size=4), st.sets(numbers))
def test_renumbering(both, batch, known):
    def run(renumber):
        spellings, asked = dict.fromkeys(known, b" null"), []

        def enlist(fresh):
            asked.append(set(fresh))
            spellings.update({number: b" %d 0 R" % (number * 2) for number in fresh})

        return renumber(batch, spellings, enlist), asked

    twin, loop = map(run, both(scanner.renumber))
    assert loop == twin


@given(bodies, st.sets(numbers))
def test_scanning(both, body, kept):
    for twin in (scanner.names_in, scanner.references_in, index.parent_in):
        agree(both(twin), body)
    agree(both(index.refers_beyond), body, kept)


endings = st.sampled_from([b"\nendobj\n", b"endobj", b"stream\r\nabc", b"\nstream \nab", b""])


@given(bodies, endings, jumbles, st.integers(0, 3))
def test_finding_an_object(both, body, ending, after, start):
    agree(both(scanner.object_at), b"\n12 0 obj" + body + ending + after, start)


@given(st.lists(st.tuples(numbers, sound, endings), max_size=5), st.lists(numbers))
def test_loading_objects(both, objects, wanted):
    data, locations = b"", {}
    for number, body, ending in objects:
        locations[number] = (xref.IN_FILE, len(data))
        data += b"%d 0 obj\n%b%b\n" % (number, body, ending)
    twin, loop = loaded = [{3: b"kept"}, {3: b"kept"}]
    for load, into in zip(both(verbatim.load_plain), loaded, strict=True):
        load(into, [*wanted, *locations], locations, ByteSource(data).window)
    assert loop.items() <= twin.items()


@given(st.lists(st.tuples(numbers, bodies), min_size=1), jumbles, st.integers(-2, 2))
def test_object_streams(both, members, junk, error):
    listed, contents = map(list, zip(*members, strict=True))
    agree(both(packing.joined_members), listed, contents)
    data, first = packing.joined_members(listed, contents)
    agree(both(verbatim.members_in), data, first, len(members))
    agree(both(verbatim.members_in), junk + data, first + error, len(members) - error)
    locations = {number: (xref.IN_STREAM, number % 2) for number in range(20)}
    twin, loop = entered = [{4: b"kept"}, {4: b"kept"}]
    for enter, into in zip(both(verbatim.own_members), entered, strict=True):
        enter(into, dict(members), locations, (xref.IN_STREAM, 0))
    assert loop == twin


@given(st.lists(st.integers(-1, 12), max_size=6), st.integers(-1, 2**33))
def test_entering_numbers(both, listed, first):
    def entered(enter, into):
        try:
            enter(into, listed, first)
        except struct.error:
            return None
        return into

    twin, loop = both(numbering.enter_spellings)
    assert entered(loop, {3: b" null"}) == entered(twin, {3: b" null"})
    twin, loop = both(packing.enter_members)
    assert entered(loop, bytearray(b"x" * 80)) == entered(twin, bytearray(b"x" * 80))


table_lines = st.sampled_from(
    [b"0 1", b"1 3", b"7 2 ", b"0000000000 65535 f", b"0000000017 00000 n", b"0000000000 00000 n"]
)
table_gaps = st.sampled_from([b"\n", b" \r\n", b" \n", b"\r"])


@given(st.lists(st.tuples(table_lines, table_gaps).map(b"".join)), jumbles, st.integers(0, 80))
def test_cross_reference_tables(both, lines, junk, at):
    table = b"xref\n" + b"".join(lines)
    agree(both(xref.table_locations), table)
    agree(both(xref.table_locations), table[:at] + junk + table[at:])


@given(st.binary(), st.integers(1, 9))
def test_predictors(both, data, width):
    agree(both(xref.running_sums), data)
    agree(both(packing.as_differences), data[: len(data) // width * width], width)


def test_a_whole_job_gives_the_same_bytes_with_the_kernel_as_without(library, tmp_path):
    script = """if True:
        import hashlib, os, sys, lembar
        from lembar.pdf.syntax import parser
        os.urandom = bytes
        files = lembar.run("split_pdf", sys.argv[1]).files
        files += lembar.run("merge_pdf", [sys.argv[1]] * 2).files
        digest = hashlib.sha256(b"".join(it.read() for it in files))
        print(type(parser.parse).__name__, digest.hexdigest())
    """

    def run():
        command = [sys.executable, "-c", script, tmp_path / "a.pdf"]
        paths = {**os.environ, "PYTHONPATH": str(tmp_path)}
        return subprocess.run(command, env=paths, capture_output=True, check=True).stdout.split()

    tag(book(tmp_path / "a.pdf"))
    without = run()
    shutil.copy(library, tmp_path / f"{kernel.MODULE}.so")
    assert run() == [b"builtin_function_or_method", without[1]]
