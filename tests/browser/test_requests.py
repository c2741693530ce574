"""Whole requests, as an agent and a person share them."""

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.certificates import PASSWORD, holder, pyhanko_accepts
from tests.support.documents import encrypted, form, numbered
from tests.support.judges import pdfa_faults
from tests.support.office_files import deck, ledger, letter
from tests.support.page_views import Stage
from tests.support.photographs import photograph
from tests.support.readers import assert_sound, bookmarks, field_values, page_texts, picture
from tests.support.scans import prose, scan_of, typed


def codes(reply):
    return {notice["code"] for notice in reply["notices"]}


@pytest.mark.parametrize(
    ("request_in_words", "tool"),
    [
        ("make this fit an upload limit of 500 KB", "compress_pdf"),
        ("fill in my name on the form", "fill_form"),
        ("turn the sideways pages upright", "straighten_pages"),
    ],
)
def test_a_request_finds_its_tool(tab, request_in_words, tool):
    assert tool in list(tab.call("list_pdf_tools", query=request_in_words)["tools"])[:3]


def test_a_request_that_no_tool_fits_is_told_so(tab):
    assert "No tool" in tab.call("list_pdf_tools", query="translate into French")["message"]


def test_a_workflow_downloads_its_last_result_alone(tab, tmp_path):
    tab.pick(scan_of(typed(tmp_path / "a.pdf", prose(20), size=(595, 150)), tmp_path / "a.pdf"))
    tab.call("run_workflow", steps=[{"tool": "ocr_pdf"}, {"tool": "pdf_to_text"}])
    assert tab.finish()["status"] == "done"
    assert [path.suffix for path in tab.download()] == [".txt"]


def test_the_agent_is_told_to_call_again_once_the_password_is_in(tab, tmp_path):
    tab.pick(encrypted(numbered(tmp_path / "a.pdf")))
    assert tab.run("rotate_pages", pages="2-3")["code"] == "password_needed"
    tab.unlock("secret")
    assert tab.call("get_job_status")["next"] == "call_again"
    assert "2-3" in tab.run("rotate_pages", pages="2-3")["summary"]


def test_the_person_gives_a_field_to_an_answer_that_found_none(tab, tmp_path):
    tab.pick(form(tmp_path / "a.pdf", value=""))
    assert tab.run("fill_form", answers={"Surname": "Lestari"})["code"] == "confirm"
    expect(tab.page.get_by_text("0 of 1 answers have a field.")).to_be_visible()
    tab.page.get_by_label("Field for “Surname”").select_option("name1")
    assert tab.press_run()["status"] == "done"
    assert field_values(tab.download()[0])["name1"] == "Lestari"


def test_a_signature_lands_beside_the_words(tab, tmp_path):
    tab.pick(numbered(tmp_path / "a.pdf", 3))
    tab.run("sign_pdf", near="Leaf 3")
    expect(Stage(tab.page, 595, 3).settle().sheet.locator(".signing-spot")).to_be_in_viewport()
    tab.page.get_by_role("radio", name="Type").check()
    tab.page.get_by_label("Your name").fill("Ayu")
    tab.page.get_by_role("button", name="Place on the page").click()
    tab.press_run()
    assert ["Ayu" in text for text in page_texts(tab.download()[0])] == [False, False, True]


def test_office_files_become_real_text(tab, tmp_path):
    paths = letter(tmp_path / "a.docx"), ledger(tmp_path / "b.xlsx"), deck(tmp_path / "c.pptx")
    word, sheet, slides = results = tab.make("office_to_pdf", *paths)
    for path in results:
        assert_sound(path)
    for words in ("Harbour Trust", "Привет Ελλάδα in bold", "First duty", "2020"):
        assert words in page_texts(word)[0]
    assert "Curriculum vitae" in str(bookmarks(word))
    assert ["Amount" in text for text in page_texts(sheet)] == [True] * 3
    assert "1,234.50" in page_texts(sheet)[0]
    assert "North" in page_texts(slides)[1]
    assert len(picture(slides, 2).getcolors(100_000)) > 20
    assert tab.run("pdf_to_pdfa")["status"] == "done"
    assert pdfa_faults(*tab.download()) == {}


def test_a_wide_sheet_says_that_it_was_cut_and_can_be_fitted(tab, tmp_path):
    tab.pick(ledger(tmp_path / "a.xlsx", rows=3, columns=16))
    assert "columns_split" in codes(tab.run("office_to_pdf"))
    tab.call("undo_last_step")
    reply = tab.run("office_to_pdf", fit="width")
    assert (reply["files"][0]["page_count"], "columns_split" in codes(reply)) == (1, False)


def test_an_applicant_on_a_phone_in_indonesian(open_tab, tmp_path):
    tab = open_tab("id/scan-to-pdf/", viewport={"width": 360, "height": 740}, has_touch=True)
    diploma = picture(typed(tmp_path / "diploma.pdf", prose(200)), dpi=150)
    (tmp_path / "ijazah.jpg").write_bytes(photograph(diploma, shadow=True)[0])
    tab.pick(tmp_path / "ijazah.jpg")
    assert codes(tab.press_run()) == set()
    tab.open("merge_pdf")
    tab.pick(letter(tmp_path / "cv.docx"))
    assert tab.press_run()["status"] == "done"
    tab.page.get_by_role("link", name="Kompres PDF").first.tap()
    tab.page.get_by_role("button", name="Di bawah 500 KB").tap()
    assert tab.press_run()["status"] == "done"
    (bundle,) = tab.download()
    assert bundle.stat().st_size < 500_000
    assert "Curriculum vitae" in page_texts(bundle)[1]

    tab.open("compress_images")
    tab.pick(tmp_path / "ijazah.jpg")
    tab.page.get_by_role("button", name="Di bawah 200 KB").tap()
    tab.press_run()
    (small,) = tab.download()
    assert (small.stat().st_size <= 200_000, Image.open(small).format) == (True, "JPEG")


def test_exhibits_become_one_numbered_archived_and_signed_bundle(tab, tmp_path):
    signer = holder()
    exhibits = [numbered(tmp_path / f"Exhibit {letter}.pdf", 2) for letter in "ABCDEF"]
    key = tab.pick(*exhibits, signer.p12(tmp_path / "key.p12"))[-1]
    steps = {
        "merge_pdf": {"bookmarks": "per_file"},
        "add_contents_page": {},
        "add_page_numbers": {"prefix": "EX-", "digits": 6},
        "pdf_to_pdfa": {},
        "certify_pdf": {"certificate": key["id"]},
    }
    tab.call("run_workflow", steps=[{"tool": tool, "options": it} for tool, it in steps.items()])
    assert tab.finish()["code"] == "password_needed"
    tab.page.get_by_label("The certificate’s password").fill(PASSWORD)
    assert tab.press_run()["status"] == "done"
    (bundle,) = tab.download()
    contents, *_pages, last = page_texts(bundle)
    assert "Exhibit F" in contents
    assert "EX-000013" in last
    assert pdfa_faults(bundle) == {}
    assert pyhanko_accepts(bundle, signer)
