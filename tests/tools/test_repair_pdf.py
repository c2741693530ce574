import pikepdf
import pytest

from tests.support import documents, readers
from tests.support.running import run_tool


@pytest.fixture
def path(tmp_path):
    return documents.book(tmp_path / "a.pdf", 3)


def repaired(path):
    result = run_tool("repair_pdf", path)
    readers.assert_sound(result.path)
    return result


def said(result, code):
    return next(str(notice.message) for notice in result.notices if notice.code == code)


def test_a_sound_file_is_called_sound(path):
    result = repaired(path)
    assert result.codes == {"no_damage_found"}
    assert readers.bookmarks(result.path) == readers.bookmarks(path)


def test_it_says_what_it_mended(path):
    path.write_bytes(b"junk\n" + path.read_bytes().replace(b"startxref", b""))
    result = repaired(path)
    assert result.codes == {"repaired", "junk_removed", "index_rebuilt", "recovered"}
    assert said(result, "recovered") == "3 pages were recovered."
    assert readers.links(result.path) == [(0, 1), (1, 2), (2, 0)]


def test_a_cut_off_file_gives_the_pages_that_are_left(path):
    data = path.read_bytes()
    path.write_bytes(data[: data.rindex(b"<<\n/Filter")])
    result = repaired(path)
    assert readers.page_texts(result.path) == ["Leaf 1", "Leaf 2", ""]
    assert said(result, "pages_incomplete").endswith(": 3.")


def test_pages_are_found_without_their_tree(path):
    path.write_bytes(
        path.read_bytes().replace(b"/Kids", b"/Lost").replace(b"/Catalog", b"/Missing")
    )
    result = repaired(path)
    assert readers.page_texts(result.path) == ["Leaf 1", "Leaf 2", "Leaf 3"]
    assert "pages_recovered" in result.codes


def test_corrupt_content_keeps_what_comes_before_the_fault(path):
    with documents.editing(path) as pdf:
        pdf.pages[1].Contents.write(
            pdf.pages[1].Contents.read_bytes() + b"".join(b"%d w " % n for n in range(3000))
        )
    with pikepdf.open(path) as pdf:
        packed = pdf.pages[1].Contents.read_raw_bytes()
    path.write_bytes(path.read_bytes().replace(packed, packed[:-500] + b"\xff" * 500))
    result = run_tool("repair_pdf", path)
    with pikepdf.open(result.path) as pdf:
        assert b"Leaf 2" in pdf.pages[1].Contents.read_bytes()
    assert said(result, "pages_incomplete").endswith(": 2.")
