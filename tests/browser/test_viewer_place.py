"""Where the reader is in a document: kept, jumped to, zoomed, turned and in pairs."""

import pytest
from pikepdf import Array, Dictionary, Name, OutlineItem
from playwright.sync_api import expect

from tests.support.documents import editing, numbered
from tests.support.drawings import RED, bounds_of, landmarks
from tests.support.page_views import Stage, picture_on
from tests.support.readers import picture

CORNER = """(number) => {
  const sheet = document.querySelector(`.viewer-sheet[aria-label^='Page ${number} of']`);
  if (!sheet) return null;
  const page = sheet.getBoundingClientRect();
  const view = sheet.closest(".viewer-view").getBoundingClientRect();
  return [view.left - page.left, view.top - page.top, page.width];
}"""


def viewing(tab, path, width=595):
    tab.open("view_pdf")
    tab.pick(path)
    return Stage(tab.page, width).settle()


def choose(tab, option):
    tab.page.get_by_role("button", name="View options").click()
    tab.page.get_by_role("button", name=option).click()


def expect_at(tab, number, down, across=None, width=595):
    """The view's corner lies so many points into a page, which is `width` points wide."""

    def is_there():
        left, top, shown = tab.page.evaluate(CORNER, number) or (0, -1e6, 1)
        scale = shown / width
        return abs(top / scale - down) < 2 and (across is None or abs(left / scale - across) < 2)

    tab.wait_until(is_there)
    expect(tab.page.get_by_label("Page shown")).to_have_value(str(number))


def test_the_place_outlasts_tools_a_save_and_undo_but_is_not_another_document_s(tab, tmp_path):
    stage = viewing(tab, numbered(tmp_path / "a.pdf", 12))
    choose(tab, "Actual size")
    assert stage.turn_to(7).sheet.bounding_box()["width"] == pytest.approx(595 * 96 / 72, abs=0.1)
    view = tab.page.locator(".viewer-view")
    view.evaluate("(view) => view.scrollBy(0, 12 + 200)")
    expect_at(tab, 7, 150)
    for tool in ("annotate_pdf", "add_watermark", "redact_pdf", "view_pdf"):
        tab.open(tool)
        expect(tab.page.get_by_role("group", name="Page 7 of 12")).to_be_visible()
        if tool != "add_watermark":
            expect_at(tab, 7, 150)
            expect(tab.page.locator(".viewer-zoom")).to_have_text("100%")

    assert tab.run("add_page_numbers")["status"] == "done"
    expect(Stage(tab.page, 595, 7).sheet.get_by_text("7", exact=True)).to_have_count(1)
    expect_at(tab, 7, 150)
    tab.open("view_pdf")
    stage.turn_to(9)
    assert tab.call("undo_last_step")["status"] == "done"
    expect(stage.sheet.locator(".viewer-words span")).to_have_text(["Leaf 9"])
    expect(tab.page.get_by_label("Page shown")).to_have_value("9")

    tab.start_over()
    viewing(tab, numbered(tmp_path / "b.pdf", 12))
    assert view.evaluate("(view) => view.scrollTop") == 0


def test_links_and_bookmarks_lead_to_their_exact_spot_and_back(tab, tmp_path):
    with editing(numbered(tmp_path / "a.pdf", 12)) as pdf:
        pages = [page.obj for page in pdf.pages]
        pages[7].Rotate = 90
        dest = [pages[4], Name.XYZ, None, 842 - 300, 0]
        link = Dictionary(Subtype=Name.Link, Rect=[72, 600, 200, 620], Dest=dest)
        pages[0].Annots = [pdf.make_indirect(link)]
        with pdf.open_outline() as outline:
            outline.root += [
                OutlineItem(title, Array(target))
                for title, *target in [
                    ("Across", pages[2], Name.FitH, 842 - 500),
                    ("Sideways", pages[7], Name.XYZ, 250, 0, None),
                    ("Area", pages[9], Name.FitR, 100, 342, 300, 542),
                ]
            ]
    viewing(tab, tmp_path / "a.pdf")
    tab.page.locator(".viewer-view").evaluate("(view) => view.scrollBy(0, 90)")
    _left, top, width = tab.page.evaluate(CORNER, 1)
    tab.page.get_by_role("button", name="Link within").click()
    expect_at(tab, 5, 300)
    tab.page.get_by_role("button", name="Outline", exact=True).click()
    tab.page.get_by_role("button", name="Across").click()
    expect_at(tab, 3, 500)
    tab.page.get_by_role("button", name="Sideways").click()
    expect_at(tab, 8, 250, width=842)
    tab.page.get_by_role("button", name="Area").click()
    expect_at(tab, 10, 300, 100)

    tab.page.get_by_role("button", name="Back to page 8").click()
    expect_at(tab, 8, 250, width=842)
    for number, down in ((3, 500), (5, 300)):
        tab.page.keyboard.press("Alt+ArrowLeft")
        expect_at(tab, number, down)
    tab.page.keyboard.press("Alt+ArrowLeft")
    expect(tab.page.get_by_role("button", name="Back to page")).to_have_count(0)
    expect_at(tab, 1, top * 595 / width)


def test_the_view_turns_but_not_under_an_editor(tab, tmp_path):
    stage = viewing(tab, landmarks(tmp_path / "a.pdf", [0]), 400)
    choose(tab, "Rotate the view")
    canvas = stage.sheet.locator("canvas").first
    tab.wait_until(lambda: (shown := picture_on(canvas)).width > shown.height)
    expected = bounds_of(picture(tmp_path / "a.pdf", 1).rotate(-90, expand=True), RED)
    assert bounds_of(Stage(tab.page, 600).picture(), RED) == pytest.approx(expected, abs=2)
    tab.open("redact_pdf")
    expect(tab.page.locator(".editor")).to_be_visible()
    assert stage.picture().size == (400, 600)


def test_two_pages_stand_side_by_side(tab, tmp_path):
    viewing(tab, numbered(tmp_path / "a.pdf", 9))

    def are_facing(left):
        one, other = (Stage(tab.page, 595, n).sheet.bounding_box() for n in (left, left + 1))
        return one["y"] == other["y"] and one["x"] + one["width"] < other["x"]

    choose(tab, "Two pages")
    tab.wait_until(lambda: are_facing(1))
    tab.page.get_by_role("button", name="Next page").click()
    expect(tab.page.get_by_label("Page shown")).to_have_value("3")
    choose(tab, "First page alone")
    tab.wait_until(lambda: are_facing(2))
