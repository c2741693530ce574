import pikepdf
import pytest

from lembar.base.errors import InvalidInput, Refusal
from tests.support import documents, readers
from tests.support.running import ask, run_tool


def page_numbers(result):
    return [[int(text.split()[1]) for text in readers.page_texts(it)] for it in result.paths]


@pytest.fixture
def book(tmp_path):
    return documents.book(tmp_path / "book.pdf", 13)


def test_even_parts_are_named_to_sort_in_order(book):
    result = run_tool("split_pdf", book, every=6)
    assert result.names == ["book-pages-01-06.pdf", "book-pages-07-12.pdf", "book-pages-13.pdf"]
    assert readers.bookmarks(result.paths[2]) == [(0, "Leaf chapter 13", 0)]
    assert readers.links(result.paths[1]) == [(page, page + 1) for page in range(5)]


def test_a_range_is_one_file_of_those_pages_only(book):
    assert page_numbers(run_tool("split_pdf", book, ranges="11-13")) == [[11, 12, 13]]
    assert page_numbers(run_tool("split_pdf", book, ranges="1-2, 2-3")) == [[1, 2], [2, 3]]


def test_the_page_is_told_the_cuts_before_the_run(book):
    parts = ask("split_pdf", "planned_parts", book, mode="ranges", ranges="2-3, last")
    assert parts == [[1, 2], [12]]


@pytest.mark.parametrize("mode", ["ranges", "size"])
def test_a_mode_asks_for_its_option(book, mode):
    with pytest.raises(InvalidInput) as problem:
        run_tool("split_pdf", book, mode=mode)
    assert problem.value.option == {"ranges": "ranges", "size": "max_mb"}[mode]


def test_bookmarks_cut_down_to_a_level_and_name_parts_for_the_person_only(tmp_path):
    with (
        documents.editing(path := documents.numbered(tmp_path / "a.pdf", 6)) as pdf,
        pdf.open_outline() as outline,
    ):
        outline.root += [pikepdf.OutlineItem("Alpha", 1), pikepdf.OutlineItem("Beta")]
        outline.root[0].children.append(pikepdf.OutlineItem("Detail", 2))
        outline.root[1].children.append(pikepdf.OutlineItem("Its first page", 4))
    chapters = run_tool("split_pdf", path, mode="bookmarks")
    assert page_numbers(chapters) == [[1], [2, 3, 4], [5, 6]]
    assert chapters.names == ["a-01 pages-1.pdf", "a-02 Alpha.pdf", "a-03 Beta.pdf"]
    assert chapters.agent_names[1:] == ["a-pages-2-4.pdf", "a-pages-5-6.pdf"]
    sections = run_tool("split_pdf", path, mode="bookmarks", level=2)
    assert page_numbers(sections) == [[1], [2], [3, 4], [5, 6]]


def test_a_file_without_bookmarks_says_so(tmp_path):
    with pytest.raises(Refusal, match="no bookmarks"):
        run_tool("split_pdf", documents.numbered(tmp_path / "a.pdf"), mode="bookmarks")


def test_parts_are_as_long_as_the_size_allows(tmp_path):
    result = run_tool("split_pdf", documents.album(tmp_path / "a.pdf", 8), max_mb=0.1)
    assert [len(readers.rotations(part)) for part in result.paths] == [3, 3, 2]
    assert max(part.stat().st_size for part in result.paths) <= 100_000
    assert result.codes == set()


def test_a_page_over_the_size_goes_alone_with_a_notice(tmp_path):
    result = run_tool("split_pdf", documents.album(tmp_path / "a.pdf", 2), max_mb=0.01)
    assert (len(result.paths), result.codes) == (2, {"part_too_large"})
    assert "1-2" in str(result.notices[0].message)


def draw_through_forms(pdf, has_own_resources):
    for page in pdf.pages:
        form = page.as_form_xobject()
        form.write(page.Contents.read_bytes())
        form.Resources = page.Resources
        if not has_own_resources:
            del form.Resources
        page.Resources.XObject[f"/Page #{page.index}"] = form
        page.Contents = pdf.make_stream(b"/Page#20#23%d Do" % page.index)


@pytest.mark.parametrize("forms", [None, "with resources", "without"])
def test_each_part_carries_only_the_picture_that_it_draws(tmp_path, forms):
    with documents.editing(path := documents.album(tmp_path / "a.pdf", 4)) as pdf:
        if forms:
            draw_through_forms(pdf, forms == "with resources")
    parts = run_tool("split_pdf", path).paths
    assert sum(part.stat().st_size for part in parts) < 1.1 * path.stat().st_size
    assert readers.picture(parts[2]) == readers.picture(path, 3)


def test_over_a_hundred_chapters_still_sort_in_order(tmp_path):
    names = run_tool("split_pdf", documents.book(tmp_path / "a.pdf", 101), mode="bookmarks").names
    assert names == sorted(names)


@pytest.mark.parametrize("size", ["100 KB", "100kb", "0,1 MB", "100000 bytes", "100 KiB", "0.1"])
def test_a_size_is_read_with_its_unit(tmp_path, size):
    result = run_tool("split_pdf", documents.album(tmp_path / "a.pdf", 8), max_mb=size)
    assert [len(readers.rotations(part)) for part in result.paths] == [3, 3, 2]
