"""Printed by LibreOffice, a Word file has its source's pages, and its words where they were."""

import pytest
from reportlab.lib.enums import TA_JUSTIFY
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Frame, NextPageTemplate, PageTemplate, Paragraph

from lembar.hosts.native.packages import read_asset
from tests.support.documents import noise
from tests.support.drawings import BLUE, bounds_of
from tests.support.mixed_pages import mixed_pages, with_footnote
from tests.support.office_files import GRID, flowed, sentence, table
from tests.support.page_layouts import BOLD, LEFT, MORE_PROSE, PROSE, Text, wrapped
from tests.support.readers import page_texts, picture
from tests.support.table_pages import STOCK, WHITE, fill, line, pdf_of, ruled, text
from tests.support.table_pages import picture as photograph
from tests.support.word_files import Converted, W


def in_frames(path, paragraphs, *pages, **style):
    """Each page is the left edge and the width of each of its columns. They take turns."""
    templates = [
        PageTemplate(str(at), [Frame(x, 72, width, 700) for x, width in columns])
        for at, columns in enumerate(pages)
    ]
    turns = NextPageTemplate([it.id for it in (*templates[1:], templates[0])])
    look = ParagraphStyle("body", **{"fontSize": 11, "leading": 14, "spaceAfter": 8, **style})
    BaseDocTemplate(str(path), pageTemplates=templates).build(
        [turns, *(Paragraph(it, look) for it in paragraphs)]
    )
    return path


def test_headings_lists_and_tables_stay_where_they_were(tmp_path):
    made = Converted(tmp_path, pdf_of(*mixed_pages(1, 4)))
    assert made.share_in_place(across=450, down=14) > 0.9
    assert not made.boxed_texts()


def test_text_in_columns_flows_on_and_stays_where_it_was(tmp_path):
    paragraphs = [sentence(130, seed) for seed in range(11)]
    columns = (60, 230), (305, 230)
    made = Converted(
        tmp_path,
        in_frames(tmp_path / "a.pdf", paragraphs, columns, alignment=TA_JUSTIFY, fontSize=8),
    )
    assert made.texts == paragraphs
    assert [it.get(f"{W}num") for it in made.found("cols")] == ["2"]
    assert made.share_in_place(across=70, down=14) > 0.9


def test_a_font_that_office_lacks_takes_the_same_room(tmp_path):
    (font := tmp_path / "wide.ttf").write_bytes(read_asset("fonts/NotoSans-Regular.ttf"))
    registerFont(TTFont("Wide", font))
    paragraphs = [sentence(110, seed) for seed in range(9)]
    made = Converted(
        tmp_path, in_frames(tmp_path / "a.pdf", paragraphs, [(72, 450)], fontName="Wide")
    )
    assert made.texts == paragraphs
    assert "fonts_substituted" in made.codes
    assert made.share_in_place(across=70, down=14) > 0.9


def test_facing_pages_keep_their_mirrored_margins(tmp_path):
    paragraphs = [sentence(150, seed) for seed in range(18)]
    source = in_frames(
        tmp_path / "a.pdf", paragraphs, [(110, 425)], [(60.3, 425)], alignment=TA_JUSTIFY
    )
    made = Converted(tmp_path, source)
    assert made.found("mirrorMargins", "settings")
    assert made.texts == paragraphs
    assert made.share_in_place(across=70, down=14) > 0.9


def test_pages_that_only_start_elsewhere_are_not_mirrored(tmp_path):
    paragraphs = [sentence(150, seed) for seed in range(24)]
    made = Converted(tmp_path, in_frames(tmp_path / "a.pdf", paragraphs, [(110, 350)], [(60, 350)]))
    assert not made.found("mirrorMargins", "settings")


def test_a_long_table_is_one_and_its_rows_stay_on_their_pages(tmp_path):
    rows = [
        ["Item", "Count", "Place"],
        *([f"Thing{n}", str(n), f"Shelf{n % 7}"] for n in range(90)),
    ]
    made = Converted(tmp_path, flowed(tmp_path / "a.pdf", table(rows, *GRID, widths=[120] * 3)))
    (whole,) = made.document.tables
    assert [[it.text for it in row.cells] for row in whole.rows] == rows
    assert made.share_in_place() > 0.98


def test_a_sidebar_and_a_masthead_keep_their_places_and_colours(tmp_path):
    sidebar = [
        text(30, 200 + 18 * at, it, colour=WHITE) for at, it in enumerate(["Leeds", "Excel"])
    ]
    page = [
        fill(0, 0, 170, 842, (0, 0, 1)),
        *sidebar,
        text(200, 120, "Maya", BOLD, 90),
        text(200, 138, "Operations manager"),
        *wrapped(200, PROSE, x=200, measure=340),
        *ruled(STOCK, top=330, xs=[200, 320, 440, 540]),
    ]
    made = Converted(tmp_path, pdf_of(page))
    assert made.share_in_place(down=6) > 0.97
    before, after = picture(made.source), picture(made.print)
    assert bounds_of(after, BLUE) == pytest.approx(bounds_of(before, BLUE), abs=2)


def test_text_flows_round_a_picture_and_under_a_drop_capital(tmp_path):
    beside = wrapped(100, f"{PROSE} {MORE_PROSE}", measure=380)[:4]
    rest = f"{PROSE} {MORE_PROSE}".removeprefix(" ".join(it.words for it in beside))
    opening = wrapped(300, PROSE[1:], x=LEFT + 30, measure=420)[:2]
    after = PROSE[1:].removeprefix(" ".join(it.words for it in opening))
    page = [
        photograph(462, 88, 522, 144),
        *beside,
        *wrapped(156, rest),
        Text(LEFT, 314, "T", size=44),
        *opening,
        *wrapped(328, after),
    ]
    made = Converted(tmp_path, pdf_of(page))
    assert made.texts == [f"{PROSE} {MORE_PROSE}", "T", PROSE[1:]]
    assert made.found("framePr")[0].get(f"{W}dropCap") == "drop"
    assert made.share_in_place(across=20) > 0.9


def test_footnotes_stay_on_their_page_above_a_drawing_at_its_foot(tmp_path):
    made = Converted(
        tmp_path, pdf_of([*with_footnote("pier"), line(72, 800, 522, 800)], wrapped(130, PROSE))
    )
    assert len(made.found("footnoteRef", "footnotes")) == 1
    assert made.share_in_place(across=8, down=8) > 0.95


def test_a_page_larger_than_word_takes_is_scaled(tmp_path):
    canvas = Canvas(str(source := tmp_path / "a.pdf"), (3168, 1584))
    canvas.setFont("Helvetica", 60)
    canvas.drawString(400, 1200, "Harbour plan")
    canvas.drawImage(ImageReader(noise(1)), 400, 200, 800, 600)
    canvas.save()
    made = Converted(tmp_path, source)
    section = made.document.sections[0]
    assert (section.page_width.inches, section.page_height.inches) == (22, 11)
    assert made.document.styles["Normal"].font.size.pt == 30
    assert "pages_scaled" in made.codes
    assert picture(made.print).convert("L").point(lambda it: it < 250 and 255).getbbox()[2:] == (
        pytest.approx((600, 692), abs=3)
    )


def test_a_table_wider_than_word_takes_is_split(tmp_path):
    canvas = Canvas(str(source := tmp_path / "a.pdf"), (1500, 400))
    canvas.grid(list(range(40, 1441, 20)), [300, 280, 260, 240])
    canvas.setFont("Helvetica", 6)
    for row, column in ((row, column) for row in range(3) for column in range(70)):
        canvas.drawString(44 + 20 * column, 287 - 20 * row, f"{row}x{column}")
    canvas.save()
    made = Converted(tmp_path, source)
    assert [len(it) for it in made.found("tblGrid")] == [2, 63, 7]
    assert "table_split" in made.codes
    assert made.share_in_place() == 1
    assert len(page_texts(made.print)) == 1
