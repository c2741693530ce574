import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lembar.base.errors import LembarError
from lembar.office.rows import MAX_COLUMNS, csv_table, read_table
from tests.support.running import input_file

PEOPLE = [["Name", "City"], ["José Núñez", "Bogor"], ["Budi, S.T.", "Solo"]]


def texts_of(table):
    return [table.header, *([cell.text for cell in row] for row in table.records.values())]


def table_in(path):
    return read_table(input_file(path), [].append)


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
    assert texts_of(table_in(path)) == PEOPLE


def test_records_have_the_numbers_that_a_spreadsheet_shows():
    assert list(csv_table('sep=;\nName;City\n"A\nB";x\n\nC;y\n').records) == [2, 4]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('Name,City\n"Ana,Lima\nBudi,Solo\n', 2),
        ('Name,City\n"A\nB",x\nAna,"Lima', 4),
        ('Name,City\nAna,"Lima\nBudi,"Solo"\nCai,Wuhan\n', 2),
        ('sep=;\r\nName;City\r\nAna;"Lima\r\n' + "Budi;Solo\r\n" * 20_000, 3),
    ],
    ids=["to the end", "last line", "closed by a later one", "long"],
)
def test_an_unclosed_quote_is_named_by_its_line(text, line):
    with pytest.raises(LembarError, match=f"line {line} .* quotation mark"):
        csv_table(text)


def test_a_quote_inside_a_line_is_no_fault():
    table = csv_table('Item,Size\nPipe,3/4"\n"Nail" ,2\n')
    assert texts_of(table)[1:] == [["Pipe", '3/4"'], ["Nail", "2"]]


def test_a_row_with_more_cells_than_the_header_is_marked():
    assert csv_table("Name,City\nBudi, S.T.,Solo\nAna,Lima,\n").overlong == {2}
    assert csv_table("Name,City,\nBudi,Solo,a note\n").overlong == set()


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"PK\x03\x04 cut short", "damaged_file"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), "unsupported_format"),
        (b"a," * MAX_COLUMNS + b"a", "too_large"),
        (bytes(range(256)), "damaged_file"),
        (b"Name,City\nAna\0,Lima\n", "damaged_file"),
    ],
    ids=["cut", "old", "wide", "binary", "nul"],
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
    assert texts_of(csv_table(saved.getvalue())) == rows
