import pytest
from playwright.sync_api import expect

from tests.support import documents, readers
from tests.support.drawings import BLACK, BLUE, RED, bounds_of, landmarks
from tests.support.page_views import Stage, drag_by_finger, field

SEEN_WIDTHS = (400, 600, 400, 600)


def near(*numbers):
    return pytest.approx(numbers, abs=2)


def grown(bounds, by):
    left, top, right, bottom = bounds
    return left - by, top - by, right + by, bottom + by


def editor(tab, tool, path, width):
    tab.pick(path)
    tab.open(tool)
    # A warning that came later would move the page from under the pointer.
    expect(tab.page.locator(".viewer-sheet").first).to_be_visible()
    expect(tab.page.locator("main [aria-busy=true]")).to_have_count(0)
    return Stage(tab.page, width).whole()


def result_of(tab):
    assert tab.press_run()["status"] == "done"
    return tab.download()[0]


def test_an_area_drawn_around_what_is_shown_removes_it_at_all_four_rotations(tab, tmp_path):
    source = landmarks(tmp_path / "turned.pdf")
    stage = editor(tab, "redact_pdf", source, 400)
    tab.page.get_by_role("button", name="Zoom out").click()
    drawn = []
    for number, width in enumerate(SEEN_WIDTHS, 1):
        area = grown(bounds_of(stage.turn_to(number, width).picture(), RED), 10)
        stage.drag(area[:2], area[2:])
        expect(stage.sheet.locator(".editor-item")).to_have_count(1)
        drawn.append(area)
    result = result_of(tab)
    for number, area in enumerate(drawn, 1):
        before, after = readers.picture(source, number), readers.picture(result, number)
        assert area == near(*grown(bounds_of(before, RED), 10))
        assert bounds_of(after, BLACK) == near(*area)
        assert bounds_of(after, RED) is None
        assert bounds_of(after, BLUE) == bounds_of(before, BLUE)


def test_an_area_is_moved_and_resized_by_pointer_finger_and_keyboard(tab, tmp_path):
    stage = editor(tab, "redact_pdf", landmarks(tmp_path / "turned.pdf", [90]), 600)
    drag_by_finger(tab, stage.spot(100, 100), stage.spot(200, 160))
    expect(tab.page.get_by_role("button", name="Drawn area 1", exact=True)).to_be_focused()
    stage.drag((150, 130), (190, 150))
    stage.drag((140, 120), (120, 90))
    for key in ("ArrowRight", "Alt+ArrowDown", "Shift+ArrowDown", "Shift+ArrowDown"):
        tab.page.keyboard.press(key)
    assert bounds_of(readers.picture(result_of(tab)), BLACK) == near(125, 91, 245, 191)


def test_the_keyboard_alone_draws_and_removes_an_area(tab, tmp_path):
    editor(tab, "redact_pdf", landmarks(tmp_path / "turned.pdf", [270]), 600)
    tab.page.get_by_role("button", name="Add an area").press("Enter")
    expect(tab.page.get_by_role("button", name="Drawn area 1", exact=True)).to_be_focused()
    tab.page.keyboard.press("Delete")
    expect(tab.page.locator(".editor-item")).to_have_count(0)
    for key in ("Tab", "Enter", "Shift+ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowDown", "Enter"):
        tab.page.keyboard.press(key)
    left, top, right, bottom = bounds_of(readers.picture(result_of(tab)), BLACK)
    assert (left, right, bottom - top) == near(250, 300, 25)


def test_matches_show_on_their_pages_and_a_dropped_one_stays(tab, tmp_path):
    stage = editor(tab, "redact_pdf", documents.numbered(tmp_path / "leaf notes.pdf"), 595)
    field(tab.page, "Words to remove").fill("leaf")
    expect(tab.page.get_by_text("3 of 3 matches will be removed.")).to_be_visible()
    expect(tab.page.get_by_text("name holds one of the terms")).to_be_visible()
    marks = tab.page.get_by_role("list", name="Marks")
    marks.get_by_role("checkbox").nth(1).uncheck()
    marks.get_by_role("button", name="Page 3").click()
    remove = tab.page.get_by_role("button", name="Remove: Leaf")
    expect(remove).to_be_visible()
    assert stage.place_of(stage.turn_to(3).sheet.locator(".editor-item")) == pytest.approx(
        (84, 96), abs=4
    )
    remove.click()
    expect(tab.page.get_by_text("1 of 3 matches will be removed.")).to_be_visible()
    assert readers.page_texts(result_of(tab)) == ["1", "Leaf 2", "Leaf 3"]


def test_the_person_is_told_that_a_scan_cannot_be_searched(tab, tmp_path):
    tab.pick(documents.album(tmp_path / "scan.pdf", pages=2))
    tab.run("redact_pdf", terms=["name"])
    expect(tab.page.get_by_text("Pages 1-2 have no text that could be read")).to_be_visible()


def test_a_drawn_crop_box_writes_the_margins_and_is_what_stays(tab, tmp_path):
    stage = editor(tab, "crop_pages", landmarks(tmp_path / "turned.pdf", [90]), 600)
    area = grown(bounds_of(stage.picture(), RED), 20)
    stage.drag(area[:2], area[2:])
    expect(tab.page.get_by_role("button", name="Area to keep")).to_be_visible()
    assert float(field(tab.page, "Left").input_value()) == pytest.approx(
        area[0] * 25.4 / 72, abs=0.5
    )
    cropped = readers.picture(result_of(tab))
    assert cropped.size == near(120, 160)
    assert bounds_of(cropped, RED) == near(20, 20, 100, 140)


def test_typed_margins_move_the_crop_box_on_a_page_with_a_user_unit(tab, tmp_path):
    source = landmarks(tmp_path / "large.pdf", [0])
    with documents.editing(source) as pdf:
        pdf.pages[0].UserUnit = 2
    stage = editor(tab, "crop_pages", source, 800)
    field(tab.page, "Left").fill("2 in")
    corner = tab.page.locator(".editor-handle[data-x='-1'][data-y='-1']")
    expect(tab.page.get_by_text("231.4 × 423.3 mm")).to_be_visible()
    assert stage.settle().place_of(corner) == pytest.approx((144, 0), abs=3)
    stage.drag((144, 0), (144, 360))
    assert float(field(tab.page, "Top").input_value()) == pytest.approx(127, abs=1)
