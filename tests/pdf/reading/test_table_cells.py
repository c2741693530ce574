"""How a table is cut into columns, rows and cells."""

import random

import pytest

from tests.support.page_layouts import BOLD
from tests.support.table_pages import STOCK, XS, grid, layout, line, ruled, set_out, tables, text

PRICES = [["Fruit", "Price"], ["Apples", "12"], ["Pears", "7"], ["Plums", "31"]]


def column(page, at):
    (table,) = tables(page)
    return [row[at] for row in table]


def lines_at(*rows):
    """Each is a baseline, and then the texts of the columns."""
    return [text(x + 5, y, it) for y, *row in rows for x, it in zip(XS, row, strict=False) if it]


@pytest.mark.parametrize("seed", range(8))
def test_any_grid_of_values_comes_back_with_or_without_rules(seed):
    chance = random.Random(seed)
    xs = [72 + 75 * n for n in range(chance.randint(4, 7))]
    rows = [["Name", *"ABCDE"[: len(xs) - 2]]] + [
        [f"Pier{n}", *(f"{chance.uniform(0, 9999):.2f}" for _x in xs[2:])]
        for n in range(chance.randint(3, 12))
    ]
    assert tables(ruled(rows, xs=xs)) == tables(set_out(rows, xs=xs)) == [rows]


def test_a_currency_sign_at_the_left_of_a_column_stays_with_its_amount():
    signs = [text(180, y, "$") for y in (234, 254, 274)]
    assert column([*set_out(PRICES), *signs], 1) == ["Price", "$ 12", "$ 7", "$ 31"]


def test_a_currency_sign_far_from_the_amount_is_a_column():
    signs = [text(140, y, "$") for y in (234, 254, 274)]
    assert column([*set_out(PRICES), *signs], 1)[1:] == ["$"] * 3


def test_a_hanging_percent_sign_stays_with_its_amount():
    rows = [["Apples", "12"], ["Pears", "70"], ["Plums", "31"]]
    signs = [text(248, y, "%") for y in (214, 234, 254)]
    assert column([*set_out(rows), *signs], 1) == ["12 %", "70 %", "31 %"]


def test_a_bullet_stays_with_its_text_and_a_dash_for_nothing_is_an_entry():
    assert column([*set_out(STOCK), text(207, 234, "•")], 1)[1] == "• Kent"
    dashes = [text(195, y, "-") for y in (214, 234, 254, 274)]
    assert column([*set_out(STOCK), *dashes], 1) == ["-"] * 4


def test_leaders_are_no_entries():
    dots = [text(115, y, "." * 36) for y in (234, 254, 274)]
    assert tables([*set_out(PRICES), *dots]) == [PRICES]


def test_numbers_close_together_are_parted_and_thousands_are_not():
    rows = [["Apples", "120"], ["Pears", "700"], ["Plums", "310"]]

    def page(gap):
        return [*set_out(rows), *(text(243.7 + gap, y, "500") for y in (214, 234, 254))]

    assert tables(page(5.5))[0][0] == ["Apples", "120", "500"]
    assert tables(page(2.8))[0][0] == ["Apples", "120 500"]


def test_a_rule_parts_words_that_stand_close():
    rows = [["Apples", "Kent"], ["Apples", "Fife"]] * 2
    page = [*grid([72, 109.5, 222], range(200, 281, 20)), *set_out(rows, xs=[72, 106.5])]
    assert tables(page) == [rows]


def test_rules_close_together_are_one_unless_marks_stand_between():
    page = [*ruled(STOCK), line(210, 200, 210, 280)]
    assert tables(page) == [STOCK]
    assert column([*page, *(text(213, y, "x") for y in (214, 234))], 1) == ["x", "x", "", ""]


def test_white_space_parts_columns_between_two_rules():
    assert tables([*grid([72, 222, 522], [200, 220, 240, 260, 280]), *set_out(STOCK)]) == [STOCK]


def test_a_gap_in_one_ruled_cell_makes_no_column():
    assert column([*ruled(STOCK), text(320, 234, "east")], 2) == ["Crates", "12", "7", "31"]


def test_money_in_and_money_out_are_two_columns_without_a_header():
    rows = [[f"Day{n}", *(["4.00", ""] if n % 2 else ["", "9.00"])] for n in range(6)]
    assert tables(set_out(rows)) == [rows]


def test_a_heading_spans_the_columns_over_its_rule():
    rows = [["Fruit", "May", "June", "July"], ["Apples", "1", "2", "3"], ["Pears", "4", "5", "6"]]
    page = [
        text(290, 196, "Crates"),
        line(225, 200, 385, 200),
        *set_out(rows, xs=[72, 222, 287, 352]),
    ]
    (table,) = layout(page).tables()
    (cell,) = (it for it in table.cells if it.lines and it.lines[0].text == "Crates")
    assert (cell.columns, table.header_rows) == (range(1, 4), 2)


def test_a_cell_spans_where_the_rules_stop():
    rules = [*grid([72, 222, 522], [200, 220, 280]), line(372, 220, 372, 280)]
    rules += [line(222, 240, 522, 240), line(72, 260, 522, 260)]
    rows = [["Fruit", "Store"], ["Apples", "Kent", "12"], ["", "Devon", "7"], STOCK[3]]
    (table,) = layout([*rules, *set_out(rows)]).tables()
    spans = {it.lines[0].text: (len(it.rows), len(it.columns)) for it in table.cells if it.lines}
    assert (spans["Store"], spans["Apples"], spans["Plums"]) == ((1, 2), (2, 1), (1, 1))


def test_labels_with_no_rules_between_them_keep_their_rows():
    rows = [STOCK[0], *([f"Pier {it}", "4", "5"] for it in "ABCDEF")]
    rules = [*grid(XS, [200, 220, 340]), *(line(222, y, 522, y) for y in range(240, 340, 20))]
    assert tables([*rules, *set_out(rows)]) == [rows]


def test_lines_between_two_rules_are_one_row_unless_they_have_numbers_of_their_own():
    assert column(ruled([*STOCK, ["Figs\nDates", "Izmir", "9"]]), 2)[4:] == ["9"]
    assert column(ruled([*STOCK, ["Figs\nDates", "Izmir", "9\n4"]]), 2)[4:] == ["9", "4"]


def test_a_line_that_is_set_tighter_than_the_rows_goes_on_in_its_row():
    page = lines_at(
        (200, "Apples", "Kent", "12"),
        (220, "Pears", "Devon", "7"),
        (240, "Plums", "Fife", "31"),
        (252, "Damsons"),
        (272, "Figs", "Izmir", "9"),
    )
    assert column(page, 2) == ["12", "7", "31", "9"]


def test_evenly_set_lines_are_one_row_if_their_words_run_on():
    def page(end):
        rows = [*STOCK[1:3], [f"Plums {end}", "Fife", "31"], ["Damsons"], ["Figs", "Izmir", "9"]]
        return set_out(rows, pitch=12)

    assert column(page("and"), 2) == ["12", "7", "31", "9"]
    assert column(page("too"), 2) == ["12", "7", "31", "", "9"]


def test_values_level_with_a_labels_last_line_belong_to_all_of_it():
    page = lines_at(
        (200, "Apples", "11", "12"),
        (220, "Pears", "6", "7"),
        (240, "Plums", "30", "31"),
        (252, "Figs that are"),
        (264, "dried", "8", "9"),
    )
    assert column(page, 0) == ["Apples", "Pears", "Plums", "Figs that are dried"]


def test_space_over_section_headings_does_not_join_the_rows_under_them():
    page = []
    for top, name in [(200, "North"), (252, "South"), (304, "West")]:
        page += [
            text(77, top, name, BOLD),
            *lines_at(
                (top + 12, "Outer quay", "Open all year"),
                (top + 24, "Inner quay", "Shut in winter"),
            ),
        ]
    assert column(page, 1).count("Shut in winter") == 3


def test_lines_that_open_alike_are_rows_in_a_padded_table():
    page = lines_at(
        (200, "Outer quay", "Open from May"),
        (212, "Inner quay", "Open from June"),
        (234, "Ferry slip", "Shut in winter"),
        (256, "Fish dock", "Shut at night"),
    )
    assert column(page, 0) == ["Outer quay", "Inner quay", "Ferry slip", "Fish dock"]


def test_a_column_is_aligned_as_most_of_its_entries_are():
    amounts = [text(0, y, it) for y, it in [(234, "1200"), (254, "7"), (274, "31")]]
    flush = [it._replace(x=515 - it.right) for it in amounts]
    (table,) = layout([*ruled([STOCK[0], *(it[:2] for it in STOCK[1:])]), *flush]).tables()
    assert [it.paragraphs[0].alignment for it in table.rows()[1]] == ["left", "left", "right"]


def test_a_raised_mark_before_an_entry_stays_with_it_and_small_print_does_not():
    def page(rise):
        return [*set_out(STOCK), *(text(212, y - rise, "a", size=6) for y in (214, 234, 254, 274))]

    assert (column(page(3), 1)[1][-4:], column(page(0), 1)[1]) == ("Kent", "a")


def test_numbers_over_the_first_rule_are_a_header():
    rows = [["Lead time", "1", "2"], ["Apples", "4", "5"], ["Pears", "6", "7"], ["Figs", "8", "9"]]
    (table,) = layout([*set_out(rows), *(line(72, y, 400, y) for y in (200, 220, 280))]).tables()
    assert table.header_rows == 1


def test_a_few_lines_in_a_box_are_one_row_although_the_next_box_holds_many():
    many = ["\n".join("ABCDEFGH"), "\n".join("12345678"), "\n".join("87654321")]
    rows = [STOCK[0], ["Figs\nDates", "Izmir\nBasra", "Ripe\nDry"], many]
    assert len(tables(ruled(rows))[0]) == 10


def test_numbers_under_one_another_are_rows_even_without_labels():
    assert column(ruled([*STOCK, ["Figs", "Izmir", "9\n4\n6\n8"]]), 2)[4:] == list("9468")


def test_an_entry_that_grazes_a_rule_stays_in_its_column():
    long = text(224 - text(0, 0, "Greengages").right, 294, "Greengages")
    (table,) = layout([*ruled([*STOCK, ["", "", "4"]]), long]).tables()
    assert all(len(it.columns) == 1 for it in table.cells)


def test_words_a_little_apart_at_a_divider_are_two_entries():
    rows = [["Yellow plums", "Kent", "12"], *STOCK[2:]]
    page = [*set_out(rows, xs=[72, 136.5, 300]), *set_out([STOCK[1]], 260, [72, 136.5, 300])]
    assert tables(page)[0][0] == rows[0]


def test_a_hanging_line_that_had_no_room_goes_on_and_a_flush_one_does_not():
    def page(indent):
        rows = [["Red plums", "Fife", "31"], [], ["Figs", "Izmir", "9"], ["Pears", "Kent", "4"]]
        return [*set_out(rows, pitch=12), text(77 + indent, 220.4, "Class One")]

    assert ["Class One" in column(page(it), 0)[0] for it in (6, 0)] == [True, False]


def test_one_wide_step_does_not_make_a_long_table_padded():
    ys = [200 + 12 * n + 9 * (n // 8) for n in range(20)]
    page = lines_at(*((y, f"Quay {chr(65 + n)}", f"{chr(65 + n)} shed") for n, y in enumerate(ys)))
    assert len(column(page, 0)) == 20
