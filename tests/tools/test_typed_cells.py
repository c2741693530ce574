"""What PDF to Excel makes of the values that it finds."""

import csv

import openpyxl

from tests.support.judges import printed
from tests.support.placed_text import in_columns, placed
from tests.support.readers import page_texts
from tests.support.running import run_tool


def table(*cells):
    return in_columns([("", "A", "B"), *(("Thing", "7", it) for it in cells)])


def values(result):
    return [it.value for it in openpyxl.load_workbook(result.path).active["C"] if it.value != "B"]


def test_unsettled_numbers_stay_text_and_their_cells_are_named(tmp_path):
    result = run_tool("pdf_to_excel", placed(tmp_path / "a.pdf", table("1.250", "2.375")))
    assert values(result) == ["1.250", "2.375"]
    (notice,) = result.notices
    assert notice.code == "numbers_left_as_text"
    assert notice.detail.translated().endswith("C3")


def test_the_files_language_and_its_prose_settle_them(tmp_path):
    page = table("1.250", "2.375")
    tagged = placed(tmp_path / "a.pdf", page, language="de-DE")
    worded = placed(tmp_path / "b.pdf", [(50, 760, "Harga ini tidak untuk umum."), *page])
    for result in (run_tool("pdf_to_excel", it) for it in (tagged, worded)):
        assert values(result) == [1250, 2375]
        assert result.codes <= {"only_tables"}


def test_tables_on_one_sheet_keep_their_own_habits(tmp_path):
    pages = (
        [(50, 730, title), *table("1.250", other)]
        for title, other in (("First", "0.500"), ("Second", "1.000.000"))
    )
    result = run_tool("pdf_to_excel", placed(tmp_path / "a.pdf", *pages), sheets="one")
    assert values(result) == [1.25, 0.5, None, 1250, 1000000]


def test_debits_are_negative_and_still_look_as_printed(tmp_path):
    cells = ["430,000.00 DB", "1,250.50 CR", "($5.00)"]
    result = run_tool("pdf_to_excel", placed(tmp_path / "a.pdf", table(*cells)))
    assert values(result) == [-430000, 1250.5, -5]
    (shown,) = page_texts(printed(result.path))
    assert all(it in shown for it in cells)


def test_csv_has_negative_amounts_as_they_are_printed(tmp_path):
    cells = ["-$5.00", "-Rp 12.500", "-1.250 EUR", "-A1"]
    result = run_tool("pdf_to_excel", placed(tmp_path / "a.pdf", table(*cells)), format="csv")
    rows = list(csv.reader(result.path.read_text("utf-8-sig").splitlines()))
    assert [row[2] for row in rows[1:]] == [*cells[:3], "'-A1"]
