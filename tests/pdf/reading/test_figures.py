"""Pictures, drawings and charts, the text that belongs to them, and the text that does not."""

import random
from itertools import combinations

import pytest

from lembar.pdf.reading import extent_index
from lembar.pdf.reading.clusters import clusters
from lembar.pdf.reading.extent import Extent
from lembar.pdf.reading.extent_index import ExtentIndex
from lembar.pdf.reading.graphics_objects import ImageObject
from tests.support.page_layouts import MORE_PROSE, PROSE, wrapped
from tests.support.table_pages import (
    GREEN,
    NAVY,
    RED,
    STOCK,
    figures,
    fill,
    grid,
    layout,
    line,
    paragraphs,
    picture,
    ruled,
    set_out,
    tables,
    text,
)

VALUES = ["0", "250", "500", "750", "1,000"]
SEASONS = ["Spring", "Summer", "Autumn", "Winter"]
TITLE, CAPTION = "Season of the year in which they sailed", "Figure 1. Passengers"
AXES = [line(150, 200, 150, 360), line(150, 360, 410, 360)]
TICKS = [
    *(text(130 - text(0, 0, it).right, 363 - 40 * n, it) for n, it in enumerate(VALUES)),
    *(text(160 + 65 * n, 376, it) for n, it in enumerate(SEASONS)),
]
BARS = [fill(165 + 65 * n, 260, 195 + 65 * n, 360, NAVY) for n in range(4)]
CURVE = [line(150, 340, 280, 220, RED), line(280, 220, 410, 300, RED)]


def labels(page):
    (figure,) = figures(page)
    return {word.text for it in figure.lines for word in it.words}


def texts(page):
    return [it.text for it in paragraphs(page)]


@pytest.mark.parametrize("plot", [BARS, CURVE], ids=["even bars", "curve"])
def test_a_chart_takes_its_ticks_and_title_and_leaves_its_caption_and_the_prose(plot):
    chart = [*AXES, *plot, *TICKS, text(192, 400, TITLE)]
    page = [*wrapped(150, PROSE), *chart, text(230, 420, CAPTION), *wrapped(450, MORE_PROSE)]
    assert labels(page) == {*VALUES, *SEASONS, *TITLE.split()}
    assert texts(page) == [PROSE, CAPTION, MORE_PROSE]


@pytest.mark.parametrize("under", [text(150, 400, TITLE), text(192, 400, TITLE + ".")])
def test_a_line_under_a_chart_that_is_off_centre_or_a_sentence_stays_text(under):
    assert texts([*AXES, *CURVE, *TICKS, under]) == [under.words]


def test_prose_beside_a_chart_stays_text():
    assert " ".join(texts([*AXES, *CURVE, *TICKS, *wrapped(205, PROSE, 420, 150)])) == PROSE


def test_a_legend_belongs_to_the_chart_whose_colours_it_shows():
    def page(colour):
        return [*AXES, *BARS, *TICKS, fill(440, 242, 448, 250, colour), text(453, 250, "Ferry")]

    assert "Ferry" in labels(page(NAVY))
    assert texts(page(GREEN)) == ["Ferry"]


def test_a_grid_with_values_on_its_bars_is_a_chart():
    values = [text(170 + 65 * n, y, "620") for n in range(4) for y in (226, 254)]
    page = [*grid(range(150, 411, 65), range(200, 361, 40)), *BARS, *values, *TICKS]
    assert tables(page) == []
    assert labels(page) == {*VALUES, *SEASONS, "620"}


def test_a_chart_may_lie_on_its_side():
    bars = [fill(150, 215 + 45 * n, 380, 240 + 45 * n) for n in range(3)]
    ticks = [text(145 + 65 * n, 385, it) for n, it in enumerate(VALUES)]
    assert labels([*AXES, *bars, *ticks]) == set(VALUES)


def test_falling_numbers_in_a_table_are_no_axis():
    rows = [[f"{90 - 10 * n}", "Kent", "Ripe"] for n in range(5)]
    page = [*grid([100, 222, 372], range(200, 301, 20)), *set_out(rows, xs=[72, 100, 222])]
    assert figures(page) == []
    assert tables(page)[0][0][-2:] == ["Kent", "Ripe"]


def test_numbered_blanks_are_no_chart():
    numbers = [text(130, 203 + 40 * n, str(n + 1)) for n in range(5)]
    assert figures([*grid([150, 410], range(200, 361, 40)), *numbers]) == []


def test_a_grid_under_curves_is_a_chart_without_any_axis():
    names = [text(160 + 130 * x, 230 + 80 * y, "tide") for x in (0, 1) for y in (0, 1)]
    page = [*grid([150, 280, 410], [200, 280, 360]), *names]
    assert (len(tables(page)), tables([*page, *CURVE])) == (1, [])


def test_a_paragraph_over_a_picture_is_one_paragraph():
    page = layout([picture(60, 100, 540, 600), *wrapped(300, PROSE, 90, 290)])
    assert [(it.text, len(it.lines)) for it in page.blocks] == [(PROSE, 5)]
    assert len(page.backdrops) == 1


def test_the_names_on_a_map_are_its_labels():
    names = [text(100 + 40 * n, 250 + 30 * n, f"Skerry{n}") for n in range(9)]
    title = wrapped(
        130, "The islands and the sounds as they were known to the first pilots", 90, 180
    )
    assert "Skerry3" in labels([picture(60, 100, 540, 600), *title, *names])


@pytest.mark.parametrize(
    "page",
    [
        [picture(5, 5, 590, 837), text(100, 300, "Annual report")],
        [fill(62, 185, 532, 245, (0.9, 0.9, 1), radius=8), *wrapped(203, PROSE)],
        [fill(68, 189, 112, 205, (0.9, 0.9, 1), radius=4), text(72, 200, "Sign up")],
    ],
    ids=["cover", "call-out", "button"],
)
def test_what_text_is_set_on_is_a_backdrop(page):
    assert (figures(page), len(layout(page).backdrops)) == ([], 1)


def test_a_figure_knows_its_objects_in_the_order_drawn():
    page = [picture(100, 100, 300, 300), line(120, 120, 200, 250), line(72, 500, 500, 500)]
    (figure,) = figures(page)
    assert [isinstance(it, ImageObject) for it in figure.objects] == [True, False]


def test_a_small_mark_is_no_figure():
    assert figures([picture(100, 100, 110, 110)]) == []


def test_pictures_in_a_row_are_one_figure_unless_they_are_apart_or_not_level():
    first = picture(100, 100, 200, 200)
    counts = [
        len(figures([first, picture(x, y, x + 100, y + 100)]))
        for x, y in [(210, 100), (230, 100), (210, 150)]
    ]
    assert counts == [1, 2, 2]


def test_a_barcode_is_a_figure_and_a_comb_is_not():
    bars = [fill(100 + 9 * n, 100, 103 + 9 * n + n % 2, 140, (0, 0, 0)) for n in range(20)]
    assert [round(it.width) for it in figures(bars)] == [175]
    assert figures(grid(range(100, 400, 14), [100, 120])) == []


def test_bars_of_several_lengths_are_a_figure_and_like_boxes_are_not():
    bars = [fill(165 + 65 * n, 300 - 20 * n, 195 + 65 * n, 360) for n in range(4)]
    assert (len(figures([*AXES, *bars])), figures([*AXES, *BARS])) == (1, [])


def test_boxes_joined_by_lines_are_a_diagram():
    pale = (0.9, 0.9, 1)
    boxes = [fill(200, y, 320, y + 40, pale) for y in (100, 180)]
    page = [*boxes, line(260, 140, 260, 180), text(240, 124, "Order"), text(240, 204, "Ship")]
    assert labels(page) == {"Order", "Ship"}


def test_an_icon_in_a_cell_is_no_figure():
    assert figures([*ruled(STOCK), picture(300, 222, 316, 238)]) == []


def scattered(chance, count):
    def box():
        x, y = chance.randint(0, 200), chance.randint(0, 200)
        width, height = (chance.choice([0, 0, 3, 10, 90]) for _side in "wh")
        return Extent(x, y, x + width, y + height)

    return [box() for _number in range(count)]


@pytest.mark.parametrize("seed", range(20))
def test_clusters_are_those_that_comparing_every_pair_gives(seed):
    boxes, reach = scattered(random.Random(seed), 10 + 4 * seed), seed % 4
    groups = {it: frozenset([it]) for it in boxes}
    for one, other in combinations(boxes, 2):
        if one.is_near(other, reach):
            groups |= dict.fromkeys(both := groups[one] | groups[other], both)
    assert set(map(frozenset, clusters(boxes, reach))) == set(groups.values())


@pytest.mark.parametrize("seed", range(5))
def test_the_index_finds_what_going_through_all_does(seed, monkeypatch):
    monkeypatch.setattr(extent_index, "_MANY", 300)
    monkeypatch.setattr(extent_index, "_MANY_QUESTIONS", 20)
    boxes = scattered(chance := random.Random(seed), 400)
    index = ExtentIndex(boxes)
    for box in scattered(chance, 40):
        assert index.near(box, seed) == [it for it in boxes if it.is_near(box, seed)]


@pytest.mark.parametrize("seed", range(25))
def test_each_word_among_any_artwork_is_placed_once(seed):
    chance, page, count = random.Random(seed), [], 0
    places = [(72 + 55 * x, 100 + 22 * y) for x in range(8) for y in range(14)]
    for x, y in chance.sample(places, 40):
        right, bottom = x + 55 * chance.randint(0, 4), y + 22 * chance.randint(0, 4)
        drawn = [line(x, y, right, y), line(x, y, x, bottom), line(x, y, right, bottom, RED, -2)]
        drawn += [fill(x, y, right, bottom, GREEN, chance.choice([0, 3]))]
        page.insert(0, chance.choice(drawn))
        page.append(text(x + 5, y + 14, str(900 - 10 * (count := count + 1))))
    read = layout(page)
    found = [word.text for it in read.lines() for word in it.words]
    assert sorted(found) == [str(it) for it in range(500, 900, 10)]
    assert not read.has_restored_text


def test_a_line_that_slants_a_little_is_a_rule_and_a_steeper_one_a_shape():
    drawn = [layout([line(100, 100, 400, 100 + it)]).artwork for it in (0.4, 3)]
    assert [(len(it.rules), len(it.shapes)) for it in drawn] == [(1, 0), (0, 1)]


def test_a_thin_bar_with_round_ends_is_a_rule_and_a_dot_a_shape():
    drawn = [layout([fill(100, 100, x, 102, radius=1)]).artwork for x in (400, 103)]
    assert [(len(it.rules), len(it.shapes)) for it in drawn] == [(1, 0), (0, 1)]


def test_a_band_of_dingbats_is_a_figure_and_a_few_are_text():
    counts = [len(figures([text(72, 200, "❖" * it, "ZapfDingbats", 16)])) for it in (30, 3)]
    assert counts == [1, 0]


def test_a_small_grid_in_a_labelled_diagram_is_part_of_it():
    def page(count):
        names = [text(110 + 50 * n, 480, f"Pump{n}") for n in range(count)]
        box = ruled([["In", "Out"], ["Low", "High"]], 250, [200, 260, 320])
        return [line(100, 100, 500, 500), line(100, 500, 500, 100), *box, *names]

    assert (len(tables(page(7))), len(tables(page(2)))) == (0, 1)


def test_boxes_with_a_sentence_in_them_are_a_form():
    boxes = [fill(100, y, 400, y + 38, (0.9, 0.9, 1)) for y in (100, 140)]
    assert figures([*boxes, text(105, 112, PROSE[:60])]) == []


def test_an_underlined_word_beside_a_chart_is_no_legend():
    page = [*AXES, *BARS, *TICKS, line(430, 254, 450, 254, NAVY), text(453, 250, "Ferry")]
    assert texts(page) == ["Ferry"]
