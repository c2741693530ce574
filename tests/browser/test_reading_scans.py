"""Scanned pages are searched and converted in the tab, with no option set."""

import pptx
import pytest
from PIL import Image, ImageChops
from playwright.sync_api import expect

from tests.support.documents import numbered
from tests.support.readers import page_texts
from tests.support.running import run_tool
from tests.support.scans import (
    LANGUAGE_SAMPLES,
    drawn,
    recall,
    scan_of,
    scan_of_text,
    scanned,
    sentences,
    share_of_words,
    typed,
    write,
)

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


def test_a_letter_in_shadow_becomes_a_slide_with_its_type_and_its_logo(tab, tmp_path):
    def draw(canvas):
        canvas.circle(58, 262, 18, stroke=0, fill=1)
        write(canvas, ["Important warning"], at=(40, 210), font="Times-Bold")
        write(canvas, sentences(6), at=(40, 180))

    def shaded(sheet):
        light = (
            Image.linear_gradient("L").rotate(90).resize(sheet.size).point(lambda it: 80 + it * 0.6)
        )
        return ImageChops.multiply(sheet, light.convert("RGB"))

    tab.pick(scanned(drawn(tmp_path / "a.pdf", draw), shaded, tilt=1))
    assert tab.run("pdf_to_powerpoint")["status"] == "done"
    shapes = list(pptx.Presentation(tab.download()[0]).slides[0].shapes)
    frames = [it.text_frame for it in shapes if it.has_text_frame]
    runs = [run for it in frames for paragraph in it.paragraphs for run in paragraph.runs]
    assert recall(" ".join(it.text for it in frames), " ".join(sentences(6)).split()) == 1
    assert {it.font.name for it in runs} == {"Times New Roman"}
    assert [it.text.strip() for it in runs if it.font.bold] == ["Important warning"]
    assert [round(it.width.pt / 10) for it in shapes if hasattr(it, "image")] == [4]


@pytest.mark.parametrize("language", ["hin", "kor", "rus"])
def test_a_scan_is_read_in_its_language(tab, tmp_path, language):
    tab.pick(scan_of_text(tmp_path, LANGUAGE_SAMPLES[language]))
    assert tab.run("pdf_to_text", languages=[language])["status"] == "done"
    assert share_of_words(tab.download()[0].read_text("utf-8"), LANGUAGE_SAMPLES[language]) >= 0.9
