"""Slides that can be edited, and that look like their pages."""

import zipfile

import pptx
import pytest
from pikepdf import Dictionary, Name
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from tests.support.covered_pages import states
from tests.support.drawn_pages import Drawing, line, word_places
from tests.support.judges import printed
from tests.support.office_files import GRID, flowed, sentence, table
from tests.support.office_validity import assert_valid
from tests.support.running import run_tool

ROWS = [["Item", "Year", "Sum"], ["Coffee", "2030", "1,250"], ["Tea", "2031", "980"]]
ITEMS = ["Plant the seed", "Water it well", "Pick the fruit"]


@pytest.fixture
def drawing(tmp_path):
    return Drawing(tmp_path / "a.pdf")


def converted(source, **options):
    """The slides and the notices' codes."""
    result = run_tool("pdf_to_powerpoint", source, **options)
    assert_valid(result.path)
    return list(pptx.Presentation(result.path).slides), result.codes


def texts(slide):
    """Those of each box's paragraphs."""
    boxes = (it for it in slide.shapes if it.has_text_frame and it.text_frame.text)
    return [[it.text for it in box.text_frame.paragraphs] for box in boxes]


def named(slide, name):
    return [it for it in slide.shapes if it.name.startswith(name)]


def listed(*items):
    """Each is an indent, a marker and its words."""
    return b"".join(
        line(marker, 20 + indent, 200 - 20 * at) + line(words, 40 + indent, 200 - 20 * at)
        for at, (indent, marker, words) in enumerate(items)
    )


def test_the_largest_line_at_the_top_is_the_title(drawing):
    drawing.page(
        line("Harvest", y=260, size=24)
        + line("Up by half", y=90, size=36)
        + line("In a year", y=60)
    )
    drawing.page(
        line("All of this page is prose, and is set") + line("in the same size of type.", y=186)
    )
    (first, second), _codes = converted(drawing.save())
    assert (first.shapes.title.text, first.slide_layout.name) == ("Harvest", "Title Only")
    assert (second.shapes.title, second.slide_layout.name) == (None, "Blank")


def test_a_list_is_one_box_with_bullets_and_levels(drawing):
    drawing.page(
        line("Plan", y=260, size=24)
        + listed((0, "-", ITEMS[0]), (20, "-", ITEMS[1]), (0, "-", ITEMS[2]))
    )
    (slide,), _codes = converted(drawing.save())
    _title, body = slide.placeholders
    assert [(it.text, it.level) for it in body.text_frame.paragraphs] == list(
        zip(ITEMS, (0, 1, 0), strict=True)
    )
    assert body._element.xpath(".//a:buChar/@char") == ["-"] * 3


@pytest.mark.parametrize(
    ("markers", "starts"),
    [
        (("1.", "2.", "3."), [1, 1, 1]),
        (("4\\)", "5\\)", "9\\)"), [4, 4, 9]),
        (("1.", "1.", "2."), [1, 2]),
    ],
)
def test_powerpoint_counts_the_items_that_it_would_number_alike(drawing, markers, starts):
    drawing.page(
        listed(*((0, marker, words) for marker, words in zip(markers, ITEMS, strict=True)))
    )
    (slide,), _codes = converted(drawing.save())
    assert [int(it.get("startAt", 1)) for it in slide._element.xpath(".//a:buAutoNum")] == starts
    assert sum(it[0].isdigit() for it in texts(slide)[0]) == len(ITEMS) - len(starts)


@pytest.mark.parametrize(
    ("mark", "is_bullet"),
    [(b"28 %d 4 4 re f", True), (b"1 0 0 rg 28 %d 4 4 re f", False), (b"24 %d 9 9 re S", False)],
    ids=["bullet", "legend", "tick box"],
)
def test_a_drawn_bullet_becomes_a_real_one(drawing, mark, is_bullet):
    marks = b"".join(b"q %b Q " % (mark % (202 - 20 * at)) for at in range(3))
    drawing.page(marks + b"".join(line(it, 40, 200 - 20 * at) for at, it in enumerate(ITEMS)))
    (slide,), _codes = converted(drawing.save())
    assert len(slide._element.xpath(".//a:buChar")) == 3 * is_bullet
    assert len(named(slide, "Shape")) == 3 * (not is_bullet)


def test_labels_in_a_row_get_a_box_each(drawing):
    drawing.page(line("Office manager") + line("2030", 240))
    (slide,), _codes = converted(drawing.save())
    assert texts(slide) == [["Office manager"], ["2030"]]


def test_a_line_in_the_middle_is_centred_unless_it_lines_up_with_others(drawing):
    drawing.page(line("Thank you", 122))
    drawing.page(line("Thank you", 122) + line("Bye", 122, 170))
    slides, _codes = converted(drawing.save())
    assert [set(it._element.xpath(".//a:pPr/@algn")) for it in slides] == [{"ctr"}, {"l"}]


def test_a_table_is_a_table_with_its_spans_borders_and_shading(tmp_path):
    style = [
        ("GRID", (0, 0), (-1, -1), 2, "red"),
        ("BACKGROUND", (0, 0), (-1, 0), "yellow"),
        ("SPAN", (0, 3), (1, 3)),
    ]
    source = flowed(tmp_path / "a.pdf", table([*ROWS, ["In all", "", "2,230"]], *style, widths=90))
    (slide,), _codes = converted(source)
    (frame,) = named(slide, "Table")
    cells = [list(row.cells) for row in frame.table.rows]
    assert [[it.text for it in row] for row in cells[:3]] == ROWS
    assert (cells[3][0].span_width, str(cells[0][0].fill.fore_color.rgb)) == (2, "FFFF00")
    assert set(frame._element.xpath(".//a:lnB/@w | .//a:lnB//@val")) == {"25400", "FF0000"}
    assert not named(slide, "Shape")


def test_shading_does_not_hide_what_is_drawn_in_a_cell(drawing):
    cells = [
        (20 + 80 * x, 200 - 30 * y, words)
        for y, row in enumerate(ROWS)
        for x, words in enumerate(row)
    ]
    grid = b"".join(
        b"%d %d 80 30 re S %b" % (x, y, line(words, x + 4, y + 10)) for x, y, words in cells
    )
    drawing.page(b"q 1 1 0 rg 20 200 240 30 re f 1 0 0 rg 80 208 m 94 208 l 87 222 l f Q " + grid)
    (slide,), _codes = converted(drawing.save())
    assert [str(it.fill.fore_color.rgb) for it in named(slide, "Shape")] == ["FFFF00", "FF0000"]
    assert not named(slide, "Table")[0]._element.xpath(".//a:tcPr/a:solidFill")


def test_a_long_table_is_cut_where_powerpoint_ends_one(tmp_path):
    rows = [[f"Row {at}", str(at)] for at in range(80)]
    small = [("FONTSIZE", (0, 0), (-1, -1), 5), ("LEADING", (0, 0), (-1, -1), 6)]
    tight = [(side, (0, 0), (-1, -1), 0.5) for side in ("TOPPADDING", "BOTTOMPADDING")]
    (slide,), _codes = converted(flowed(tmp_path / "a.pdf", table(rows, *GRID, *small, *tight)))
    assert [len(it.table.rows) for it in named(slide, "Table")] == [75, 5]


def test_links_lead_to_slides_and_addresses(drawing):
    pages = [
        drawing.page(line("Next") + line("Web", y=100) + line("Lost", y=50)) for _page in range(3)
    ]
    for box, target in (((15, 195, 60, 212), 2), ((200, 200, 250, 250), 0), ((15, 45, 60, 62), 1)):
        drawing.annotate(pages[0], "Link", box, Dest=[pages[target], Name.Fit])
    web = Dictionary(S=Name.URI, URI="https://example.org/100% a#b#c")
    drawing.annotate(pages[0], "Link", (15, 95, 60, 112), A=web)
    slides, codes = converted(drawing.save(), pages="1,3")
    runs = {
        it.text: it
        for box in slides[0].shapes
        for own in box.text_frame.paragraphs
        for it in own.runs
    }
    (jump,) = runs["Next"]._r.xpath(".//a:hlinkClick/@r:id")
    assert slides[0].part.related_part(jump).slide == slides[1]
    assert runs["Web"].hyperlink.address == "https://example.org/100%25%20a#b%23c"
    assert named(slides[0], "Link")[0].click_action.target_slide == slides[0]
    assert runs["Lost"].hyperlink.address is None
    assert "links_left_out" in codes


@pytest.mark.parametrize(
    ("papers", "size", "is_scaled"),
    [
        ([(300, 400), (600, 400), (600, 400)], (600, 400), False),
        ([(600, 800), (300, 400), (300, 400)], (300, 400), True),
        ([(8064, 4000)], (4032, 2000), True),
        ([(200, 40)], (200, 72), False),
    ],
)
def test_slides_have_the_size_of_most_pages_within_powerpoints_limits(
    tmp_path, papers, size, is_scaled
):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    for paper in papers:
        canvas.setPageSize(paper)
        canvas.drawString(10, 15, "Harvest")
        canvas.showPage()
    canvas.save()
    slides, codes = converted(tmp_path / "a.pdf")
    deck = slides[0].part.package.presentation_part.presentation
    assert (deck.slide_width.pt, deck.slide_height.pt) == size
    assert ("pages_scaled" in codes) == is_scaled


def test_the_fill_of_the_whole_page_is_the_background(drawing):
    drawing.page(b"0 0 1 rg 0 0 300 300 re f 1 g " + line("Night"))
    (slide,), _codes = converted(drawing.save())
    assert str(slide.background.fill.fore_color.rgb) == "0000FF"
    assert not named(slide, "Shape")


def test_comments_and_fields_get_a_notice_and_a_drawing_none(drawing):
    page = drawing.page(line("Harvest"))
    drawing.annotate(page, "Square", C=[1, 0, 0])
    assert not converted(drawing.save())[1]
    drawing.annotate(page, "Text", Contents="Check this")
    drawing.annotate(page, "Widget", FT=Name.Tx, T="name")
    assert converted(drawing.save())[1] == {"annotations_left_out", "fields_became_text"}


def test_paragraphs_flow_and_print_where_they_stood(tmp_path):
    styles = [
        ParagraphStyle("a", fontName="Helvetica", spaceAfter=9),
        ParagraphStyle("b", fontName="Times-Roman", alignment=4, firstLineIndent=20, spaceAfter=9),
        ParagraphStyle("c", fontName="Helvetica-Bold", fontSize=8, leading=14, leftIndent=40),
    ]
    prose = [sentence(70, seed) for seed in range(3)]
    source = flowed(
        tmp_path / "a.pdf", "# Harvest", *map(Paragraph, prose, styles), table(ROWS, *GRID)
    )
    result = run_tool("pdf_to_powerpoint", source).path
    (slide,) = pptx.Presentation(result).slides
    assert set(prose) <= {it for box in texts(slide) for it in box}
    wanted, found = word_places(source), word_places(printed(result))
    assert wanted.keys() == found.keys()
    for word, (left, top) in wanted.items():
        assert found[word] == (pytest.approx(left, abs=12), pytest.approx(top, abs=5)), word


def test_the_package_has_the_parts_that_powerpoint_expects(drawing):
    drawing.page(line("Harvest"))
    names = zipfile.ZipFile(run_tool("pdf_to_powerpoint", drawing.save()).path).namelist()
    assert {"ppt/presProps.xml", "ppt/viewProps.xml", "ppt/tableStyles.xml"} <= set(names)


def test_an_underline_goes_with_its_word_and_a_mastheads_rule_is_a_shape(drawing):
    masthead = line("News", 40, 200, 80) + b"20 195 240 1 re f "
    drawing.page(masthead + line("Harvest", y=100) + b"20 98 41 0.5 re f")
    (slide,), _codes = converted(drawing.save())
    assert slide._element.xpath(".//a:r[a:rPr/@u='sng']/a:t/text()") == ["Harvest"]
    assert [round(it.width.pt) for it in named(slide, "Shape")] == [240]


def test_a_watermark_is_turned_and_faint(drawing):
    watermark = b"q /Faint gs 0.7071 0.7071 -0.7071 0.7071 100 0 cm %b Q " % line(
        "DRAFT", 50, 50, 40
    )
    drawing.page(watermark + line("The harvest was good"), ExtGState=states())
    (slide,), _codes = converted(drawing.save())
    under, _words = slide.shapes
    assert (under.rotation, under._element.xpath(".//a:alpha/@val")) == (315, ["40000"])


@pytest.mark.parametrize(("size", "is_kept"), [(18, True), (9, False)])
def test_only_large_type_keeps_a_font_that_other_readers_lack(drawing, size, is_kept):
    page = drawing.page(line("The harvest was good", size=size))
    font = page.Resources.Font.F
    font.BaseFont, font.FirstChar, font.Widths = Name.Verdana, 32, [560] * 95
    (slide,), codes = converted(drawing.save())
    assert (set(slide._element.xpath(".//a:latin/@typeface")) == {"Verdana"}) == is_kept
    assert ("fonts_substituted" in codes) != is_kept


@pytest.mark.parametrize(("rule", "tables"), [("GRID", 1), ("LINEBELOW", 0)])
def test_an_unruled_table_of_many_merged_cells_is_left_as_boxes(tmp_path, rule, tables):
    rows = [["Item", "Year", "Share", "Sum"]]
    for at in range(4):
        rows += [[f"Tea {at}", "2030", "12", "980"], ["Carried over from last year", "", "3", "45"]]
    spans = [("SPAN", (0, y), (1, y)) for y in range(2, len(rows), 2)]
    lines = (rule, (0, 0), (-1, -1), 0.5, "black")
    source = flowed(tmp_path / "a.pdf", table(rows, lines, *spans, widths=80))
    assert run_tool("pdf_to_excel", source).path
    (slide,), _codes = converted(source)
    assert len(named(slide, "Table")) == tables
    assert slide._element.xpath(".//a:t/text()").count("980") == 4
