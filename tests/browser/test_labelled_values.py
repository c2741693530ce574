"""Invoices become a sheet or get new names: the person reviews, and the agent learns nothing."""

import json

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.invoice_designs import DESIGNS
from tests.support.invoices import invoice, of_one_firm


@pytest.fixture
def pile(tmp_path):
    designs = [of_one_firm(1, 2), of_one_firm(2, 9), DESIGNS["French"][0], "Booking ID: ZY2087"]
    return [invoice(tmp_path / f"{name}.pdf", it) for name, it in zip("abcd", designs, strict=True)]


def test_a_value_that_is_pointed_at_holds_for_its_layout(tab, pile):
    tab.pick(*pile)
    assert tab.run("extract_data")["code"] == "confirm"
    table = tab.page.locator(".record-table")
    expect(table.get_by_role("rowheader")).to_have_text(["d.pdf", "a.pdf", "b.pdf", "c.pdf"])
    table.get_by_role("button", name="KR-0001").click()
    tab.page.get_by_role("button", name="Use 77001").click()
    expect(table.get_by_role("button", name="77002")).to_be_visible()
    reply = tab.press_run()
    assert {it["code"] for it in reply["notices"]} == {"values_not_found", "values_unsure"}
    rows = list(openpyxl.load_workbook(tab.download()[0]).active.values)[1:]
    expected = [("77001", 22), ("77002", 99), ("FA2026-118", 1500), ("ZY2087", None)]
    assert [(it[1], it[3]) for it in rows] == expected
    assert not [it for it, _total in expected if it in json.dumps(tab.replies)]


def test_new_names_are_shown_first_and_to_the_person_alone(tab, pile):
    tab.pick(*pile[:3])
    assert tab.run("rename_pdf")["code"] == "confirm"
    names = ["2026-03-02 KR-0001.pdf", "2026-03-03 KR-0002.pdf", "2026-04-01 FA2026-118.pdf"]
    expect(tab.page.locator(".new-name")).to_have_text(names)
    assert tab.press_run()["status"] == "done"
    saved = {it.name: it.read_bytes() for it in tab.download()}
    assert saved == {name: it.read_bytes() for name, it in zip(names, pile, strict=False)}
    tab.files()
    assert "2026" not in json.dumps(tab.replies)
