"""Every tool's form, run and result, in Spanish, at desktop and phone size, light and dark.

With LEMBAR_SCREENSHOTS set to a folder, a picture of each screen is saved there.
"""

import os
import re
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from lembar.hosts.catalogue import all_tools
from site_src.generator.languages import site_languages
from tests.browser.conftest import DESKTOP, WarmTabs
from tests.support.every_tool import pick_for, type_passwords
from tests.support.hosting import StaticHost
from tests.support.marked_documents import MARK

SPANISH = site_languages(("es",))[1]
PHONE = {"width": 390, "height": 760}
SCREENS = [(PHONE, "light"), (PHONE, "dark"), (DESKTOP, "dark"), (DESKTOP, "light")]
FAULTS = (Path(__file__).parents[1] / "support" / "screen_faults.js").read_text().rstrip(";\n")
CONTRAST = """async () => (await axe.run("main", {runOnly: ["color-contrast"], preload: false,
  resultTypes: ["violations"]})).violations.flatMap((it) => it.nodes).map((it) => it.html)"""
WORDS = """() => [document.querySelector("main").innerText, ...[...document.querySelectorAll(
  "main :is([aria-label], [title], [placeholder])")].filter((it) => it.closest("[lang]").lang ===
  document.documentElement.lang).flatMap((it) => [it.ariaLabel, it.title, it.placeholder])]
  .filter(Boolean).join("\\n").split("\\n")"""
ENGLISH = re.compile(r"(?i)(?<!\{)\b(the|and|of|to|with|your|is|are|was|not|this|pages?|files?)\b")
UNTRANSLATED = {it for it in SPANISH.translations if it and SPANISH.gettext(it) != it}
SUBMIT = "main form button[type=submit]"


@pytest.fixture(scope="module")
def _spanish_tabs(browser, site):
    with StaticHost(site) as host:
        tabs = WarmTabs(browser, host, "es/", reduced_motion="reduce")
        yield tabs
        if tabs.tab:
            tabs.tab.page.context.close()


@pytest.fixture
def spanish(_spanish_tabs, tmp_path):
    tab = _spanish_tabs.take(tmp_path)
    yield tab
    tab.page.set_viewport_size(DESKTOP)
    tab.start_over(SPANISH.gettext("Start over"))
    _spanish_tabs.tab = tab
    assert tab.crashes == []


def faults_of(page, name, main_action):
    expect(page.locator(main_action).first).to_be_attached()
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    faults = set()
    for size, scheme in SCREENS:
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        settle(page)
        screen = f"{name}-{size['width']}-{scheme}"
        unreadable = [f"cannot be read: {html[:90]}" for html in page.evaluate(CONTRAST)]
        faults |= {f"{screen}: {it}" for it in page.evaluate(FAULTS, main_action) + unreadable}
        said = map(str.strip, page.evaluate(WORDS))
        faults |= {f"English: {it}" for it in said if is_english(it)}
        if folder := os.environ.get("LEMBAR_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{screen}.png"))
    return sorted(faults)


def is_english(line):
    is_from_the_document = MARK.lower() in line.lower() or line == "Draft"
    return not is_from_the_document and (line in UNTRANSLATED or ENGLISH.search(line))


def settle(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    expect(page.locator("main :is(.busy, [aria-busy=true]):visible")).to_have_count(0)


def click_on_the_page(page, across, down):
    sheet = page.locator(".viewer-sheet").first
    expect(sheet).to_have_attribute("aria-busy", "false")
    sheet.click(
        position={
            "x": sheet.bounding_box()["width"] * across,
            "y": sheet.bounding_box()["height"] * down,
        },
        force=True,
    )


def sign(page):
    page.get_by_role("radio", name=SPANISH.gettext("Type")).check()
    page.get_by_label(SPANISH.gettext("Your name")).fill(MARK)
    page.get_by_role("button", name=SPANISH.gettext("Place on the page")).click()


def add_a_field(page):
    page.get_by_role("button", name=SPANISH.gettext("Text field")).click()
    click_on_the_page(page, 0.5, 0.6)


def type_at(across, down):
    def type_there(page):
        click_on_the_page(page, across, down)
        expect(page.locator("main :is(textarea, input, [contenteditable]):focus")).to_be_attached()
        page.keyboard.insert_text("Ayu")

    return type_there


BY_HAND = {
    "sign_pdf": sign,
    "annotate_pdf": type_at(0.15, 0.3),
    "fill_form": type_at(0.3, 0.82),
    "edit_text": type_at(0.2, 0.13),
    "make_form": add_a_field,
    "edit_bookmarks": lambda page: page.locator(".bookmark-title").first.fill(f"Nuevo {MARK}"),
}


@pytest.mark.parametrize("tool", all_tools().values(), ids=lambda tool: tool.name)
def test_the_form_and_the_result_can_be_seen_read_and_pressed(spanish, tool):
    tab, page = spanish, spanish.page
    tab.open(tool.name)
    options = pick_for(tab, tool)
    if tool.panel == "reader":
        assert faults_of(page, tool.name, "main input[type=search]") == []
        return
    assert tab.run(tool.name, confirm=True, **options)["status"] == "needs_user"
    settle(page)
    type_passwords(page)
    BY_HAND.get(tool.name, settle)(page)
    faults = faults_of(page, f"{tool.name}-form", SUBMIT)
    reply = tab.press_run()
    assert reply["status"] == "done", reply
    faults += faults_of(page, f"{tool.name}-result", ".result [data-spot=download]")
    assert not faults, "\n".join(faults)
    expect(page.locator(SUBMIT)).to_be_hidden()
