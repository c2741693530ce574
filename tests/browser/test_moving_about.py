"""The home page, and moving between pages without losing the files."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.documents import numbered
from tests.support.page_views import follow


def go_home(tab):
    tab.page.get_by_role("link", name="All tools").click()
    expect(tab.page.get_by_role("searchbox")).to_be_visible()


@pytest.mark.parametrize(
    ("words", "route"),
    [
        ("combine", "merge-pdf/"),
        ("shrink", "compress-pdf/"),
        ("how do I turn my pages", "rotate-pages/"),
        ("watermrk", "add-watermark/"),
        ("jpg to pdf", "images-to-pdf/"),
        ("pdf to jpg", "pdf-to-images/"),
    ],
)
def test_the_search_knows_everyday_words(tab, words, route):
    go_home(tab)
    tab.page.get_by_role("searchbox").fill(words)
    best = tab.page.get_by_role("region", name="found").get_by_role("link").first
    expect(best).to_have_attribute("href", tab.root + route)
    tab.page.get_by_role("searchbox").press("Enter")
    expect(tab.page).to_have_url(tab.root + route)


def test_the_search_finds_the_words_in_a_chinese_sentence(open_tab):
    tab = open_tab("zh-Hans/")
    tab.page.get_by_role("searchbox").fill("把文件合并起来")
    best = tab.page.get_by_role("region", name="找到").get_by_role("link").first
    expect(best).to_have_attribute("href", tab.root + "zh-Hans/merge-pdf/")


def test_a_search_without_a_match_leaves_the_catalogue_showing(tab):
    go_home(tab)
    tab.page.get_by_role("searchbox").fill("<xylophone>")
    expect(tab.page.get_by_role("heading", name="No tool matches “<xylophone>”")).to_be_visible()
    expect(tab.page.get_by_role("heading", name="Popular")).to_be_visible()


def test_back_and_forward_keep_the_files_and_move_the_focus(tab, tmp_path):
    page = tab.page
    go_home(tab)
    picked = tab.pick(numbered(tmp_path / "a.pdf"))
    expect(page).to_have_url(tab.root + "view-pdf/")
    follow(page, "All tools")
    link = page.locator("main a[href$='redact-pdf/']")
    link.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    link.click()
    expect(page).to_have_title(re.compile("Redact"))
    expect(page.locator("h1")).to_be_focused()
    assert page.evaluate("scrollY") == 0 < scrolled

    page.go_back()
    expect(page.get_by_role("searchbox")).to_be_attached()
    page.wait_for_function("top => Math.abs(scrollY - top) < 2", arg=scrolled)
    tab.wait_until(lambda: "redact_pdf" not in tab.agent.tools)
    page.go_forward()
    tab.wait_until(lambda: "redact_pdf" in tab.agent.tools)
    assert tab.files() == picked


def test_links_stay_right_at_any_depth(tab):
    tab.page.get_by_role("contentinfo").get_by_role("link", name="AI agent").click()
    expect(tab.page).to_have_url(tab.root + "developers/mcp/")
    icon = tab.page.locator("link[rel=icon]")
    expect(icon).to_have_js_property("href", tab.root + "favicon.svg")
    tab.open("merge_pdf")
    expect(tab.page).to_have_url(tab.root + "merge-pdf/")


def test_the_language_switch_keeps_the_files_and_the_form(tab, tmp_path):
    picked = tab.pick(numbered(tmp_path / "a.pdf"))
    tab.open("delete_pages")
    typed = tab.page.locator("main form").get_by_role("textbox").first
    typed.fill("2")
    follow(tab.page, "Indonesia")
    expect(tab.page).to_have_url(tab.root + "id/delete-pages/")
    expect(tab.page.locator("html")).to_have_attribute("lang", "id")
    expect(typed).to_have_value("2")
    assert tab.files() == picked
    tab.open("merge_pdf")
    expect(tab.page).to_have_url(tab.root + "id/merge-pdf/")
    follow(tab.page, "English")
    expect(tab.page).to_have_url(tab.root + "merge-pdf/")


def test_a_page_that_cannot_be_fetched_does_not_cost_the_files(open_tab, host, tmp_path):
    tab = open_tab("rotate-pages/", service_workers="block")
    picked = tab.pick(numbered(tmp_path / "a.pdf"))
    host.failing = {"privacy"}
    follow(tab.page, "Privacy")
    expect(tab.page.get_by_role("main").get_by_text("could not be loaded")).to_be_visible()
    host.failing = set()
    tab.page.get_by_role("button", name="Try again").click()
    expect(tab.page).to_have_url(tab.root + "privacy/")
    assert tab.files() == picked


def test_the_tools_are_listed_without_scripts(browser, host):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(host.url)
        page.get_by_role("region", name="Popular").get_by_role("link", name="Merge").click()
        expect(page.get_by_role("heading", name="How it works")).to_be_visible()


def test_a_browser_without_webassembly_is_told_so(browser, host):
    with browser.new_context() as context:
        context.add_init_script("delete globalThis.WebAssembly")
        page = context.new_page()
        page.goto(host.url + "merge-pdf/")
        expect(page.get_by_role("main").get_by_text("WebAssembly")).to_be_visible()
