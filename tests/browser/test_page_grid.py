import pytest
from playwright.sync_api import expect

from tests.support import documents, readers
from tests.support.page_views import drag, drag_by_finger, field, middle_of, tile, touch


@pytest.fixture
def show(tab, tmp_path):
    """Opens a tool on a file of numbered pages, and gives the page."""

    def show(tool, pages=6):
        tab.pick(documents.numbered(tmp_path / "leaves.pdf", pages))
        tab.open(tool)
        expect(tab.page.locator(".tiles")).to_have_attribute("aria-busy", "false")
        return tab.page

    return show


def selected(page):
    return page.locator(".tiles [aria-selected=true]")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def result_of(tab):
    assert tab.press_run()["status"] == "done"
    return tab.download()


def leaves(*numbers):
    return [f"Leaf {number}" if number else "" for number in numbers]


def test_clicks_write_the_range_and_those_pages_go(tab, show):
    page = show("delete_pages")
    tile(page, 2).click()
    tile(page, 4).click(modifiers=["Shift"])
    tile(page, 6).click()
    expect(field(page, "Pages")).to_have_value("2-4, 6")
    tile(page, 3).click()
    expect(field(page, "Pages")).to_have_value("2, 4, 6")
    expect(page.get_by_text("3 pages will be deleted, leaving 3.")).to_be_visible()
    assert readers.page_texts(result_of(tab)[0]) == leaves(1, 3, 5)


def test_the_buttons_select_odd_even_all_none_and_the_rest(show):
    page = show("extract_pages", pages=5)
    for button, text, count in [
        ("Odd", "odd", 3),
        ("Invert", "2, 4", 2),
        ("All", "all", 5),
        ("Even", "even", 2),
        ("None", "", 0),
    ]:
        page.get_by_role("button", name=button, exact=True).click()
        expect(field(page, "Pages")).to_have_value(text)
        expect(selected(page)).to_have_count(count)


def test_a_typed_range_selects_pages_and_keeps_its_order(tab, show):
    page = show("extract_pages")
    field(page, "Pages").fill("9")
    expect(page.locator(".grid-summary")).to_contain_text("There is no page 9")
    field(page, "Pages").fill("last, 1 to 2")
    expect(selected(page)).to_have_count(3)
    tile(page, 4).click()
    expect(field(page, "Pages")).to_have_value("6, 1-2, 4")
    assert readers.page_texts(result_of(tab)[0]) == leaves(6, 1, 2, 4)


def test_the_keyboard_selects_and_the_turn_shows(tab, show):
    page = show("rotate_pages")
    page.get_by_role("button", name="None", exact=True).press("Enter")
    page.get_by_role("listbox").focus()
    press(page, "Space", "End", "Shift+ArrowLeft")
    expect(field(page, "Pages")).to_have_value("1, 5-6")
    expect(tile(page, 1).locator(".thumbnail")).to_have_css("rotate", "90deg")
    expect(tile(page, 2).locator(".thumbnail")).to_have_css("rotate", "0deg")
    press(page, "Enter")
    expect(page.get_by_role("dialog").get_by_role("group", name="Page 5 of 6")).to_be_visible()
    press(page, "Escape")
    expect(page.get_by_role("listbox")).to_be_focused()
    assert readers.rotations(result_of(tab)[0]) == [90, 0, 0, 0, 90, 90]


def test_choosing_no_page_does_not_rotate_them_all(tab, show):
    show("rotate_pages").get_by_role("button", name="None", exact=True).click()
    assert tab.press_run()["code"] == "invalid_input"


def test_a_split_shows_its_cuts_and_a_click_changes_them(tab, show):
    page = show("split_pdf")
    field(page, "Pages in each file").fill("4")
    expect(page.get_by_text("This makes 2 files.")).to_be_visible()
    expect(selected(page)).to_have_attribute("aria-label", "Page 4, in part 1")
    tile(page, 1).click()
    expect(field(page, "Ranges")).to_have_value("1, 2-4, 5-6")
    tile(page, 4).click()
    expect(field(page, "Ranges")).to_have_value("1, 2-6")
    field(page, "Ranges").fill("1-2, 5-6")
    expect(tile(page, 3)).to_have_attribute("aria-label", "Page 3, left out")
    tile(page, 4).click()
    expect(field(page, "Ranges")).to_have_value("1-2, 4, 5-6")
    parts = [readers.page_texts(part) for part in result_of(tab)]
    assert parts == [leaves(1, 2), leaves(4), leaves(5, 6)]


def test_pages_of_several_files_are_organised_by_pointer(tab, show, tmp_path):
    page = show("organize_pages", pages=3)
    drag(page, middle_of(tile(page, 3)), middle_of(tile(page, 1), across=0.2))
    expect(field(page, "Page order")).to_have_value("3, 1-2")
    tab.pick(documents.numbered(tmp_path / "more.pdf", 1, word="Sheet"))
    expect(field(page, "Page order")).to_have_value("3, 1-2, 4")
    tile(page, 4).click()
    for button in ("Turn right", "Move earlier", "Duplicate", "Add a blank page", "Delete"):
        page.get_by_role("button", name=button, exact=True).click()
    expect(field(page, "Page order")).to_have_value("3, 1, blank, 4, 2")
    (path,) = result_of(tab)
    assert readers.page_texts(path) == ["Leaf 3", "Leaf 1", "", "Sheet 1", "Leaf 2"]
    assert readers.rotations(path) == [0, 0, 0, 90, 0]


def test_pages_are_organised_by_keyboard_and_a_turn_follows_its_page(tab, show):
    page = show("organize_pages", pages=4)
    page.get_by_role("listbox").focus()
    press(page, "Alt+ArrowRight", "Alt+ArrowRight", "Shift+R", "Home", "d", "End", "Delete")
    expect(field(page, "Page order")).to_have_value("2, 2-3, 1")
    press(page, "Control+z")
    expect(field(page, "Page order")).to_have_value("2, 2-3, 1, 4")
    field(page, "Page order").fill("4, 1")
    expect(tile(page, 2)).to_have_attribute("aria-label", "Page 1, turned 270°")
    (path,) = result_of(tab)
    assert (readers.page_texts(path), readers.rotations(path)) == (leaves(4, 1), [0, 270])


def test_a_finger_selects_a_run_and_drags_it_by_the_grip(tab, show):
    page = show("organize_pages", pages=4)
    touch(tab, "Start", middle_of(tile(page, 1)))
    touch(tab, "End")
    expect(selected(page)).to_have_count(1)
    touch(tab, "Start", middle_of(tile(page, 2)))
    expect(selected(page)).to_have_count(2)
    touch(tab, "End")
    grip = middle_of(tile(page, 1).locator(".grid-grip"))
    drag_by_finger(tab, grip, middle_of(tile(page, 3), across=0.8))
    expect(field(page, "Page order")).to_have_value("3, 1-2, 4")


def test_only_the_pages_in_view_exist(show):
    page = show("delete_pages", pages=2000)
    page.get_by_role("listbox").press("End")
    expect(tile(page, 2000).locator("canvas")).to_be_visible()
    expect(tile(page, 1)).to_have_count(0)
    assert page.locator(".tiles [role=option]").count() < 60
    press(page, "Space", "Shift+Home")
    expect(field(page, "Pages")).to_have_value("1-2000")
