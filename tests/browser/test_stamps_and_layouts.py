import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.documents import book, numbered
from tests.support.marked_pages import BLUE, RED, awkward, colour_box, spotted
from tests.support.readers import assert_sound, links, page_texts, picture


@pytest.mark.parametrize("text", ["Żółć", "機密文件", "مسودة", "किताब"])
def test_a_watermark_in_any_script(tab, tmp_path, text):
    (result,) = tab.make("add_watermark", numbered(tmp_path / "a.pdf", 1), text=text, angle=0)
    assert text in page_texts(result)[0]


def test_an_agent_is_told_which_of_its_characters_no_font_has(tab, tmp_path):
    tab.pick(numbered(tmp_path / "a.pdf", 1))
    reply = tab.run("add_watermark", text="Draft ሰ")
    assert (reply["status"], reply["code"]) == ("refused", "missing_glyphs")
    assert "ሰ" in reply["message"]


def test_a_logo_a_letterhead_and_a_footer_in_a_row(tab, tmp_path):
    Image.new("RGB", (40, 40), BLUE).save(logo := tmp_path / "logo.png")
    head = numbered(tmp_path / "head.pdf", 1, word="Head")
    _document, overlay, image = tab.pick(numbered(tmp_path / "a.pdf", 2), head, logo)
    assert tab.run("overlay_pdf", overlay=overlay["id"])["total_files"] == 1
    assert tab.run("add_watermark", image=image["id"], opacity=100, size=20)["status"] == "done"
    assert tab.run("add_header_footer", bottom_left="{page} of {total}")["status"] == "done"
    (result,) = tab.download()
    assert "Head" in page_texts(result)[1]
    assert "2 of 2" in page_texts(result)[1]
    assert colour_box(picture(result), BLUE)


def test_the_person_sees_the_bates_range_of_each_file(tab, tmp_path):
    files = awkward(tmp_path / "first.pdf"), numbered(tmp_path / "second.pdf", 2)
    results = tab.make("add_page_numbers", *files, prefix="X-", digits=3, run_on=True)
    assert page_texts(results[1]) == ["Leaf 1 X-005", "Leaf 2 X-006"]
    expect(tab.page.get_by_role("row", name="first.pdf X-001 X-004")).to_be_visible()
    expect(tab.page.get_by_role("row", name="second.pdf X-005 X-006")).to_be_visible()


def test_every_layout_in_one_workflow(tab, tmp_path):
    steps = [
        {"tool": "resize_pages", "options": {"paper": "a5", "margin": "0,5 cm"}},
        {"tool": "make_booklet"},
        {"tool": "halve_pages"},
        {"tool": "n_up_pdf", "options": {"per_sheet": 4}},
    ]
    tab.pick(book(tmp_path / "a.pdf"))
    tab.call("run_workflow", steps=steps)
    assert tab.finish()["status"] == "done"
    (result,) = tab.download()
    assert_sound(result)
    assert links(result) == [(0, 0)] * 4
    assert set(filter(str.isdigit, page_texts(result)[0])) == set("1234")


def test_cropping_to_the_content(tab, tmp_path):
    (result,) = tab.make("crop_pages", spotted(tmp_path / "a.pdf"), mode="content", padding=0)
    image = picture(result, 2)
    assert image.size == pytest.approx((40, 80), abs=4)
    assert image.getpixel((20, 40)) == RED
