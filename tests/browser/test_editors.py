"""A job in each editor, with undo and redo on the way."""

import pikepdf
import pytest
from playwright.sync_api import expect
from reportlab.pdfgen.canvas import Canvas

from tests.support.documents import book, editing, form, numbered
from tests.support.forms import invoice, scripted
from tests.support.office_files import flowed, sentence
from tests.support.page_views import drag, field, middle_of
from tests.support.readers import bookmarks, field_values, page_texts


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def opened(tab, tool, path):
    tab.open(tool)
    tab.pick(path)
    return tab.page


def saved(tab):
    reply = tab.press_run()
    assert reply["status"] == "done", reply
    return tab.download()[0]


def test_a_paragraph_is_retyped(tab, tmp_path):
    page = opened(tab, "edit_text", flowed(tmp_path / "a.pdf", "# Anual report", sentence(40, 1)))
    button(tab, "Text: Anual report").click()
    page.get_by_role("textbox", name="Text").fill("Annual report")
    page.keyboard.press("Escape")
    button(tab, "Undo").click()
    button(tab, "Redo").click()
    (before,) = page_texts(tmp_path / "a.pdf")
    assert page_texts(saved(tab)) == [before.replace("Anual", "Annual")]


def test_fields_are_found_on_blanks(tab, tmp_path):
    canvas = Canvas(str(tmp_path / "a.pdf"))
    for row, label in enumerate(("Name", "Town")):
        canvas.drawString(72, 700 - 40 * row, f"{label}: " + "_" * 30)
    canvas.save()
    page = opened(tab, "make_form", tmp_path / "a.pdf")
    button(tab, "Find fields").click()
    expect(page.locator(".editor-item")).to_have_count(2)
    assert [name.lower() for name in field_values(saved(tab))] == ["name", "town"]


def test_a_form_adds_up_and_says_what_it_rejects(tab, tmp_path):
    page = opened(tab, "fill_form", invoice(tmp_path / "a.pdf"))
    first, second, total = map(page.locator(".fill-input").nth, range(3))
    first.fill("1200.1")
    second.fill("-1")
    first.focus()
    expect(page.get_by_role("alert").filter(has_text="does not accept")).to_be_visible()
    button(tab, "Undo").click()
    second.fill("34.2")
    expect(total).to_have_value("1234.3")
    assert page_texts(saved(tab)) == ["$1,200.10 $34.20 $1,234.30"]


@pytest.mark.parametrize("script", ["while (true);", "fetch('/x'); app.launchURL('/x')"])
def test_a_script_that_never_ends_or_reaches_out_does_no_harm(tab, tmp_path, script):
    requests = []
    tab.page.context.on("request", note := lambda request: requests.append(request.url))
    tab.pick(scripted(tmp_path / "a.pdf", {"T": "price", "V": script}))
    tab.run("fill_form", answers={"price": "5"})
    reply = tab.press_run()
    tab.page.context.remove_listener("request", note)
    assert [notice["code"] for notice in reply["notices"]] == ["scripts_not_run"]
    assert not any(url.endswith("/x") for url in requests)


def test_tab_crosses_pages(tab, tmp_path):
    page = opened(tab, "fill_form", form(tmp_path / "a.pdf", pages=2))
    page.get_by_label("agreed1").focus()
    page.keyboard.press("Tab")
    expect(page.get_by_label("name2")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(page.get_by_label("agreed1")).to_be_focused()


def test_metadata_opens_with_its_values_and_an_emptied_box_removes_one(tab, tmp_path):
    with editing(source := numbered(tmp_path / "a.pdf", 1)) as pdf:
        pdf.docinfo.Title, pdf.docinfo.Author = "Minutes", "Ayu"
    page = opened(tab, "edit_metadata", source)
    expect(field(page, "Title")).to_have_value("Minutes")
    field(page, "Author").fill("")
    with pikepdf.open(saved(tab)) as pdf:
        assert (pdf.docinfo.Title, pdf.docinfo.get("/Author")) == ("Minutes", None)


def test_a_bookmark_is_dragged_in_one_step(tab, tmp_path):
    page = opened(tab, "edit_bookmarks", source := book(tmp_path / "a.pdf"))
    titles = page.locator(".bookmark-title")
    expect(titles).to_have_count(len(bookmarks(source)))
    first, last = titles.first.input_value(), titles.last.input_value()
    x, y = middle_of(page.locator(".bookmark .grip").first)
    drag(page, middle_of(page.locator(".bookmark .grip").last), (x, y - 12))
    expect(titles.first).to_have_value(last)
    button(tab, "Undo").click()
    expect(titles.first).to_have_value(first)
    button(tab, "Redo").click()
    assert last in str(bookmarks(saved(tab))[0])


def test_a_goal_sets_its_options_and_a_second_press_takes_it_back(tab, tmp_path):
    page = opened(tab, "add_page_numbers", numbered(tmp_path / "a.pdf", 1))
    for goal in ("Number and total", "Bates numbers", "Number and total"):
        button(tab, goal).click()
    expect(page.locator(".presets [aria-pressed=true]")).to_have_text(["Bates numbers"])
    assert page_texts(saved(tab)) == ["Leaf 1 000001"]
