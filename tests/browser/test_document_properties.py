"""The panels for metadata, bookmarks and attachments."""

import pikepdf
import pytest
from playwright.sync_api import expect

from tests.support.documents import book, editing, form, numbered
from tests.support.readers import bookmarks, holds


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def test_metadata_is_shown_changed_and_removed(tab, tmp_path):
    with editing(source := numbered(tmp_path / "a.pdf")) as pdf, pdf.open_metadata() as xmp:
        xmp["dc:title"], xmp["dc:creator"] = "Old title", ["Hidden Author"]
    tab.pick(source)
    tab.open("edit_metadata")
    expect(tab.page.get_by_text("A4 · 210 × 297 mm · 3 pages")).to_be_visible()
    button(tab, "Remove: Author").click()
    tab.page.get_by_role("textbox", name="Title").fill("報告 <b>")
    expect(tab.page.locator(".metadata del")).to_have_text(["Old title", "Hidden Author"])
    assert tab.press_run()["status"] == "done"
    (result,) = tab.download()
    assert not holds(result, "Hidden Author")
    with pikepdf.open(result) as pdf:
        assert pdf.docinfo.Title == pdf.open_metadata()["dc:title"] == "報告 <b>"


def test_bookmarks_are_arranged_by_button_and_by_keyboard(tab, tmp_path):
    tab.pick(book(tmp_path / "a.pdf"))
    assert tab.run("edit_bookmarks")["code"] == "input_needed"
    page, titles = tab.page, tab.page.locator(".bookmark-title")
    titles.nth(1).click()
    button(tab, "Move under the one above").click()
    titles.nth(0).click()
    page.keyboard.press("Alt+Shift+ArrowDown")
    expect(titles.nth(1)).to_be_focused()
    page.keyboard.press("Enter")
    expect(titles.nth(3)).to_be_focused()
    page.keyboard.insert_text("Added")
    page.get_by_label("Page of “Added”").fill("4")
    button(tab, "Remove it, with the bookmarks under it").click()
    button(tab, "Undo").click()
    titles.nth(4).click()
    button(tab, "Remove it, with the bookmarks under it").click()
    assert tab.press_run()["status"] == "done"
    assert bookmarks(tab.download()[0]) == [
        (0, "Leaf chapter 3", 2),
        (0, "Leaf chapter 1", 0),
        (1, "Leaf chapter 2", 1),
        (0, "Added", 3),
    ]


def test_bookmarks_are_exported_and_imported_as_text(tab, tmp_path):
    tab.pick(book(tmp_path / "a.pdf", 2))
    tab.open("edit_bookmarks")
    page = tab.page
    page.get_by_role("radio", name="Text, import and export").check()
    with page.expect_download() as started:
        button(tab, "Export as a text file").click()
    (exported,) = tab.save(started.value)
    assert exported.read_text() == "Leaf chapter 1 ... 1\nLeaf chapter 2 ... 2\n"

    exported.write_text("Één\t1\r\n\tTwee\t9\r\n", encoding="utf-16")
    with page.expect_file_chooser() as chooser:
        button(tab, "Import a text file").click()
    chooser.value.set_files(exported)
    expect(page.get_by_text("Line 2 leads to page 9")).to_be_visible()
    text = page.get_by_label("Bookmarks as text")
    text.fill(text.input_value().replace("9", "2"))
    page.get_by_role("radio", name="Tree").check()
    expect(page.get_by_label("Page of “Twee”")).to_have_value("2")
    assert tab.press_run()["status"] == "done"
    assert bookmarks(tab.download()[0]) == [(0, "Één", 0), (1, "Twee", 1)]


def test_an_attachment_goes_in_and_comes_out(tab, tmp_path):
    (notes := tmp_path / "請求 å.csv").write_text("a;b")
    _, attachment = tab.pick(numbered(tmp_path / "a.pdf"), notes)
    assert tab.run("add_attachments", attachments=[attachment["id"]])["status"] == "done"
    tab.open("extract_attachments")
    expect(tab.page.locator(".attachments")).to_contain_text("請求 å.csv")
    reply = tab.run("extract_attachments")
    assert "請求" not in str(reply)
    (result,) = tab.download()
    assert (result.name, result.read_text()) == ("請求 å.csv", "a;b")


@pytest.mark.parametrize("tool", ["edit_metadata", "fill_form"])
def test_hiding_previews_takes_a_files_words_out_of_the_page(tab, tmp_path, tool):
    with editing(source := form(tmp_path / "a.pdf")) as pdf:
        pdf.docinfo.Title = pdf.pages[0].Annots[0].TU = "Diagnosis"
    tab.pick(source)
    tab.open(tool)
    expect(tab.page.get_by_text("Diagnosis")).to_be_visible()
    switch = tab.page.get_by_role("switch", name="Hide previews").first
    switch.check()
    expect(tab.page.get_by_text("Previews are hidden")).to_be_visible()
    assert "Diagnosis" not in tab.page.content()
    switch.uncheck()
