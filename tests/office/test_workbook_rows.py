from datetime import date, datetime, time, timedelta
from decimal import Decimal

import openpyxl
import pytest
import xlsxwriter
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from lembar.base.messages import use_translations
from lembar.office.rows import read_table
from tests.support.running import input_file

DAY = date(1988, 3, 7)


@pytest.fixture
def book():
    return openpyxl.Workbook()


@pytest.fixture
def read(book, tmp_path):
    """The records of `book`, or of a file, with the codes of the notices."""

    def records(path=None):
        if path is None:
            book.save(path := tmp_path / "a.xlsx")
        notices = []
        table = read_table(input_file(path), notices.append)
        return table.records, {notice.code for notice in notices}

    return records


def texts(records):
    return {number: [cell.text for cell in row] for number, row in records.items()}


@pytest.fixture
def cell_of(book, read):
    def cell(value, code):
        book.active["A1"], book.active["A2"] = "Value", value
        book.active["A2"].number_format = code
        records, codes = read()
        return records[2][0], codes

    return cell


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (12345678, "000-00-0000", "012-34-5678"),
        (5551234567, "[<=9999999]###-####;(###) ###-####", "(555) 123-4567"),
        (1000 / 3, '"$"0.00', "$333.33"),
        (2.5, "0", "3"),
        (0.25, "0.0%", "25.0%"),
        (-1234.5, "#,##0.00;[Red](#,##0.00)", "(1,234.50)"),
        (12500, "[$Rp-421]#,##0", "Rp12,500"),
        (12500, "[$-409]#,##0", "12,500"),
        (7, openpyxl.styles.numbers.BUILTIN_FORMATS[44], "$7.00"),
        (123456789012, "General", "123456789012"),
        (0.1 + 0.2, "General", "0.3"),
        (True, "General", "TRUE"),
        (timedelta(hours=37.5), "[h]:mm", "37:30"),
        (timedelta(hours=-2.5), "[h]:mm", "-2:30"),
        (time(14, 30), "h:mm AM/PM", "2:30 PM"),
        (DAY, "dd/mm/yyyy", "07/03/1988"),
        (DAY, "d.m.yy", "7.3.88"),
        (DAY, r"dd\.mm\.yyyy;@", "07.03.1988"),
        (DAY, "[$-409]mmm d, yyyy", "Mar 7, 1988"),
        (DAY, "[$-421]dddd, dd mmmm yyyy", "Senin, 07 Maret 1988"),
        (DAY, "[$-de-DE]d. mmmm yyyy", "7. März 1988"),
        (DAY, '[$-411]yyyy"年"m"月"d"日"', "1988年3月7日"),
    ],
)
def test_a_cell_is_what_its_format_shows(cell_of, value, code, shown):
    cell, codes = cell_of(value, code)
    assert (cell.text, codes) == (shown, set())


@pytest.mark.parametrize(
    "code",
    ["mm-dd-yy", "[$-F800]dddd, mmmm dd, yyyy", "[$-107041E]d/mm/yyyy", "[$-419]d mmmm yyyy"],
    ids=["short system date", "long system date", "Buddhist", "unknown language"],
)
def test_a_date_that_cannot_be_shown_as_in_excel_is_year_first(cell_of, code):
    cell, codes = cell_of(DAY, code)
    assert (cell.text, codes) == ("1988-03-07", {"dates_year_first"})


def test_an_east_asian_built_in_date_is_no_serial_number(read, tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as made:
        made.add_worksheet().write_column(
            "A1", ["Born", 32209], made.add_format({"num_format": 31})
        )
    assert texts(read(path)[0]) == {2: ["1988-03-07"]}


def test_the_1904_system_gives_the_same_day(book, cell_of):
    book.epoch = CALENDAR_MAC_1904
    assert cell_of(DAY, "dd/mm/yyyy")[0][:2] == ("07/03/1988", datetime(1988, 3, 7))


@pytest.mark.parametrize(
    ("value", "code", "rounded"),
    [(1000 / 3, '"$"0.00', "333.33"), (2.5, "0", "3"), (0.12345, "0.0%", "0.123")],
)
def test_a_number_is_worth_what_is_shown(cell_of, value, code, rounded):
    assert cell_of(value, code)[0].value == Decimal(rounded)


def test_separators_are_those_of_the_language_but_literal_ones_stay(cell_of):
    use_translations({"how a number is written\x041,234.5": "1.234,5"})
    try:
        assert cell_of(12500.5, '"Rp. "#,##0.00')[0].text == "Rp. 12.500,50"
    finally:
        use_translations({})


def test_what_is_hidden_is_skipped_and_mentioned(book, read):
    book.active.append(["Old"])
    book.active.sheet_state = "hidden"
    book.active = sheet = book.create_sheet()
    for row in (["Name", "Pay", "City"], ["Ana", 1, "Lima"], ["Gone", 2, "x"], ["Cai", 3, "Wuhan"]):
        sheet.append(row)
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True
    records, codes = read()
    assert texts(records) == {2: ["Ana", "Lima"], 4: ["Cai", "Wuhan"]}
    assert codes == {"hidden_cells_skipped", "sheets_skipped"}


def test_empty_sheets_and_empty_hidden_rows_are_not_mentioned(book, cell_of):
    book.create_sheet()
    book.active.row_dimensions[9].hidden = True
    assert cell_of("Ana", "@")[1] == set()


def test_a_cell_merged_over_rows_is_in_each(book, read):
    for row in (["Name", "Team"], ["Ana", "Sales"], ["Budi"], ["Cai"]):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    assert [row[1] for row in texts(read()[0]).values()] == ["Sales", "Sales", ""]


@pytest.mark.parametrize(("value", "fault"), [("=1+1", "no saved result"), ("#N/A", "an error")])
def test_a_cell_without_a_value_has_a_fault(cell_of, value, fault):
    assert fault in str(cell_of(value, "General")[0].fault)


@pytest.mark.parametrize(("result", "are_faults"), [(0, True), (2, False)])
def test_zeros_are_results_only_beside_real_ones(read, tmp_path, result, are_faults):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as made:
        sheet = made.add_worksheet()
        sheet.write_row("A1", ["Sum", "Rest"])
        sheet.write_formula("A2", "=1+1", None, result)
        sheet.write_formula("B2", "=1-1", None, 0)
    assert [bool(cell.fault) for cell in read(path)[0][2]] == [are_faults] * 2
