import pikepdf
import pytest
from pikepdf import Dictionary, Name

from lembar.base.errors import InvalidInput, Refusal
from tests.support import documents, readers, structured
from tests.support.running import run_tool


def merge(*paths, **options):
    result = run_tool("merge_pdf", *paths, **options)
    readers.assert_sound(result.path)
    return result


@pytest.fixture
def books(tmp_path):
    return [documents.book(tmp_path / f"{word}.pdf", 2, word) for word in ("One", "Two")]


def test_every_outline_survives_and_leads_to_the_right_pages(books):
    result = merge(*books)
    assert readers.page_texts(result.path) == ["One 1", "One 2", "Two 1", "Two 2"]
    assert [mark[1:] for mark in readers.bookmarks(result.path)] == [
        ("One chapter 1", 0),
        ("One chapter 2", 1),
        ("Two chapter 1", 2),
        ("Two chapter 2", 3),
    ]
    assert result.codes == set()
    assert result.path.stat().st_size <= sum(path.stat().st_size for path in books)


def test_bookmarks_can_be_grouped_by_file_or_dropped(books):
    grouped = readers.bookmarks(merge(*books, bookmarks="per_file").path)
    assert grouped[3:] == [(0, "Two", 2), (1, "Two chapter 1", 2), (1, "Two chapter 2", 3)]
    assert not readers.holds(merge(*books, bookmarks="none").path, "chapter")


def test_links_still_work_behind_a_cover(books, tmp_path):
    cover = documents.numbered(tmp_path / "cover.pdf", 1)
    assert readers.links(merge(cover, books[0]).path) == [(1, 2), (2, 1)]


@pytest.mark.parametrize("in_tree", [(True, True), (False, False), (True, False)])
def test_destinations_with_the_same_names_are_kept_apart(books, in_tree):
    result = merge(*map(structured.name_destinations, books, in_tree))
    assert readers.links(result.path) == [(0, 1), (1, 0), (2, 3), (3, 2)]
    assert [page for *_rest, page in readers.bookmarks(result.path)] == [0, 1, 2, 3]


def test_a_link_that_gives_a_page_by_number_moves_with_it(books):
    with documents.editing(books[1]) as pdf:
        pdf.pages[0].Annots[0].Dest = [1, Name.Fit]
    assert readers.links(merge(*books).path)[2] == (2, 3)


def test_copies_of_a_form_stay_independent(tmp_path):
    result = merge(*(documents.form(tmp_path / f"{it}.pdf", value=it) for it in "ABC"))
    assert readers.field_values(result.path) == {
        "name1": "A 1",
        "name1_2": "B 1",
        "name1_3": "C 1",
        **dict.fromkeys(["agreed1", "agreed1_2", "agreed1_3"], "/Yes"),
    }
    assert result.codes == {"fields_renamed"}
    assert "name1" not in str(result.notices[0].message)


def test_each_form_keeps_its_own_font_and_reset_button(tmp_path):
    paths = [documents.form(tmp_path / f"{font}.pdf") for font in ("Courier", "Symbol")]
    for path in paths:
        with documents.editing(path) as pdf:
            font = Dictionary(Subtype=Name.Type1, BaseFont=Name(f"/{path.stem}"))
            form = pdf.Root.AcroForm
            form.DR, form.DA = Dictionary(Font=Dictionary(F=font)), "/F 9 Tf"
            del form.Fields[0].DA
            form.Fields[1].A = Dictionary(S=Name.ResetForm, Fields=["name1"])
    with pikepdf.open(merge(*paths).path) as pdf:
        form = pdf.Root.AcroForm
        names = [str(field.get("/DA", form.DA)).split()[0] for field in list(form.Fields)[::2]]
        assert [form.DR.Font[name].BaseFont for name in names] == ["/Courier", "/Symbol"]
        assert list(form.Fields[3].A.Fields) == [form.Fields[2].T]


@pytest.mark.parametrize("by_base_state", [False, True])
def test_hidden_layers_stay_hidden(books, by_base_state):
    structured.hide_a_black_square(books[0], "First")
    structured.hide_a_black_square(books[1], "Second", by_base_state)
    result = merge(*books)
    for page in (1, 3):
        assert readers.picture(result.path, page).getpixel((50, 800)) == (255, 255, 255)
    with pikepdf.open(result.path) as pdf:
        assert [layer.Name for layer in pdf.Root.OCProperties.D.Order] == ["First", "Second"]


def test_pages_keep_their_labels_and_the_rest_show_their_position(books, tmp_path):
    plain = documents.numbered(tmp_path / "plain.pdf", 2)
    result = merge(structured.label(books[0], 1), plain, structured.label(books[1], 1, "B-"))
    with pikepdf.open(result.path) as pdf:
        assert [page.label for page in pdf.pages] == ["i", "1", "3", "4", "i", "B-1"]


def test_attachments_with_one_name_both_survive_with_the_first_files_metadata(books):
    for path in books:
        with documents.editing(path) as pdf:
            pdf.attachments["notes.txt"], pdf.docinfo.Title = path.stem.encode(), path.stem
    with pikepdf.open(merge(*books).path) as pdf:
        assert [it.get_file().read_bytes() for it in pdf.attachments.values()] == [b"One", b"Two"]
        assert pdf.docinfo.Title == "One"


def test_a_signature_is_removed_with_advice_to_keep_the_original(books):
    result = merge(books[0], documents.signed(books[1]))
    assert result.codes == {"signature_removed"}
    assert "Keep the original" in str(result.notices[0].message)
    assert not readers.holds(result.path, "signature bytes")


@pytest.mark.parametrize(("parts", "status"), [("22", "2B"), ("23", ""), ("2-", ""), ("-2", "")])
def test_a_pdfa_claim_survives_only_if_every_file_made_it(books, parts, status):
    result = merge(
        *(documents.claiming(it, part.strip("-")) for it, part in zip(books, parts, strict=True))
    )
    assert result.codes == (set() if status else {"pdfa_removed"})
    with pikepdf.open(result.path) as pdf:
        assert pdf.open_metadata().pdfa_status == status


def test_a_hybrid_form_loses_its_xfa_and_an_xfa_only_one_is_refused(books, tmp_path):
    with documents.editing(path := documents.form(tmp_path / "form.pdf")) as pdf:
        pdf.Root.AcroForm.XFA = pdf.make_stream(b"<xdp>template</xdp>")
    result = merge(books[0], path)
    assert (result.codes, len(readers.field_values(result.path))) == ({"xfa_removed"}, 2)
    assert not readers.holds(result.path, "<xdp>")
    with documents.editing(path) as pdf:
        pdf.Root.NeedsRendering = True
    with pytest.raises(Refusal) as refusal:
        run_tool("extract_pages", path, pages="1")
    assert refusal.value.code == "xfa_form"


def test_each_file_takes_its_own_range_and_is_padded(books):
    result = merge(*books, books[0], ranges=["2", "2-1"], pad_to_even=True)
    assert readers.page_texts(result.path) == ["One 2", "", "Two 2", "Two 1", "One 1", "One 2"]


@pytest.mark.parametrize(
    ("ranges", "cause"), [(["1", "7"], "File 2: There is no page 7"), (["1"] * 3, "3 page ranges")]
)
def test_a_wrong_range_names_its_file(books, ranges, cause):
    with pytest.raises(InvalidInput, match=cause):
        merge(*books, ranges=ranges)


def test_an_image_gets_a_page_like_its_neighbours_or_else_a4(tmp_path):
    documents.noise(0).save(picture := tmp_path / "picture.png")
    small, wide = (documents.numbered(tmp_path / f"{w}.pdf", 1, size=(w, 300)) for w in (200, 500))

    def widths(*paths):
        with pikepdf.open(merge(*paths).path) as pdf:
            return [round(page.MediaBox[2]) for page in pdf.pages]

    assert widths(picture, small, picture, wide, picture) == [200, 200, 200, 500, 500]
    assert widths(picture, picture) == [595, 595]
