import csv
import datetime
import io

import docx
import openpyxl
import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.graphics.barcode.code128 import Code128
from reportlab.graphics.barcode.qr import QrCode
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from lembar.base.errors import Refusal
from tests.support.documents import album, noise
from tests.support.judges import printed
from tests.support.office_files import GRID, flowed, sentence, table
from tests.support.readers import page_texts, picture
from tests.support.running import run_tool
from tests.support.scans import recall

PEOPLE = [
    ["Name", "Town", "Age"],
    ["Ayu", "Bogor", "31"],
    ["Budi", "Medan", "47"],
    ["Citra", "Solo", "5"],
]


@pytest.fixture
def source(tmp_path):
    return tmp_path / "a.pdf"


def cells(path, **options):
    book = openpyxl.load_workbook(run_tool("pdf_to_excel", path, **options).path)
    return [[list(row) for row in sheet.values] for sheet in book]


def test_a_report_comes_back_as_flowing_paragraphs_with_its_styles(source):
    paragraphs = [sentence(120, seed) for seed in range(12)]
    marked = "Plain, <b>bold</b>, <i>italic</i> and "
    marked += "<a href='https://example.org/'>linked</a> &lt;w:p&gt;."
    flowed(source, "# Annual report", marked, table(PEOPLE, *GRID), *paragraphs)
    result = run_tool("pdf_to_word", source).path
    made = docx.Document(result)
    heading, mixed, *rest = (it for it in made.paragraphs if it.text)
    assert (heading.text, heading.style.name) == ("Annual report", "Heading 1")
    assert mixed.text == "Plain, bold, italic and linked <w:p>."
    assert [it.text.strip() for it in mixed.runs if it.bold or it.italic] == ["bold", "italic"]
    assert [it.address for it in mixed.hyperlinks] == ["https://example.org/"]
    assert [it.text for it in rest] == paragraphs, "one of them runs over a page break"
    assert [[cell.text for cell in row.cells] for row in made.tables[0].rows] == PEOPLE
    assert "Harbour Trust" in made.sections[0].header.paragraphs[0].text
    again = page_texts(printed(result))
    assert len(again) == len(page_texts(source))
    assert recall(" ".join(again), " ".join(paragraphs).lower().replace(".", "").split()) == 1


@settings(max_examples=12)
@given(st.lists(st.integers(25, 160), min_size=1, max_size=6))
def test_paragraphs_of_any_length_come_back_whole(tmp_path_factory, lengths):
    paragraphs = [sentence(length, seed) for seed, length in enumerate(lengths)]
    path = flowed(tmp_path_factory.mktemp("report") / "a.pdf", *paragraphs)
    markdown = run_tool("pdf_to_text", path, format="markdown").path.read_text("utf-8")
    assert set(paragraphs) <= set(markdown.splitlines())


def test_pictures_side_by_side_stay_on_one_line(source):
    canvas = Canvas(str(source))
    for row in range(30):
        canvas.drawString(60, 780 - 15 * row - 200 * (row > 14), sentence(10, row))
    for place in range(3):
        canvas.drawImage(ImageReader(noise(place)), 60 + 127 * place, 420 + 9 * place, 120, 120)
    canvas.save()
    result = printed(run_tool("pdf_to_word", source).path)
    assert len(page_texts(result)) == 1
    row = picture(result).crop((60, 330, 440, 380)).convert("L")
    assert row.histogram()[255] < 0.2 * row.width * row.height


@pytest.mark.parametrize(
    "code",
    [
        QrCode("https://example.org/pay/123456", width=50, height=50),
        QrCode("https://example.org/pay/123456", width=200, height=200),
        Code128("INV-123456", barHeight=36, barWidth=0.9),
        Code128("INV-123456", barHeight=36, barWidth=2.5),
    ],
    ids=["small", "large", "bars", "wide bars"],
)
def test_a_code_drawn_in_rectangles_becomes_a_picture(source, code):
    canvas = Canvas(str(source))
    canvas.drawString(72, 760, sentence(10, 1))
    code.drawOn(canvas, 72, 500)
    canvas.drawString(72, 450, sentence(10, 2))
    canvas.save()
    result = printed(run_tool("pdf_to_word", source).path)
    before, after = (
        sum(picture(it).crop((0, 110, 595, 365)).convert("L").histogram()[:128])
        for it in (source, result)
    )
    assert after == pytest.approx(before, rel=0.25)


@pytest.mark.parametrize("style", [GRID, []], ids=["ruled", "unruled"])
def test_a_table_that_runs_over_pages_is_one(source, style):
    rows = [["Item", "Count", "Place"], *([f"Thing {n}", n, f"Shelf {n % 7}"] for n in range(90))]
    assert cells(flowed(source, sentence(40, 1), table(rows, *style, widths=[120] * 3))) == [rows]


@pytest.mark.parametrize(
    ("printed_values", "values"),
    [
        (["1,234.50", "(300.00)", "12.25"], [1234.5, -300, 12.25]),
        (["1.234,50", "-300,00", "12,25"], [1234.5, -300, 12.25]),
        (["007", "12345678901234567890", "=SUM(A1)"], ["007", "12345678901234567890", "=SUM(A1)"]),
        (
            ["31/01/2030", "01/02/2030"],
            [datetime.datetime(2030, 1, 31), datetime.datetime(2030, 2, 1)],
        ),
    ],
)
def test_values_are_typed_in_the_documents_own_convention(source, printed_values, values):
    flowed(source, table([["Item", "Value"], *(["Thing", it] for it in printed_values)], *GRID))
    sheet = openpyxl.load_workbook(run_tool("pdf_to_excel", source).path).active
    assert [cell.value for cell in sheet["B"][1:]] == values
    assert all(cell.data_type != "f" for cell in sheet["B"])


def test_a_formula_stays_text_in_csv(source):
    flowed(source, table([["Item", "Value"], ["Sum", "=1+1"], ["Debt", "-3"]], *GRID))
    text = run_tool("pdf_to_excel", source, format="csv").path.read_text("utf-8-sig")
    assert [row[1] for row in csv.reader(io.StringIO(text))] == ["Value", "'=1+1", "-3"]


def test_merged_cells_stay_merged(source):
    flowed(source, table([["People and places", "", ""], *PEOPLE], *GRID, ("SPAN", (0, 0), (2, 0))))
    sheet = openpyxl.load_workbook(run_tool("pdf_to_excel", source).path).active
    assert list(map(str, sheet.merged_cells.ranges)) == ["A1:C1"]


def test_markdown_has_tables(source):
    flowed(source, table(PEOPLE, *GRID))
    markdown = run_tool("pdf_to_text", source, format="markdown").path.read_text("utf-8")
    assert "| Name | Town | Age |\n| --- | --- | --- |\n| Ayu | Bogor | 31 |" in markdown


def test_prose_has_no_tables(source):
    with pytest.raises(Refusal) as refusal:
        cells(flowed(source, sentence(200, 1), sentence(200, 2)))
    assert refusal.value.code == "no_tables"


@pytest.mark.parametrize("tool", ["pdf_to_word", "pdf_to_excel", "pdf_to_powerpoint"])
def test_with_ocr_turned_off_a_scan_is_pointed_to_it(source, tool):
    with pytest.raises(Refusal, match="OCR"):
        run_tool(tool, album(source, pages=1), ocr=False)


def test_each_page_is_a_slide_with_text_that_can_be_edited(source):
    flowed(source, "# Welcome", *(sentence(120, seed) for seed in range(10)))
    slides = pptx.Presentation(run_tool("pdf_to_powerpoint", source).path).slides
    assert len(slides) == len(page_texts(source))
    texts = [shape.text_frame.text for shape in slides[0].shapes if shape.has_text_frame]
    assert "Welcome" in texts
    assert sentence(120, 0) in " ".join(" ".join(texts).split())
