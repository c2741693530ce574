"""Sizes, dates and spreadsheets keep their meaning in the browser."""

import datetime

import openpyxl
from playwright.sync_api import expect

from tests.support.documents import album, numbered
from tests.support.forms import scripted
from tests.support.readers import field_values


def form_with_a_date(path):
    born = {"K": 'AFDate_KeystrokeEx("yyyy-mm-dd");', "F": 'AFDate_FormatEx("yyyy-mm-dd");'}
    return scripted(path, {"T": "Name"}, {"T": "Born", **born})


def filled_from(tab, form, data):
    tab.start_over()
    tab.pick(form, data)
    (data_id,) = (it["id"] for it in tab.files() if it["name"] == data.name)
    tab.run("fill_form", data=data_id)
    assert tab.press_run()["status"] == "done"
    return [list(field_values(path).values()) for path in tab.download()]


def test_forms_are_filled_from_a_workbook_and_from_code_pages(tab, tmp_path):
    form = form_with_a_date(tmp_path / "form.pdf")
    sheet = (book := openpyxl.Workbook()).active
    for row in (["Name", "Born"], [1, None], [12345678, datetime.date(1988, 3, 7)]):
        sheet.append(row)
    sheet["A3"].number_format, sheet["B3"].number_format = "000-00-0000", "dd/mm/yyyy"
    sheet.row_dimensions[2].hidden = True
    book.save(data := tmp_path / "people.xlsx")
    assert filled_from(tab, form, data) == [["012-34-5678", "1988-03-07"]]
    for encoding, names in {
        "cp1250": ["Jiří Dvořák", "Tomáš Černý", "Růžena Šťastná"],
        "cp1251": ["Иван Петров", "Анна Смирнова"],
        "gb18030": ["张伟在北京", "王芳在上海"],
        "shift_jis": ["山田太郎", "たなか ゆき"],
    }.items():
        (data := tmp_path / "people.csv").write_text("\n".join(["Name", *names]), encoding)
        assert [row[0] for row in filled_from(tab, form, data)] == names


def test_an_impossible_date_is_pointed_out(tab, tmp_path):
    tab.pick(form_with_a_date(tmp_path / "form.pdf"))
    tab.open("fill_form")
    tab.page.get_by_label("Born").fill("1980-02-31")
    tab.page.get_by_label("Name", exact=True).focus()
    expect(tab.page.get_by_text("There is no such date")).to_be_visible()
    assert tab.press_run()["code"] == "invalid_input"


def test_a_bare_size_is_asked_for_its_unit(tab, tmp_path):
    tab.pick(album(tmp_path / "a.pdf", 8))
    assert "50 KB or 50 MB" in tab.run("compress_pdf", target_mb="50")["message"]
    tab.page.get_by_label("Target size").fill("60")
    tab.press_run()
    expect(tab.page.get_by_text("Type 60 KB or 60 MB").first).to_be_visible()


def test_a_point_marks_thousands_in_indonesian(open_tab, tmp_path):
    tab = open_tab("id/")
    tab.pick(album(tmp_path / "a.pdf", 8))
    tab.open("compress_pdf")
    tab.page.get_by_label("Ukuran target").fill("1.000 KB")
    reply = tab.press_run()
    assert reply["status"] == "done"
    assert "target_not_reached" not in str(reply)


def test_bookmarks_are_not_imported_from_a_file_that_is_no_text(tab, tmp_path):
    (binary := tmp_path / "a.txt").write_bytes(bytes(range(256)))
    tab.pick(numbered(tmp_path / "a.pdf", 2))
    tab.open("edit_bookmarks")
    tab.page.get_by_role("radio", name="Text").check(force=True)
    with tab.page.expect_file_chooser() as chooser:
        tab.page.get_by_text("Import a text file").click()
    chooser.value.set_files(binary)
    expect(tab.page.get_by_text("could not be read as text")).to_be_visible()
