"""A tool that has to remove a signature keeps what it showed, as page content."""

import pikepdf
import pytest
from pyhanko.sign import fields

from tests.support.certificates import pdfsig_accepts, sign
from tests.support.documents import editing, numbered
from tests.support.forms import assert_tags_are_sound, changed_area
from tests.support.readers import assert_sound, holds, page_texts, picture
from tests.support.running import ask, run_tool
from tests.support.structured import tag

SHOWN = "Ayu Lestari"


def visibly_signed(path):
    return sign(path, spec=fields.SigFieldSpec("First", box=(100, 300, 400, 400)))


def assert_only_the_picture_is_left(result):
    assert "signature_removed" in result.codes
    assert SHOWN in page_texts(result.path)[0]
    assert pdfsig_accepts(result.path) == []
    assert not holds(result.path, "ByteRange")
    with pikepdf.open(result.path) as pdf:
        assert not pdf.pages[0].get("/Annots")
    assert_sound(result.path)


@pytest.mark.parametrize(
    ("tool", "options"),
    [
        ("extract_pages", {"pages": "1"}),
        ("organize_pages", {"order": "1, 1"}),
        ("rotate_pages", {"degrees": 180}),
        ("add_page_numbers", {}),
        ("n_up_pdf", {}),
        ("resize_pages", {"paper": "a5"}),
        ("flatten_pdf", {}),
        ("sanitize_pdf", {}),
        ("repair_pdf", {}),
        ("pdf_to_pdfa", {}),
        ("redact_pdf", {"terms": ["Leaf"]}),
    ],
)
def test_each_tool_keeps_it(tmp_path, tool, options):
    path = visibly_signed(numbered(tmp_path / "a.pdf", 2))
    assert_only_the_picture_is_left(run_tool(tool, path, **options))


@pytest.mark.parametrize("content", [b"2 0 0 2 0 0 cm q", b"Q Q", b"(never closed"])
@pytest.mark.parametrize("rotation", [0, 90])
def test_a_merge_looks_as_its_files_did(tmp_path, rotation, content):
    with editing(path := numbered(tmp_path / "a.pdf", 1)) as pdf:
        pdf.pages[0].Rotate = rotation
        pdf.pages[0].Contents = pdf.make_stream(content)
    other = visibly_signed(numbered(tmp_path / "b.pdf", 1))
    result = run_tool("merge_pdf", visibly_signed(path), other)
    assert result.codes == {"signature_removed"}
    assert changed_area(picture(other), picture(result.path, 2)) is None
    with editing(path) as pdf:
        pdf.pages[0].Contents = pdf.make_stream(b"")
    assert changed_area(picture(path), picture(result.path)) is None


def test_a_tagged_file_stays_sound(tmp_path):
    path = visibly_signed(tag(numbered(tmp_path / "a.pdf", 2)))
    result = run_tool("merge_pdf", path, tag(numbered(tmp_path / "b.pdf", 1)))
    assert_only_the_picture_is_left(result)
    assert_tags_are_sound(result.path)


def test_a_hidden_signature_is_not_brought_to_light(tmp_path):
    with editing(path := visibly_signed(numbered(tmp_path / "a.pdf", 1))) as pdf:
        pdf.pages[0].Annots[0].F = 2
    assert not holds(run_tool("rotate_pages", path).path, SHOWN)


def test_a_page_that_shares_its_resources_does_not_carry_it_off(tmp_path):
    with editing(path := numbered(tmp_path / "a.pdf", 2)) as pdf:
        pdf.pages[0].Resources = pdf.pages[1].Resources = pdf.make_indirect(pdf.pages[0].Resources)
    assert not holds(run_tool("extract_pages", visibly_signed(path), pages="2").path, SHOWN)


def test_a_name_in_a_signature_can_be_redacted(tmp_path):
    path = visibly_signed(numbered(tmp_path / "a.pdf", 1, word="Lestari"))
    result = run_tool("redact_pdf", path, terms=["Lestari"])
    assert not holds(result.path, "Lestari")
    assert "Lestari" not in page_texts(result.path)[0]
    assert "pages_rasterised" not in result.codes


def test_a_name_that_is_only_in_a_signature_is_shown_and_redacted(tmp_path):
    path = visibly_signed(numbered(tmp_path / "a.pdf", 1))
    review = ask("redact_pdf", "find_matches", path, terms=["Lestari"])
    assert [it["text"] for it in review["places"]] == ["Lestari"]
    assert not holds(run_tool("redact_pdf", path, terms=["Lestari"]).path, "Lestari")


@pytest.mark.filterwarnings("ignore:.*not reachable from .AcroForm")
def test_a_signature_that_no_form_lists_still_shows(tmp_path):
    with editing(path := visibly_signed(numbered(tmp_path / "a.pdf", 1))) as pdf:
        del pdf.Root.AcroForm
    result = run_tool("merge_pdf", path, numbered(tmp_path / "b.pdf", 1))
    assert SHOWN in page_texts(result.path)[0]
    assert not holds(result.path, "ByteRange")
