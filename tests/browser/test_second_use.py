"""What goes wrong around a tool's main path: another file, a way back, a change of mind."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.documents import book, editing, encrypted, form, numbered
from tests.support.hosting import StaticHost
from tests.support.page_views import field, open_drawer, tile
from tests.support.readers import page_texts, picture


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def test_pages_chosen_for_one_version_are_not_taken_from_the_next(tab, tmp_path):
    tab.pick(numbered(tmp_path / "a.pdf", 8))
    tab.open("delete_pages")
    tile(tab.page, 2).click()
    tab.press_run()
    tab.run("rotate_pages")
    tab.open("delete_pages")
    tile(tab.page, 7).click()
    expect(field(tab.page, "Pages")).to_have_value("7")
    tab.press_run()
    assert page_texts(tab.download()[0]) == [f"Leaf {n}" for n in (1, 3, 4, 5, 6, 7)]


def test_an_arrangement_takes_in_a_file_that_was_added_on_another_page(tab, tmp_path):
    tab.pick(numbered(tmp_path / "a.pdf", 2))
    tab.open("organize_pages")
    field(tab.page, "Page order").fill("2, 1")
    tab.open("rotate_pages")
    tab.pick(numbered(tmp_path / "b.pdf", 1, "Sheet"))
    tab.open("organize_pages")
    expect(field(tab.page, "Page order")).to_have_value("2, 1, 3")
    tab.press_run()
    assert page_texts(tab.download()[0]) == ["Leaf 2", "Leaf 1", "Sheet 1"]


@pytest.mark.parametrize("way", ["Start over", "Remove a.pdf"])
def test_typed_form_values_are_not_dropped_unasked(tab, tmp_path, way):
    tab.pick(form(tmp_path / "a.pdf"))
    tab.open("fill_form")
    typed = tab.page.locator("main").get_by_role("textbox").first
    typed.fill("Kept")
    tab.accepts_dialogs = False
    open_drawer(tab.page, "files")
    button(tab, way).first.click()
    assert tab.dialogs == ["confirm"]
    expect(typed).to_have_value("Kept")


def test_undoing_in_the_bookmarks_takes_back_one_title(tab, tmp_path):
    tab.pick(book(tmp_path / "a.pdf"))
    tab.open("edit_bookmarks")
    titles = tab.page.locator(".bookmark-title")
    titles.nth(0).fill("First")
    titles.nth(1).fill("Second")
    button(tab, "Undo").click()
    expect(titles.nth(0)).to_have_value("First")
    expect(titles.nth(1)).to_have_value("Leaf chapter 2")


def test_changing_the_unit_keeps_the_crop(tab, tmp_path):
    tab.pick(numbered(tmp_path / "a.pdf", 1))
    tab.open("crop_pages")
    field(tab.page, "Left").fill("25.4")
    tab.page.get_by_text("Inches").click()
    expect(field(tab.page, "Left")).to_have_value("1")


def test_the_main_button_takes_the_typed_password(tab, tmp_path):
    locked = encrypted(numbered(tmp_path / "a.pdf"), "open sesame")
    tab.open("unlock_pdf")
    tab.pick(locked)
    tab.page.locator("input[type=password]:visible").first.fill("open sesame")
    tab.page.locator("main form button[type=submit]:visible").last.click()
    expect(tab.page.get_by_role("button", name="Download").first).to_be_visible()
    assert page_texts(tab.download()[0])[0] == "Leaf 1"


def test_a_file_that_is_gone_from_the_disk_is_named_and_spares_the_others(tab, tmp_path):
    gone = numbered(tmp_path / "gone.pdf", 1)
    tab.pick(gone, numbered(tmp_path / "here.pdf", 1, "Here"))
    gone.unlink()
    tab.run("rotate_pages")
    expect(tab.page.get_by_text("changed, moved or deleted").first).to_be_visible()
    assert [page_texts(path) for path in tab.download()] == [["Here 1"]]


def test_nothing_moves_while_the_engine_starts(open_tab):
    page = open_tab("merge-pdf/").page
    picker = page.get_by_text("Choose files").first
    place = picker.bounding_box()
    picker.hover()
    with page.expect_file_chooser():
        page.mouse.down()
        page.wait_for_timeout(500)
        assert picker.bounding_box() == place
        page.mouse.up()


def test_an_indonesian_page_has_no_english_left(open_tab, site, tmp_path):
    tab = open_tab("id/rotate-pages/")
    tab.pick(numbered(tmp_path / "a.pdf", 2))
    expect(field(tab.page, "Halaman")).to_have_value("semua")
    tab.press_run()
    assert tab.download()[0].name == "a-diputar.pdf"
    with StaticHost(site, "/") as host:
        tab.page.goto(host.url + "id/nowhere/")
        expect(tab.page.locator("h1:visible")).to_contain_text("tidak")


def test_an_ipad_gets_no_garbage_collected_webassembly(open_tab, tmp_path):
    tab = open_tab(user_agent="Mozilla/5.0 (Macintosh; Intel Mac OS X) Safari/605.1.15")
    tab.page.add_init_script("""for (const [name, value] of [["maxTouchPoints", 5],
        ["platform", "MacIntel"]]) Object.defineProperty(navigator, name, { value })""")
    tab.visit("rotate-pages/")
    assert page_texts(tab.make("rotate_pages", numbered(tmp_path / "a.pdf", 1))[0]) == ["Leaf 1"]
    settings = {worker.evaluate("globalThis.avoidsWasmGc") for worker in tab.page.workers}
    assert settings - {None} == {True}, "pdf.js's worker has no such setting"


def test_a_picture_larger_than_an_iphones_canvas_goes_out_and_in(new_tab, tmp_path):
    tab, source = new_tab, numbered(tmp_path / "a.pdf", 1)
    with editing(source) as pdf:
        pdf.pages[0].Contents = pdf.make_stream(b"1 0 0 rg 0 0 595 100 re f")
    tab.pick(source)
    for worker in tab.page.workers:
        worker.evaluate("""() => { const { getContext } = OffscreenCanvas.prototype;
          OffscreenCanvas.prototype.getContext = function (...options) {
            return this.width * this.height > 4096 ** 2 ? null : getContext.apply(this, options) }
        }""")
    assert tab.run("pdf_to_images", format="jpg", dpi=450)["status"] == "done"
    image = Image.open(tab.download()[0])
    assert image.width * image.height > 4096**2
    image.save(large := tmp_path / "large.webp", method=0)
    tab.start_over()
    shown = picture(tab.make("images_to_pdf", large)[0])
    assert shown.getpixel((50, shown.height - 20)) == pytest.approx((255, 0, 0), abs=8)
