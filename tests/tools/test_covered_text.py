import io
import zipfile

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pikepdf import Dictionary, Name
from PIL import Image, ImageChops

from lembar.pdf.document.opener import open_document
from lembar.pdf.reading.reader import Reader
from tests.support import covered_pages as pages
from tests.support.covered_pages import BOX, COVERS, LOOK_ALIKES, SECRET
from tests.support.drawn_pages import Drawing, images_in, line
from tests.support.readers import assert_sound, holds, page_texts, picture
from tests.support.running import input_file, run_tool

LEFT_OUT = "covered_text_left_out"


@pytest.fixture
def drawing(tmp_path):
    return Drawing(tmp_path / "a.pdf")


def parts_of(path, ending):
    with zipfile.ZipFile(path) as package:
        return [package.read(name) for name in package.namelist() if name.endswith(ending)]


def look_the_same(one, other):
    """But for the faint difference between printers' black and the screen's."""
    difference = ImageChops.difference(picture(one, dpi=144), picture(other, dpi=144))
    return difference.convert("L").getextrema()[1] < 40


@pytest.mark.parametrize("name", COVERS)
def test_a_covered_word_stays_out_of_the_text(drawing, name):
    COVERS[name](drawing)
    result = run_tool("pdf_to_text", drawing.save())
    assert result.path.read_text().replace("none", "").split() == ["The", "salary", "is"]
    assert LEFT_OUT in result.codes


@pytest.mark.parametrize("name", COVERS)
def test_sanitizing_removes_a_covered_word_and_the_page_looks_the_same(drawing, name):
    COVERS[name](drawing)
    result = run_tool("sanitize_pdf", drawing.save())
    assert_sound(result.path)
    assert not holds(result.path, SECRET)
    assert holds(result.path, "The salary is")
    assert look_the_same(result.path, drawing.path)
    assert result.codes & {"covered_text_removed", "layers_removed"}


@pytest.mark.parametrize("name", LOOK_ALIKES)
def test_a_word_that_shows_is_kept(drawing, name):
    LOOK_ALIKES[name](drawing)
    converted = run_tool("pdf_to_text", drawing.save())
    assert SECRET in converted.path.read_text()
    sanitized = run_tool("sanitize_pdf", drawing.path)
    assert holds(sanitized.path, SECRET)
    assert look_the_same(sanitized.path, drawing.path)
    assert not {LEFT_OUT, "covered_text_removed"} & (converted.codes | sanitized.codes)


@pytest.mark.parametrize("name", COVERS)
def test_redaction_still_finds_a_covered_word(drawing, name):
    COVERS[name](drawing)
    result = run_tool("redact_pdf", drawing.save(), terms=[SECRET])
    assert not holds(result.path, SECRET)


@pytest.mark.parametrize("tool", ["pdf_to_word", "pdf_to_powerpoint", "pdf_to_excel"])
def test_office_files_leave_a_covered_word_out_and_name_its_page(drawing, tool):
    drawing.page(line("A first page"))
    rules = b"".join(b"15 %d 200 20 re S " % y for y in (214, 194, 174)) + b"110 174 m 110 234 l S "
    cells = line("Item", y=220) + line("Sum", 120, 220) + line("Tax", y=180) + line("12", 120, 180)
    pages.drawn(rules + cells, b"1 g %b f" % BOX)(drawing)
    result = run_tool(tool, drawing.save())
    xml = b"".join(parts_of(result.path, ".xml"))
    assert b"salary" in xml
    assert SECRET.encode() not in xml
    assert ["page 2 " in str(it.message) for it in result.notices if it.code == LEFT_OUT] == [True]


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize("tool", ["pdf_to_word", "pdf_to_powerpoint"])
@pytest.mark.parametrize(
    "cover",
    [
        {"kind": "Square", "IC": [0]},
        {"kind": "Redact"},
        {"kind": "Ink", "InkList": [[115, 204, 167, 204]], "C": [0], "BS": {"/W": 18}},
    ],
)
def test_a_picture_does_not_show_what_an_annotation_hides(drawing, tool, cover, rotation):
    photo = Image.new("RGB", (100, 100), "blue")
    photo.paste("red", (21, 43, 60, 50))
    page = pages.drawn(
        b"q 100 0 0 100 100 150 cm /I Do Q",
        words=line("A photo", y=40),
        XObject=pages.pictures(photo),
    )
    pages.annotated(page=page, **cover)(drawing).Rotate = rotation
    (data,) = parts_of(run_tool(tool, drawing.save()).path, (".png", ".jpeg"))
    colours = [it for _count, it in Image.open(io.BytesIO(data)).convert("RGB").getcolors(1 << 24)]
    assert any(blue > 200 > red for red, _green, blue in colours)
    assert not any(red > 200 > green for red, green, _blue in colours)


def test_redaction_finds_a_covered_word_that_is_drawn_from_its_end(drawing):
    letters = b"".join(line(it, x=155 - 7 * at) for at, it in enumerate(SECRET[::-1]))
    drawing.page(pages.BODY + letters + BOX + b" f")
    result = run_tool("redact_pdf", drawing.save(), terms=[SECRET])
    assert page_texts(result.path) == ["The salary is"]


def test_only_the_covered_digits_of_a_number_go(drawing):
    drawing.page(line("Card 4111222233334444") + b"48 196 81 14 re f")
    assert run_tool("pdf_to_text", drawing.save()).path.read_text().split() == ["Card", "4444"]
    assert page_texts(run_tool("sanitize_pdf", drawing.path).path) == ["Card 4444"]


def test_a_line_to_write_on_stays_under_a_box_above_it(drawing):
    drawing.page(line("Name") + line("_____", x=120) + b"1 g 117 200 48 12 re f")
    assert "_____" in run_tool("pdf_to_text", drawing.save()).path.read_text()


def test_a_corrected_figure_reads_as_it_shows(drawing):
    drawing.page(line("Pay 100", x=96) + b"1 g %b f 0 g " % BOX + line("900", x=120))
    assert run_tool("pdf_to_text", drawing.save()).path.read_text().split() == ["Pay", "900"]


def test_a_covered_heading_makes_no_bookmark(drawing):
    prose = b"".join(line("Some plain words of the body", y=y) for y in (160, 146, 132))
    page = pages.drawn(words=line("Report", size=20) + line("mum", 120, size=20) + prose)
    pages.annotated("Square", IC=[0], page=page)(drawing)
    result = run_tool("edit_bookmarks", drawing.save(), from_headings=True)
    assert LEFT_OUT in result.codes
    with pikepdf.open(result.path) as pdf:
        assert pdf.Root.Outlines.First.Title == "Report"


def test_a_comparison_does_not_quote_a_covered_word(drawing, tmp_path):
    old = Drawing(tmp_path / "old.pdf")
    old.page(pages.BODY)
    COVERS["black box"](drawing)
    result = run_tool("compare_pdf", old.save(), drawing.save())
    assert LEFT_OUT in result.codes
    assert SECRET not in str(result.reports)


def test_a_reader_can_be_asked_for_the_covered_words_too(drawing):
    COVERS["black box"](drawing)
    reader = Reader(open_document(input_file(drawing.save())), covered=True)
    assert [it.text for it in reader.page(0).lines()] == [f"The salary is {SECRET}"]


def test_what_is_marked_for_redaction_is_not_converted_and_sanitizing_says_so(drawing):
    pages.annotated("Redact", IC=[0])(drawing)
    assert SECRET not in run_tool("pdf_to_text", drawing.save()).path.read_text()
    assert "redactions_not_applied" in run_tool("sanitize_pdf", drawing.path).codes


def test_sanitizing_takes_a_covered_word_out_of_tags_and_links(drawing):
    page = pages.drawn(b"/P <</MCID 0>> BDC", b"EMC %b f" % BOX)(drawing)
    drawing.tag(page, 0, ActualText=f"The salary is {SECRET}")
    for address, edges in (
        (f"mailto:{SECRET}@a.org", pages.EDGES),
        ("https://kept.org", (20, 195, 60, 212)),
    ):
        drawing.annotate(page, "Link", edges, A=Dictionary(S=Name.URI, URI=address))
    result = run_tool("sanitize_pdf", drawing.save())
    assert (holds(result.path, SECRET), holds(result.path, "kept.org")) == (False, True)


def test_sanitizing_leaves_a_shared_form_whole_where_it_shows(drawing):
    shared = {"/X": drawing.form(pages.BODY + pages.WORD)}
    drawing.page(b"/X Do %b f" % BOX, XObject=shared)
    drawing.page(b"/X Do", XObject=shared)
    result = run_tool("sanitize_pdf", drawing.save())
    assert page_texts(result.path) == ["The salary is", f"The salary is {SECRET}"]


def test_sanitizing_removes_words_outside_the_crop_box(drawing):
    pages.drawn()(drawing).CropBox = [0, 0, 110, 300]
    assert not holds(run_tool("sanitize_pdf", drawing.save()).path, SECRET)
    assert holds(run_tool("sanitize_pdf", drawing.path, covered_text=False).path, SECRET)
    assert LEFT_OUT not in run_tool("pdf_to_text", drawing.path).codes


def test_removing_comments_does_not_lay_bare_what_one_covered(drawing):
    COVERS["square"](drawing)
    assert not holds(run_tool("sanitize_pdf", drawing.save(), comments=True).path, SECRET)


@pytest.mark.parametrize("words", [pages.RECOGNISED, b""])
def test_sanitizing_clears_a_scan_under_a_box(drawing, words):
    scan = Image.new("RGB", (300, 300), "white")
    scan.paste("red", (120, 91, 160, 102))
    pages.drawn(pages.SCAN, b"1 g %b f" % BOX, words, XObject=pages.pictures(scan=scan))(drawing)
    result = run_tool("sanitize_pdf", drawing.save())
    assert "covered_scan_cleared" in result.codes
    assert [it.getpixel((140, 96)) for it in images_in(result.path)] == [(0, 0, 0)]
    assert look_the_same(result.path, drawing.path)


def test_sanitizing_tells_of_the_text_under_a_scan(drawing):
    LOOK_ALIKES["plain text under a scan"](drawing)
    assert "invisible_text_left" in run_tool("sanitize_pdf", drawing.save()).codes


def test_a_photo_behind_a_title_panel_is_no_scan(drawing):
    pages.drawn(pages.SCAN + b"1 g %b f 0 g" % BOX, XObject=pages.pictures())(drawing)
    assert run_tool("sanitize_pdf", drawing.save()).codes == {"nothing_found"}


def test_sanitizing_tells_of_what_it_could_not_remove(drawing):
    field = pages.annotated(
        "Widget", pages.WORD, pages.drawn(words=pages.BODY), FT=Name.Tx, T="a", V=SECRET
    )
    pages.annotated("Square", IC=[0], page=field)(drawing)
    pages.drawn(
        pages.SCAN, b"14 w 117 204 m 165 204 l S", pages.RECOGNISED, XObject=pages.pictures()
    )(drawing)
    LOOK_ALIKES["damage"](drawing)
    told = {it.code: str(it.detail) for it in run_tool("sanitize_pdf", drawing.save()).notices}
    assert told["covered_text_left"] == "Pages: 1-2."
    assert (told["invisible_text_left"], told["pages_not_checked"]) == ("Pages: 2.", "Pages: 3.")
    assert {"comments_left", "field_values_left"} < told.keys()


_PLACES = st.integers(0, 140)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.tuples(_PLACES, st.integers(190, 215), _PLACES, st.integers(1, 25)), max_size=4))
def test_the_converted_letters_are_those_that_sanitizing_keeps(tmp_path_factory, boxes):
    drawing = Drawing(tmp_path_factory.mktemp("boxes") / "a.pdf")
    covers = b"".join(b"%d %d %d %d re f " % box for box in boxes)
    drawing.page(line("abcdefghijklmnopqrstuvw") + line("X", y=20) + covers)
    (kept,) = page_texts(run_tool("sanitize_pdf", drawing.save()).path)
    converted = run_tool("pdf_to_text", drawing.path).path.read_text()
    assert sorted("".join(converted.split())) == sorted("".join(kept.split()))
