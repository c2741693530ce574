"""Running balances and totals are checked, and tables that only look like them are left alone."""

from dataclasses import replace
from itertools import accumulate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lembar.office.cell_values import ValueConventions, values_of
from lembar.office.sheets.checking import TableCheck
from lembar.office.sheets.combining import SourceTable, combined
from lembar.office.spreadsheets import RowOrigin, WorksheetCell, WorksheetTable, as_xlsx
from lembar.pdf.document.geometry import Matrix
from tests.support.statements import money

AMOUNTS = [-1250, 40000, -9999, -310, 7725, -18040, 505, -6100]
SIDED = "Date|Details|Debit|Credit|Balance"


def marked(lines):
    """The texts of the marked cells."""
    rows = [[WorksheetCell(it) for it in line.split("|")] for line in lines]
    table = WorksheetTable("", rows, 1)
    TableCheck(table, ValueConventions.of(it.text for row in rows for it in row))
    return [rows[y][x].text for y, x in sorted(table.marked)]


def sided(amount):
    return f"{money(-amount)}|" if amount < 0 else f"|{money(amount)}"


STYLES = {
    "two columns": (SIDED, sided),
    "unnamed": ("Kun|Mita|Otto|Pano|Tila", sided),
    "signed": ("Date|Details|Amount|Balance", money),
    "card": ("Date|Details|Amount|Balance", lambda it: money(-it)),
    "suffix": (
        "Date|Details|Amount|Saldo",
        lambda it: f"{money(abs(it))} {'DB' if it < 0 else 'CR'}",
    ),
    "side": (
        "Date|Details|Amount||Saldo",
        lambda it: f"{money(abs(it))}|{'DR' if it < 0 else 'CR'}",
    ),
    "unsigned": ("Date|Details|Amount|Balance", lambda it: money(abs(it))),
}


def rows(amounts=AMOUNTS, cells=sided, wrong=None, opening=100_000):
    balances = list(accumulate(amounts, initial=opening))[1:]
    return [
        f"2026-03-{y + 1:02}|Shop|{cells(amount)}|{money(balance + 700 * (y == wrong))}"
        for y, (amount, balance) in enumerate(zip(amounts, balances, strict=True))
    ]


@pytest.mark.parametrize("order", [1, -1], ids=["oldest first", "newest first"])
@pytest.mark.parametrize("style", STYLES)
def test_a_wrong_balance_is_the_only_cell_marked(style, order):
    heading, cells = STYLES[style]
    amounts = [*AMOUNTS, 333, -4444, 5150]
    assert marked([heading, *rows(amounts, cells)[::order]]) == []
    assert marked([heading, *rows(amounts, cells, wrong=3)[::order]]) == ["1,291.41"]


@settings(max_examples=30)
@given(st.lists(st.integers(-99_999, 99_999).filter(bool), min_size=7, max_size=20), st.data())
def test_any_ledger_adds_up_until_an_amount_is_changed(amounts, data):
    lines = rows(amounts, money)
    assert marked(["Date|Details|Amount|Balance", *lines]) == []
    y = data.draw(st.integers(1, len(amounts) - 1))
    day, shop, _amount, balance = lines[y].split("|")
    lines[y] = f"{day}|{shop}|2,345.67|{balance}"
    assert marked(["Date|Details|Amount|Balance", *lines]) == ["2,345.67", balance]


def test_a_balance_may_show_once_a_day():
    lines = [it if y % 2 else it.rpartition("|")[0] + "|" for y, it in enumerate(rows())]
    assert marked([SIDED, "|Opening balance|||1,000.00", *lines]) == []
    lines[2] = lines[2].replace("99.99", "99.90")
    assert marked([SIDED, "|Opening balance|||1,000.00", *lines]) == ["99.90", "3.10", "1,284.41"]


def test_rows_that_are_no_entries_move_nothing():
    first, second = rows()[:4], rows()[4:]
    lines = [
        SIDED,
        *first,
        "|Carried forward|115.59|400.00|1,284.41",
        "|Brought forward|||1,284.41",
        second[0].replace("Shop", "Total Fitness"),
        *second[1:],
        "|Total|356.99|482.30|1,125.31",
        "|Overdraft limit|||500.00",
        "|Opening balance|||70.00",
        *rows(opening=7000),
    ]
    assert marked(lines) == []
    assert marked([it.replace("|||1,284.41", "|||1,234.41") for it in lines]) == ["1,234.41"]
    assert marked([it.replace("356.99", "365.99") for it in lines]) == ["365.99"]


def test_a_payee_named_total_is_an_entry_on_a_day_without_a_year():
    lines = [
        f"{y + 1} Mar|Total Fitness|{it.split('|', 2)[2]}" for y, it in enumerate(rows(wrong=3))
    ]
    assert marked([SIDED, *lines]) == ["1,291.41"]


def test_a_third_column_may_add_interest():
    lines = ["{}|{}|{}".format(it.rpartition("|")[0], "", it.rpartition("|")[2]) for it in rows()]
    assert (
        marked(["Date|Details|Out|In|Interest|Balance", *lines, "2026-03-31||||2.00|1,127.31"])
        == []
    )


ITEMS = ["Item|Qty|Price|Amount", "Tea|2|10.10|20.20", "Cups|3|11.00|33.00", "Pot|1|47.35|47.35"]


@pytest.mark.parametrize(
    ("last", "wrong"),
    [
        (["Total|||100.55"], []),
        (["Total|||109.55"], ["109.55"]),
        (["Subtotal|||100.55", "Discount|||5.00", "VAT 10%|||9.56", "Total|||105.11"], []),
        (["Subtotal|||100.55", "Shipping|||9.56", "Total|||119.11"], ["119.11"]),
        (
            ["Net|||100.55", "VAT|||20.11", "Total|||120.66", "Paid|||50.00", "Total due|||70.66"],
            [],
        ),
        (["Including VAT|||16.76", "Total|||100.55"], []),
        (["Total before discount|||120.00"], []),
        (["Total|6|22.82|100.55"], []),
        (["Total|||100.56"], []),
    ],
)
def test_a_total_is_checked_against_its_rows(last, wrong):
    assert marked([*ITEMS, *last]) == wrong


def test_counts_are_checked_only_if_their_neighbours_add_up():
    lines = ["Region|2025|2026", "North|120|130", "South|75|80", "West|41|52"]
    assert marked([*lines, "Total|236|282"]) == ["282"]
    assert marked([*lines, "Total|251|282"]) == []


@pytest.mark.parametrize(
    "lines",
    [
        ["No|Item|Qty", *(f"{n}|Pen|{1 + (n == 6)}" for n in range(1, 12))],
        ["Date|Item|Change|Close", *rows(cells=money, wrong=4, amounts=[*AMOUNTS, 5, 66, 777])],
        ["Name|Paid|Balance", *(f"Ann|{n * 7 % 11}.50|{n * n}.25" for n in range(9))],
        [
            "Size|Share|Cumulative",
            *(f"a|{n * 3.334:.2f}|{n * (n + 1) * 1.667:.2f}" for n in range(12)),
        ],
        ["Month|Repaid|Balance", *(f"{n}|33.33|{1000 - n * 100 / 3:.2f}" for n in range(1, 13))],
        ["Firm|Sales", "Ames|10.25", "Bolt|8.50", "Cole|7.75", "Total|310.40"],
        ["Pay|Amount", "Salary|900.00", "Bonus|120.00", "Pension|45.50", "Total|974.50"],
    ],
    ids=["numbered", "prices", "debtors", "rounded", "loan", "top three", "payslip"],
)
def test_look_alikes_raise_no_alarm(lines):
    assert marked(lines) == []


@pytest.mark.parametrize(
    ("lines", "values"),
    [
        (["1.50|DB", "2.50|CR", "3.50|DR"], [-1.5, 2.5, -3.5]),
        (["1.50|DB", "2.50|", "3.50|DB"], [-1.5, 2.5, -3.5]),
        (["1.50|D", "2.50|K", "3.50|D"], [-1.5, 2.5, -3.5]),
        (["1.50|", "2.50|CR", "3.50|", "4.50|"], [1.5, -2.5, 3.5, 4.5]),
        (["1.50|", "2.50 CR|", "3.50|"], [1.5, -2.5, 3.5]),
        (["1.50|D", "2.50|B", "3.50|C"], [1.5, 2.5, 3.5]),
        (["1.50|Dr", "2.50|", "3.50|Dr"], [1.5, 2.5, 3.5]),
        (["15|DB", "25|CR", "35|DB"], [15, 25, 35]),
    ],
)
def test_debits_and_credits_give_the_sign(lines, values):
    found = values_of([it.split("|") for it in ["Amount|Type", *lines]], ValueConventions("."))
    assert [row[0].value for row in found[1:]] == values


def scanned_check(lines):
    rows = [[WorksheetCell(it) for it in line.split("|")] for line in lines]
    origin = RowOrigin("f1", 0, [0, 1, 2, 3, 4], 0, 1, Matrix.translation(0, 0), is_scanned=True)
    table = WorksheetTable("", rows, 1, origins=dict.fromkeys(range(len(rows)), origin))
    return TableCheck(table, ValueConventions("."))


def test_a_second_reading_is_kept_only_if_it_helps_and_keeps_its_minus():
    check = scanned_check(["Date|Details|Amount|Balance", *rows(cells=money, wrong=3)])
    assert not check.try_reading((4, 3), "1,284.47")
    assert (check.table.rows[4][3].text, check.table.marked) == ("1,291.41", {(4, 3)})
    assert check.try_reading((4, 3), "1.284.41|")
    assert (check.table.rows[4][3].text, check.table.marked) == ("1,284.41", set())
    lines = [it.replace("|77.25", "|-77.25") for it in rows(cells=money)]
    assert not scanned_check(["Date|Details|Amount|Balance", *lines]).try_reading((5, 2), "77.25")


CELLS = [
    "",
    "",
    "0",
    "1.00",
    "2.00",
    "3.00",
    "-1.00",
    "1.250",
    "1.0O",
    "5%",
    "DB",
    "Total",
    "Balance",
    "Opening balance",
    "01/02/2026",
    "13/02/2026",
]


@settings(max_examples=100)
@given(
    st.lists(
        st.lists(st.lists(st.sampled_from(CELLS), min_size=4, max_size=4), min_size=1, max_size=8),
        min_size=1,
        max_size=3,
    )
)
def test_combining_any_tables_keeps_every_row(tables):
    checks = [scanned_check(["Date|Out|In|Balance", *map("|".join, it)]) for it in tables]
    (whole,) = combined([SourceTable.of("a", it) for it in checks])
    assert [[it.text for it in row[:-1]] for row in whole.rows[1:]] == [
        row for it in tables for row in it
    ]
    assert as_xlsx([replace(whole, name="a")], ValueConventions()).startswith(b"PK")
