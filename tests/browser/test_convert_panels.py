"""What the person sees of compression, blank pages and comparisons."""

from playwright.sync_api import expect

from tests.support import documents, readers
from tests.support.compressible import showing
from tests.support.scans import prose, typed


def hide_previews(tab, hidden):
    tab.page.get_by_role("switch", name="Hide previews").first.set_checked(hidden)


def test_before_and_after_can_be_compared(tab, tmp_path):
    tab.make("compress_pdf", showing(tmp_path / "a.pdf", "photo"))
    expect(tab.page.locator(".before-after-sizes")).to_contain_text("% smaller")
    tab.page.get_by_label("Slide to compare").press("End")
    original = tab.page.locator(".before-after-original")
    expect(original).to_have_attribute("style", "width: 100%;")
    hide_previews(tab, True)
    expect(tab.page.locator("main canvas")).to_have_count(0)
    hide_previews(tab, False)


def test_a_blank_page_can_be_spared(tab, tmp_path):
    with documents.editing(source := documents.numbered(tmp_path / "a.pdf", 1)) as pdf:
        pdf.add_blank_page()
        pdf.add_blank_page()
    tab.open("remove_blank_pages")
    tab.pick(source)
    tab.page.get_by_role("checkbox", name="Page 3").uncheck()
    expect(tab.page.get_by_text("1 page will be removed.")).to_be_visible()
    assert tab.press_run()["status"] == "done"
    assert readers.page_texts(*tab.download()) == ["Leaf 1", ""]


def test_a_comparison_shows_side_by_side_to_the_person_alone(tab, tmp_path):
    words = prose(40)
    old = typed(tmp_path / "old.pdf", [*words, "Zebra"])
    with documents.editing(new := typed(tmp_path / "new.pdf", [*words, "<i>Yak"])) as pdf:
        pdf.pages[0].contents_add(b"100 100 50 50 re f")
    (report,) = tab.make("compare_pdf", old, new)
    readers.assert_sound(report)
    expect(tab.page.locator(".comparison :is(del, ins)")).to_have_text(["Zebra", "<i>Yak"])
    expect(tab.page.locator(".comparison-area")).to_have_count(2)
    assert "Zebra" not in str(tab.replies)
    hide_previews(tab, True)
    expect(tab.page.get_by_text("Zebra")).to_have_count(0)
    hide_previews(tab, False)
