"""axe on each kind of page and each state of the workspace, wide and light, narrow and dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.documents import encrypted, form, numbered, signed
from tests.support.page_views import assert_fits, follow

AXE_OPTIONS = {"preload": False, "resultTypes": ["violations"]}
LONG_NAME = "A_long_name_with_nowhere_to_break_" * 3


def assert_accessible(page):
    faults = Axe().run(page, options=AXE_OPTIONS).response["violations"]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in faults] == [], page.url
    assert_fits(page)


@pytest.fixture(params=[(1280, "light"), (360, "dark")], ids=["wide and light", "narrow and dark"])
def screen(tab, request):
    width, scheme = request.param
    tab.page.set_viewport_size({"width": width, "height": 800})
    tab.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    yield tab
    tab.page.emulate_media(color_scheme="null", reduced_motion="null")


def test_each_kind_of_page_is_accessible_and_fits(screen, tmp_path):
    tab, page = screen, screen.page
    (tmp_path / "empty.pdf").write_bytes(b"")
    tab.open("add_watermark")
    assert_accessible(page)

    tab.pick(
        signed(numbered(tmp_path / f"{LONG_NAME}.pdf")),
        numbered(tmp_path / "plain.pdf"),
        encrypted(numbered(tmp_path / "locked.pdf")),
        tmp_path / "empty.pdf",
    )
    chosen = [file["id"] for file in tab.files()[:2]]
    tab.run("rotate_pages", files=chosen, confirm=True)
    assert_accessible(page)
    assert tab.press_run()["notices"]
    assert_accessible(page)

    follow(page, "Workflows")
    page.get_by_role("button", name="Use the steps in my history").click()
    assert_accessible(page)
    for link, route in [("Privacy", "privacy/"), ("All tools", "")]:
        follow(page, link)
        expect(page).to_have_url(tab.root + route)
        assert_accessible(page)


def test_each_editor_is_accessible_and_fits(screen, tmp_path):
    screen.pick(form(tmp_path / "a.pdf"))
    editors = "view_pdf edit_text annotate_pdf sign_pdf fill_form make_form redact_pdf pdf_to_excel"
    for tool in editors.split():
        screen.open(tool)
        expect(screen.page.locator(".viewer-sheet canvas").first).to_be_visible()
        assert_accessible(screen.page)
