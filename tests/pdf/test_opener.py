import re
import zlib

import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.base import limits
from lembar.base.errors import DamagedFile, LembarError, PasswordNeeded, Refusal, TooLarge
from lembar.pdf.document import opener
from lembar.pdf.document.assembly import assemble
from lembar.pdf.document.saving import document_bytes
from tests.support import documents, readers, structured
from tests.support.running import input_file, run_tool

LEAVES = ["Leaf 1", "Leaf 2", "Leaf 3"]
PAGE = b"<</Type/Page/MediaBox[0 0 9 9]>>"


@pytest.fixture
def path(tmp_path):
    return documents.numbered(tmp_path / "a.pdf")


def rewritten(path, change):
    path.write_bytes(change(path.read_bytes()))
    return path


def without_index(*bodies):
    """Objects numbered from 1, of which the first is the catalog."""
    objects = b"".join(b"%d 0 obj %b endobj\n" % pair for pair in enumerate(bodies, 1))
    return b"%PDF-1.4\n" + objects + b"trailer <</Root 1 0 R>>\n%%EOF"


@pytest.mark.parametrize("revision", [2, 3, 4, 6])
def test_a_locked_file_opens_with_either_password_and_no_other(tmp_path, revision):
    path = documents.encrypted(documents.book(tmp_path / "a.pdf", 3), revision=revision)
    with pytest.raises(PasswordNeeded, match="is locked"):
        run_tool("rotate_pages", path)
    with pytest.raises(PasswordNeeded, match="wrong"):
        run_tool("rotate_pages", path, password="guess")
    for password in ("secret", "owner"):
        result = run_tool("rotate_pages", path, password=password)
        assert readers.page_texts(result.path, "secret") == LEAVES


def test_a_file_with_only_an_owners_password_needs_no_prompt(path):
    result = run_tool("extract_pages", documents.encrypted(path, user=""), pages="2")
    assert (readers.page_texts(result.path), result.codes) == (["Leaf 2"], set())


@pytest.mark.parametrize("revision", [3, 6])
def test_a_password_need_not_be_ascii(path, revision):
    documents.encrypted(path, user="Zoë €5", revision=revision)
    assert readers.page_texts(run_tool("unlock_pdf", path, password="Zoë €5").path) == LEAVES


def test_encryption_by_certificate_is_refused(path):
    rewritten(documents.encrypted(path), lambda data: data.replace(b"/Standard", b"/Adobe.PS"))
    with pytest.raises(Refusal, match="certificate"):
        run_tool("rotate_pages", path)


DAMAGE = {
    "junk before the header": lambda data: b"HTTP/1.1 200 OK\r\n\r\n" + data,
    "no startxref": lambda data: data.replace(b"startxref", b""),
    "wrong startxref": lambda data: re.sub(rb"startxref\s+\d+", b"startxref\n17", data),
    "shifted objects": lambda data: data.replace(b"\n", b"\n% a line more\n", 1),
    "one wrong offset": lambda data: re.sub(rb"\d{10}(?= 00000 n)", b"0000000020", data, count=1),
    "wrong lengths": lambda data: re.sub(rb"/Length \d\d", b"/Length 11", data),
    "no index at all": lambda data: data[: data.rindex(b"\nxref")],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_what_viewers_open_is_repaired(path, damage):
    result = run_tool("rotate_pages", rewritten(path, DAMAGE[damage]))
    readers.assert_sound(result.path)
    assert (readers.page_texts(result.path), result.codes) == (LEAVES, {"repaired"})


def test_a_table_that_counts_from_one_is_understood(path):
    rewritten(path, lambda data: data.replace(b"xref\n0 ", b"xref\n1 ", 1))
    assert readers.page_texts(run_tool("rotate_pages", path).path) == LEAVES


def test_objects_in_streams_are_found_without_an_index(path):
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        pdf.attachments["inner.pdf"] = without_index(b"<</Type/Catalog>>", PAGE)
        pdf.save(path, object_stream_mode=pikepdf.ObjectStreamMode.generate, compress_streams=False)
    result = run_tool("rotate_pages", rewritten(path, DAMAGE["wrong startxref"]))
    assert readers.page_texts(result.path) == LEAVES


def test_pdfium_reads_what_the_search_cannot(path):
    """The search wants a space between an object's two numbers, where PDFium takes a comment."""
    rewritten(path, lambda data: re.sub(rb"(?m)^(\d+) 0 obj", rb"\1%\n0 obj", data))
    result = run_tool("rotate_pages", path)
    assert (readers.page_texts(result.path), result.codes) == (LEAVES, {"repaired"})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: b"<html>Not found</html>", "not a PDF"),
        (lambda data: data[: len(data) // 2], "cut off"),
        (lambda data: data[: data.rindex(b"endstream") - 20], "cut off.*use Repair"),
        (lambda data: b"%PDF-1.7\n" + bytes(500) + b"%%EOF", "no page"),
    ],
)
def test_an_unreadable_file_gets_its_cause(path, change, cause):
    with pytest.raises(DamagedFile, match=cause):
        run_tool("rotate_pages", rewritten(path, change))


def test_an_encrypted_file_that_lost_its_trailer_is_not_read_as_plain(path):
    with pytest.raises(DamagedFile, match="cut off"):
        run_tool("rotate_pages", rewritten(documents.encrypted(path), DAMAGE["no index at all"]))


def test_attributes_are_inherited_through_a_deep_tree_with_a_cycle():
    depth = 3000
    nodes = [b"<</Type/Pages/Kids[%d 0 R 2 0 R]>>" % (number + 1) for number in range(3, depth)]
    top = b"<</Type/Pages/Kids[3 0 R]/Rotate 90/MediaBox[0 0 5 7]>>"
    data = without_index(b"<</Pages 2 0 R>>", top, *nodes, b"<</Type/Page>>")
    (page,) = opener.open_bytes(data).pages
    assert (page["/Rotate"], page["/MediaBox"]) == (90, [0, 0, 5, 7])


def test_a_page_listed_twice_becomes_two_pages():
    data = without_index(b"<</Pages 2 0 R>>", b"<</Kids[3 0 R 3 0 R]>>", PAGE)
    first, second = opener.open_bytes(data).pages
    assert first.reference != second.reference


def test_cycles_in_every_structure_end(tmp_path):
    catalog = (
        b"<</Pages 2 0 R/Outlines 5 0 R/AcroForm<</Fields[5 0 R]>>/StructTreeRoot 5 0 R"
        b"/Names<</Dests 5 0 R/EmbeddedFiles 5 0 R>>/PageLabels 5 0 R/Threads[5 0 R]>>"
    )
    page = b"<</Type/Page/Annots[5 0 R]/StructParents 0/Contents 6 0 R/Resources 7 0 R>>"
    keys = b"First Next Parent P K F N A AA ParentTree".split()
    knot = b"<</Subtype/Widget/S/P/Kids[5 0 R]%b>>" % b"".join(b"/%b 5 0 R" % key for key in keys)
    form = b"<</Subtype/Form/Resources 7 0 R/Length 6 0 R>>stream\n/X Do\nendstream"
    path = tmp_path / "knot.pdf"
    tree, resources = b"<</Kids[3 0 R 4 0 R]>>", b"<</XObject<</X 6 0 R>>>>"
    path.write_bytes(without_index(catalog, tree, page, PAGE, knot, form, resources))
    for order, count in (("1, 1", 2), ("all, 3-4", 6)):
        with pikepdf.open(run_tool("organize_pages", path, path, order=order).path) as pdf:
            assert len(pdf.pages) == count


def test_too_many_pages_are_refused():
    kids = b"<</Kids[%b]>>" % (b"3 0 R " * (limits.MAX_PAGES + 1))
    with pytest.raises(TooLarge, match="20000 pages"):
        opener.open_bytes(without_index(b"<</Pages 2 0 R>>", kids, PAGE))


def test_endless_nesting_is_refused():
    with pytest.raises(TooLarge, match="deep"):
        opener.open_bytes(without_index(b"<</Pages 2 0 R/X %b>>" % (b"[" * 100_000), PAGE))


def test_too_many_files_or_bytes_are_refused(path):
    with pytest.raises(TooLarge, match="1000 files"):
        limits.check_job_size([input_file(path)] * (limits.MAX_INPUT_FILES + 1))
    with path.open("ab") as sparse:
        sparse.truncate(limits.MAX_INPUT_BYTES + 1)
    with pytest.raises(TooLarge, match="1 GB"):
        opener.open_document(input_file(path))
    path.unlink()


@pytest.mark.parametrize("layers", [1, 2])
def test_a_stream_that_inflates_beyond_reason_is_refused(path, layers, monkeypatch):
    monkeypatch.setattr(limits, "MAX_STREAM_BYTES", 1_000_000)
    bomb = b" " * 2_000_000
    for _layer in range(layers):
        bomb = zlib.compress(bomb)
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        pdf.pages[0].Contents.write(bomb, filter=[pikepdf.Name.FlateDecode] * layers)
        pdf.save(path, stream_decode_level=pikepdf.StreamDecodeLevel.none, compress_streams=False)
    with pytest.raises(TooLarge, match="unpacks to more than 1 MB"):
        run_tool("extract_pages", path, pages="1")


@pytest.fixture(scope="module")
def furnished(tmp_path_factory):
    """The bytes of two files with much structure, stored so that a changed byte changes syntax."""
    folder = tmp_path_factory.mktemp("furnished")
    book = structured.name_destinations(documents.book(folder / "book.pdf", 3))
    structured.label(structured.hide_a_black_square(structured.tag(book)))
    found = []
    for path, mode in (
        (book, "disable"),
        (book, "generate"),
        (documents.form(folder / "f.pdf", 2), "disable"),
    ):
        with pikepdf.open(path) as pdf:
            packing = getattr(pikepdf.ObjectStreamMode, mode)
            pdf.save(
                folder / "plain.pdf",
                compress_streams=False,
                object_stream_mode=packing,
                static_id=True,
            )
        found.append((folder / "plain.pdf").read_bytes())
    return found


SPLINTERS = [b"", b"null", b"[]", b"<<>>", b"(", b"-1", b"/X", b"3 0 R", b"9 0 R", b"1.5", b"()"]
VALUE = re.compile(rb"\d+ 0 R|/\w+|\d+|\([^()]*\)|[\[\]]|<<|>>")


@given(st.data())
def test_a_mangled_file_gives_a_result_or_a_message(furnished, data):
    mangled = data.draw(st.sampled_from(furnished))
    for _change in range(data.draw(st.integers(1, 6))):
        spans = [found.span() for found in VALUE.finditer(mangled)]
        start, end = spans[data.draw(st.integers(0, 10**6)) * 7919 % len(spans)]
        splinter = data.draw(st.sampled_from(SPLINTERS) | st.integers(1, 40).map(b"%d 0 R".__mod__))
        mangled = mangled[:start] + splinter.ljust(end - start) + mangled[end:]
    try:
        first, second = opener.open_bytes(mangled).pages, opener.open_bytes(mangled).pages
        pages = [first[-1], *second, first[-1]]
        written = document_bytes(assemble(pages))
    except LembarError as problem:
        outcome = problem.code
    else:
        outcome = len(opener.open_bytes(written).pages) == len(pages)
    assert outcome in (True, "damaged_file")
