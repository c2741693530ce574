import csv
import datetime
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lembar.base.errors import LembarError
from lembar.base.files import InputFile
from lembar.office.rows import MAX_COLUMNS, csv_rows, read_table

PEOPLE = (["Name", "City"], [["José Núñez", "Bogor"], ["Budi, S.T.", "Solo"]])


def table_in(path):
    return read_table(InputFile("f1", path.name, "other", str(path)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        'Name,City\nJosé Núñez,Bogor\n"Budi, S.T.",Solo\n',
        "Staff, by name;\r\n;\r\nName;City\r\nJosé Núñez;Bogor\r\n;\r\nBudi, S.T.;Solo\r\n",
        "sep=;\nName;City;\nJosé Núñez;Bogor;\nBudi, S.T.;Solo;",
        "\tName\tCity\r\tJosé Núñez \tBogor\r\tBudi, S.T.\tSolo\r",
    ],
)
def test_a_table_is_the_same_however_it_was_saved(tmp_path, text, encoding):
    (path := tmp_path / "a.csv").write_bytes(text.encode(encoding))
    assert table_in(path)[1:] == PEOPLE


@pytest.mark.parametrize("text", ["Ціна", "é", "価格", "€ ½ → ©®™ §§", "ÀÉÎÕÜ", "مرحبا"])
def test_utf8_is_never_taken_for_another_encoding(tmp_path, text):
    (path := tmp_path / "a.csv").write_text(text, "utf-8")
    assert table_in(path).header == [text]


def test_a_workbook_gives_its_cells_as_text(tmp_path):
    book = openpyxl.Workbook()
    sheet = book.create_sheet()
    for row in (["Staff"], [], ["No", "Born", "Share", "Paid"]):
        sheet.append(row)
    sheet.append([7, datetime.date(1990, 5, 17), 0.25, True])
    sheet["A4"].number_format, sheet["C4"].number_format = "000", "0.0%"
    book.save(path := tmp_path / "a.xlsx")
    table = table_in(path)
    assert table.titles[0][0] == "Staff"
    assert table.records == [["007", "1990-05-17", "25.0%", "TRUE"]]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"PK\x03\x04 cut short", "damaged_file"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), "unsupported_format"),
        (b"a," * MAX_COLUMNS + b"a", "too_large"),
        (bytes(range(256)), "damaged_file"),
    ],
    ids=["cut", "old", "wide", "binary"],
)
def test_what_holds_no_table_is_refused(tmp_path, content, code):
    (path := tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(LembarError) as raised:
        table_in(path)
    assert raised.value.code == code


CELLS = st.text('ab1,;"\n ', min_size=1, max_size=6).map(lambda it: f"x{it}x")


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), min_size=1), st.sampled_from(";,\t"))
def test_what_a_spreadsheet_writes_is_read_back(rows, separator):
    rows = [["one", "two", "three"], *rows]
    csv.writer(saved := io.StringIO(), delimiter=separator).writerows(rows)
    assert csv_rows(saved.getvalue()) == rows
