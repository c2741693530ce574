import pytest
from markdown_it import MarkdownIt
from reportlab.pdfgen.canvas import Canvas

from lembar.base.errors import Refusal
from tests.support import documents
from tests.support.pictures import album, flag
from tests.support.running import run_tool

LEFT = [f"left column line {n} of this page" for n in range(6)]
RIGHT = [f"right column line {n} of this page" for n in range(6)]


def page_of(path, lines, turn=0):
    """Each line is its left, its top and its text, and perhaps a font and a size."""
    canvas = Canvas(str(path), pagesize=(600, 600))
    canvas.translate(300, 300)
    canvas.rotate(turn)
    for left, top, text, *font in lines:
        canvas.setFont(*font or ("Helvetica", 11))
        canvas.drawString(left - 300, 300 - top, text)
    canvas.save()
    return path


def text_of(path, **options):
    return run_tool("pdf_to_text", path, **options).path.read_text("utf-8")


@pytest.mark.parametrize("turn", [0, 90, 180])
@pytest.mark.parametrize("drawn", ["across the columns", "last things first"])
def test_columns_are_read_one_after_the_other(tmp_path, drawn, turn):
    title = (50, 60, "A title that runs across both of the columns below", "Helvetica", 20)
    left = [(50, 100 + 14 * row, text) for row, text in enumerate(LEFT)]
    right = [(320, 100 + 14 * row, text) for row, text in enumerate(RIGHT)]
    foot = (50, 560, "Footer")
    across = [title, *(line for pair in zip(left, right, strict=True) for line in pair), foot]
    lines = across if drawn == "across the columns" else [foot, *right, *left, title]
    found = text_of(page_of(tmp_path / "a.pdf", lines, turn))
    assert [line for line in found.splitlines() if line] == [title[2], *LEFT, *RIGHT, "Footer"]


@pytest.mark.parametrize("drawn", ["by rows", "by columns"])
def test_a_table_is_read_by_rows(tmp_path, drawn):
    rows = [("Item", "Count", "Price"), *(("Ink", f"{n}0", f"{n}.50") for n in range(5))]
    cells = [(50 + 150 * x, 99 + 14 * y, c) for y, r in enumerate(rows) for x, c in enumerate(r)]
    source = page_of(tmp_path / "a.pdf", cells if drawn == "by rows" else sorted(cells))
    assert text_of(source).splitlines() == list(map(" ".join, rows))


def test_a_paragraph_runs_on_into_the_next_column(tmp_path):
    columns = [(x, 99 + 14 * y, t) for x, c in ((50, LEFT), (320, RIGHT)) for y, t in enumerate(c)]
    markdown = text_of(page_of(tmp_path / "a.pdf", columns), format="markdown")
    assert markdown == " ".join(LEFT + RIGHT) + "\n"


def test_markdown_has_headings_lists_and_paragraphs(tmp_path):
    lines = [
        (50, 50, "Annual report", "Helvetica-Bold", 22),
        (50, 90, "Results", "Helvetica-Bold", 11),
        (50, 110, "A long-term plan brought a remark-"),
        (50, 124, "able year, and the outlook in the long-"),
        (50, 138, "term is good."),
        (50, 170, "• First point"),
        (70, 184, "• Finer point"),
        (50, 198, "• Second point"),
        (50, 230, "1. Step one"),
        (50, 244, "2. Step two"),
    ]
    assert text_of(page_of(tmp_path / "a.pdf", lines), format="markdown") == (
        "# Annual report\n\n## Results\n\n"
        "A long-term plan brought a remarkable year, and the outlook in the long-term is good.\n\n"
        "- First point\n    - Finer point\n- Second point\n1. Step one\n2. Step two\n"
    )


def test_text_that_looks_like_markup_stays_text(tmp_path):
    words = "# <b>not</b> *bold* _nor_ [a](link) &amp; `code`"
    markdown = text_of(page_of(tmp_path / "a.pdf", [(50, 50, words)]), format="markdown")
    _opening, inline, _closing = MarkdownIt().parse(markdown)
    assert [(token.type, token.content) for token in inline.children] == [("text", words)]


def test_chosen_pages_are_parted_by_form_feeds(tmp_path):
    found = text_of(documents.numbered(tmp_path / "a.pdf"), pages="1, 3")
    assert [page.strip() for page in found.split("\f")] == ["Leaf 1", "Leaf 3"]


def test_with_ocr_turned_off_a_scan_is_refused_and_pointed_to_it(tmp_path):
    with pytest.raises(Refusal, match="OCR") as refused:
        run_tool("pdf_to_text", album(tmp_path / "a.pdf", flag()), ocr=False)
    assert refused.value.code == "no_text"


def test_pages_without_text_are_named(tmp_path):
    with documents.editing(source := documents.numbered(tmp_path / "a.pdf", 1)) as pdf:
        pdf.add_blank_page()
    (notice,) = run_tool("pdf_to_text", source).notices
    assert str(notice.message).startswith("Page 2 holds no text")
