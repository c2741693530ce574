"""The grounds, borders, underlines and links that artwork gives to text."""

import re
import zipfile
from io import BytesIO

import openpyxl
import pytest

import lembar
from tests.support.page_layouts import HEIGHT, PROSE, wrapped
from tests.support.table_pages import (
    GREEN,
    NAVY,
    RED,
    STOCK,
    WHITE,
    fill,
    layout,
    line,
    paragraphs,
    pdf_of,
    picture,
    ruled,
    text,
)

YELLOW = (1, 1, 0)
LABELLED = [
    *ruled([STOCK[0], ["Apples", "", "12"], ["Pears", "", "7"]]),
    fill(226, 223, 270, 237, GREEN, radius=3),
    text(231, 234, "Passed", colour=WHITE),
    fill(226, 243, 270, 257, RED),
    text(231, 254, "Failed", colour=WHITE),
]


def cells(page):
    (table,) = layout(page).tables()
    return table.rows()


def words(page):
    return {word.text: word for it in layout(page).lines() for word in it.words}


@pytest.mark.parametrize(
    "band",
    [fill(72, 200, 522, 220), fill(72, 200, 522, 220, radius=6), line(72, 210, 522, 210, NAVY, 20)],
    ids=["rectangle", "rounded", "thick stroke"],
)
def test_a_white_header_keeps_its_band(band):
    rows = cells([band, *ruled(STOCK, ink=WHITE)])
    assert [[it.shading for it in row] for row in rows[:2]] == [[NAVY] * 3, [None] * 3]


def test_a_white_header_on_a_gradient_gets_a_dark_ground_and_a_black_one_none():
    band = picture(72, 200, 522, 220)
    assert all(max(it.shading) < 0.5 for it in cells([band, *ruled(STOCK, ink=WHITE)])[0])
    assert not any(it.shading for it in cells([band, *ruled(STOCK)])[0])


def test_a_label_is_the_ground_of_its_words_and_not_of_its_cell():
    found = words(LABELLED)
    assert [found[it].ground for it in ("Passed", "Failed", "Apples")] == [GREEN, RED, None]
    assert not any(it.shading for row in cells(LABELLED) for it in row)


def test_words_on_their_cells_shading_need_no_ground():
    assert words([fill(72, 200, 522, 220), *ruled(STOCK, ink=WHITE)])["Fruit"].ground is None


def test_a_highlight_is_a_ground_and_a_panel_is_not():
    sentence = text(72, 200, "Mind the step at the quay")
    assert words([fill(70, 190, 95, 203, YELLOW), sentence])["Mind"].ground == YELLOW
    assert words([fill(70, 150, 95, 260, YELLOW), sentence])["Mind"].ground is None


def test_translucent_shading_is_as_pale_as_it_shows():
    (paragraph,) = paragraphs(
        [fill(62, 185, 532, 245, (0, 0, 0), alpha=0.25), *wrapped(203, PROSE)]
    )
    assert paragraph.shading == (0.75, 0.75, 0.75)


def test_a_frame_that_is_filled_around_a_hole_is_no_shading():
    def frame(canvas):
        path = canvas.beginPath()
        path.rect(60, HEIGHT - 247, 474, 64)
        path.rect(62, HEIGHT - 245, 470, 60)
        canvas.drawPath(path, stroke=0, fill=1, fillMode=0)

    assert paragraphs([frame, *wrapped(203, PROSE)])[0].shading is None


def test_borders_keep_their_colours():
    rows = cells([*ruled(STOCK, colour=GREEN), line(72, 220, 522, 220, RED, 1.5)])
    assert rows[0][0].borders == (GREEN, GREEN, GREEN, RED)


@pytest.mark.parametrize(
    ("stroke", "is_underline"),
    [
        (line(72, 201.5, 94, 201.5), True),
        (line(72, 205, 94, 205), False),
        (line(72, 201.5, 300, 201.5), False),
        (line(72, 201.5, 80, 201.5), False),
        (line(72, 201.5, 94, 201.5, width=2.5), False),
    ],
    ids=["underline", "too low", "a blank", "too short", "too thick"],
)
def test_an_underline_lies_close_under_its_word(stroke, is_underline):
    found = words([text(72, 200, "Mind the step"), stroke])
    assert (found["Mind"].is_underlined, found["step"].is_underlined) == (is_underline, False)


def test_a_link_takes_the_word_that_it_covers_and_not_the_one_that_it_grazes():
    def link(canvas):
        canvas.linkURL("https://example.org/", (70, HEIGHT - 203, 99, HEIGHT - 190))

    found = words([text(72, 200, "Mind the step"), link])
    assert (found["Mind"].link, found["the"].link) == ("https://example.org/", "")


@pytest.mark.parametrize(
    ("y", "right", "is_border"), [(206, 522, True), (222, 522, False), (206, 250, False)]
)
def test_a_rule_across_the_column_close_under_a_paragraph_is_its_border(y, right, is_border):
    page = [text(72, 200, "Timetable", size=14), line(72, y, right, y), *wrapped(250, PROSE)]
    assert bool(paragraphs(page)[0].rule_below) is is_border


def converted(tmp_path, tool, page):
    (source := tmp_path / "a.pdf").write_bytes(pdf_of(page))
    return BytesIO(lembar.run(tool, source).files[0].read())


def test_word_shades_a_labels_run_and_colours_the_borders(tmp_path):
    page = [*LABELLED, line(72, 220, 522, 220, NAVY, 1.5)]
    xml = (
        zipfile.ZipFile(converted(tmp_path, "pdf_to_word", page)).read("word/document.xml").decode()
    )
    (run,) = (it for it in re.findall("<w:r>.*?</w:r>", xml) if "Failed" in it)
    assert re.findall('<w:shd [^>]*w:fill="(.*?)"', run) == ["FF0000"]
    assert re.search('<w:bottom [^>]*w:color="000080"', xml)


def test_excel_shows_a_labels_words_on_its_colour(tmp_path):
    cell = openpyxl.load_workbook(converted(tmp_path, "pdf_to_excel", LABELLED)).active["B3"]
    assert (cell.value, cell.fill.fgColor.rgb, cell.font.color.rgb) == (
        "Failed",
        "FFFF0000",
        "FFFFFFFF",
    )


def test_the_top_rule_of_a_table_is_no_border_of_the_paragraph_above():
    page = [text(72, 194, "Timetable", size=14), *ruled(STOCK), *wrapped(320, PROSE)]
    assert paragraphs(page)[0].rule_below is None


def test_shading_with_a_margin_is_its_cells_and_a_wide_label_is_not():
    found = [cells([fill(222 + it, 223, 372 - it, 237, RED), *ruled(STOCK)]) for it in (4, 25)]
    assert [rows[1][1].shading for rows in found] == [RED, None]
