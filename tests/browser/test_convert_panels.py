"""What the person sees of compression, blank pages, comparisons and tables."""

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support import documents, readers
from tests.support.compressible import showing
from tests.support.ledgers import BETWEEN_REF_AND_DETAILS, assert_is_whole, ledger, printed
from tests.support.placed_text import placed
from tests.support.scans import prose, scan_of, typed


def hide_previews(tab, hidden):
    tab.page.get_by_role("switch", name="Hide previews").first.set_checked(hidden)


def test_before_and_after_can_be_compared(tab, tmp_path):
    tab.make("compress_pdf", showing(tmp_path / "a.pdf", "photo"))
    expect(tab.page.locator(".before-after-sizes")).to_contain_text("% smaller")
    tab.page.get_by_label("Slide to compare").press("End")
    original = tab.page.locator(".before-after-original")
    expect(original).to_have_attribute("style", "width: 100%;")
    tab.page.get_by_label("Slide to compare").fill("50")
    seam = tab.page.locator(".before-after-seam .icon")
    seam.hover()
    tab.page.mouse.down()
    tab.page.mouse.move(0, 300)
    tab.page.mouse.up()
    expect(original).to_have_attribute("style", "width: 0%;")
    hide_previews(tab, True)
    expect(tab.page.locator("main canvas")).to_have_count(0)
    hide_previews(tab, False)


def test_a_blank_page_can_be_spared(tab, tmp_path):
    with documents.editing(source := documents.numbered(tmp_path / "a.pdf", 1)) as pdf:
        pdf.add_blank_page()
        pdf.add_blank_page()
    tab.open("remove_blank_pages")
    tab.pick(source)
    tab.page.get_by_role("checkbox", name="Page 3").uncheck()
    expect(tab.page.get_by_text("1 page will be removed.")).to_be_visible()
    assert tab.press_run()["status"] == "done"
    assert readers.page_texts(*tab.download()) == ["Leaf 1", ""]


def test_a_comparison_shows_side_by_side_to_the_person_alone(tab, tmp_path):
    words = prose(40)
    old = typed(tmp_path / "old.pdf", [*words, "Zebra"])
    with documents.editing(new := typed(tmp_path / "new.pdf", [*words, "<i>Yak"])) as pdf:
        pdf.pages[0].contents_add(b"100 100 50 50 re f")
    (report,) = tab.make("compare_pdf", old, new)
    readers.assert_sound(report)
    expect(tab.page.locator(".comparison :is(del, ins)")).to_have_text(["Zebra", "<i>Yak"])
    expect(tab.page.locator(".comparison-area")).to_have_count(2)
    assert "Zebra" not in str(tab.replies)
    hide_previews(tab, True)
    expect(tab.page.get_by_text("Zebra")).to_have_count(0)
    hide_previews(tab, False)


HAS_INK = """(canvas) => canvas.getBoundingClientRect().width > 250 && canvas.getContext("2d")
  .getImageData(0, 0, canvas.width, canvas.height).data
  .some((value, at, all) => at % 4 === 0 && value < 90 && all[at + 3] > 200)"""


@pytest.mark.parametrize("width", [1280, 390])
def test_each_change_is_stepped_to_on_both_pages(open_tab, tmp_path, width):
    tab = open_tab("compare-pdf/", viewport={"width": width, "height": 780})
    old, new = (
        placed(
            tmp_path / f"{rent}.pdf",
            [
                (50, 780, f"The rent is {rent} a month."),
                (330, 40, f"It ends in {month} next year."),
            ],
            [(50, 400, f"Signed for the landlord by {name} today.")],
        )
        for rent, month, name in [(450, "May", "Ayu"), (480, "June", "Budi")]
    )
    tab.make("compare_pdf", old, new)
    for number, words in enumerate([["450", "480"], ["May", "June"], ["Ayu", "Budi"]], 1):
        expect(tab.page.get_by_text(f"Change {number} of 3")).to_be_visible()
        expect(tab.page.locator(".comparison [aria-current] :is(del, ins)")).to_have_text(words)
        for age in ("old", "new"):
            side = tab.page.locator(f".comparison-side.{age}")
            expect(side.locator("[data-current]")).to_be_in_viewport()
            tab.wait_until(lambda side=side: side.locator("canvas").evaluate(HAS_INK))
        tab.page.get_by_role("button", name="Next change").click()


def test_a_column_line_is_mended_for_all_pages_and_taken_back_from_any(tab, tmp_path):
    tab.open("pdf_to_excel")
    tab.pick(printed(tmp_path / "a.pdf", ledger(1), ledger(9)))
    page, headings = tab.page, tab.page.locator(".table-cells .heading td")
    expect(page.get_by_text("to mend pages 1-2 at once")).to_be_visible(timeout=60_000)
    page.get_by_role("button", name="Add a column line").click()
    line = page.locator(".table-column-line.held").bounding_box()
    sheet = page.locator(".viewer-sheet").bounding_box()
    page.mouse.move(line["x"] + line["width"] / 2, line["y"] + 20)
    page.mouse.down()
    page.mouse.move(sheet["x"] + sheet["width"] * BETWEEN_REF_AND_DETAILS / 595, line["y"] + 20)
    page.mouse.up()
    page.get_by_role("button", name="Next page").click()
    expect(page.get_by_text("Your column lines hold on pages 1-2.")).to_be_visible()
    expect(page.locator(".table-cells tr").last).to_contain_text("400316")
    expect(headings).to_have_text(["Date", "Ref", "Details", "Amount"])

    page.get_by_role("button", name="Find again").click()
    expect(headings).to_have_text(["Date", "Ref Details", "Amount"])
    page.locator(".table-tools").get_by_role("button", name="Undo").click()
    expect(headings).to_have_count(4)
    assert tab.press_run()["status"] == "done"
    assert_is_whole(list(openpyxl.load_workbook(*tab.download()).active.values), 16)


def test_the_review_reads_a_scan(tab, tmp_path):
    tab.open("pdf_to_excel")
    tab.pick(scan_of(printed(tmp_path / "a.pdf", ledger(1, 4)), tmp_path / "scan.pdf"))
    expect(tab.page.get_by_text("Reading scanned pages…")).to_be_visible(timeout=60_000)
    expect(tab.page.locator(".table-cells")).to_contain_text("400.50", timeout=120_000)
