"""extract_pages and delete_pages: what pointed at a page goes with it, and the rest stays."""

import pikepdf
import pytest
from pikepdf import Dictionary, Name, OutlineItem

from lembar.base.errors import InvalidInput, Refusal
from tests.support import documents, readers, structured
from tests.support.running import run_tool


@pytest.fixture
def book(tmp_path):
    return documents.book(tmp_path / "book.pdf", 4)


def deleted(path, pages):
    result = run_tool("delete_pages", path, pages=pages)
    readers.assert_sound(result.path)
    return result.path


@pytest.mark.parametrize("is_named", [False, True])
def test_a_deleted_page_is_gone_though_links_and_bookmarks_led_to_it(book, is_named):
    result = deleted(structured.name_destinations(book) if is_named else book, "2")
    assert readers.page_texts(result) == ["Leaf 1", "Leaf 3", "Leaf 4"]
    assert readers.links(result) == [(1, 2), (2, 0)]
    assert [page for *_rest, page in readers.bookmarks(result)] == [0, 1, 2]
    for trace in ("Leaf 2", "chapter 2", "page2"):
        assert not readers.holds(result, trace)


def test_dead_bookmarks_go_and_live_ones_below_them_move_up(book):
    with documents.editing(book) as pdf, pdf.open_outline() as outline:
        outline.root.clear()
        for title, page, below in (("Part", 0, 1), ("Heading", None, 2), ("Emptied", None, 3)):
            outline.root.append(OutlineItem(title, page))
            outline.root[-1].children.append(OutlineItem(f"Under {title}", below))
    assert readers.bookmarks(deleted(book, "1, 4")) == [
        (0, "Under Part", 0),
        (0, "Heading", None),
        (1, "Under Heading", 1),
    ]


def test_the_fields_of_a_deleted_page_go_with_their_values(tmp_path):
    with documents.editing(path := documents.form(tmp_path / "form.pdf", 2)) as pdf:
        form = pdf.Root.AcroForm
        group = pdf.make_indirect(Dictionary(T="group", Kids=list(form.Fields)))
        for field in form.Fields:
            field.Parent = group
        hidden = pdf.make_indirect(Dictionary(T="hidden", FT=Name.Tx, V="on no page"))
        form.CO, form.Fields = list(form.Fields), [group, hidden]
    result = deleted(path, "1")
    assert readers.field_values(result) == {
        "group.name2": "Filled in 2",
        "group.agreed2": "/Yes",
        "hidden": "on no page",
    }
    assert not readers.holds(result, "Filled in 1")


def test_nothing_else_drags_a_deleted_page_back(book):
    with documents.editing(book) as pdf:
        first, second = (page.obj for page in pdf.pages[:2])
        note = pdf.make_indirect(Dictionary(Subtype=Name.Text, Contents="Private", P=second))
        second.Annots.append(note)
        go = Dictionary(S=Name.GoTo, D=[second, Name.Fit])
        first.Annots.append(Dictionary(Subtype=Name.Text, IRT=note, Contents="Reply"))
        first.AA = Dictionary(O=Dictionary(S=Name.Named, N=Name.Print, Next=go))
        pdf.Root.OpenAction, pdf.Root.Unknown = go, second
    result = deleted(book, "2")
    assert [readers.holds(result, it) for it in ("Leaf 2", "Private", "Reply")] == [
        False,
        False,
        True,
    ]
    with pikepdf.open(result) as pdf:
        assert "/OpenAction" not in pdf.Root
        assert pdf.pages[0].AA.O.keys() == {"/S", "/N"}


def test_an_article_closes_over_a_deleted_page(book):
    with documents.editing(book) as pdf:
        beads = [pdf.make_indirect(Dictionary(P=page.obj, R=[0, 0, 9, 9])) for page in pdf.pages]
        for at, bead in enumerate(beads):
            bead.V, bead.N, bead.P.B = beads[at - 1], beads[(at + 1) % 4], [bead]
        pdf.Root.Threads = [pdf.make_indirect(Dictionary(F=beads[0]))]
    with pikepdf.open(deleted(book, "1, 3")) as pdf:
        first = pdf.Root.Threads[0].F
        ring = [first, first.N, first.N.N, first.V]
        assert [pikepdf.Page(bead.P).index for bead in ring] == [0, 1, 0, 1]


def test_deleting_every_page_is_refused(book):
    with pytest.raises(Refusal) as refusal:
        deleted(book, "1-")
    assert refusal.value.code == "no_pages_left"


def test_a_mistyped_range_is_named(book):
    with pytest.raises(InvalidInput, match=r"abc.*4 pages"):
        deleted(book, "1, abc")


def test_pages_are_extracted_in_the_order_typed_with_their_labels(book):
    result = run_tool("extract_pages", structured.label(book), pages="3 – end, 2")
    assert readers.page_texts(result.path) == ["Leaf 3", "Leaf 4", "Leaf 2"]
    assert readers.links(result.path) == [(0, 1), (2, 0)]
    with pikepdf.open(result.path) as pdf:
        assert [page.label for page in pdf.pages] == ["1", "2", "ii"]


def test_pages_can_be_extracted_one_to_a_file(book):
    result = run_tool("extract_pages", book, pages="4, 2", separate=True)
    assert result.names == ["book-page-4.pdf", "book-page-2.pdf"]
    assert list(map(readers.page_texts, result.paths)) == [["Leaf 4"], ["Leaf 2"]]
