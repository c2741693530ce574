"""organize_pages and interleave_pdf."""

import pikepdf
import pytest

from lembar.base.errors import InvalidInput
from tests.support import documents, readers
from tests.support.running import run_tool


def organized(*paths, **options):
    result = run_tool("organize_pages", *paths, **options)
    readers.assert_sound(result.path)
    return result.path


def test_pages_count_on_through_several_files(tmp_path):
    first = documents.book(tmp_path / "a.pdf", 2, "One")
    second = documents.numbered(tmp_path / "b.pdf", 2, "Two", size=(300, 400))
    result = organized(first, second, order="blank, 4, blank, 2-1")
    assert readers.page_texts(result) == ["", "Two 2", "", "One 2", "One 1"]
    assert readers.links(result) == [(3, 4), (4, 3)]
    with pikepdf.open(result) as pdf:
        assert [page.MediaBox[2] for page in pdf.pages[:3]] == [300] * 3


def test_copies_turn_by_themselves(tmp_path):
    path = documents.numbered(tmp_path / "a.pdf")
    assert readers.rotations(organized(path, order="1, 1, 1", turns=[0, 270])) == [0, 270, 0]
    with pytest.raises(InvalidInput, match="90"):
        organized(path, turns=[45])


def test_a_copy_has_its_own_annotations(tmp_path):
    with documents.editing(path := documents.numbered(tmp_path / "a.pdf", 1)) as pdf:
        page = pdf.pages[0].obj
        note = pdf.make_indirect(pikepdf.Dictionary(Subtype=pikepdf.Name.Text, P=page))
        note.Popup = pdf.make_indirect(pikepdf.Dictionary(Subtype=pikepdf.Name.Popup, Parent=note))
        page.Annots = [note, note.Popup]
    with pikepdf.open(organized(path, order="1, 1, 1")) as pdf:
        assert len({it.objgen for page in pdf.pages for it in page.Annots}) == 6
        for page in pdf.pages:
            note, popup = page.Annots
            links = [note.P, note.Popup, popup.Parent]
            assert [it.objgen for it in links] == [page.objgen, popup.objgen, note.objgen]


def test_a_copy_has_its_own_fields(tmp_path):
    result = organized(documents.form(tmp_path / "a.pdf", 2), order="2, 2")
    assert list(readers.field_values(result)) == ["name2", "agreed2", "name2_2", "agreed2_2"]
    with pikepdf.open(result) as pdf:
        widgets = [it.objgen for page in pdf.pages for it in page.Annots]
        assert [field.objgen for field in pdf.Root.AcroForm.Fields] == widgets


def test_copies_share_their_pictures(tmp_path):
    path = documents.album(tmp_path / "a.pdf", 1)
    assert organized(path, order="1, 1, 1, 1").stat().st_size < 1.1 * path.stat().st_size


@pytest.mark.parametrize(
    ("backs", "reverse", "expected", "codes"),
    [
        (2, False, "F1 B1 F2 B2 F3", set()),
        (3, True, "F1 B3 F2 B2 F3 B1", set()),
        (1, False, "F1 B1 F2 F3", {"uneven_page_counts"}),
    ],
)
def test_fronts_and_backs_alternate(tmp_path, backs, reverse, expected, codes):
    paths = (
        documents.numbered(tmp_path / "f.pdf", 3, "F"),
        documents.numbered(tmp_path / "b.pdf", backs, "B"),
    )
    result = run_tool("interleave_pdf", *paths, reverse_second=reverse)
    assert [text.replace(" ", "") for text in readers.page_texts(result.path)] == expected.split()
    assert result.codes == codes


def test_pages_that_the_order_does_not_name_are_reported(tmp_path):
    result = run_tool("organize_pages", documents.numbered(tmp_path / "a.pdf", 10), order="4, 1, 2")
    assert [str(notice.message) for notice in result.notices] == [
        "Pages 3, 5-10 are not in the order, so they were left out."
    ]


def test_turns_follow_their_pages_into_another_order(tmp_path):
    source = documents.numbered(tmp_path / "a.pdf", 3)
    result = run_tool("organize_pages", source, order="3-1", turns=[90, 180], turned_pages="1-3")
    assert readers.rotations(result.path) == [0, 180, 90]
