"""Working by words in the page: only what was named is changed, and no part is lost."""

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
