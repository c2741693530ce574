"""The text layer, and which pages get one. Recognition itself runs in the browser's tests."""

import pytest

from lembar.pdf.document.opener import open_document
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.operations.ocr.text_layer import (
    OcrResult,
    ScannedLine,
    ScannedWord,
    TextLayer,
)
from tests.support import documents, readers
from tests.support.running import input_file, run_tool
from tests.support.scans import word_boxes


def with_layer(folder, words, *, turns=0, rotation=0, taken=()):
    """An empty page of 400 points square, read as 800 pixels. Each word is 100 pixels wide."""
    with documents.editing(source := documents.numbered(folder / "a.pdf", 1)) as pdf:
        page = pdf.pages[0]
        page.MediaBox, page.Rotate = [50, 50, 450, 450], rotation
        page.Contents = pdf.make_stream(b"1 0 0 -1 0 900 cm q")
    document = open_document(input_file(source))
    placed = [
        ScannedWord(text, (100 + 120 * n, 80, 200 + 120 * n, 104), 90)
        for n, text in enumerate(words)
    ]
    layer, line = TextLayer(document), ScannedLine((100, 100, 700, 100), 24, placed)
    layer.add(document.pages[0], OcrResult(turns, 800, 800, [line]), taken)
    layer.embed_font()
    (result := folder / "result.pdf").write_bytes(document_bytes(document))
    return result


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize(("turns", "box"), [(0, (110, 40, 160, 52)), (1, (40, 240, 52, 290))])
def test_a_word_is_selected_where_it_was_seen(tmp_path, rotation, turns, box):
    result = with_layer(tmp_path, ["a", "(second)"], turns=turns, rotation=rotation)
    assert dict(word_boxes(result))["(second)"] == pytest.approx(box, abs=1)


def test_the_layer_is_sound_and_invisible(tmp_path):
    result = with_layer(tmp_path, ["café", "naïve"])
    readers.assert_sound(result)
    assert readers.picture(result).getextrema() == ((255, 255),) * 3
    assert run_tool("pdf_to_text", result).path.read_text("utf-8") == "café naïve\n"


@pytest.mark.parametrize(("words", "text"), [(["日本", "語"], "日本語"), (["سلام"], "سلام")])
def test_other_scripts_are_copied_as_they_are_written(tmp_path, words, text):
    assert text in readers.page_texts(with_layer(tmp_path, words))[0]


def test_no_word_goes_over_text_that_the_page_has(tmp_path):
    result = with_layer(tmp_path, ["stamp", "scanned"], taken=[(100, 398, 150, 410)])
    assert readers.page_texts(result) == ["scanned"]


def test_pages_that_have_text_are_skipped(tmp_path):
    result = run_tool("ocr_pdf", source := documents.numbered(tmp_path / "a.pdf"))
    assert result.codes == {"pages_skipped"}
    assert result.path.read_bytes() == source.read_bytes()
