"""Working by words in the page: only what was named is changed, and no part is lost."""

from playwright.sync_api import expect

from tests.support.drawn_pages import Drawing, line
from tests.support.readers import page_texts


def approved(tab, tool, **options):
    assert tab.run(tool, **options)["code"] == "confirm"
    tab.page.get_by_role("checkbox").first.wait_for()
    assert tab.press_run()["status"] == "done"


def test_two_payslips_with_one_name_are_edited_and_both_downloaded(tab, tmp_path):
    drawing = Drawing(tmp_path / "pay.pdf")
    for year in (2024, 2025):
        rows = (f"Payslip {year}", "Employee: Ana", "Each employee owes -500 of 500")
        drawing.page(b"".join(line(row, y=260 - 30 * at) for at, row in enumerate(rows)))
    tab.pick(drawing.save())
    approved(tab, "replace_text", replacements=[{"find": "-500", "replace": "-750"}])
    approved(tab, "split_pdf", mode="text", name_after="Employee:")
    assert {path.name: page_texts(path) for path in tab.download()} == {
        f"pay-{name}.pdf": [f"Payslip {year} Employee: Ana Each employee owes -750 of 500"]
        for name, year in (("Ana", 2024), ("Ana (2)", 2025))
    }


def test_an_unticked_payslip_is_left_out_and_a_join_is_asked_for_by_itself(tab, tmp_path):
    drawing = Drawing(tmp_path / "pay.pdf")
    for name in ("Ana", "Budi", "Citra", "Dewi"):
        drawing.page(line(f"Employee: {name}", y=260))
    tab.pick(drawing.save())
    assert tab.run("split_pdf", mode="text", name_after="Employee:")["code"] == "confirm"
    tab.page.get_by_role("checkbox", name="Budi").uncheck()
    summary = tab.page.locator(".grid-summary")
    expect(summary).to_have_text("This makes 3 files. 1 page is left out.")
    tab.page.get_by_role("button", name="Put Dewi into the file above").click()
    expect(tab.page.get_by_role("button", name="Cut before page 4")).to_be_visible()
    expect(summary).to_have_text("This makes 2 files. 1 page is left out.")
    assert tab.press_run()["status"] == "done"
    assert {path.name: page_texts(path) for path in tab.download()} == {
        "pay-Ana.pdf": ["Employee: Ana"],
        "pay-Citra.pdf": ["Employee: Citra", "Employee: Dewi"],
    }
