import pytest
from playwright.sync_api import expect

from tests.support import documents, readers
from tests.support.page_views import (
    drag,
    drag_by_finger,
    field,
    middle_of,
    open_drawer,
    tile,
    touch,
)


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


def summary(page):
    return page.locator(".grid-summary")


def button(page, name):
    return page.locator(".preview").get_by_role("button", name=name, exact=True)


def labels(page):
    return page.locator(".tiles [role=option]").evaluate_all("all => all.map(it => it.ariaLabel)")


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
    for name, text, count in [
        ("Odd", "odd", 3),
        ("Invert", "2, 4", 2),
        ("All", "all", 5),
        ("Even", "even", 2),
        ("None", "", 0),
    ]:
        button(page, name).click()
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


def test_clicking_the_sideways_page_turns_it_and_no_other(tab, show):
    page = show("rotate_pages", pages=3)
    expect(selected(page)).to_have_count(0)
    expect(summary(page)).to_contain_text("Every page will be turned to the right.")
    tile(page, 2).click()
    expect(summary(page)).to_have_text("Page 2 will be turned to the right, and no other.")
    assert readers.rotations(result_of(tab)[0]) == [0, 90, 0]


def test_a_click_takes_a_page_out_of_all_that_the_person_chose(show):
    page = show("rotate_pages", pages=3)
    page.get_by_role("button", name="All", exact=True).click()
    tile(page, 2).click()
    expect(field(page, "Pages")).to_have_value("1, 3")


def test_the_first_click_in_a_split_cuts_there_and_nowhere_else(tab, show):
    page = show("split_pdf", pages=4)
    expect(summary(page)).to_contain_text("This makes 4 files.")
    tile(page, 3).click()
    assert [readers.page_texts(part) for part in result_of(tab)] == [leaves(1, 2, 3), leaves(4)]


@pytest.mark.parametrize(
    ("tool", "expected"),
    [
        ("delete_pages", [["Sheet 1", "Sheet 3"]]),
        ("extract_pages", [["Sheet 2"]]),
        ("rotate_pages", [["Sheet 1", "Sheet 2", "Sheet 3"]]),
        ("split_pdf", [["Sheet 1", "Sheet 2"], ["Sheet 3"]]),
    ],
)
def test_a_page_clicked_in_one_file_is_not_chosen_in_another(tab, show, tmp_path, tool, expected):
    tab.pick(documents.numbered(tmp_path / "sheets.pdf", 3, word="Sheet"))
    page = show(tool)
    tile(page, 2).click()
    expect(summary(page)).to_contain_text("1 other file stays as it is.")
    page.get_by_label("File shown").select_option(label="leaves.pdf")
    expect(tile(page, 6)).to_be_visible()
    expect(selected(page)).to_have_count(0)
    assert list(map(readers.page_texts, result_of(tab))) == expected


def test_typed_pages_are_said_to_be_for_every_file(tab, show, tmp_path):
    tab.pick(documents.numbered(tmp_path / "sheets.pdf", 3, word="Sheet"))
    page = show("delete_pages")
    field(page, "Pages").fill("1")
    expect(summary(page)).to_contain_text("The same goes for each of the 2 files.")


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
    for name in ("Turn right", "Move earlier", "Duplicate"):
        button(page, name).click()
    for name in ("Add a blank page", "Delete"):
        expect(selected(page)).to_have_count(0)
        tile(page, 3).click()
        button(page, name).click()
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


@pytest.mark.parametrize("spot", [".thumbnail", ".grid-tick"])
def test_a_page_that_was_turned_is_not_deleted_with_the_next_one_chosen(tab, show, spot):
    page = show("organize_pages", pages=60)
    tile(page, 2).click()
    button(page, "Turn right").click()
    page.get_by_role("listbox").press("End")
    tile(page, 60).locator(spot).click()
    expect(page.locator(".grid-count")).to_have_text("1 selected")
    button(page, "Delete").click()
    expect(summary(page)).to_contain_text("The result has 59 pages. Page 60 is left out.")
    assert readers.page_texts(result_of(tab)[0]) == leaves(*range(1, 60))


def test_a_click_selects_one_page_and_keys_spare_a_selection_elsewhere(show):
    page = show("organize_pages")
    tile(page, 1).click()
    tile(page, 2).click()
    tile(page, 3).click(modifiers=["Control"])
    tile(page, 4).locator(".grid-tick").click()
    expect(page.locator(".grid-count")).to_have_text("3 selected")
    press(page, "End", "Delete")
    expect(field(page, "Page order")).to_have_value("1-5")


def test_a_pages_own_buttons_are_for_that_page_alone(tab, show):
    page = show("organize_pages", pages=3)
    button(page, "All").click()
    tile(page, 3).get_by_title("Turn this page").click()
    button(page, "All").click()
    tile(page, 1).get_by_title("Delete this page").click()
    (path,) = result_of(tab)
    assert (readers.page_texts(path), readers.rotations(path)) == (leaves(2, 3), [0, 90])


def test_undo_and_redo_show_their_pages_at_once(tab, show):
    page = show("organize_pages", pages=4)
    for _twice in range(2):
        tile(page, 1).get_by_title("Delete this page").click()
    for name, numbers in [("Undo", [2, 3, 4]), ("Redo", [3, 4]), ("Undo", [2, 3, 4])]:
        button(page, name).click()
        assert labels(page) == [f"Page {number}" for number in numbers]
    assert readers.page_texts(result_of(tab)[0]) == leaves(2, 3, 4)


def test_an_order_that_is_not_read_yet_never_shows_the_one_before(show):
    page = show("organize_pages", pages=3)
    field(page, "Page order").fill("last-1")
    assert labels(page) in (["Loading…"] * 3, ["Page 3", "Page 2", "Page 1"])
    expect(tile(page, 1)).to_have_attribute("aria-label", "Page 3")


def test_a_deletion_stays_with_its_page_when_the_files_are_sorted(tab, show, tmp_path):
    page = show("organize_pages", pages=3)
    tile(page, 1).get_by_title("Delete this page").click()
    tab.pick(documents.numbered(tmp_path / "a.pdf", 1, word="Sheet"))
    open_drawer(page, "files")
    page.get_by_role("button", name="Sort by name").click()
    expect(field(page, "Page order")).to_have_value("1, 3-4")
    assert readers.page_texts(result_of(tab)[0]) == ["Sheet 1", *leaves(2, 3)]


def test_the_pages_can_be_made_larger(show):
    page = show("organize_pages")
    usual = tile(page, 1).bounding_box()["width"]
    page.get_by_role("slider", name="Size of the pages").press("End")
    large = tile(page, 1).bounding_box()["width"]
    press(page, "Home", "ArrowRight")
    assert large > 2 * usual
    assert tile(page, 1).bounding_box()["width"] == usual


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
