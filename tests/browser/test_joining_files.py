"""Merge and Interleave show the pages that the press joins, in that order."""

import pytest
from playwright.sync_api import expect

from tests.support import documents, readers
from tests.support.page_views import drag, drag_by_finger, field, middle_of


@pytest.fixture
def show(tab, tmp_path):
    """Opens a tool on files that are named by a word each, and gives its panel."""

    def show(tool, **counts):
        tab.open(tool)
        tab.pick(*(documents.numbered(tmp_path / f"{w}.pdf", n, w) for w, n in counts.items()))
        return tab.page.locator(".preview")

    return show


def card(panel, word):
    return panel.locator(".file-card", has_text=f"{word}.pdf")


def assert_result_is_as_shown(tab, panel, texts):
    expect(panel.get_by_role("listbox")).to_have_attribute("aria-busy", "false")
    shown = panel.get_by_role("option").evaluate_all("all => all.map(it => it.ariaLabel)")
    assert shown == [
        "Page {1} ({0}.pdf)".format(*text.split()) if text else "Blank page" for text in texts
    ]
    assert tab.press_run()["status"] == "done"
    assert readers.page_texts(tab.download()[0]) == texts


def test_cards_are_ordered_by_pointer_finger_keyboard_and_name(tab, show):
    panel = show("merge_pdf", Bee=1, Ant=1, Cat=1)

    def assert_order(*words):
        expect(panel.locator(".file-card-name")).to_have_text([f"{it}.pdf" for it in words])

    drag(tab.page, middle_of(card(panel, "Cat")), middle_of(card(panel, "Bee"), across=0.2))
    assert_order("Cat", "Bee", "Ant")
    grip = card(panel, "Cat").get_by_role("button", name="drag")
    drag_by_finger(tab, middle_of(grip), middle_of(card(panel, "Bee"), across=0.8))
    assert_order("Bee", "Cat", "Ant")
    grip.press("ArrowLeft")
    assert_order("Cat", "Bee", "Ant")
    expect(grip).to_be_focused()
    panel.get_by_role("button", name="Sort by name").click()
    assert_order("Ant", "Bee", "Cat")
    panel.get_by_role("button", name="Remove Bee.pdf").click()
    panel.get_by_role("button", name="Pages of the result").click()
    assert_result_is_as_shown(tab, panel, ["Ant 1", "Cat 1"])


def test_a_range_stays_with_its_card_and_the_preview_honours_it(tab, show):
    panel = show("merge_pdf", Ant=2, Bee=5)
    panel.get_by_label("Pages of Bee.pdf").fill("9")
    expect(card(panel, "Bee")).to_contain_text("There is no page 9")
    panel.get_by_label("Pages of Bee.pdf").fill("last, 1-2")
    expect(card(panel, "Bee")).to_contain_text("3 pages of 5")
    card(panel, "Bee").get_by_role("button", name="drag").press("Home")
    field(tab.page, "Start each file on a new sheet").check()
    expect(panel.locator(".grid-summary")).to_have_text("The result has 6 pages.")
    panel.get_by_role("button", name="Pages of the result").click()
    assert_result_is_as_shown(tab, panel, ["Bee 5", "Bee 1", "Bee 2", "", "Ant 1", "Ant 2"])


def test_interleaved_pages_are_shown_woven(tab, show):
    panel = show("interleave_pdf", Back=2, Front=3)
    panel.get_by_role("button", name="Swap the files").click()
    field(tab.page, "Take the second file from its last page").check()
    assert_result_is_as_shown(tab, panel, ["Front 1", "Back 2", "Front 2", "Back 1", "Front 3"])
