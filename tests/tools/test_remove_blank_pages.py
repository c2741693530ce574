import pikepdf
import pytest
from PIL import ImageDraw

from lembar.base.errors import Refusal
from tests.support import documents, readers
from tests.support.pictures import album, scanned_sheet
from tests.support.running import ask, run_tool


@pytest.fixture(scope="module")
def scan(tmp_path_factory):
    """A letter, an empty sheet, one word, a punched sheet, and one with its back showing."""
    punched, thin = scanned_sheet(seed=2), scanned_sheet(seed=3)
    ImageDraw.Draw(punched).circle((45, 400), 12, fill=0)
    ImageDraw.Draw(punched).line((400, 0, 400, 1100), fill=120)
    ImageDraw.Draw(thin).text((100, 300), "The other side of the sheet", fill=200, font_size=30)
    letter = scanned_sheet(*["Dear customer, thank you for your letter of last week."] * 8)
    sheets = letter, scanned_sheet(), scanned_sheet("Void"), punched, thin
    return album(tmp_path_factory.mktemp("scan") / "a.pdf", *sheets, dpi=100)


@pytest.mark.parametrize(
    ("sensitivity", "blank"), [("low", [1, 3]), ("medium", [1, 3, 4]), ("high", [1, 2, 3, 4])]
)
def test_scanner_noise_is_no_content(scan, sensitivity, blank):
    assert ask("remove_blank_pages", "blank_pages", scan, sensitivity=sensitivity) == blank


def test_it_says_what_went_and_spares_what_the_person_keeps(scan):
    result = run_tool("remove_blank_pages", scan, keep={"f1": [3]})
    assert len(readers.page_texts(result.path)) == 3
    assert [str(notice.message) for notice in result.notices] == ["Removed 2 blank pages: 2, 5."]


def test_a_faint_mark_or_a_note_keeps_a_page_that_was_never_scanned(tmp_path):
    with documents.editing(source := documents.book(tmp_path / "a.pdf", 2)) as pdf:
        pdf.add_blank_page()
        pdf.add_blank_page().Contents = pdf.make_stream(b".9 g 5 5 4 4 re f")
        pdf.add_blank_page().Annots = [{"/Subtype": pikepdf.Name.FreeText, "/Rect": [0, 0, 9, 9]}]
        pdf.add_blank_page().Contents = pdf.make_stream(b"1 g 0 0 600 600 re f")
    assert ask("remove_blank_pages", "blank_pages", source) == [2, 5]
    result = run_tool("remove_blank_pages", source).path
    assert readers.bookmarks(result) == readers.bookmarks(source)


def test_no_blank_page_and_no_other_page_are_both_told(tmp_path):
    assert run_tool("remove_blank_pages", documents.numbered(tmp_path / "a.pdf")).codes == {
        "no_blank_pages"
    }
    with pytest.raises(Refusal) as refused:
        run_tool("remove_blank_pages", album(tmp_path / "b.pdf", scanned_sheet(), dpi=100))
    assert refused.value.code == "no_pages_left"
