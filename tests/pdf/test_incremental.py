"""The incremental save, against the whole save and against qpdf."""

import io
import re

import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.base.errors import DamagedFile
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.document.page_tree import rotate
from lembar.pdf.document.saving import INCREMENTAL, document_bytes
from lembar.pdf.syntax.objects import Array, Dictionary, Name, Stream, put, text
from lembar.pdf.syntax.streams import set_stream_data
from tests.support.documents import book, encrypted, numbered, signed
from tests.support.generated_files import COUNT, FIRST, file_of, graph, revisions
from tests.support.readers import assert_sound, page_texts

edits = st.lists(
    st.tuples(
        st.integers(FIRST, FIRST + COUNT - 1),
        st.sampled_from(["read", "set", "link", "new", "empty", "data"]),
    ),
    max_size=5,
)


def edited(original, changes, password=None):
    document = open_bytes(original, password)
    for number, change in changes:
        target = document.store.get_object(number)
        added = {
            "set": text("(é\r"),
            "link": document.catalog.get("/Extras")[0],
            "new": document.add({"/New": document.add_stream(b"new " * 20), "/Says": b"hello"}),
        }.get(change)
        if change == "data" and isinstance(target, Stream):
            set_stream_data(target, b"other data")
        elif change == "empty" and type(target) in (Dictionary, Array):
            target.clear()
        elif added and isinstance(target, list):
            target.append(added)
        elif added and isinstance(target, dict) and "/Type" not in target:
            put(target, {"/Added": added})
    return document


@given(revisions, revisions, st.booleans(), edits)
def test_an_update_and_a_whole_save_give_the_same_graph(first, update, packed, changes):
    original = file_of(first, update, packed)
    appended = document_bytes(edited(original, changes), INCREMENTAL)
    assert appended.startswith(original)
    assert (b"/Type/XRef" in appended[len(original) :]) == packed
    assert graph(appended) == graph(document_bytes(edited(original, changes)))


def test_reading_an_object_is_no_change(tmp_path):
    with pikepdf.open(book(tmp_path / "a.pdf")) as pdf:
        pdf.Root.Pages.MediaBox = [0, 0, 595, 842]
        for page in pdf.pages:
            del page.MediaBox
        pdf.save(file := io.BytesIO())
    document = open_bytes(file.getvalue())
    assert len(list(document.objects())) > 10
    rotate(document.pages[1], 90)
    update = document_bytes(document, INCREMENTAL).removeprefix(file.getvalue())
    assert len(re.findall(rb"\d+ 0 obj", update)) == 1
    assert b"/MediaBox" not in update


@pytest.mark.parametrize("revision", [2, 3, 4, 6])
def test_an_update_has_the_files_own_encryption(tmp_path, revision):
    path = encrypted(numbered(tmp_path / "a.pdf", 2), revision=revision)
    document = open_bytes(path.read_bytes(), "secret")
    put(document.info, {"/Title": text("Confidential")})
    content = document.add_stream(b"BT /F1 9 Tf 9 9 Td (Appended) Tj ET", compress=False)
    put(document.pages[0], {"/Contents": content})
    path.write_bytes(data := document_bytes(document, INCREMENTAL))
    assert not re.search(b"Confidential|Appended", data)
    assert document.notices == []
    with pikepdf.open(path, password="secret") as pdf:
        assert (pdf.encryption.R, pdf.check_pdf_syntax()) == (revision, [])
        assert pdf.docinfo.Title == "Confidential"
        assert b"(Appended)" in pdf.pages[0].Contents.read_bytes()


def test_generations_stay(tmp_path):
    original = file_of({FIRST: b"[]"}, {FIRST: b"[]"}, packed=False)
    original = original.replace(b"3 0 R", b"3 7 R").replace(b"3 0 obj", b"3 7 obj")
    original = re.sub(rb"(\n3 1\n\d{10}) 00000", rb"\1 00007", original)
    document = open_bytes(original)
    rotate(document.pages[0], 90)
    put(document.catalog, {"/OpenAction": [document.pages[0], Name.Fit]})
    with pikepdf.open(io.BytesIO(document_bytes(document, INCREMENTAL))) as pdf:
        assert pdf.pages[0].objgen == pdf.Root.OpenAction[0].objgen == (3, 7)
        assert pdf.pages[0].Rotate == 90


def test_pages_can_change_and_a_signature_is_left_alone(tmp_path):
    path = signed(book(tmp_path / "a.pdf", 3))
    document = open_bytes(path.read_bytes())
    document.set_pages([document.pages[2], document.pages[0], document.new_page(99, 99)])
    path.write_bytes(document_bytes(document, INCREMENTAL))
    assert_sound(path)
    assert page_texts(path) == ["Leaf 3", "Leaf 1", ""]
    with pikepdf.open(path) as pdf:
        assert bytes(pdf.Root.AcroForm.Fields[0].V.Contents) == b"signature bytes"


def test_nothing_is_appended_to_a_file_whose_xref_is_wrong(tmp_path):
    data = numbered(tmp_path / "a.pdf").read_bytes().replace(b"startxref\n", b"startxref\n1")
    with pytest.raises(DamagedFile, match="Repair it first"):
        document_bytes(open_bytes(data), INCREMENTAL)
