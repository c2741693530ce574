"""Signing and annotating by hand. What the editor shows is compared with what Poppler draws."""

import io

import pikepdf
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.support.documents import editing, numbered
from tests.support.drawings import bounds_of, landmarks
from tests.support.forms import changed_area, ink
from tests.support.page_views import Stage, drag, middle_of
from tests.support.readers import page_texts, picture

BLUE_INK = (26, 63, 184)


def blank_pages(path, rotations):
    with editing(landmarks(path, rotations)) as pdf:
        for page in pdf.pages:
            page.Contents = pdf.make_stream(b"")
    return path


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def saved(tab):
    reply = tab.press_run()
    assert reply["status"] == "done", reply
    return tab.download()[0]


def as_shown(stage, height):
    """The top of the sheet with nothing selected, at one pixel a point."""
    stage.settle().page.mouse.click(*stage.spot(3, 3))
    left, top = stage.spot(0, 0)
    right, bottom = stage.spot(stage.width, height)
    area = {"x": left, "y": top, "width": right - left, "height": bottom - top}
    shot = Image.open(io.BytesIO(stage.page.screenshot(clip=area))).convert("RGB")
    return shot.resize((stage.width, height), Image.BOX)


def test_a_drawn_signature_is_saved_where_it_is_shown_on_a_rotated_page(tab, tmp_path):
    tab.pick(source := blank_pages(tmp_path / "lease.pdf", [90]))
    assert tab.run("sign_pdf")["code"] == "input_needed"
    page, stage = tab.page, Stage(tab.page, 600).settle()
    pad = page.locator(".sign-pad")
    pad.scroll_into_view_if_needed()
    left, top = (pad.bounding_box()[axis] for axis in "xy")
    drag(page, (left + 40, top + 30), (left + 40, top + 100))
    drag(page, (left + 40, top + 100), (left + 280, top + 100))
    page.get_by_role("radio", name="Blue").check()
    button(tab, "Place on the page").click()

    stage.settle()
    drag(page, middle_of(button(tab, "Signature")), stage.spot(150, 100))
    shown = ink(as_shown(stage, 300), (10, 10, 590, 290))
    result = picture(saved(tab))

    assert changed_area(picture(source), result) == pytest.approx(shown, abs=2)
    left, top, right, bottom = shown
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((150, 100), abs=2)
    assert ink(result, (left, top, left + 5, top + 10)), "the L has lost its upright"
    assert not ink(result, (left + 10, top, right, bottom - 10)), "the L is turned or mirrored"


def test_a_typed_signature_and_a_date_are_placed_by_keyboard_on_every_page(tab, tmp_path):
    tab.pick(blank_pages(tmp_path / "lease.pdf", [180, 270]))
    tab.open("sign_pdf")
    page = tab.page
    Stage(page, 400).settle()
    page.get_by_role("radio", name="Type").check()
    page.get_by_label("Your name").fill("Ada Lovelace")
    button(tab, "Place on the page").click()
    expect(signature := button(tab, "Signature")).to_be_focused()
    before = signature.evaluate("grip => grip.parentElement.offsetLeft")
    page.keyboard.press("ArrowLeft")
    tab.wait_until(lambda: signature.evaluate("grip => grip.parentElement.offsetLeft") < before)
    button(tab, "Repeat on every page").click()
    expect(page.get_by_text("2 items placed")).to_be_visible()
    page.get_by_label("Date", exact=True).fill("1 May 2030")
    button(tab, "Add date").click()
    assert page_texts(saved(tab)) == ["Ada Lovelace 1 May 2030", "Ada Lovelace"]
    assert "Lovelace" not in str(tab.replies)


def test_a_photographed_signature_loses_its_paper(tab, tmp_path):
    photo = Image.new("RGB", (600, 400), (190, 185, 170))
    ImageDraw.Draw(photo).rectangle((100, 150, 439, 259), outline=BLUE_INK, width=20)
    photo.save(tmp_path / "photo.png")
    tab.pick(blank_pages(tmp_path / "lease.pdf", [0]))
    tab.open("sign_pdf")
    Stage(tab.page, 400).settle()
    tab.page.get_by_role("radio", name="Picture").check()
    with tab.page.expect_file_chooser() as chooser:
        button(tab, "Choose a picture").click()
    chooser.value.set_files(tmp_path / "photo.png")
    button(tab, "Place on the page").click()
    result = picture(saved(tab))
    left, top, right, bottom = bounds_of(result, BLUE_INK)
    assert (right - left, bottom - top) == pytest.approx((170, 55), abs=2)
    assert result.getpixel(((left + right) // 2, (top + bottom) // 2)) == (255, 255, 255)


def test_annotations_are_saved_as_shown(tab, tmp_path):
    tab.pick(blank_pages(tmp_path / "draft.pdf", [270]))
    tab.open("annotate_pdf")
    page, stage = tab.page, Stage(tab.page, 600).settle()
    page.mouse.click(*stage.spot(30, 40))
    page.get_by_role("textbox", name="Text").fill(
        "Привет, these words are long enough to wrap round"
    )
    page.keyboard.press("Escape")
    expect(page.locator(".editor-item svg.mark-art")).to_be_visible()
    drawn = {"Highlight": (320, 30), "Pen": (30, 130), "Line": (230, 130), "Box": (430, 130)}
    for name, (x, y) in drawn.items():
        page.locator(".editor-bar").get_by_role("button", name=name, exact=True).click()
        stage.settle().drag((x, y), (x + 100, y + 40))
    stage.drag((30, 220), (130, 260))
    button(tab, "Undo").click()
    button(tab, "Select").click()

    shown = as_shown(stage, 300)
    result = saved(tab)
    for area in [(10, 10, 300, 100), *((x + 10, 110, x + 190, 290) for x in (0, 200, 400))]:
        assert ink(picture(result), area) == pytest.approx(ink(shown, area), abs=2)
    assert bounds_of(picture(result), (255, 235, 59)) == pytest.approx((320, 30, 420, 70), abs=2)
    with pikepdf.open(result) as pdf:
        subtypes = [str(annotation.Subtype) for annotation in pdf.pages[0].Annots]
    assert subtypes == ["/FreeText", "/Highlight", "/Ink", "/Line", "/Square"]


def test_a_file_that_is_no_picture_is_explained(tab, tmp_path):
    tab.pick(source := numbered(tmp_path / "draft.pdf", 1))
    tab.open("annotate_pdf")
    with tab.page.expect_file_chooser() as chooser:
        button(tab, "Picture").click()
    chooser.value.set_files(source)
    expect(tab.page.get_by_text("This picture cannot be read")).to_be_visible()
