import openpyxl
import pikepdf
import pytest
from reportlab.pdfgen.canvas import Canvas

from lembar.base.errors import LembarError
from tests.support.documents import album, book, editing
from tests.support.marked_documents import marked
from tests.support.office_files import flowed, sentence
from tests.support.readers import assert_sound, bookmarks, field_values, links, page_texts
from tests.support.running import run_tool
from tests.support.scans import word_boxes


@pytest.fixture
def payslips(tmp_path):
    canvas = Canvas(str(path := tmp_path / "pay.pdf"))
    for name in ("Ayu Lestari", None, "José Ruiz", "Ayu Lestari"):
        canvas.drawString(72, 760, "PAYSLIP" if name else "Notes, continued")
        if name:
            canvas.drawString(72, 730, f"Employee: {name}")
        canvas.showPage()
    canvas.save()
    return path


@pytest.fixture
def application(tmp_path):
    """Its fields are known only by the words that are printed beside them."""
    canvas = Canvas(str(path := tmp_path / "application.pdf"))
    for row, label in enumerate(("Full name", "Town")):
        canvas.drawString(72, 705 - 40 * row, label)
        canvas.acroForm.textfield(name=f"f1_0{row}[0]", x=150, y=700 - 40 * row, height=20)
    canvas.acroForm.checkbox(name="c1[0]", x=72, y=610, size=12)
    canvas.drawString(90, 612, "I agree")
    canvas.save()
    return path


@pytest.mark.parametrize(("words", "count"), [("payslip", 3), ("JOSE  ruiz", 1)])
def test_pages_are_chosen_by_their_words_in_any_case_and_without_accents(payslips, words, count):
    assert len(page_texts(run_tool("extract_pages", payslips, containing=words).path)) == count
    assert len(page_texts(run_tool("delete_pages", payslips, containing=words).path)) == 4 - count


def test_pages_and_words_must_both_hold(payslips):
    (text,) = page_texts(run_tool("extract_pages", payslips, containing="Ayu", pages="2-").path)
    assert "Ayu" in text


def test_no_match_and_a_scan_are_refused(payslips, tmp_path):
    with pytest.raises(LembarError) as refusal:
        run_tool("extract_pages", payslips, containing="absent")
    assert refusal.value.code == "no_match"
    with pytest.raises(LembarError, match="OCR"):
        run_tool("extract_pages", album(tmp_path / "scan.pdf", 1), containing="absent", ocr=False)


def test_parts_start_at_words_and_are_named_for_the_person_alone(payslips):
    result = run_tool("split_pdf", payslips, text="Payslip", name_after="Employee:")
    assert [len(page_texts(path)) for path in result.paths] == [2, 1, 1]
    assert "Ayu Lestari" in result.names[0]
    assert "José Ruiz" in result.names[1]
    assert "Ayu" not in str(result.agent_names)


@pytest.mark.parametrize(
    ("style", "subtype"), [("highlight", "/Highlight"), ("strike_out", "/StrikeOut")]
)
def test_markup_lies_on_the_words(payslips, style, subtype):
    result = run_tool("highlight_text", payslips, terms=["lestari"], style=style).path
    left, top, right, bottom = dict(word_boxes(payslips))["Lestari"]
    with pikepdf.open(result) as pdf:
        assert [len(page.get("/Annots", [])) for page in pdf.pages] == [1, 0, 0, 1]
        (mark,) = pdf.pages[0].Annots
        assert mark.Subtype == subtype
        assert list(map(float, mark.Rect)) == pytest.approx(
            [left, 842 - bottom, right, 842 - top], abs=4
        )


def test_text_is_added_beside_words_and_clear_of_them(payslips):
    result = run_tool(
        "add_text", payslips, text="Paid", near="PAYSLIP", side="right", pages="1"
    ).path
    boxes = dict(word_boxes(result))
    assert 0 < boxes["Paid"][0] - boxes["PAYSLIP"][2] < 20
    assert boxes["Paid"][3] == pytest.approx(boxes["PAYSLIP"][3], abs=3)


def test_a_form_is_filled_by_its_printed_labels(application):
    answers = {"full name": "Ayu", "I agree": "yes", "Shoe size": "39"}
    result = run_tool("fill_form", application, answers=answers)
    assert field_values(result.path) == {"f1_00[0]": "Ayu", "f1_01[0]": "", "c1[0]": "/Yes"}
    assert result.codes, "the answer that found no field is told"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_spreadsheet_makes_a_form_for_each_row(application, tmp_path, separator, encoding):
    rows = "Applicants,\n,\nFull name,Town\nAyu,Bogor\n,\nJosé,São Paulo\n".replace(",", separator)
    (data := tmp_path / "people.csv").write_text(rows, encoding)
    result = run_tool("fill_form", application, data=data, name_after="Full name")
    assert [field_values(path)["f1_01[0]"] for path in result.paths] == ["Bogor", "São Paulo"]
    assert "José" in result.names[1]
    assert "José" not in result.agent_names[1]


def test_filled_forms_become_rows_that_hold_no_formula(application):
    forms = [
        run_tool("fill_form", application, answers={"Full name": it}).path for it in ("Ayu", "=1+1")
    ]
    sheet = openpyxl.load_workbook(run_tool("extract_form_data", *forms).path).active
    (names,) = (column for column in sheet.columns if column[0].value == "Full name")
    assert [(cell.value, cell.data_type) for cell in names[1:]] == [("Ayu", "s"), ("=1+1", "s")]


def test_bookmarks_are_dictated_or_made_from_headings(tmp_path):
    story = ["# Aims", *(sentence(150, seed) for seed in range(8)), "# Results", sentence(50, 9)]
    source = flowed(tmp_path / "a.pdf", *story)
    dictated = run_tool("edit_bookmarks", source, outline="Aims 1\nResults 2").path
    assert bookmarks(run_tool("edit_bookmarks", source, from_headings=True).path) == bookmarks(
        dictated
    )
    assert "Results" in str(bookmarks(dictated))


def test_a_contents_page_counts_itself_and_links_to_the_pages(tmp_path):
    result = run_tool("add_contents_page", book(tmp_path / "a.pdf"), title="Isi").path
    assert_sound(result)
    contents, *pages = page_texts(result)
    assert pages == page_texts(tmp_path / "a.pdf")
    assert contents.startswith("Isi")
    assert contents.rstrip().endswith("5")
    assert len(links(result)) == len(links(tmp_path / "a.pdf")) + len(bookmarks(result))


def test_a_contents_page_without_bookmarks_names_the_way_forward(payslips):
    with pytest.raises(LembarError, match="from_headings"):
        run_tool("add_contents_page", payslips)


def test_searching_leaves_a_note_as_it_was(tmp_path):
    result = run_tool("extract_pages", marked(tmp_path / "a.pdf"), containing="Account", ocr=False)
    with pikepdf.open(result.path) as pdf:
        (note,) = [it for it in pdf.pages[0].Annots if it.Subtype == "/Text"]
        assert "/AP" not in note


def test_a_value_too_long_for_excel_is_refused_and_fits_a_csv(application):
    with editing(application) as pdf:
        pdf.Root.AcroForm.Fields[0].V = (essay := "word " * 7000 + "end")
    with pytest.raises(LembarError, match="CSV"):
        run_tool("extract_form_data", application)
    assert essay in run_tool("extract_form_data", application, format="csv").path.read_text()
