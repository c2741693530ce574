"""Statements become one sheet in Chromium, and the review leads to what does not add up."""

import json

import openpyxl
from playwright.sync_api import expect

from tests.support.ledgers import ledger, printed
from tests.support.scans import scanned
from tests.support.statements import PAYEES, assert_is_the_year, entries, marked_in, statement, year


def test_a_year_becomes_one_sheet_that_adds_up(tab, tmp_path):
    paths, rows = year(tmp_path)
    tab.pick(*paths)
    reply = tab.run("pdf_to_excel", sheets="combined")
    assert reply["status"] == "done"
    assert not any(it in json.dumps(reply) for it in ("balance_mismatch", "Estuary", *PAYEES))
    assert_is_the_year(*tab.download(), rows)


def test_a_scanned_cell_that_still_disagrees_is_one_tap_from_its_page(tab, tmp_path):
    rows = entries(5, 900_000, 7)
    rows[3] = (*rows[3][:3], 123_456)
    tab.open("pdf_to_excel")
    tab.pick(scanned(statement(tmp_path / "a.pdf", rows), tilt=0.6))
    tab.page.locator(".table-mismatches").get_by_text("1,234.56").click(timeout=120_000)
    expect(tab.page.locator(".table-mismatch.chosen")).to_be_in_viewport()
    expect(tab.page.locator(".table-cells .mismatch")).to_have_text("1,234.56")
    reply = json.dumps(tab.press_run())
    assert "balance_mismatch" in reply
    assert "E5" not in reply
    assert marked_in(*tab.download()) == ["E5"]


def test_a_mend_holds_for_the_next_file(tab, tmp_path):
    tab.open("pdf_to_excel")
    tab.pick(printed(tmp_path / "a.pdf", ledger(1)), printed(tmp_path / "b.pdf", ledger(9)))
    page = tab.page
    expect(page.get_by_text("to mend page 1")).to_be_visible(timeout=60_000)
    page.get_by_role("button", name="Add a column line").click()
    expect(page.get_by_text("Your column lines hold on page 1.")).to_be_visible()
    page.get_by_label("File shown").select_option(label="b.pdf")
    expect(page.get_by_text("Your column lines from another file hold here too.")).to_be_visible()
    page.get_by_text("Combine all files").click()
    assert tab.press_run()["status"] == "done"
    (sheet,) = openpyxl.load_workbook(*tab.download())
    assert (sheet.max_row, sheet.max_column) == (17, 5)
