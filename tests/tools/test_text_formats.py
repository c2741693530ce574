"""JSON, and what each writer makes of code, formulas, figures and line numbers."""

import json
from urllib.parse import unquote

import docx
import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from pikepdf import Dictionary, Name
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from lembar.base.errors import InvalidInput
from lembar.pdf.document.opener import open_bytes
from lembar.pdf.reading.layout import LayoutAnalyser
from lembar.pdf.reading.model import DocumentModel
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.text_formats import piece_of
from tests.support import documents
from tests.support.drawings import RED, bounds_of
from tests.support.mixed_pages import with_footnote
from tests.support.page_layouts import (
    BOLD,
    ITALIC,
    LEFT,
    MONO,
    MORE_PROSE,
    PROSE,
    Text,
    pdf_of,
    wrapped,
)
from tests.support.placed_text import in_columns, placed
from tests.support.readers import picture
from tests.support.running import run_tool

CODE = 'def fence(rows):\n    if rows[0](x) < 1:\n        return "```"\n\n    return rows * 2'
FORMULA = "E = m c + 4 x"
CAPTION = "Figure 1. The [red] buoy"


@pytest.fixture
def source(tmp_path):
    return tmp_path / "a.pdf"


@pytest.fixture
def listing(source):
    lines = [Text(LEFT, 230 + 12 * at, it, MONO, 10) for at, it in enumerate(CODE.split("\n"))]
    source.write_bytes(pdf_of([*wrapped(150, PROSE), *lines, *wrapped(320, MORE_PROSE)]))
    return source


@pytest.fixture
def formula(source, monkeypatch):
    """The role is given, so that these tests hold whatever finds it."""
    sound = LayoutAnalyser.layout

    def with_formula(*given):
        page = sound(*given)
        page.blocks[1].role = "formula"
        return page

    monkeypatch.setattr(LayoutAnalyser, "layout", with_formula)
    middle = Text(250, 240, FORMULA, colour=(1, 0, 0))
    source.write_bytes(pdf_of([*wrapped(150, PROSE), middle, *wrapped(290, MORE_PROSE)]))
    return source


@pytest.fixture
def numbered_lines(source):
    lines = wrapped(150, f"{PROSE} {MORE_PROSE} {PROSE}", leading=24)
    numbers = [Text(40, it.y, str(at), size=8) for at, it in enumerate(lines, 1)]
    source.write_bytes(pdf_of([*lines, *numbers]))
    return source


def with_figure(path):
    canvas = Canvas(str(path))
    for text in wrapped(100, PROSE):
        canvas.drawString(text.x, 842 - text.y, text.words)
    canvas.drawString(200, 470, CAPTION)
    canvas.setFillColor("red")
    canvas.addLiteral("/Figure <</MCID 0>> BDC")
    canvas.circle(280, 580, 80, stroke=0, fill=1)
    canvas.addLiteral("EMC")
    canvas.save()
    return path


def json_pages(path, **options):
    result = run_tool("pdf_to_text", path, format="json", **options)
    whole = json.loads(result.path.read_bytes())
    assert whole["version"] == 1
    assert result.names[0].endswith(".json")
    return whole["pages"]


def markdown(path):
    return run_tool("pdf_to_text", path, format="markdown").path.read_text("utf-8")


def pictures_in(result):
    """Each one's alternative text and pixels, by the links of the first file."""
    tokens = MarkdownIt().parse(result.paths[0].read_text("utf-8"))
    files = dict(zip(result.names, result.paths, strict=True))
    return [
        (
            "".join(it.content for it in image.children),
            Image.open(files[unquote(image.attrs["src"])]),
        )
        for token in tokens
        for image in token.children or ()
        if image.type == "image"
    ]


def test_json_gives_the_roles_and_levels_of_the_chosen_pages(source):
    def page(word):
        title = Text(LEFT, 100, f"On the {word}", BOLD, 20)
        items = [Text(LEFT, 300, "• Ropes"), Text(LEFT + 18, 314, "• Thin ones")]
        return [
            Text(LEFT, 40, "Trust"),
            title,
            *with_footnote(word),
            *items,
            Text(LEFT, 810, "Draft"),
        ]

    source.write_bytes(pdf_of(page("pier"), page("mill")))
    (found,) = json_pages(source, pages="2")
    assert (found["number"], found["width"], found["height"]) == (2, 595, 842)
    assert [(it["role"], it.get("level")) for it in found["blocks"]] == [
        ("header", None),
        ("heading", 1),
        ("paragraph", None),
        ("paragraph", None),
        ("list_item", 1),
        ("list_item", 2),
        ("footnote", None),
        ("footer", None),
    ]
    assert list(found["blocks"][1]) == ["role", "level", "text", "box"]


def test_json_gives_a_table_its_rows(source):
    rows = [["Item", "Price", "Unit"], *([f"Thing {n}", f"{n}.50", "kg"] for n in range(4))]
    (block,) = json_pages(placed(source, in_columns(rows)))[0]["blocks"]
    assert (block["role"], block["rows"]) == ("table", rows)


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_json_boxes_are_where_a_viewer_shows_them(source, rotation):
    with documents.editing(with_figure(source)) as pdf:
        pdf.pages[0].Rotate, pdf.pages[0].CropBox = rotation, [20, 300, 580, 800]
    (page,), seen = json_pages(source), picture(source)
    assert (page["width"], page["height"]) == seen.size
    assert [it["role"] for it in page["blocks"]] == ["paragraph", "figure", "caption"]
    assert page["blocks"][1]["box"] == pytest.approx(bounds_of(seen, RED), abs=2)


def test_code_keeps_its_lines_in_every_format(listing):
    fences = [it.content for it in MarkdownIt().parse(markdown(listing)) if it.type == "fence"]
    assert fences == [f"{CODE}\n"]
    assert CODE in run_tool("pdf_to_text", listing).path.read_text("utf-8")
    assert [it["text"] for it in json_pages(listing)[0]["blocks"] if it["role"] == "code"] == [CODE]
    word = docx.Document(run_tool("pdf_to_word", listing).path)
    assert [it.text for it in word.paragraphs if it.style.name == "Source Code"] == [CODE]
    (slide,) = pptx.Presentation(run_tool("pdf_to_powerpoint", listing).path).slides
    texts = [it.text_frame.text for it in slide.shapes if it.has_text_frame]
    assert CODE.replace("\n", "\v") in texts


def test_a_formula_is_text_unless_pictures_are_asked_for(formula):
    assert f"\n\n{FORMULA}\n\n" in markdown(formula)
    assert json_pages(formula)[0]["blocks"][1]["role"] == "formula"
    ((text, image),) = pictures_in(run_tool("pdf_to_text", formula, format="markdown", images=True))
    assert text == FORMULA
    assert bounds_of(image, RED)


def test_a_formula_is_a_picture_that_has_its_text_in_word_and_powerpoint(formula):
    word = run_tool("pdf_to_word", formula)
    (shape,) = docx.Document(word.path).inline_shapes
    assert shape._inline.docPr.get("descr") == FORMULA
    assert "text_put_back" not in word.codes
    (slide,) = pptx.Presentation(run_tool("pdf_to_powerpoint", formula).path).slides
    (shape,) = (it for it in slide.shapes if it.name.startswith("Formula"))
    assert shape.left.pt == pytest.approx(250, abs=5)


def test_figures_are_files_that_the_markdown_links_to(tmp_path):
    source = with_figure(tmp_path / "buoys (new) #2.pdf")
    result = run_tool("pdf_to_text", source, format="markdown", images=True)
    ((text, image),) = pictures_in(result)
    assert text == CAPTION
    assert bounds_of(image, RED) == pytest.approx((0, 0, *image.size), abs=4)
    assert result.names[1] == "buoys (new) #2-figure-1-1.png"
    assert not result.notices


def test_a_figure_takes_its_alternative_text_from_its_tag(source):
    with documents.editing(with_figure(source)) as pdf:
        figure = pdf.make_indirect(Dictionary(S=Name.Figure, Alt="A red\n\ndisc", K=0))
        pdf.Root.StructTreeRoot = Dictionary(K=figure, ParentTree=Dictionary(Nums=[0, [figure]]))
        pdf.pages[0].StructParents = 0
    ((text, _image),) = pictures_in(run_tool("pdf_to_text", source, format="markdown", images=True))
    assert text == "A red disc"


def test_only_markdown_takes_pictures(source):
    with pytest.raises(InvalidInput, match="Only Markdown"):
        run_tool("pdf_to_text", with_figure(source), images=True)


@pytest.mark.parametrize("text_format", ["txt", "markdown", "json"])
def test_line_numbers_are_said_to_be_left_out_of_text(numbered_lines, text_format):
    result = run_tool("pdf_to_text", numbered_lines, format=text_format)
    assert result.codes == {"line_numbers_left_out"}
    assert " 7 " not in result.path.read_text("utf-8").replace("\n", " ")


def test_line_numbers_stay_on_slides_and_word_says_that_they_went(numbered_lines):
    assert "line_numbers_left_out" in run_tool("pdf_to_word", numbered_lines).codes
    (slide,) = pptx.Presentation(run_tool("pdf_to_powerpoint", numbered_lines).path).slides
    assert "7" in [it.text_frame.text for it in slide.shapes if it.has_text_frame]


@settings(max_examples=150, derandomize=True)
@given(
    st.lists(
        st.tuples(
            st.text("ab1_*`[]()<>&;#!\\~|:=+", min_size=1, max_size=5),
            st.sampled_from(["Helvetica", BOLD, ITALIC]),
            st.sampled_from([0, 3.5]),
        ),
        min_size=1,
        max_size=5,
    )
)
def test_any_text_in_any_emphasis_stays_text_in_markdown(pieces):
    line = [Text(LEFT, 160, "Say")]
    for words, font, gap in pieces:
        line.append(Text(line[-1].right + gap, 160, words, font))
    data = pdf_of([*line, *wrapped(300, PROSE)])
    text, warnings = piece_of(DocumentModel(Reader(open_bytes(data)), [0]), "markdown")
    tokens = MarkdownIt().enable("strikethrough").parse(text)[1].children
    assert {it.type.partition("_")[0] for it in tokens} <= {"text", "strong", "em"}
    assert "".join(it.content for it in tokens).replace(" ", "") == "".join(it.words for it in line)
    assert not warnings.with_restored_text
