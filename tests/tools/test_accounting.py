"""What a page shows is in the result, or the result says that it is not, even if a stage fails."""

import json
import zipfile

import docx
import pptx
import pytest
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from lembar.office import spreadsheets
from lembar.office.slides.text_body import TextWriter
from lembar.office.word.markup import runs, stories
from lembar.office.word.pagination.stretches import _Wordings
from lembar.pdf.reading import json_pages, markdown, phrases, plain_text
from lembar.pdf.reading.accounting import missing_lines
from lembar.pdf.reading.flow import ContinuationLinker
from lembar.pdf.reading.layout import LayoutAnalyser
from tests.support.documents import noise
from tests.support.drawings import BLUE, RED, bounds_of
from tests.support.judges import printed
from tests.support.mixed_pages import mixed_pages, with_footnote
from tests.support.page_layouts import LEFT, MORE_PROSE, PROSE, Text, layouts, pdf_of, wrapped
from tests.support.placed_text import in_columns, placed
from tests.support.readers import picture
from tests.support.running import run_tool

FORMATS = ["txt", "markdown", "json", "docx", "pptx"]
VICTIM = "The keys hang behind the door."
ROWS = [
    ["Name", "Town", "Age"],
    ["Ayu", "Bogor", "31"],
    ["Budi", "Medan", "31"],
    ["Eko", "Solo", "3"],
]
PAGE = [*wrapped(150, PROSE), Text(LEFT, 240, VICTIM), *wrapped(290, MORE_PROSE)]


@pytest.fixture
def source(tmp_path):
    (path := tmp_path / "a.pdf").write_bytes(pdf_of(PAGE))
    return path


def converted(source, kind):
    """The text as an independent reader finds it, and the notices' codes."""
    if kind == "docx":
        result = run_tool("pdf_to_word", source)
        texts = [it.text for it in docx.Document(result.path).paragraphs]
    elif kind == "pptx":
        result = run_tool("pdf_to_powerpoint", source)
        shapes = [it for slide in pptx.Presentation(result.path).slides for it in slide.shapes]
        texts = [it.text_frame.text for it in shapes if it.has_text_frame]
    else:
        result = run_tool("pdf_to_text", source, format=kind)
        texts = [result.path.read_text("utf-8")]
        if kind == "json":
            texts = [it["text"] for page in json.loads(texts[0])["pages"] for it in page["blocks"]]
    return " ".join(" ".join(texts).split()), result.codes


@pytest.mark.parametrize("kind", FORMATS)
def test_sound_stages_have_nothing_put_back(source, kind):
    source.write_bytes(pdf_of(with_footnote("pier"), *mixed_pages(3, 5)))
    assert "text_put_back" not in converted(source, kind)[1]


@pytest.mark.parametrize("kind", FORMATS)
def test_words_that_the_layout_drops_come_out_where_they_stood(source, kind, monkeypatch):
    sound = LayoutAnalyser.layout

    def faulty(*given):
        page = sound(*given)
        for blocks in (page.blocks, *(column.blocks for zone in page.zones for column in zone)):
            blocks[:] = [it for it in blocks if it.text != VICTIM]
        return page

    monkeypatch.setattr(LayoutAnalyser, "layout", faulty)
    text, codes = converted(source, kind)
    assert text == f"{PROSE} {VICTIM} {MORE_PROSE}"
    assert "text_put_back" in codes


def test_glyphs_that_reach_no_word_come_out(source, monkeypatch):
    sound = phrases.phrases_of
    monkeypatch.setattr(phrases, "phrases_of", lambda table: sound(table)[::2])
    assert converted(source, "markdown")[0] == f"{PROSE} {VICTIM} {MORE_PROSE}"


def test_an_overprinted_copy_is_not_put_back(source):
    source.write_bytes(pdf_of([*PAGE, Text(LEFT + 0.2, 240, VICTIM)]))
    assert converted(source, "markdown")[0] == f"{PROSE} {VICTIM} {MORE_PROSE}"


@pytest.mark.parametrize("kind", ["markdown", "docx"])
def test_a_continuation_of_nothing_is_written(source, kind, monkeypatch):
    def faulty(_linker, page):
        page.blocks[1].is_continuation = True

    monkeypatch.setattr(ContinuationLinker, "link", faulty)
    assert converted(source, kind)[0] == f"{PROSE} {VICTIM} {MORE_PROSE}"


@pytest.mark.parametrize(
    ("kind", "module", "name", "spoil"),
    [
        ("txt", plain_text, "_lines", lambda lines: [it.replace("keys", "") for it in lines]),
        ("markdown", markdown, "_emphasised", lambda text: text.replace("keys", "")),
        ("json", json_pages, "running_text", lambda text: text.replace("keys", "")),
        ("docx", runs, "text_runs", lambda xml: xml.replace("keys", "")),
        ("pptx", TextWriter, "_run", lambda xml: xml.replace("keys", "")),
    ],
    ids=FORMATS,
)
def test_a_line_that_a_writer_spoils_is_put_back(source, monkeypatch, kind, module, name, spoil):
    sound = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: spoil(sound(*given)))
    text, codes = converted(source, kind)
    assert text.count(VICTIM) == text.count(PROSE) == 1
    assert "text_put_back" in codes


def test_a_table_that_word_skips_is_put_back(source, monkeypatch):
    monkeypatch.setattr(stories, "table_xml", lambda *_given: "")
    text, codes = converted(placed(source, in_columns(ROWS)), "docx")
    assert text.split() == [it for row in ROWS for it in row]
    assert "text_put_back" in codes


def test_a_cell_that_excel_spoils_is_put_back(source, monkeypatch):
    sound = spreadsheets.text_of_cell
    monkeypatch.setattr(spreadsheets, "text_of_cell", lambda *it: sound(*it).replace("Medan", ""))
    result = run_tool("pdf_to_excel", placed(source, in_columns(ROWS)), format="csv")
    assert result.path.read_text().splitlines()[-1] == "Medan,,"
    assert "text_put_back" in result.codes


def test_a_header_that_word_would_not_show_is_put_back(source, monkeypatch):
    monkeypatch.setattr(_Wordings, "takes", lambda *_given: True)
    source.write_bytes(pdf_of(*mixed_pages(0, 6)))
    assert converted(source, "docx")[0].count("part B") == 2


@pytest.mark.parametrize(
    ("written", "missing"),
    [
        (["12", "1", "2", "12"], []),
        (["2", "12", "1", "12"], []),
        (["1 2 1 2 1 2"], []),
        (["12", "1", "2"], ["12"]),
        (["12", "2", "12"], ["1"]),
    ],
)
def test_each_line_needs_a_place_of_its_own_in_any_order(written, missing):
    (page,) = layouts(
        [Text(LEFT, 300 + 60 * at, it) for at, it in enumerate(["12", "1", "2", "12"])]
    )
    assert [it.text for it in missing_lines(page.blocks, written)] == missing


def drawn(path, draw):
    canvas = Canvas(str(path), (595, 842))
    for text in PAGE:
        canvas.drawString(text.x, 842 - text.y, text.words)
    draw(canvas)
    canvas.save()
    return path


def test_a_drawn_bullet_and_a_box_reach_word_where_they_stood(source):
    def draw(canvas):
        canvas.setFillColor("red")
        canvas.circle(62, 606, 4, stroke=0, fill=1)
        canvas.setFillColor("blue")
        canvas.rect(300, 598, 12, 12, stroke=0, fill=1)

    result = run_tool("pdf_to_word", drawn(source, draw))
    before, after = picture(source), picture(printed(result.path))
    for colour in (RED, BLUE):
        assert bounds_of(after, colour) == pytest.approx(bounds_of(before, colour), abs=5)


def test_a_pale_ground_does_not_hide_the_picture_on_it_in_word(source):
    canvas = Canvas(str(source), (595, 842))
    canvas.setFillColor("#fff8e7")
    canvas.rect(40, 400, 520, 380, stroke=0, fill=1)
    canvas.drawImage(ImageReader(noise(1)), 60, 500, 480, 220)
    canvas.setFillColor("black")
    for text in PAGE:
        canvas.drawString(text.x, 842 - text.y, text.words)
    canvas.save()
    xml = docx.Document(run_tool("pdf_to_word", source).path).element.xml
    assert "<a:blip" in xml
    assert "<w:shd" not in xml


def test_an_underline_is_not_drawn_again_as_a_shape(source):
    path = run_tool("pdf_to_word", drawn(source, lambda it: it.line(72, 600.5, 236, 600.5))).path
    with zipfile.ZipFile(path) as package:
        xml = package.read("word/document.xml")
    assert b"<w:u " in xml
    assert b"<w:drawing>" not in xml


@pytest.mark.parametrize("ink", ["white", "black"])
def test_words_on_a_label_keep_its_colour_in_word(source, ink):
    canvas = Canvas(str(source))
    canvas.grid([60, 260, 460], [760, 728, 696])
    for x, y, word in ((66, 740, "Check"), (272, 740, "Result"), (66, 708, "Doors")):
        canvas.drawString(x, y, word)
    canvas.setFillColor("#2e7d32")
    canvas.roundRect(266, 703, 60, 17, 3, stroke=0, fill=1)
    canvas.setFillColor(ink)
    canvas.drawString(272, 708, "Passed")
    canvas.save()
    cell = docx.Document(run_tool("pdf_to_word", source).path).tables[0].cell(1, 1)
    assert cell.text == "Passed"
    assert 'w:fill="2e7d32"' in cell._tc.xml.lower()


def test_light_words_keep_the_picture_under_them_in_word(source):
    canvas = Canvas(str(source))
    canvas.drawImage(ImageReader(noise(1)), 0, 0, 595, 842)
    canvas.setFillColor("white")
    canvas.drawString(60, 500, VICTIM)
    canvas.grid([60, 260, 460], [760, 728, 696])
    for x, y in ((66, 740), (272, 740), (66, 708), (272, 708)):
        canvas.drawString(x, y, "Doors")
    canvas.save()
    xml = docx.Document(run_tool("pdf_to_word", source, ocr=False).path).element.xml
    assert 'behindDoc="1"' in xml
    assert "<a:blip" in xml
    assert "<w:shd" not in xml


@pytest.mark.parametrize("kind", ["txt", "markdown"])
def test_a_picture_that_text_leaves_out_is_named_by_its_page(source, kind):
    assert not converted(source, kind)[1]
    drawn(source, lambda it: it.drawImage(ImageReader(noise(1)), 72, 200, 150, 150))
    (notice,) = run_tool("pdf_to_text", source, format=kind).notices
    assert (notice.code, str(notice.detail)) == ("figures_left_out", "Pages: 1.")


@pytest.mark.parametrize("has_prose", [True, False])
def test_excel_says_when_a_page_held_more_than_tables(source, has_prose):
    page = [*in_columns(ROWS), *[(50, 300, VICTIM)] * has_prose]
    result = run_tool("pdf_to_excel", placed(source, page))
    assert ("only_tables" in result.codes) == has_prose


def test_a_band_of_ornaments_is_a_figure_and_is_not_put_back_as_text(source):
    source.write_bytes(pdf_of([*PAGE, Text(LEFT, 500, "❘❙❚" * 8, "ZapfDingbats", 30)]))
    text, codes = converted(source, "txt")
    assert (text, codes) == (f"{PROSE} {VICTIM} {MORE_PROSE}", {"figures_left_out"})
