import pikepdf
import pytest

from lembar.base.errors import InvalidInput
from tests.support.documents import claiming, editing, encrypted, numbered
from tests.support.readers import assert_sound, holds
from tests.support.running import ask, run_tool


@pytest.fixture
def source(tmp_path):
    with editing(path := numbered(tmp_path / "a.pdf", 2)) as pdf, pdf.open_metadata() as xmp:
        xmp["dc:title"], xmp["dc:creator"] = "Old title", ["Hidden Author"]
        xmp["xmp:CreatorTool"], xmp["xmp:ModifyDate"] = "Old program", "2001-02-03T04:05:06Z"
        pdf.Root.Lang = "fr"
    return path


def edit(path, **options):
    return run_tool("edit_metadata", path, **options)


def test_both_stores_change_together_and_the_rest_stays(source):
    title = "/Q3 <&> (報告)"
    result = edit(source, title=title, subject="S", keywords="one, two", language="en_GB").path
    with pikepdf.open(result) as pdf:
        info, xmp = pdf.docinfo, pdf.open_metadata()
        assert info.Title == xmp["dc:title"] == title
        assert info.Subject == xmp["dc:description"] == "S"
        assert info.Keywords == xmp["pdf:Keywords"] == "one, two"
        assert xmp["dc:subject"] == {"one", "two"}
        assert [info.Author] == xmp["dc:creator"] == ["Hidden Author"]
        assert pdf.Root.Lang == "en-GB"
        assert str(info.ModDate)[2:6] == xmp["xmp:ModifyDate"][:4] != "2001"
    assert not holds(result, "Old title")
    assert_sound(result)


def test_a_removed_author_is_in_neither_store(source):
    with editing(source) as pdf, pdf.open_metadata(update_docinfo=False) as xmp:
        xmp["pdf:Author"] = "Hidden Author"
    result = edit(source, author="").path
    assert not holds(result, "Hidden Author")
    assert holds(result, "Old title")


def test_clearing_reaches_every_packet_and_keeps_what_is_given(source):
    with editing(source) as pdf:
        pdf.docinfo.Company = "Hidden Author Ltd"
        pdf.pages[1].Metadata = pdf.make_stream(pdf.Root.Metadata.read_bytes())
    result = edit(source, clear=True, title="New").path
    assert not any(holds(result, old) for old in ("Hidden Author", "Old title", "Old program"))
    with pikepdf.open(result) as pdf:
        assert dict(pdf.docinfo) == {"/Title": "New"}
        assert pdf.Root.Lang == "fr"


def test_a_file_without_any_metadata_gets_both_stores(source):
    with editing(source) as pdf:
        del pdf.Root.Metadata, pdf.trailer.Info
    with pikepdf.open(edit(source, author="Ada\x00\x07").path) as pdf:
        assert [pdf.docinfo.Author] == pdf.open_metadata()["dc:creator"] == ["Ada"]


def test_an_archive_stays_one_but_accessibility_needs_a_title(source):
    result = edit(claiming(source, pdfa="2", pdfua="1"), clear=True)
    assert result.codes == {"pdfua_removed"}
    with pikepdf.open(result.path) as pdf:
        assert pdf.open_metadata().pdfa_status == "2B"


@pytest.mark.parametrize(
    ("options", "cause"), [({}, "Nothing would change"), ({"language": "English"}, "language code")]
)
def test_bad_options_are_explained(source, options, cause):
    with pytest.raises(InvalidInput, match=cause):
        edit(source, **options)


def test_the_panel_learns_values_sizes_fonts_and_protection(source):
    with editing(source) as pdf:
        pdf.docinfo.Title = "Another title"
        pdf.pages[1].Rotate = 90
    facts = ask("edit_metadata", "facts", encrypted(source), password="secret")
    assert facts["properties"]["title"] == ["Another title", "Old title"]
    assert facts["properties"]["author"] == ["Hidden Author"]
    assert facts["modified"] == "2001-02-03"
    assert [(size["width"], size["paper"]) for size in facts["sizes"]] == [(595, "A4"), (842, "A4")]
    assert facts["fonts"] == [{"name": "Helvetica", "embedded": False}]
    assert facts["protection"] == {"cipher": "AES-256", "forbidden": ["assemble"]}
