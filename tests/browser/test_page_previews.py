from itertools import pairwise

import pytest
from PIL import Image, ImageChops, ImageStat
from playwright.sync_api import expect

from tests.support import documents, readers
from tests.support.drawings import BLUE, RED, bounds_of, cjk_without_font, landmarks
from tests.support.page_views import Stage, picture_on, tile


def test_a_result_is_shown_page_by_page_and_can_be_zoomed(tab, tmp_path):
    tab.pick(landmarks(tmp_path / "a.pdf", [0, 0]))
    assert tab.run("rotate_pages", pages="2")["status"] == "done"
    tile(tab.page, 2).click()
    stage = Stage(tab.page, 600, 2)
    expect(tab.page.get_by_role("group", name="Page 2 of 2")).to_be_visible()
    shown = stage.picture()
    assert shown.size == (600, 400)
    expected = bounds_of(readers.picture(tab.download()[0], 2), RED)
    assert max(abs(a - b) for a, b in zip(bounds_of(shown, RED), expected, strict=True)) <= 2

    canvas = stage.sheet.locator("canvas").first
    width = picture_on(canvas).width
    tab.page.get_by_role("button", name="Zoom in").click(click_count=2)
    tab.wait_until(lambda: picture_on(canvas).width > 1.25 * width)


def test_a_live_preview_follows_the_form_and_counts_the_sheets(tab, tmp_path):
    tab.pick(landmarks(tmp_path / "a.pdf", [0] * 6))
    tab.open("n_up_pdf")
    expect(tab.page.get_by_role("group", name="Page 1 of 3")).to_be_visible()
    tab.page.get_by_label("Page shown").fill("3")
    tab.page.keyboard.press("Enter")
    assert tab.run("n_up_pdf", per_sheet=4, confirm=True)["code"] == "confirm"
    expect(tab.page.get_by_role("group", name="Page 2 of 2")).to_be_visible()
    expect(tab.page.get_by_text("The result will look like this.")).to_be_visible()
    shown = Stage(tab.page, 595, 2).picture()
    assert tab.press_run()["status"] == "done"
    expected = bounds_of(readers.picture(tab.download()[0], 2), BLUE)
    assert max(abs(a - b) for a, b in zip(bounds_of(shown, BLUE), expected, strict=True)) <= 2


def test_text_and_images_are_previewed(tab, tmp_path):
    tab.pick(documents.numbered(tmp_path / "a.pdf", 1))
    assert tab.run("pdf_to_text")["status"] == "done"
    expect(tab.page.locator(".viewer-text")).to_contain_text("Leaf 1")
    tab.start_over()
    for name, colour in (("red.png", RED), ("blue.tiff", BLUE)):
        Image.new("RGB", (60, 30), colour).save(tmp_path / name)
    tab.open("images_to_pdf")
    tab.pick(tmp_path / "red.png", tmp_path / "blue.tiff")
    assert bounds_of(Stage(tab.page, 60).picture(), RED) == (0, 0, 60, 30)
    assert bounds_of(Stage(tab.page, 60).turn_to(2).picture(), BLUE) == (0, 0, 60, 30)


@pytest.mark.parametrize("language", ["chinese", "japanese", "korean"])
def test_cjk_text_without_a_font_is_drawn(tab, tmp_path, language):
    tab.pick(cjk_without_font(tmp_path / "a.pdf", language))
    tab.open("crop_pages")
    shown = Stage(tab.page, 200).picture()
    left, _top, right, _bottom = bounds_of(shown, (0, 0, 0))
    assert right - left > 150
    cells = [shown.crop((x, 0, x + 45, 70)).convert("L") for x in range(10, 190, 45)]
    # The boxes that stand for missing glyphs would be all alike.
    for one, other in pairwise(cells):
        assert ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 15


def test_hidden_previews_leave_no_picture_or_matched_text_in_the_page(tab, tmp_path):
    tab.pick(documents.numbered(tmp_path / "a.pdf"))
    tab.run("redact_pdf", terms=["leaf"])
    marks = tab.page.get_by_role("list", name="Marks")
    expect(marks).to_contain_text("Leaf")
    switch = tab.page.get_by_role("switch", name="Hide previews").first
    switch.check()
    expect(marks).to_contain_text("Match 1")
    assert "Leaf" not in tab.page.content()
    expect(tab.page.locator("main canvas")).to_have_count(0)
    tab.open("rotate_pages")
    expect(tile(tab.page, 3)).to_be_visible()
    expect(tab.page.locator("main canvas")).to_have_count(0)
    switch.uncheck()
    expect(tile(tab.page, 3).locator("canvas")).to_be_visible()


def test_a_failed_download_of_the_renderer_is_told_and_can_be_retried(open_tab, tmp_path):
    tab = open_tab("rotate-pages/", service_workers="block")
    tab.page.context.route("**/pdfjs.worker.js", lambda route: route.abort())
    tab.pick(documents.numbered(tmp_path / "a.pdf"))
    retry = tab.page.get_by_role("button", name="Try again")
    retry.wait_for()
    tab.page.context.unroute("**/pdfjs.worker.js")
    retry.click()
    tile(tab.page, 3).locator("canvas").wait_for()
