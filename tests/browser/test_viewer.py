"""Reading a document, and keeping it through a reload."""

import json

from playwright.sync_api import expect

from tests.support.documents import album, book, form, numbered
from tests.support.page_views import Stage, follow, touch
from tests.support.readers import field_values

STORED = """async () => {
  const opened = indexedDB.open("lembar.kept");
  const database = await new Promise((done) => { opened.onsuccess = () => done(opened.result); });
  if (!database.objectStoreNames.length) return [];
  const all = database.transaction("sealed").objectStore("sealed").getAll();
  const sealed = await new Promise((done) => { all.onsuccess = () => done(all.result); });
  return Promise.all(sealed.flatMap((it) => it.pieces).map((it) => it.data.text()));
}"""


def test_a_file_dropped_on_the_home_page_opens_with_what_suits_it(tab, tmp_path):
    for path, suggested in (
        (form(tmp_path / "a.pdf"), "Fill in a form"),
        (album(tmp_path / "b.pdf"), "OCR"),
    ):
        follow(tab.page, "All tools")
        tab.pick(path)
        Stage(tab.page, 100).settle()
        expect(tab.page.locator(".suggestions .tool-link")).to_contain_text([suggested])
        tab.start_over()


def test_a_long_file_is_searched_and_few_of_its_pages_are_drawn(tab, tmp_path):
    tab.open("view_pdf")
    tab.pick(numbered(tmp_path / "a.pdf", 300))
    tab.page.get_by_role("searchbox").fill("LEAF 277")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".viewer-view").get_by_text("Leaf 277")).to_be_in_viewport()
    assert tab.page.locator(".viewer-sheet").count() < 10


def test_the_outline_leads_to_its_pages(tab, tmp_path):
    tab.open("view_pdf")
    tab.pick(book(tmp_path / "a.pdf"))
    tab.page.get_by_role("button", name="Outline", exact=True).click()
    tab.page.locator(".viewer-outline button").last.click()
    expect(Stage(tab.page, 595, 4).sheet).to_be_in_viewport()


def test_two_fingers_zoom(open_tab, tmp_path):
    tab = open_tab("view-pdf/", viewport={"width": 360, "height": 740}, has_touch=True)
    tab.pick(numbered(tmp_path / "a.pdf", 2))
    sheet = Stage(tab.page, 595).settle().sheet
    before = sheet.bounding_box()["width"]
    for step in range(5):
        touch(tab, "Move" if step else "Start", (150 - 10 * step, 250), (210 + 10 * step, 250))
    touch(tab, "End")
    tab.wait_until(lambda: sheet.bounding_box()["width"] > 1.8 * before)


def test_work_is_kept_encrypted_for_this_tab_alone_and_only_if_asked(open_tab, tmp_path):
    tab = open_tab("fill-form/")
    tab.pick(form(tmp_path / "a.pdf"))
    tab.page.get_by_label("name1").fill("Kept value")
    assert tab.page.evaluate("indexedDB.databases()") == []
    switch = tab.page.get_by_role("switch", name="Keep my work")
    tab.page.get_by_role("button", name="More", exact=True).click()
    switch.check()
    tab.wait_until(lambda: len(tab.page.evaluate("indexedDB.databases()")) == 1)
    stored = tab.wait_until(lambda: len(found := tab.page.evaluate(STORED)) == 2 and found)
    assert not any(word in json.dumps(stored) for word in ("%PDF", "Kept value", "a.pdf"))

    other = tab.page.context.new_page()
    other.goto(tab.root + "fill-form/")
    expect(other.get_by_role("button", name="Choose PDF files")).to_be_visible()
    tab.visit("fill-form/")
    expect(tab.page.get_by_label("name1")).to_have_value("Kept value")
    tab.press_run()
    assert field_values(tab.download()[0])["name1"] == "Kept value"
    tab.page.get_by_role("button", name="More", exact=True).click()
    switch.uncheck()
    tab.wait_until(lambda: tab.page.evaluate(STORED) == [])


def test_pages_are_still_drawn_after_files_were_let_go_while_being_drawn(tab, tmp_path):
    tab.open("view_pdf")
    for number in range(6):
        tab.page.locator("input[type=file]").first.set_input_files(
            album(tmp_path / f"{number}.pdf", 12)
        )
        tab.page.locator(".viewer-sheet").first.wait_for()
        tab.page.wait_for_timeout(40 * number)
        tab.page.get_by_role("button", name="Start over").click()
    tab.pick(numbered(tmp_path / "a.pdf", 1))
    assert Stage(tab.page, 595).picture().getcolors(2) is None
