import pikepdf
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.base.errors import InvalidInput
from lembar.office.text_files import text_of
from lembar.pdf.document.outline.bookmark import Bookmark
from lembar.pdf.document.outline.indented_text import read_outline, write_outline
from tests.support.documents import book, editing, numbered
from tests.support.forms import parsed
from tests.support.readers import assert_sound, bookmarks, holds
from tests.support.running import ask, run_tool
from tests.support.structured import name_destinations

OUTLINE = [Bookmark("Café 1", 0, 0), Bookmark("Part, two", 1, 11), Bookmark("End", 0, 19)]


@pytest.fixture
def source(tmp_path):
    return book(tmp_path / "a.pdf")


def rows_of(path):
    return ask("edit_bookmarks", "outline", path)


def save(path, rows):
    return run_tool("edit_bookmarks", path, bookmarks={"f1": rows}).path


def test_bookmarks_are_renamed_nested_reordered_added_and_removed(source):
    one, two, three, _four = rows_of(source)
    added = {"title": "/新しい (章)", "level": 2, "page": 3}
    result = save(
        source, [{**three, "title": "Third"}, {**one, "level": 1}, added, {**two, "page": 0}]
    )
    assert bookmarks(result) == [
        (0, "Third", 2),
        (1, "Leaf chapter 1", 0),
        (2, "/新しい (章)", 3),
        (0, "Leaf chapter 2", 0),
    ]
    assert not holds(result, "chapter 4")
    with pikepdf.open(result) as pdf:
        root = pdf.Root.Outlines
        assert (root.Count, root.First.Count, root.Last.Prev.Title) == (4, 2, "Third")
    assert_sound(result)


def test_destinations_actions_styles_and_folding_survive_even_a_trip_through_text(source):
    name_destinations(source)
    with editing(source) as pdf:
        first, last = pdf.Root.Outlines.First, pdf.Root.Outlines.Last
        first.C, first.F, first.Count = [1, 0, 0], 2, -1
        child = parsed("/Title (Two\nlines) /A <</S /URI /URI (https://example.org/)>>")
        child.Parent = first
        first.First = first.Last = pdf.make_indirect(child)
        del last.A
        last.Dest = [pdf.pages[3].obj, pikepdf.Name.XYZ, 10, 20, 3]
    rows = rows_of(source)
    text = ask("edit_bookmarks", "as_text", source, rows=rows)
    assert text.startswith("Leaf chapter 1 ... 1\n    Two lines ... -\nLeaf chapter 2 ... 2\n")
    read = ask("edit_bookmarks", "from_text", source, rows=rows, text=f"New ... 2\n{text}")
    with pikepdf.open(save(source, read)) as pdf:
        first, last = pdf.Root.Outlines.First.Next, pdf.Root.Outlines.Last
        assert (list(first.C), first.F, first.Count, first.A.D) == ([1, 0, 0], 2, -1, "page1")
        assert (first.First.Title, first.First.A.URI) == ("Two\nlines", "https://example.org/")
        assert list(last.Dest)[1:] == ["/XYZ", 10, 20, 3]


def test_text_that_was_typed_is_saved_or_explained(source):
    result = run_tool("edit_bookmarks", source, texts={"f1": "One 1\n Two 4"}).path
    assert bookmarks(result) == [(0, "One", 0), (1, "Two", 3)]
    with pytest.raises(InvalidInput, match="holds no bookmarks"):
        run_tool("edit_bookmarks", source, texts={"f1": "\n"})


def test_a_new_bookmark_leads_to_the_top_of_the_page_as_seen(tmp_path):
    with editing(source := numbered(tmp_path / "a.pdf", 1)) as pdf:
        pdf.pages[0].Rotate = 180
    with pikepdf.open(save(source, [{"title": "Top", "page": 0}])) as pdf:
        assert list(pdf.Root.Outlines.First.Dest)[1:] == ["/XYZ", 595, 0, None]


def test_removing_all_leaves_no_outline(source):
    with pikepdf.open(save(source, [])) as pdf:
        assert "/Outlines" not in pdf.Root


def test_an_outline_that_loops_is_read_once(source):
    with editing(source) as pdf:
        pdf.Root.Outlines.Last.Next = pdf.Root.Outlines.First
    assert [row["page"] for row in rows_of(source)] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"title": " ", "page": 0}, "no title"),
        ({"title": "Secret", "page": 4}, "from 1 to 4"),
        ({"title": "Secret", "origin": 9}, "another file"),
    ],
)
def test_a_bad_bookmark_is_explained_without_its_title(source, row, cause):
    with pytest.raises(InvalidInput, match=cause) as problem:
        save(source, [row])
    assert "Secret" not in str(problem.value.words)


@pytest.mark.parametrize(
    "text",
    [
        "Café 1 ... 1\n    Part, two ... 12\nEnd ... 20\n",
        "\r\n  Café 1\t1\t\r\n\r\n  \tPart, two\t12\r\n  End\t20",
        "Café 1 1\n Part, two 12\nEnd 20",
        "Café 1…1\n\u00a0Part, two . . . . 12\nEnd.......p. ２０",
        "Café 1;1\r  Part, two; 12;\rEnd;20\r;;",
        '"Café 1","1",\n,"Part, two",12\nEnd,20,',
        "Café 1 – 1\n\tPart, two: 12\nEnd | 20",
    ],
)
def test_text_is_read_as_people_write_it(text):
    assert read_outline(text, 20) == OUTLINE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_text_files_are_read_as_editors_save_them(encoding):
    assert read_outline(text_of(write_outline(OUTLINE).encode(encoding)), 20) == OUTLINE


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("One ... 1\n\nChapter 2", "Line 3 does not end with a page"),
        ("Contents\nOne 1", "Line 1 does not end with a page"),
        ("One ... 21", "Line 1 leads to page 21"),
        ("One ... 0", "from 1 to 20"),
    ],
)
def test_a_line_that_cannot_be_read_is_named(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_outline(text, 20)


titles = st.text('ab1 .,;:-…|"').map(lambda t: " ".join(t.split()))


@given(st.lists(st.tuples(titles, st.integers(0, 3), st.none() | st.integers(0, 19))))
def test_exported_text_reads_back(rows):
    outline, level = [], -1
    for title, wanted_level, page in rows:
        level = min(wanted_level, level + 1)
        outline.append(Bookmark(title, level, page))
    assert read_outline(write_outline(outline), 20) == outline
