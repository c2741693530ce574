"""What the editors share: the side panel's settings, readable ink, and each file's own box."""

import io

import pikepdf
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.documents import form, numbered
from tests.support.drawings import BLACK, bounds_of, landmarks
from tests.support.page_views import Stage
from tests.support.readers import field_values, picture

A4_WIDTH = 595
FINGER = 44
"""In CSS pixels."""
LEAST_RANGE = 150
"""Of 255, between the lightest and the darkest pixel of words that can be read."""


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def opened(tab, tool, path, width=1280):
    tab.page.set_viewport_size({"width": width, "height": 780})
    tab.pick(path)
    tab.open(tool)
    # A test at another width may have left a phone's sheet up, or a desktop's side panel closed.
    unusual = ".sheet-handle[aria-expanded=true], [aria-label='Side panel'][aria-expanded=false]"
    for switch in tab.page.locator(unusual).locator("visible=true").all():
        switch.click()
    return Stage(tab.page, A4_WIDTH).settle()


def assert_readable(box):
    shot = Image.open(io.BytesIO(box.screenshot())).convert("L")
    darkest, lightest = shot.crop((4, 4, shot.width - 4, shot.height - 4)).getextrema()
    assert lightest - darkest > LEAST_RANGE


def test_a_field_is_readable_while_it_is_typed_in_the_dark(new_tab, tmp_path):
    new_tab.page.emulate_media(color_scheme="dark")
    opened(new_tab, "fill_form", form(tmp_path / "a.pdf"))
    (box := new_tab.page.get_by_label("name1")).fill("Ayu Lestari")
    assert_readable(box)


@pytest.mark.parametrize("ink", ["White", "Black"])
def test_an_annotation_is_readable_while_it_is_typed_in_any_ink(tab, tmp_path, ink):
    stage = opened(tab, "annotate_pdf", numbered(tmp_path / "a.pdf", 1))
    tab.page.mouse.click(*stage.spot(200, 200))
    tab.page.get_by_role("radio", name=ink).click()
    tab.page.keyboard.type("Approved")
    expect(box := tab.page.get_by_role("textbox", name="Text")).to_have_value("Approved")
    assert_readable(box)


@pytest.mark.parametrize("width", [390, 1280])
@pytest.mark.parametrize(("tool", "kind"), [("annotate_pdf", "Box"), ("make_form", "Text field")])
def test_a_placed_item_is_listed_and_selecting_it_moves_nothing(tab, tmp_path, tool, kind, width):
    stage = opened(tab, tool, numbered(tmp_path / "a.pdf", 3), width)
    button(tab, kind).click()
    view = tab.page.locator(".viewer-view")
    before = view.bounding_box(), stage.sheet.bounding_box()
    stage.drag((200, 150), (400, 200))
    panel = tab.page.locator(".selection-slot")
    expect(panel.get_by_role("button", name="Remove")).to_be_in_viewport()
    assert (view.bounding_box(), stage.sheet.bounding_box()) == before
    if width == 390:
        for target in tab.page.locator(":is(.inspector, .editor-bar) :is(button, input)").all():
            if target.is_visible() and target.get_attribute("type") != "file":
                size = target.bounding_box()
                assert min(size["width"], size["height"]) >= FINGER

    button(tab, "Select").click()
    stage.turn_to(3)
    panel.get_by_role("button", name="Page 1").click()
    expect(grip := tab.page.locator(".selected .editor-grip")).to_be_in_viewport()
    expect(grip).to_be_focused()
    panel.get_by_role("button", name="Remove").click()
    expect(tab.page.locator(".editor-item")).to_have_count(0)


def test_each_new_field_has_settings_of_its_own(tab, tmp_path):
    stage = opened(tab, "make_form", numbered(tmp_path / "a.pdf", 1))
    button(tab, "Text field").click()
    name = tab.page.locator(".selection-slot").get_by_label("Name")
    for top, words in ((150, "first"), (220, "second")):
        stage.drag((200, top), (400, top + 20))
        name.fill(words)
    assert tab.press_run()["status"] == "done"
    assert list(field_values(tab.download()[0])) == ["first", "second"]


def test_a_closed_side_panel_stays_closed_until_a_note_needs_it(new_tab, tmp_path):
    stage = opened(new_tab, "annotate_pdf", numbered(tmp_path / "a.pdf", 1))
    button(new_tab, "Side panel").click()
    button(new_tab, "Note").click()
    expect(button(new_tab, "Side panel")).to_have_attribute("aria-expanded", "false")
    new_tab.page.mouse.click(*stage.settle().spot(200, 200))
    expect(new_tab.page.get_by_role("textbox", name="Comment")).to_be_focused()


def test_an_area_to_redact_is_repeated_on_every_page(tab, tmp_path):
    stage = opened(tab, "redact_pdf", numbered(tmp_path / "a.pdf", 2))
    stage.drag((200, 150), (400, 200))
    button(tab, "Repeat on every page").click()
    expect(tab.page.get_by_text("2 drawn areas will be removed.")).to_be_visible()
    assert tab.press_run()["status"] == "done"
    second = picture(tab.download()[0], 2).crop((150, 120, 500, 300))
    assert bounds_of(second, BLACK) == pytest.approx((50, 30, 250, 80), abs=2)


def sizes_of(paths):
    sizes = []
    for path in paths:
        with pikepdf.open(path) as pdf:
            box = pikepdf.Rectangle(pdf.pages[0].cropbox)
            sizes += [box.width, box.height]
    return sizes


@pytest.mark.parametrize("is_shared", [False, True])
def test_a_crop_box_is_its_own_files_until_it_is_used_for_all(tab, tmp_path, is_shared):
    tab.pick(landmarks(tmp_path / "a.pdf", [0]), landmarks(tmp_path / "b.pdf", [0]))
    tab.open("crop_pages")
    stage = Stage(tab.page, 400).settle()
    stage.drag((50, 50), (250, 350))
    expect(button(tab, "Area to keep")).to_be_visible()
    if is_shared:
        button(tab, "Same for all").click()
    else:
        tab.page.get_by_label("File shown").select_option(index=1)
        expect(tab.page.get_by_text("Drag across the page")).to_be_visible()
        stage.settle().drag((50, 50), (150, 150))
    assert tab.press_run()["status"] == "done"
    second = [200, 300] if is_shared else [100, 100]
    assert sizes_of(tab.download()) == pytest.approx([200, 300, *second], abs=3)
