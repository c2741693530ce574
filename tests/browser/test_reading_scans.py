"""Scanned pages are searched and converted in the tab, with no option set."""

from playwright.sync_api import expect

from tests.support.documents import numbered
from tests.support.readers import page_texts
from tests.support.running import run_tool
from tests.support.scans import scan_of, typed

NOTE = ["The", "patient", "Maren", "Okafor", "was", "seen", "on", "Monday", "and", "is", "well"]


def test_a_scan_is_read_once_for_its_review_and_its_redaction(tab, tmp_path):
    scan = scan_of(typed(tmp_path / "note.pdf", NOTE, size=(595, 200)), tmp_path / "scan.pdf")
    tab.pick(run_tool("merge_pdf", numbered(tmp_path / "a.pdf", 1), scan).path)
    assert tab.run("redact_pdf", terms=["Okafor"])["code"] == "confirm"
    expect(tab.page.get_by_text("The text of page 2 comes from OCR")).to_be_visible()

    fetched = []
    tab.page.context.on("request", record := lambda request: fetched.append(request.url))
    assert tab.press_run()["status"] == "done"
    tab.page.context.remove_listener("request", record)
    assert [url for url in fetched if "/ocr" in url] == []
    assert page_texts(tab.download()[0]) == ["Leaf 1", ""]

    assert [it["code"] for it in tab.run("pdf_to_text")["notices"]] == ["ocr_used"]
    words = tab.download()[0].read_text()
    assert ("Monday" in words, "Okafor" in words) == (True, False)


def test_a_typed_file_downloads_neither_ocr_nor_a_renderer(new_tab, host, tmp_path):
    new_tab.make("pdf_to_text", numbered(tmp_path / "a.pdf", 2))
    assert [it for it in host.requests if "/ocr/" in it.path or "pypdfium2" in it.path] == []
