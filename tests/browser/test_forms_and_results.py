"""From a generated form to a download, and back through the history, by clicking."""

import json

from playwright.sync_api import expect

from tests.support.documents import noise, numbered, signed
from tests.support.page_views import open_drawer
from tests.support.readers import page_texts, rotations


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def field(tab, label):
    return tab.page.locator("main form").get_by_label(label, exact=True)


def click_download(tab, name="Download"):
    with tab.page.expect_download() as started:
        button(tab, name).click()
    return tab.save(started.value)


def rotate(tab, *paths):
    tab.open("rotate_pages")
    tab.pick(*paths)
    return tab.press_run()


def test_a_mistake_is_shown_at_its_field_until_it_is_edited(tab, tmp_path):
    tab.open("rotate_pages")
    tab.pick(numbered(tmp_path / "a.pdf"))
    pages = field(tab, "Pages")
    pages.fill("1, tow")
    button(tab, "Rotate").click()
    expect(pages).to_have_attribute("aria-invalid", "true")
    expect(pages).to_be_focused()
    expect(tab.page.get_by_role("log")).to_contain_text("tow")
    pages.fill("1, 2")
    expect(pages).to_have_attribute("aria-invalid", "false")
    pages.press("Enter")
    assert rotations(click_download(tab)[0]) == [90, 90, 0]


def test_a_number_takes_a_decimal_comma(tab, tmp_path):
    tab.pick(numbered(tmp_path / "a.pdf"))
    tab.run("split_pdf", max_mb=2, confirm=True)
    size = tab.page.get_by_label("Largest file")
    expect(size).to_have_value("2 MB")
    size.clear()
    size.press_sequentially("0,5")
    expect(size).to_have_value("0,5")
    assert tab.press_run()["total_files"] == 1


def test_a_range_stays_with_its_file_when_the_files_are_reordered(tab, tmp_path):
    tab.open("merge_pdf")
    tab.pick(numbered(tmp_path / "a.pdf"), numbered(tmp_path / "b.pdf", 1, "Back"))
    tab.page.get_by_text("More options").click()
    field(tab, "a.pdf").fill("3")
    tab.page.get_by_role("button", name="Move a.pdf:").press("ArrowDown")
    expect(tab.page.locator("main form").get_by_role("textbox").last).to_have_value("3")
    tab.press_run()
    assert page_texts(click_download(tab)[0]) == ["Back 1", "Leaf 3"]


def test_a_supporting_file_is_picked_at_its_field(tab, tmp_path):
    tab.open("overlay_pdf")
    tab.pick(numbered(tmp_path / "a.pdf", 1))
    with tab.page.expect_file_chooser() as chooser:
        button(tab, "Browse").click()
    chooser.value.set_files(numbered(tmp_path / "head.pdf", 1, "Letterhead", (595, 700)))
    expect(tab.page.locator("main form option:checked").first).to_have_text("head.pdf")
    assert tab.press_run()["total_files"] == 1
    assert "Letterhead" in page_texts(click_download(tab)[0])[0]


def test_what_an_agent_displaced_can_be_restored(tab, tmp_path):
    tab.open("rotate_pages")
    tab.pick(numbered(tmp_path / "a.pdf"))
    field(tab, "Pages").fill("3")
    tab.run("rotate_pages", pages="1", confirm=True)
    expect(field(tab, "Pages")).to_have_value("1")
    button(tab, "Restore my settings").click()
    tab.press_run()
    assert rotations(click_download(tab)[0]) == [0, 0, 90]


def test_a_result_is_renamed_and_carried_into_the_next_tool(tab, tmp_path):
    rotate(tab, numbered(tmp_path / "a.pdf"))
    expect(tab.page.get_by_role("region", name="Result", exact=True)).to_be_focused()
    tab.page.get_by_label("File name").fill("Lease: final")
    (renamed,) = click_download(tab)
    assert renamed.stem.startswith("Lease")
    assert renamed.suffix == ".pdf"
    assert ":" not in renamed.name

    result = tab.page.get_by_role("region", name="Result", exact=True)
    result.get_by_role("link", name="page numbers").click()
    expect(tab.page).to_have_url(tab.root + "add-page-numbers/")
    open_drawer(tab.page, "files")
    assert click_download(tab, f"Download {renamed.name}")[0].read_bytes() == renamed.read_bytes()
    assert tab.press_run()["status"] == "done"
    assert rotations(click_download(tab)[0]) == [90, 90, 90]


def test_names_survive_a_batch_singly_and_inside_the_zip(tab, tmp_path):
    stems = ["Årsrapport på 2026", "請求書 50%"]
    rotate(tab, *(numbered(tmp_path / f"{stem}.pdf", 1) for stem in stems))
    names = [f"{stem}-rotated.pdf" for stem in stems]
    assert [path.name for path in click_download(tab, "Download ZIP")] == names
    assert [click_download(tab, f"Download {name}")[0].name for name in names] == names


def test_a_result_tells_of_its_notices_and_of_the_files_that_failed(tab, tmp_path):
    tab.open("rotate_pages")
    tab.pick(signed(numbered(tmp_path / "long.pdf")), numbered(tmp_path / "short.pdf", 1))
    field(tab, "Pages").fill("3")
    reply = tab.press_run()
    result = tab.page.get_by_role("region", name="Result", exact=True)
    expect(result).to_contain_text("1 file was left as it was")
    expect(result).to_contain_text("short.pdf")
    expect(result).to_contain_text(reply["notices"][0]["message"])


def test_changing_the_settings_starts_again_from_the_original(tab, tmp_path):
    rotate(tab, numbered(tmp_path / "a.pdf", 1))
    button(tab, "Change settings").click()
    field(tab, "Left").check()
    tab.press_run()
    assert rotations(click_download(tab)[0]) == [270]


def test_the_history_undoes_redoes_and_downloads_any_version(tab, tmp_path):
    original = numbered(tmp_path / "a.pdf", 1)
    rotate(tab, original)
    button(tab, "Use again on the result").click()
    tab.press_run()
    open_drawer(tab.page, "history")
    button(tab, "Undo").click()
    assert rotations(click_download(tab)[0]) == [90]
    button(tab, "Redo").click()
    assert rotations(click_download(tab)[0]) == [180]
    (first,) = click_download(tab, "Download this version: Before these steps")
    assert first.read_bytes() == original.read_bytes()


def test_only_a_result_that_was_never_downloaded_makes_leaving_ask(tab, tmp_path):
    rotate(tab, numbered(tmp_path / "a.pdf"))
    tab.accepts_dialogs = False
    button(tab, "Start over").click()
    tab.page.evaluate("setTimeout(() => location.reload())")
    tab.wait_until(lambda: tab.dialogs == ["confirm", "beforeunload"])
    click_download(tab)
    button(tab, "Start over").click()
    assert (tab.files(), len(tab.dialogs)) == ([], 2)


def test_a_long_job_shows_its_progress_and_is_cancelled(tab, tmp_path):
    tab.open("pdf_to_images")
    picked = tab.pick(numbered(tmp_path / "a.pdf", 2000))
    tab.page.locator("main form [type=submit]").click()
    expect(tab.page.locator("main form")).to_contain_text("of 2000 done")
    button(tab, "Cancel").click()
    assert tab.finish()["status"] == "cancelled"
    assert tab.files() == picked


def test_the_activity_panel_shows_the_exact_reply(tab, tmp_path):
    tab.pick(numbered(tmp_path / "a.pdf"))
    reply = tab.call("list_loaded_files", name_contains="a")
    open_drawer(tab.page, "activity")
    latest = tab.page.get_by_role("region", name="Agent activity").get_by_role("listitem").first
    expect(latest).to_contain_text(reply["files"][0]["id"])
    sent, told = map(json.loads, latest.locator("pre").all_text_contents())
    assert (sent, told) == ({"name_contains": "a"}, reply)


def test_hiding_previews_takes_every_picture_out_of_the_page(tab, tmp_path):
    noise(1).save(tmp_path / "photo.png")
    tab.open("merge_pdf")
    tab.pick(numbered(tmp_path / "a.pdf"), tmp_path / "photo.png")
    pictures = tab.page.locator("main :is(canvas, img)")
    switch = tab.page.get_by_role("switch", name="Hide previews").first
    expect(pictures.first).to_be_visible()
    switch.click()
    expect(pictures).to_have_count(0)
    switch.click()
    expect(pictures.first).to_be_visible()
