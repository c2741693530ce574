"""Every tool that converts or searches reads scanned pages, and changes nothing by doing so."""

import random
import sys

import docx
import pikepdf
import pytest
from PIL import Image, ImageFilter
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from lembar.base.errors import LembarError
from lembar.framework import runner
from lembar.framework.job import Job
from lembar.hosts.catalogue import tool_named
from lembar.hosts.native.completing import finish
from lembar.hosts.native.services import ocr
from tests.support.readers import bookmarks, page_texts, picture
from tests.support.running import ask, input_file, run_tool
from tests.support.scans import prose, scan_of, typed

NOTE = ["The", "patient", "Maren", "Okafor", "was", "seen", "on", "Monday", "and", "is", "well"]


def joined(path, *sources):
    with pikepdf.new() as pdf:
        opened = [pikepdf.open(it) for it in sources]
        pdf.pages.extend(page for it in opened for page in it.pages)
        pdf.save(path)
    return path


def with_picture(path, image, words=()):
    """A picture on the lower half of a page, under some typed lines."""
    canvas = Canvas(str(path))
    for line in range(0, len(words), 12):
        canvas.drawString(50, 800 - line * 1.3, " ".join(words[line : line + 12]))
    canvas.drawImage(ImageReader(image), 0, 0, 595, 595 * image.height / image.width)
    canvas.save()
    return path


def foliage():
    noise = random.Random(1).randbytes(600 * 400)
    return Image.frombytes("L", (600, 400), noise).filter(ImageFilter.GaussianBlur(1))


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """A typed page, then a scanned one."""
    folder = tmp_path_factory.mktemp("scans")
    scan = scan_of(typed(folder / "note.pdf", NOTE, size=(595, 200)), folder / "scan.pdf")
    return joined(folder / "a.pdf", typed(folder / "first.pdf", ["Covering", "letter"]), scan)


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setitem(sys.modules, "tesserocr", None)


def test_a_scanned_page_among_typed_ones_is_converted(mixed):
    text = run_tool("pdf_to_text", mixed)
    assert text.path.read_text().split() == ["Covering", "letter", *NOTE]
    assert text.codes == {"ocr_used"}
    word = docx.Document(run_tool("pdf_to_word", mixed).path)
    assert " ".join(NOTE) in [it.text for it in word.paragraphs]


def test_a_cover_stays_a_picture_in_word_and_gives_its_words_as_text(tmp_path):
    cover = Image.new("L", (1240, 1754), 40)
    cover.paste(picture(typed(tmp_path / "title.pdf", NOTE, size=(595, 100)), dpi=150), (0, 900))
    cover.save(tmp_path / "cover.pdf", resolution=150)
    path = joined(tmp_path / "a.pdf", tmp_path / "cover.pdf", typed(tmp_path / "b.pdf", ["Body"]))
    word = docx.Document(run_tool("pdf_to_word", path).path)
    assert [it.text for it in word.paragraphs if it.text] == ["Body"]
    assert len(word.part.package.image_parts) == 1
    assert "Okafor" in run_tool("pdf_to_text", path).path.read_text()


def test_ocr_can_be_turned_off(mixed, without_ocr):
    result = run_tool("pdf_to_text", mixed, ocr=False)
    assert result.path.read_text().split() == ["Covering", "letter"]
    assert result.codes == {"pages_without_text", "figures_left_out"}


def test_without_the_extra_a_scan_is_refused_and_other_pages_are_not(mixed, without_ocr):
    with pytest.raises(LembarError, match=r"“ocr” extra.*turn off"):
        run_tool("pdf_to_text", mixed)
    assert run_tool("pdf_to_text", mixed, pages="1").codes == set()
    assert len(run_tool("split_pdf", mixed).paths) == 2


def test_a_photograph_or_a_blank_page_is_no_scan(tmp_path, without_ocr):
    photo = with_picture(tmp_path / "photo.pdf", foliage())
    path = joined(tmp_path / "a.pdf", typed(tmp_path / "b.pdf", ["Album"], []), photo)
    assert run_tool("pdf_to_text", path).path.read_text().split() == ["Album"]


@pytest.mark.parametrize("size", [12, 70])
def test_a_separator_sheet_with_one_word_is_read(tmp_path, size):
    canvas = Canvas(str(sheet := tmp_path / "sheet.pdf"), pagesize=(400, 300))
    canvas.setFont("Helvetica", size)
    canvas.drawString(40, 150, "Exhibit")
    canvas.save()
    text = run_tool("pdf_to_text", scan_of(sheet, tmp_path / "a.pdf")).path.read_text()
    assert text.split() == ["Exhibit"]


def test_a_search_finds_the_scanned_page_and_adds_no_text_to_it(mixed):
    result = run_tool("extract_pages", mixed, containing="Maren Okafor")
    assert (page_texts(result.path), result.codes) == ([""], {"ocr_may_miss"})
    assert picture(result.path).tobytes() == picture(mixed, 2).tobytes()


def test_the_review_shows_a_match_on_a_scan(mixed):
    for tool, query, options in [
        ("redact_pdf", "find_matches", {"terms": ["Okafor"]}),
        ("sign_pdf", "proposal", {"near": "Okafor"}),
    ]:
        found = ask(tool, query, mixed, **options)
        assert [(it["page"], it["text"]) for it in found["places"]] == [(1, "Okafor")]
        assert (found["ocr_pages"], found["unsearched_pages"]) == ([1], [])


def test_words_in_a_scan_are_not_said_to_be_replaced(mixed):
    with pytest.raises(LembarError) as raised:
        run_tool("replace_text", mixed, replacements=[{"find": "Monday", "replace": "Friday"}])
    assert raised.value.code == "not_editable"


def test_a_name_is_redacted_from_a_scan(mixed):
    result = run_tool("redact_pdf", mixed, terms=["Maren Okafor"])
    assert page_texts(result.path)[1] == ""
    left = page_texts(run_tool("ocr_pdf", result.path).path)[1]
    assert ("Monday" in left, "Okafor" in left, "Maren" in left) == (True, False, False)


def test_only_redaction_reads_a_letter_that_is_pasted_on_a_typed_page(tmp_path):
    letter = picture(typed(tmp_path / "note.pdf", NOTE, size=(595, 200)), dpi=200)
    path = with_picture(tmp_path / "a.pdf", letter, prose(300))
    assert "Okafor" not in run_tool("pdf_to_text", path).path.read_text()
    redacted = run_tool("redact_pdf", path, terms=["Okafor"]).path
    left = page_texts(run_tool("ocr_pdf", redacted, redo=True).path)[0]
    assert ("Monday" in left, "Okafor" in left) == (True, False)


def test_a_scanned_heading_becomes_a_bookmark(tmp_path):
    canvas = Canvas(str(whole := tmp_path / "whole.pdf"), pagesize=(595, 300))
    for line in range(8):
        canvas.drawString(50, 220 - 16 * line, " ".join(prose(9, line)))
    canvas.setFont("Helvetica-Bold", 24)
    canvas.drawString(50, 250, "Annual results")
    canvas.save()
    result = run_tool("edit_bookmarks", scan_of(whole, tmp_path / "a.pdf"), from_headings=True)
    assert bookmarks(result.path) == [(0, "Annual results", 0)]


def test_a_scan_is_compared_by_its_words(tmp_path):
    old = typed(tmp_path / "old.pdf", NOTE, size=(595, 200))
    new = typed(tmp_path / "new.pdf", [*NOTE[:-1], "unwell"], size=(595, 200))
    result = run_tool("compare_pdf", old, scan_of(new, tmp_path / "scan.pdf"))
    assert "unwell" in repr(result.reports)
    assert "Okafor" not in repr(result.reports)


def test_what_was_recognised_before_is_not_read_again(mixed, monkeypatch):
    file, made = input_file(mixed), []

    def convert(job):
        finish(runner.run_tool(tool_named("pdf_to_text"), [file], {}, job, made.extend))
        return job.recognitions

    recognitions = convert(Job())
    monkeypatch.delattr(ocr, "start")
    convert(Job(recognitions=recognitions))
    assert made == [made[0]] * 2
    assert b"Okafor" in made[0]
