import pikepdf
import pytest

from lembar.pdf.document.metadata import xmp
from lembar.pdf.document.opener import open_bytes, open_document
from lembar.pdf.document.saving import document_bytes, saved_size, write_document
from lembar.pdf.syntax.objects import put, text
from tests.support import documents, readers
from tests.support.running import input_file, run_tool


@pytest.fixture
def path(tmp_path):
    return documents.book(tmp_path / "a.pdf", 3)


def saved(document, path):
    path.write_bytes(document_bytes(document))
    readers.assert_sound(path)
    return path


def test_rotation_adds_to_an_inherited_one_and_only_on_the_chosen_pages(path):
    with pikepdf.open(path, allow_overwriting_input=True, inherit_page_attributes=False) as pdf:
        pdf.Root.Pages.Rotate = 270
        for page in pdf.Root.Pages.Kids:
            del page.Rotate
        pdf.save(path)
    result = run_tool("rotate_pages", path, degrees=180, pages="1, 1, 3")
    assert readers.rotations(result.path) == [90, 270, 90]
    assert readers.bookmarks(result.path) == readers.bookmarks(path)
    assert result.path.stat().st_size <= path.stat().st_size


def test_an_earlier_revision_is_gone(path):
    data = path.read_bytes()
    with pikepdf.open(path) as pdf:
        size, root, info = pdf.trailer.Size, pdf.Root.objgen[0], pdf.trailer.Info.objgen[0]
    update = b"%d 0 obj <</Title(New)>> endobj\n" % info
    table = b"xref\n%d 1\n%010d 00000 n \n" % (info, len(data))
    previous = int(data.split()[-2])
    trailer = b"trailer <</Size %d/Root %d 0 R/Info %d 0 R/Prev %d>>" % (size, root, info, previous)
    ending = b"\nstartxref\n%d\n%%%%EOF\n" % len(data + update)
    path.write_bytes(data + update + table + trailer + ending)
    result = run_tool("rotate_pages", path)
    assert readers.holds(path, "anonymous")
    assert not readers.holds(result.path, "anonymous")
    assert readers.holds(result.path, "New")


def test_a_long_document_is_written_in_order(tmp_path):
    result = run_tool("rotate_pages", documents.numbered(tmp_path / "a.pdf", 1100), degrees=180)
    readers.assert_sound(result.path)
    assert readers.page_texts(result.path) == [f"Leaf {n}" for n in range(1, 1101)]


def test_a_large_stream_passes_through_in_pieces(path):
    payload = documents.noise(0, 1900).tobytes()
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        pdf.attachments["big"] = payload
        pdf.save(path, compress_streams=False)
    document = open_document(input_file(path))
    chunks = list(write_document(document))
    assert max(map(len, chunks)) < len(payload) / 2
    assert payload in b"".join(chunks)
    assert saved_size(document) == sum(map(len, chunks))


def test_a_page_that_is_set_aside_is_not_dragged_back_by_links(path):
    document = open_bytes(path.read_bytes())
    document.set_pages(document.pages[:2])
    assert not readers.holds(saved(document, path), "Leaf 3")


def test_words_stay_words(path):
    document = open_bytes(path.read_bytes())
    put(document.info, {"/Title": text("/a) \\ (\r日本")})
    with pikepdf.open(saved(document, path)) as pdf:
        assert str(pdf.docinfo.Title) == "/a) \\ (\r日本"


@pytest.mark.filterwarnings("ignore:.*not reachable from .AcroForm")
@pytest.mark.parametrize("is_listed", [True, False], ids=["in the form", "stray"])
def test_no_broken_signature_is_left(path, is_listed):
    with documents.editing(documents.signed(path)) as pdf:
        if not is_listed:
            del pdf.Root.AcroForm
    result = run_tool("rotate_pages", path)
    assert result.codes == {"signature_removed"}
    assert not readers.holds(result.path, "ByteRange")


def test_usage_rights_go_with_a_notice(path):
    with documents.editing(path) as pdf:
        pdf.Root.Perms = pikepdf.Dictionary(UR3=pikepdf.Dictionary(ByteRange=[0, 1, 2, 3]))
    result = run_tool("rotate_pages", path)
    assert result.codes == {"usage_rights_removed"}
    assert not readers.holds(result.path, "ByteRange")


@pytest.mark.parametrize(("part", "is_packed"), [("1", False), ("2", True)])
def test_pdfa_1_gets_no_object_streams(path, part, is_packed):
    result = run_tool("delete_pages", documents.claiming(path, part), pages="1")
    readers.assert_sound(result.path)
    assert (b"/ObjStm" in result.path.read_bytes()) == is_packed
    with pikepdf.open(result.path) as pdf:
        assert pdf.open_metadata().pdfa_status == f"{part}B"


def test_one_claim_can_be_withdrawn_and_the_other_kept(path):
    document = open_bytes(documents.claiming(path, "2", "1").read_bytes())
    document.kept_claims.add("PDF/UA")
    with pikepdf.open(saved(document, path)) as pdf:
        assert (pdf.open_metadata().pdfa_status, pdf.open_metadata()["pdfuaid:part"]) == ("", "1")
    assert [notice.code for notice in document.notices] == ["pdfa_removed"]


@pytest.mark.parametrize(
    ("tool", "options", "is_kept"),
    [
        ("rotate_pages", {}, True),
        ("delete_pages", {"pages": "1"}, True),
        ("organize_pages", {"order": "all, blank"}, False),
        ("add_watermark", {"text": "Proof"}, False),
        ("n_up_pdf", {}, False),
        ("edit_metadata", {"clear": True}, False),
        ("sanitize_pdf", {}, False),
    ],
)
def test_a_print_standard_is_claimed_only_while_it_holds(path, tool, options, is_kept):
    with documents.editing(path) as pdf, pdf.open_metadata(update_docinfo=False) as metadata:
        pdf.docinfo.GTS_PDFXVersion = metadata["pdfxid:GTS_PDFXVersion"] = "PDF/X-1a:2001"
    result = run_tool(tool, path, **options)
    assert readers.holds(result.path, "PDF/X-1a") == is_kept
    assert ("pdfx_removed" in result.codes) != is_kept
    assert (b"/ObjStm" in result.path.read_bytes()) != is_kept


@pytest.mark.parametrize("before", [b"<not XML", b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'])
def test_xmp_takes_any_text_whatever_was_there(path, before):
    document = open_bytes(path.read_bytes())
    put(document.catalog, {"/Metadata": document.add_stream(before)})
    xmp.update(document, {"dc:title": "<a> & \0ü", "dc:creator": ["One", "Two"]})
    assert xmp.read(document, "dc:creator") == ["One", "Two"]
    with pikepdf.open(saved(document, path)) as pdf:
        assert pdf.open_metadata()["dc:title"] == "<a> & ü"
