"""What the screen shows is what a press does: its files, its pages, its download, its verdict."""

import pytest
from playwright.sync_api import expect

from tests.support.certificates import sign
from tests.support.documents import encrypted, numbered
from tests.support.page_views import field, follow, open_drawer, tile
from tests.support.readers import page_texts, rotations


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def click_download(tab, name="Download"):
    with tab.page.expect_download() as started:
        button(tab, name).click()
    return tab.save(started.value)


def page_counts(tab):
    return [file["page_count"] for file in tab.files()]


def summary(tab):
    return tab.page.locator(".run")


def test_a_file_picked_after_a_finished_job_starts_a_new_one(tab, tmp_path):
    tab.make("rotate_pages", numbered(tmp_path / "a.pdf", 5))
    tab.open("delete_pages")
    tab.pick(numbered(tmp_path / "b.pdf", 4, "Back"))
    tile(tab.page, 3).click()
    expect(summary(tab)).to_contain_text("Works on b.pdf. Leaves a-rotated.pdf alone.")
    tab.press_run()
    assert page_counts(tab) == [5, 3]
    assert page_texts(click_download(tab)[0]) == ["Back 1", "Back 2", "Back 4"]


def test_a_result_that_is_taken_on_to_merge_is_joined_by_the_next_file(tab, tmp_path):
    tab.make("rotate_pages", numbered(tmp_path / "a.pdf", 2))
    tab.open("merge_pdf")
    tab.pick(numbered(tmp_path / "b.pdf", 1))
    tab.press_run()
    assert page_counts(tab) == [3]
    tab.pick(numbered(tmp_path / "c.pdf", 4))
    tab.pick(numbered(tmp_path / "d.pdf", 1))
    tab.press_run()
    assert page_counts(tab) == [3, 5]
    button(tab, "Use again on the result").click()
    button(tab, "Include").click()
    tab.press_run()
    assert page_counts(tab) == [8]


def test_each_file_of_a_batch_loses_its_own_pages(tab, tmp_path):
    tab.open("delete_pages")
    tab.pick(*(numbered(tmp_path / f"{name}.pdf", 3, f"In{name}") for name in "ABC"))
    tile(tab.page, 1).click()
    tab.page.get_by_label("File shown").select_option(label="B.pdf")
    tile(tab.page, 3).click()
    expect(summary(tab)).to_contain_text("A.pdf: pages 1B.pdf: pages 3Leaves C.pdf alone.")
    tab.press_run()
    assert [page_texts(path) for path in tab.download()] == [["InA 2", "InA 3"], ["InB 1", "InB 2"]]
    assert page_counts(tab) == [2, 2, 3]


def test_no_download_is_offered_of_what_lacks_the_marks_on_show(tab, tmp_path):
    tab.make("rotate_pages", numbered(tmp_path / "a.pdf", 1))
    tab.open("redact_pdf")
    tab.page.locator("main form textarea").first.fill("Leaf")
    open_drawer(tab.page, "files")
    expect(tab.page.get_by_text("Changes not applied yet")).to_be_visible()
    expect(tab.page.get_by_role("button", name="Download")).to_have_count(0)
    tab.open("view_pdf")
    assert rotations(click_download(tab)[0]) == [90]


def test_a_workflow_from_history_fits_another_file_and_never_runs_on_its_own_result(tab, tmp_path):
    tab.make("compress_pdf", numbered(tmp_path / "earlier.pdf", 1))
    (picked,) = tab.pick(numbered(tmp_path / "a.pdf", 5))[1:]
    tab.run("organize_pages", order="2, 1, 3-5", turns=[90, 0, 0, 0, 0], files=[picked["id"]])
    open_drawer(tab.page, "history")
    button(tab, "Save as workflow").click()
    steps = tab.page.get_by_role("region", name="Steps").get_by_role("listitem")
    expect(steps.get_by_role("heading")).to_have_text(["1. Organize pages", "2. Rotate pages"])
    expect(button(tab, "Open Organize pages → Rotate pages")).to_be_visible()
    tab.pick(numbered(tmp_path / "b.pdf", 7, "Back"))
    for _ in range(2):
        assert tab.press_run()["status"] == "done"
        (result,) = tab.download()
        assert page_texts(result) == [f"Back {n}" for n in (2, 1, 3, 4, 5, 6, 7)]
        assert rotations(result) == [90, 0, 0, 0, 0, 0, 0]
    assert page_counts(tab) == [1, 5, 7]


@pytest.mark.parametrize(
    ("spoil", "heading", "tone"),
    [(False, "Signature intact", "success"), (True, "Signature broken", "danger")],
)
def test_the_verdict_on_a_signature_is_the_headline(tab, tmp_path, spoil, heading, tone):
    path = sign(numbered(tmp_path / "a.pdf", 1))
    if spoil:
        path.write_bytes(path.read_bytes().replace(b"/Helvetica", b"/Helveticb", 1))
    tab.make("check_signatures", path)
    expect(tab.page.locator(f".result-head.{tone} h2")).to_have_text(heading)
    expect(tab.page.locator(f".result .callout.{tone}")).to_have_count(1)


def test_unlock_has_one_button(tab, tmp_path):
    tab.open("unlock_pdf")
    tab.pick(encrypted(numbered(tmp_path / "a.pdf", 1)))
    tab.page.get_by_label("This file’s password").fill("secret")
    button(tab, "Unlock").click()
    assert page_texts(click_download(tab)[0]) == ["Leaf 1"]


def test_the_side_panel_closes_and_leaves_the_button(tab, tmp_path):
    tab.open("rotate_pages")
    tab.pick(numbered(tmp_path / "a.pdf", 1))
    button(tab, "Side panel").click()
    expect(field(tab.page, "Pages")).to_be_hidden()
    expect(button(tab, "Rotate")).to_be_in_viewport()
    assert tab.page.locator(".preview").bounding_box()["width"] == 1280
    button(tab, "Side panel").click()
    expect(field(tab.page, "Pages")).to_be_visible()


def reload_once_kept(tab):
    """Work is stored a moment after it last changed."""
    written = """async () => {
      const open = indexedDB.open("lembar.kept");
      await new Promise((done) => { open.onsuccess = done; });
      const all = open.result.transaction("sealed").objectStore("sealed").getAll();
      await new Promise((done) => { all.onsuccess = done; });
      open.result.close();
      return Math.max(0, ...all.result.map((it) => it.written));
    }"""
    changed = tab.page.evaluate("Date.now()")
    tab.wait_until(lambda: tab.page.evaluate(written) > changed)
    tab.page.wait_for_timeout(500)
    tab.visit(tab.page.url.removeprefix(tab.root))


def test_a_result_and_a_half_built_workflow_come_back_after_a_reload(open_tab, tmp_path):
    tab = open_tab("pdf-to-text/")
    tab.pick(numbered(tmp_path / "a.pdf", 1))
    tab.page.locator("[popovertarget=more]").click()
    tab.page.get_by_role("switch", name="Keep my work").first.click()
    tab.page.keyboard.press("Escape")
    follow(tab.page, "Workflows")
    tab.page.get_by_label("Tool for the next step").select_option("delete_pages")
    button(tab, "Add step").click()
    steps = tab.page.get_by_role("region", name="Steps")
    steps.get_by_role("textbox").first.fill("last")
    tab.run("pdf_to_text")
    reload_once_kept(tab)
    assert click_download(tab)[0].read_text().strip() == "Leaf 1"
    assert tab.call("undo_last_step")["code"] == "no_job"
    follow(tab.page, "Workflows")
    expect(steps.get_by_role("textbox").first).to_have_value("last")
