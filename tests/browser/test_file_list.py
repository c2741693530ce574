"""Adding, ordering, unlocking and removing files, as a person does it."""

import shutil

from playwright.sync_api import expect

from tests.support.documents import encrypted, numbered
from tests.support.page_views import open_drawer
from tests.support.readers import page_texts


def shown_names(tab):
    return file_list(tab).locator("li bdi")


def file_list(tab):
    return tab.page.get_by_role("region", name="Your files")


def pick_letters(tab, folder, letters="abc"):
    tab.open("merge_pdf")
    tab.pick(*(numbered(folder / f"{letter}.pdf", 1, f"File-{letter}") for letter in letters))
    open_drawer(tab.page, "files")


def grip(tab, name):
    return file_list(tab).get_by_role("button", name=f"Move {name}:")


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def test_sorting_by_name_counts_as_people_do_and_the_merge_follows_the_list(tab, tmp_path):
    pick_letters(tab, tmp_path, sorted(str(number) for number in range(1, 21)))
    file_list(tab).get_by_role("button", name="Sort by name").click()
    expect(shown_names(tab)).to_have_text([f"{number}.pdf" for number in range(1, 21)])
    assert tab.press_run()["status"] == "done"
    assert page_texts(tab.download()[0]) == [f"File-{number} 1" for number in range(1, 21)]


def test_files_are_reordered_by_keyboard(tab, tmp_path):
    pick_letters(tab, tmp_path)
    grip(tab, "a.pdf").press("ArrowDown")
    expect(shown_names(tab)).to_have_text(["b.pdf", "a.pdf", "c.pdf"])
    tab.page.keyboard.press("End")
    expect(shown_names(tab)).to_have_text(["b.pdf", "c.pdf", "a.pdf"])
    expect(grip(tab, "a.pdf")).to_be_focused()
    expect(tab.page.get_by_role("log")).to_contain_text("a.pdf is now number 3 of 3.")


def test_files_are_reordered_by_mouse(tab, tmp_path):
    pick_letters(tab, tmp_path)
    target = centre(grip(tab, "c.pdf"))
    grip(tab, "a.pdf").hover()
    tab.page.mouse.down()
    tab.page.mouse.move(target["x"], target["y"] + 10, steps=4)
    tab.page.mouse.up()
    expect(shown_names(tab)).to_have_text(["b.pdf", "c.pdf", "a.pdf"])


def test_files_are_reordered_by_touch(tab, tmp_path):
    pick_letters(tab, tmp_path)
    start, end = centre(grip(tab, "c.pdf")), centre(grip(tab, "a.pdf"))
    end["y"] -= 10
    for kind, points in [("touchStart", [start]), ("touchMove", [end]), ("touchEnd", [])]:
        tab.agent.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    expect(shown_names(tab)).to_have_text(["c.pdf", "a.pdf", "b.pdf"])


def test_a_file_is_removed_and_the_focus_stays_in_the_list(tab, tmp_path):
    pick_letters(tab, tmp_path)
    file_list(tab).get_by_role("button", name="Remove b.pdf").click()
    expect(shown_names(tab)).to_have_text(["a.pdf", "c.pdf"])
    expect(file_list(tab).get_by_role("button", name="Remove c.pdf")).to_be_focused()


def test_the_drop_zone_opens_the_picker(tab, tmp_path):
    tab.open("rotate_pages")
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_role("button", name="Choose PDF files").click()
    chooser.value.set_files(numbered(tmp_path / "<b>a.pdf"))
    tab.page.get_by_role("button", name="Your files: <b>a.pdf").click()
    expect(shown_names(tab)).to_have_text(["<b>a.pdf"])
    expect(tab.page.get_by_role("region", name="Your files")).to_contain_text("3 pages")


def test_a_file_can_be_dropped_on_any_page(tab, tmp_path):
    tab.page.get_by_role("contentinfo").get_by_role("link", name="Security").click()
    expect(tab.page).to_have_url(tab.root + "security/")
    dragged = {"items": [], "files": [str(numbered(tmp_path / "a.pdf"))], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        event = {"type": kind, "x": 300, "y": 300, "data": dragged}
        tab.agent.devtools.send("Input.dispatchDragEvent", event)
    expect(shown_names(tab)).to_have_text(["a.pdf"])
    expect(tab.page.get_by_text("Drop to add your files")).to_be_hidden()


def test_a_picture_can_be_pasted(tab):
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.locator("h1").click()
    tab.page.evaluate(
        """() => {
          const canvas = new OffscreenCanvas(20, 20);
          canvas.getContext("2d").fillRect(0, 0, 9, 9);
          const picture = new ClipboardItem({"image/png": canvas.convertToBlob()});
          return navigator.clipboard.write([picture]);
        }"""
    )
    tab.page.keyboard.press("ControlOrMeta+V")
    assert [file["kind"] for file in tab.wait_until(tab.files)] == ["image"]


def test_a_drop_or_a_paste_made_by_a_script_is_ignored(tab):
    tab.page.evaluate(
        """() => {
          const data = new DataTransfer();
          data.items.add(new File(["%PDF-1.7"], "planted.pdf"));
          document.dispatchEvent(new DragEvent("drop", {dataTransfer: data}));
          document.dispatchEvent(new ClipboardEvent("paste", {clipboardData: data}));
        }"""
    )
    assert tab.files() == []


def test_a_locked_file_is_pointed_at_and_says_when_its_password_is_wrong(tab, tmp_path):
    tab.pick(encrypted(numbered(tmp_path / "a.pdf")))
    assert tab.run("rotate_pages")["code"] == "password_needed"
    field = tab.page.get_by_label("This file’s password")
    expect(field).to_be_focused()
    field.fill("guess")
    field.press("Enter")
    expect(field).to_have_attribute("aria-invalid", "true")
    field.fill("secret")
    tab.page.get_by_role("button", name="Unlock", exact=True).click()
    expect(field).to_be_hidden()
    assert tab.press_run()["status"] == "done"


def test_an_unreadable_file_shows_its_cause_beside_the_others(tab, tmp_path):
    (tmp_path / "nothing.pdf").write_bytes(b"")
    tab.pick(numbered(tmp_path / "a.pdf"), tmp_path / "nothing.pdf")
    rows = tab.page.get_by_role("region", name="Your files").get_by_role("listitem")
    expect(rows.first).to_contain_text("3 pages")
    expect(rows.last).to_contain_text("empty")


def test_a_long_list_is_drawn_in_full_on_request(tab, tmp_path):
    (tmp_path / "note").write_text("A note")
    paths = [shutil.copy(tmp_path / "note", tmp_path / f"{n}.txt") for n in range(120)]
    tab.page.locator("input[type=file]").first.set_input_files(paths)
    tab.page.get_by_role("button", name="Show all 120").click()
    expect(shown_names(tab)).to_have_count(120)
