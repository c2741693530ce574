import pytest
from playwright.sync_api import expect

from tests.support.documents import form
from tests.support.forms import COMB, COMBO, FIELD, MULTIPLE, annotated, ink, widget
from tests.support.page_views import Stage, assert_fits
from tests.support.readers import field_values, page_texts, picture


@pytest.fixture
def application(tmp_path):
    return annotated(
        tmp_path / "application.pdf",
        widget(f"/FT /Tx /T (who) /TU (Secret name) /MaxLen 12 {FIELD}"),
        widget("/FT /Btn /T (agreed) /Rect [20 110 40 130]"),
        widget(f"/FT /Ch /T (city) /Ff {COMBO} /Opt [(Bogor) [(2) (Medan)]] /Rect [20 70 120 90]"),
        widget(f"/FT /Ch /T (days) /Ff {MULTIPLE} /Opt [(Mon) (Tue)] /Rect [160 70 260 130]"),
        widget("/FT /Tx /T (fixed) /Ff 1 /V (Fixed) /Rect [20 20 120 40]"),
    )


def test_a_form_is_filled_by_pointer_and_then_flattened(tab, application):
    tab.pick(application)
    assert tab.run("fill_form")["code"] == "input_needed"
    page, stage = tab.page, Stage(tab.page, 300).settle()
    page.mouse.click(*stage.spot(100, 35))
    page.keyboard.insert_text("Ελένη Ștefan and more")
    page.mouse.click(*stage.spot(30, 80))
    page.get_by_label("city").select_option(label="Medan")
    page.get_by_label("days").select_option(["Mon", "Tue"])
    expect(page.get_by_label("fixed")).to_be_disabled()
    assert tab.press_run()["status"] == "done"

    (result,) = tab.download()
    values = field_values(result)
    assert [values[name] for name in ("who", "agreed", "city")] == ["Ελένη Ștefan", "/Yes", "2"]
    assert set(page_texts(result)[0].split()) == {"Ελένη", "Ștefan", "Medan", "Mon", "Tue", "Fixed"}
    assert ink(picture(result), (20, 70, 40, 90)), "the tick does not show"
    assert tab.run("flatten_pdf")["status"] == "done"
    (flat,) = tab.download()
    assert (field_values(flat), picture(flat)) == ({}, picture(result))
    assert not any(word in str(tab.replies) for word in ("Secret", "Ελένη", "Medan"))


def test_on_a_phone_values_are_typed_in_a_bar_that_steps_across_pages(tab, tmp_path):
    tab.page.set_viewport_size({"width": 360, "height": 740})
    tab.pick(form(tmp_path / "application.pdf", pages=2))
    tab.open("fill_form")
    page, bar = tab.page, tab.page.locator(".fill-bar")
    page.get_by_role("button", name="name1").click()
    expect(bar.get_by_role("textbox")).to_be_focused()
    bar.get_by_role("textbox").fill("First")
    page.keyboard.press("Enter")
    bar.get_by_role("checkbox").uncheck()
    page.get_by_role("button", name="Next field").click()
    expect(page.get_by_role("button", name="name2")).to_be_visible()
    bar.get_by_role("textbox").fill("Second")
    assert_fits(page)
    assert tab.press_run()["status"] == "done"
    assert field_values(tab.download()[0]) == {
        "name1": "First",
        "agreed1": "/Off",
        "name2": "Second",
        "agreed2": "/Yes",
    }


def test_characters_without_a_font_are_pointed_out_at_once(tab, application):
    tab.pick(application)
    tab.open("fill_form")
    tab.page.get_by_label("Secret name").fill("🐕")
    expect(warning := tab.page.get_by_text("U+1F415")).to_be_visible()
    tab.page.get_by_label("Secret name").fill("Rex")
    expect(warning).to_be_hidden()


@pytest.fixture
def tax_return(tmp_path):
    return annotated(
        tmp_path / "return.pdf",
        widget("/FT /Tx /T (code) /MaxLen 2 /Rect [20 170 120 190]"),
        widget(f"/FT /Tx /T (number) /MaxLen 4 /Ff {COMB} /Rect [20 140 120 160]"),
        widget("/FT /Tx /T (town) /V (Bogor) /Rect [20 110 120 130]"),
        widget("/FT /Btn /T (agreed) /Rect [20 80 40 100]"),
        widget("/FT /Tx /T (name) /Rect [20 50 220 70]"),
    )


@pytest.mark.parametrize("width", [360, 1280])
def test_typing_runs_on_from_a_full_comb_and_past_a_tick_box(tab, tax_return, width):
    tab.page.set_viewport_size({"width": width, "height": 740})
    tab.pick(tax_return)
    tab.open("fill_form")
    keys = tab.page.keyboard
    Stage(tab.page, 300).settle().sheet.get_by_label("code").click()
    keys.type("ABCD")  # It is full, but no comb, so the focus stays.
    keys.press("Tab")
    keys.type("134")
    keys.press("ArrowLeft")
    keys.press("ArrowLeft")
    keys.type("2")  # A correction fills it, and the focus stays.
    keys.press("End")
    keys.press("Backspace")
    keys.type("5Medan")
    keys.press("Enter")
    keys.press("Space")
    keys.press("Tab")
    keys.type("Ayu Lestari")
    assert tab.press_run()["status"] == "done"
    assert field_values(tab.download()[0]) == {
        "code": "AB",
        "number": "1235",
        "town": "Medan",
        "agreed": "/Yes",
        "name": "Ayu Lestari",
    }
