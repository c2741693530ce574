"""Keeping object numbers, and copying object streams, loses nothing and leaks nothing."""

import io
import re
import zlib
from contextlib import suppress

import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.pdf.document.assembly import assemble
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.syntax.objects import as_array, as_dict, put
from lembar.pdf.syntax.writer import SaveOptions
from tests.support import documents, readers
from tests.support.generated_files import Stream, file_of, graph, revisions, with_revision

NOTES = range(10, 40)
CONTAINER = 8
SKELETON = {
    1: b"<</Type/Catalog/Pages 2 0 R/Extras 5 0 R>>",
    2: b"<</Type/Pages/Kids[3 0 R 4 0 R 6 0 R]/Count 3/MediaBox[0 0 9 9]>>",
    3: b"<</Type/Page/Parent 2 0 R>>",
    4: b"<</Type/Page/Parent 2 0 R>>",
    6: b"<</Type/Page/Parent 2 0 R>>",
    5: b"[%b]" % b" ".join(b"%d 0 R" % number for number in NOTES),
}


def noted(changed=None, loose=None):
    """The notes have an object stream to themselves."""
    notes = {number: b"<</Text(note %d)>>" % number for number in NOTES} | (changed or {})
    data, start = with_revision(b"%PDF-1.7\n", SKELETON | (loose or {}), None, b"")
    return with_revision(data, notes, CONTAINER, b"/Prev %d" % start)[0]


def updated(data, objects):
    return with_revision(data, objects, None, b"/Prev " + data.split()[-2])[0]


def inflated_streams(data):
    """Found in the bytes, as a reader would not show a member that its xref does not list."""
    found = []
    for start in re.finditer(rb"stream\r?\n", data):
        with suppress(zlib.error):
            found.append(zlib.decompressobj().decompress(data[start.end() :]))
    return found


def spells(data, word):
    return any(word in it for it in [data, *inflated_streams(data)])


def deflated_notes(data):
    return re.search(rb"/ObjStm.*?stream\n(.*?)\nendstream", data, re.DOTALL)[1]


@pytest.fixture
def saved(tmp_path):
    def save(document):
        (path := tmp_path / "saved.pdf").write_bytes(document_bytes(document))
        readers.assert_sound(path)
        return path.read_bytes()

    return save


def first_note(data, key):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        value = pdf.Root.Extras[0].get(key)
        return value if value is None else str(value.get("/Text", value.get("/Type")))


@pytest.mark.parametrize("others", [0, 1], ids=["alone", "merged"])
def test_an_unchanged_object_stream_is_copied(saved, others):
    original = noted({10: b"<</Page 4 0 R/Owner 1 0 R/Text(no 3 1 R)>>"})
    pages = [page for data in [original] * (1 + others) for page in open_bytes(data).pages]
    result = saved(assemble(pages) if others else open_bytes(original))
    assert deflated_notes(original) in result
    assert (first_note(result, "/Page"), first_note(result, "/Owner")) == ("/Page", "/Catalog")


@pytest.mark.parametrize(("revision", "aes"), [(3, False), (4, True), (6, True)])
def test_a_locked_file_keeps_its_numbers_and_its_notes_stay_locked(revision, aes):
    lock = pikepdf.Encryption(user="u", owner="o", R=revision, aes=aes, metadata=aes)
    with pikepdf.open(io.BytesIO(noted())) as pdf:
        pdf.save(file := io.BytesIO(), encryption=lock)
    document = open_bytes(file.getvalue(), "u")
    data = document_bytes(document, SaveOptions(encryption=document.store.decryption))
    assert not spells(data, b"note 1")

    def notes(source):
        with pikepdf.open(source, password="u") as pdf:
            return [(it.objgen, str(it.Text)) for it in pdf.Root.Extras]

    assert notes(io.BytesIO(data)) == notes(file)


def test_a_replaced_value_is_gone(saved):
    document = open_bytes(noted({20: b"<</Text(secret)>>"}))
    put(as_dict(as_array(document.catalog["/Extras"])[10]), {"/Text": b"new"})
    result = saved(document)
    assert (spells(result, b"secret"), spells(result, b"(new)")) == (False, True)


SECRET = b"<</Text(secret)>>"
LEFT_OVERS = {
    "unreachable": noted({7: SECRET}),
    "named only in a string": noted({7: SECRET, 10: b"<</Text(7 0 R)>>"}),
    "named only in a comment": noted({7: SECRET, 10: b"<<% 7 0 R\n>>"}),
    "in a ring of its own": noted({7: b"<</Text(secret)/Next 7 0 R>>"}),
    "replaced by an update": updated(noted({20: SECRET}), {20: b"<</Text(new)>>"}),
}


@pytest.mark.parametrize("original", LEFT_OVERS.values(), ids=LEFT_OVERS)
def test_a_member_that_is_no_part_of_the_document_is_gone(saved, original):
    result = saved(open_bytes(original))
    assert (spells(original, b"secret"), spells(result, b"secret")) == (True, False)
    assert graph(result) == graph(original)


@pytest.mark.parametrize("place", ["in the header", "before the first", "twice", "after the data"])
def test_what_an_object_stream_holds_besides_its_members_is_gone(saved, monkeypatch, place):
    def object_stream(members):
        header, content = b"", b"(secret) " * (place == "before the first")
        for number, body in [*[(10, SECRET)] * (place == "twice"), *members.items()]:
            header += b"%d %d " % (number, len(content))
            content += body + b"\n"
        count = len(header.split()) // 2
        header += b"secret " * (place == "in the header")
        data = zlib.compress(header + content) + b"secret" * (place == "after the data")
        described = b"/Type/ObjStm/N %d/First %d/Filter/FlateDecode" % (count, len(header))
        return Stream(described, data, 0).spelt()

    monkeypatch.setattr("tests.support.generated_files.object_stream", object_stream)
    original = noted()
    result = saved(open_bytes(original))
    assert (spells(original, b"secret"), spells(result, b"secret")) == (True, False)
    assert graph(result) == graph(noted_plainly())


def noted_plainly():
    notes = {number: b"<</Text(note %d)>>" % number for number in NOTES}
    return with_revision(b"%PDF-1.7\n", SKELETON | notes, None, b"")[0]


def test_what_only_a_deleted_page_led_to_is_gone(saved):
    loose = {6: b"<</Type/Page/Parent 2 0 R/Private 7 0 R>>"}
    result = saved(
        assemble(open_bytes(noted({7: SECRET, 10: b"<</Page 6 0 R>>"}, loose)).pages[:2])
    )
    assert not spells(result, b"secret")
    assert first_note(result, "/Page") is None


@pytest.mark.parametrize("number", [0, 7, 40, 41, 42, 43, 99_999])
def test_a_reference_to_nothing_does_not_come_to_mean_a_new_object(saved, number):
    document = open_bytes(noted({10: b"<</Missing %d 0 R>>" % number}))
    put(document.catalog, {"/Added": [document.add({"/Text": b"added"}) for _ in range(5)]})
    assert first_note(saved(document), "/Missing") is None


def test_a_reference_to_a_later_generation_still_leads_there(saved):
    original = noted({10: b"<</Old 7 3 R>>"}, {7: b"<</Text(reused)>>"})
    result = saved(open_bytes(original.replace(b"\n7 0 obj", b"\n7 3 obj")))
    assert first_note(result, "/Old") == "reused"


def test_a_stray_signature_in_an_object_stream_is_removed(saved):
    document = open_bytes(noted({10: b"<</ByteRange[0 1 2 3]/Contents<00>>>"}))
    assert not spells(saved(document), b"ByteRange")
    assert [notice.code for notice in document.notices] == ["signature_removed"]


def size_in_trailer(data):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        return pdf.trailer.Size


def test_a_few_pages_of_a_long_file_are_numbered_afresh(saved, tmp_path):
    document = open_bytes(documents.numbered(tmp_path / "a.pdf", 100).read_bytes())
    assert size_in_trailer(saved(assemble(document.pages[-2:]))) < 20


def test_a_file_with_sparse_numbers_is_numbered_afresh(saved):
    assert size_in_trailer(saved(open_bytes(noted(loose={5_000_000: b"null"})))) < 50


@pytest.mark.parametrize("others", [0, 1], ids=["kept", "renumbered"])
@given(revisions, revisions, st.booleans(), st.sets(st.integers(4, 8)))
def test_the_object_graph_survives_whatever_was_parsed(others, first, update, packed, parsed):
    filler = dict.fromkeys(range(9, 20), b"null")
    original = file_of(first | filler, update, packed)
    document = open_bytes(original)
    for number in parsed:
        document.store.get_object(number)
    larger = open_bytes(noted()).pages if others else []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("lembar.pdf.syntax.packing._MEMBERS_WORTH_COPYING", range(1, 99))
        result = document_bytes(assemble([*document.pages, *larger]))
    assert graph(result) == graph(original)
