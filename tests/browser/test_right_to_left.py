"""In Arabic the frame is mirrored, and the tools work as they do in English."""

import pytest
from playwright.sync_api import expect

from tests.support.documents import numbered
from tests.support.page_views import assert_fits
from tests.support.readers import page_texts

ARROW_TURN = "summary => getComputedStyle(summary, '::before').rotate"


@pytest.mark.parametrize("width", [360, 1280])
def test_a_merge_in_arabic(open_tab, tmp_path, width):
    tab = open_tab("ar/merge-pdf/", viewport={"width": width, "height": 800})
    first, second = numbered(tmp_path / "a.pdf", 2), numbered(tmp_path / "b.pdf", 1)
    tab.pick(first, second)
    expect(tab.page.locator("main form").first).to_have_css("direction", "rtl")
    assert_fits(tab.page)
    # The arrow is a box's lower right corner: this turn points it left, at its label.
    assert tab.page.locator("main form .fold > summary").first.evaluate(ARROW_TURN) == "135deg"

    assert tab.press_run()["status"] == "done"
    assert page_texts(tab.download()[0]) == page_texts(first) + page_texts(second)
