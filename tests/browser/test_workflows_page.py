"""Lining up, running, saving, exporting and importing workflows, by clicking."""

import json

import pikepdf
from playwright.sync_api import expect

from tests.support.documents import numbered
from tests.support.page_views import follow
from tests.support.readers import page_texts, rotations


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def steps(tab):
    return tab.page.get_by_role("region", name="Steps").get_by_role("listitem")


def open_workflows(tab):
    follow(tab.page, "Workflows")
    expect(button(tab, "Add step")).to_be_visible()
    if steps(tab).count():
        button(tab, "Clear the steps").click()


def add_steps(tab, *tools):
    for tool in tools:
        tab.page.get_by_label("Tool for the next step").select_option(tool)
        button(tab, "Add step").click()


def export(tab):
    with tab.page.expect_download() as started:
        button(tab, "Export").click()
    return tab.save(started.value)[0]


def import_from(tab, path):
    with tab.page.expect_file_chooser() as chooser:
        button(tab, "Import").click()
    chooser.value.set_files(path)


def test_steps_are_lined_up_reordered_and_run(tab, tmp_path):
    open_workflows(tab)
    tab.pick(numbered(tmp_path / "a.pdf", 2), numbered(tmp_path / "b.pdf", 1, "Back"))
    add_steps(tab, "delete_pages", "merge_pdf")
    steps(tab).first.get_by_role("textbox").first.fill("9")
    steps(tab).last.get_by_role("button", name="arrow keys").press("ArrowUp")
    assert tab.press_run()["status"] == "error"
    pages = steps(tab).last.get_by_role("textbox").first
    expect(pages).to_have_attribute("aria-invalid", "true")
    pages.fill("1")
    assert tab.press_run()["status"] == "done"
    assert page_texts(tab.download()[0]) == ["Leaf 2", "Back 1"]


def test_the_history_becomes_a_workflow_that_survives_export_and_import(tab, tmp_path):
    tab.make("rotate_pages", numbered(tmp_path / "a.pdf"), degrees=180, pages="2")
    open_workflows(tab)
    button(tab, "Use the steps in my history").click()
    tab.page.get_by_label("Name", exact=True).fill("Flip the second")
    button(tab, "Save").click()
    exported = export(tab)
    button(tab, "Delete Flip the second").click()
    expect(button(tab, "Open Flip the second")).to_be_hidden()
    button(tab, "Clear the steps").click()
    tab.start_over()

    import_from(tab, exported)
    expect(button(tab, "Open Flip the second")).to_be_visible()
    tab.pick(numbered(tmp_path / "b.pdf"))
    tab.press_run()
    assert rotations(tab.download()[0]) == [0, 180, 0]


def test_a_password_is_asked_for_at_the_run_and_is_never_exported(tab, tmp_path):
    open_workflows(tab)
    tab.pick(numbered(tmp_path / "a.pdf", 1))
    add_steps(tab, "rotate_pages", "encrypt_pdf")
    assert tab.press_run()["code"] == "password_needed"
    expect(tab.page).to_have_url(tab.root + "encrypt-pdf/")
    for field in tab.page.locator("input[type=password]:visible").all():
        field.fill("correct horse")
    assert tab.press_run()["status"] == "done"
    with pikepdf.open(tab.download()[0], password="correct horse") as pdf:
        assert pdf.is_encrypted
        assert pdf.pages[0].Rotate == 90

    open_workflows(tab)
    button(tab, "Use the steps in my history").click()
    text = export(tab).read_text()
    assert [step["tool"] for step in json.loads(text)["steps"]] == ["rotate_pages", "encrypt_pdf"]
    assert "horse" not in text


def test_a_file_that_is_no_workflow_gets_a_message(tab, tmp_path):
    open_workflows(tab)
    (tmp_path / "steps.json").write_text("[1, 2]")
    import_from(tab, tmp_path / "steps.json")
    library = tab.page.get_by_role("region", name="Saved workflows")
    expect(library).to_contain_text("not a Lembar workflow")
