"""What is a table, and what is only set like one."""

import pytest

from tests.support.page_layouts import BOLD, MONO, MORE_PROSE, PROSE, wrapped
from tests.support.table_pages import (
    NAVY,
    STOCK,
    WHITE,
    XS,
    fill,
    grid,
    line,
    ruled,
    set_out,
    tables,
    text,
)

PALE = (0.9, 0.9, 0.9)
YS = [200, 220, 240, 260, 280]
PAIR = [["Your reference", "Harbour dues"], ["Our reference", "Winter season"]]
SUMMARY = [["Opening balance", "480.00"], ["Paid out", "65.00"], ["Closing balance", "415.00"]]
ENTRIES = [["Date", "Details", "Out", "Balance"]] + [
    [f"0{day}/03/2026", "Chandler", "13.00", f"{480 - 13 * day}.00"] for day in range(1, 5)
]
FOUR = [72, 180, 320, 420]


def test_rules_bound_a_table_whose_cells_are_mostly_words():
    rows = [["Berth", "Keeper", "State"], ["North", "", "Silted"]]
    assert tables(ruled(rows)) == [rows]


def test_a_frame_around_prose_is_no_table():
    assert tables([*grid([60, 540], [180, 300]), *wrapped(200, PROSE + " " + MORE_PROSE)]) == []


def test_the_edges_of_shaded_cells_serve_as_rules():
    rows = [["Berth", "Keeper"], ["North", "Ida"]]
    cells = [fill(x, y, x + 149, y + 19, PALE) for x in XS[:2] for y in YS[:2]]
    assert tables([*cells, *set_out(rows)]) == [rows]
    assert tables(set_out(rows)) == []


def test_rules_in_pieces_and_double_rules_are_one():
    rows = [["Berth", "Keeper"], ["North", "Ida"]]
    level = [line(x + 1, y, x + 149, y) for x in XS[:2] for y in (200, 220, 221.5, 240)]
    assert tables([*level, *(line(x, 200, x, 240) for x in XS[:3]), *set_out(rows)]) == [rows]


def test_a_caption_and_a_note_in_the_frame_are_no_rows():
    frame = grid([72, 522], [180, 300])
    around = text(77, 194, "Table 2. Fruit in store"), text(77, 294, "Source: the keeper")
    assert tables([*frame, *ruled(STOCK), *around]) == [STOCK]


def test_graph_paper_with_a_few_words_is_no_table():
    words = [text(75 + 40 * n, 214 + 40 * (n // 2), "peg") for n in range(10)]
    assert tables([*grid(range(72, 480, 40), range(200, 401, 20)), *words]) == []


def test_a_posters_boxes_are_no_table():
    """Its stripes make a fine grid, over which a few headings spread."""
    stripes = [line(x, 100, x, 128) for x in range(72, 523, 18)]
    words = [text(90, 118, "Fair"), text(400, 118, "June")] + [
        text(90, y, it) for y, it in [(160, "Music all day"), (210, "Boats"), (260, "Tea")]
    ]
    walls = [line(x, 100, x, 280) for x in (72, 522)]
    floors = [line(72, y, 522, y) for y in (100, 128, 180, 230, 280)]
    assert tables([*stripes, *walls, *floors, *words]) == []


def test_three_aligned_rows_are_a_table_and_two_are_not():
    rows = [*PAIR, ["Your contact", "Ida Roos"]]
    assert tables(set_out(rows)) == [rows]
    assert tables(set_out(PAIR)) == []


def test_two_rows_are_a_table_between_rules_or_with_numbers():
    assert tables([*set_out(PAIR), line(72, 200, 330, 200), line(72, 240, 330, 240)]) == [PAIR]
    rows = [["Fruit", "Crates", "Price"], ["Apples", "12", "4.50"]]
    assert tables(set_out(rows)) == [rows]


def test_a_wide_space_or_a_caption_parts_two_tables():
    assert tables([*set_out(STOCK), *set_out(STOCK, top=330)]) == [STOCK, STOCK]
    caption = text(77, 294, "Table 2")
    assert tables([*set_out(STOCK), caption, *set_out(STOCK, top=300)]) == [STOCK, STOCK]


def test_a_summary_over_a_statement_is_a_table_of_its_own():
    page = [*set_out(SUMMARY, xs=[72, 200], pitch=16), *set_out(ENTRIES, 262, FOUR, 16)]
    assert tables(page) == [SUMMARY, ENTRIES]


def test_a_row_of_values_after_a_space_stays_in_its_table():
    page = [*set_out(SUMMARY, xs=FOUR, pitch=16), *set_out(ENTRIES[1:], 262, FOUR, 16)]
    assert len(tables(page)) == 1


def test_a_heading_over_the_columns_joins_the_table_and_a_title_does_not():
    (table,) = tables([text(377, 200, "Stock"), *set_out(STOCK)])
    assert "Stock" in table[0][2]
    assert tables([text(377, 200, "Stock", size=14), *set_out(STOCK)]) == [STOCK]


def test_the_last_rows_second_line_joins_the_table_and_a_note_does_not():
    assert tables([*set_out(STOCK), text(227, 286, "and Angus")])[0][-1][1].endswith("and Angus")
    assert tables([*set_out(STOCK), text(227, 284, "and Angus", size=8)]) == [STOCK]


def test_a_subheading_across_the_columns_does_not_end_the_table():
    across = text(77, 294, "Fruit that comes from beyond the sea, by ship")
    assert len(tables([*set_out(STOCK), across, *set_out(STOCK[1:], top=300)])) == 1


def titled(pages):
    titles = ["Preface", "The quay", "The ferry", "The island", "Index"]
    return [list(it) for it in zip(titles, pages, strict=True)]


@pytest.mark.parametrize("pages", [["1", "4", "9", "9", "30"], ["ii", "iv", "1", "9", "30"]])
def test_a_table_of_contents_is_no_table(pages):
    assert tables(set_out(titled(pages))) == []


def test_counts_in_no_order_are_a_table():
    rows = titled(["12", "4", "9", "2", "30"])
    assert tables(set_out(rows)) == [rows]


@pytest.mark.parametrize("marks", [["3.1", "3.2", "4.1"], ["•", "•", "•"], ["7-1", "7-2", "7-3"]])
def test_a_list_with_hanging_marks_is_no_table(marks):
    rows = [[it, "The hirer pays the dues"] for it in marks]
    assert tables(set_out(rows, xs=[72, 125])) == []


def test_measures_before_their_names_are_a_table():
    rows = [["3.1", "Depth at the quay"], ["3.8", "Depth at the bar"], ["4.6", "Depth outside"]]
    assert tables(set_out(rows, xs=[72, 125])) == [rows]


def test_a_program_with_aligned_comments_is_no_table_even_between_rules():
    rows = [["open(gate);", "// first"], ["fill(lock);", "// then"], ["shut(gate);", "// last"]]
    rules = line(72, 200, 280, 200), line(72, 260, 280, 260)
    assert tables([*set_out(rows, font=MONO), *rules]) == []


def test_a_typed_table_is_one():
    assert tables(set_out(STOCK, font=MONO)) == [STOCK]


def test_aligned_equations_are_no_table():
    rows = [["x", "= a + b", "(1)"], ["y", "= 2a - c", "(2)"], ["z", "= x + y", "(3)"]]
    assert tables(set_out(rows)) == []


def test_a_table_of_equations_with_a_header_is_one():
    rows = [["Case", "Size"], ["A", "n = 12"], ["B", "n = 40"], ["C", "n = 7"]]
    assert tables(set_out(rows, head=BOLD)) == [rows]


def columns_of_prose():
    return [
        it
        for x, words in [(80, PROSE), (305, MORE_PROSE)]
        for y in (215, 330)
        for it in wrapped(y, words, x, 205)
    ]


def test_columns_of_prose_in_a_frame_with_a_rule_between_are_no_table():
    assert tables([*grid([72, 297, 522], [200, 440]), *columns_of_prose()]) == []


def test_cells_of_prose_with_a_rule_between_their_rows_are_a_table():
    (table,) = tables([*grid([72, 297, 522], [200, 314, 440]), *columns_of_prose()])
    assert table[-1] == [PROSE, MORE_PROSE]


def test_a_coloured_label_makes_no_column():
    labels = [fill(260, y + 3.5, 310, y + 16.5, NAVY) for y in YS[1:-1]]
    words = [text(265, y + 14, "Passed", colour=WHITE) for y in YS[1:-1]]
    rows = [STOCK[0], *([a, "", c] for a, _b, c in STOCK[1:])]
    (table,) = tables([*ruled(rows), *labels, *words])
    assert table[1] == ["Apples", "Passed", "12"]


def test_a_long_line_in_the_foot_of_the_frame_is_a_note_and_a_short_one_a_row():
    def rows(words):
        return len(tables([*grid([72, 522], [200, 300]), *ruled(STOCK), text(77, 294, words)])[0])

    assert (rows(PROSE[:80]), rows("All fruit")) == (4, 5)


def test_white_rules_count_only_on_shading():
    rows = [["Berth", "Keeper"], ["North", "Ida"]]
    rules = [*grid(XS[:3], YS[:3], WHITE), *set_out(rows)]
    assert (tables([fill(72, 200, 372, 240, PALE), *rules]), tables(rules)) == ([rows], [])


def test_the_shading_of_a_line_in_a_shaded_cell_bounds_nothing():
    shading = fill(222, 220, 372, 240, PALE), fill(222, 222, 290, 238, PALE)
    assert tables([*shading, *ruled(STOCK)]) == [STOCK]


def test_under_the_top_rule_a_short_line_heads_the_table_and_a_long_one_is_its_title():
    def first(words, y=184):
        rules = line(72, y, 420, y), line(72, 280, 420, 280)
        return tables([*rules, text(77, 198, words), *set_out(STOCK)])[0][0][0]

    assert "Kind of" in first("Kind of")
    assert first(PROSE[:60]) == first("Kind of", y=150) == "Fruit"


def test_equations_with_their_meanings_are_a_table():
    rows = [[f"{it} = 1", "whenever the harbour is closed", "daily"] for it in "abc"]
    assert tables(set_out(rows, xs=[72, 150, 372])) == [rows]
