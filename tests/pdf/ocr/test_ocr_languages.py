"""Each language's model reads a generated scan, and its words survive the text layer and Word."""

import unicodedata

import docx
import pytest

from tests.support.readers import page_texts
from tests.support.running import run_tool
from tests.support.scans import LANGUAGE_SAMPLES, scan_of_text, share_of_words


@pytest.mark.parametrize("language", LANGUAGE_SAMPLES)
def test_a_scan_is_read_in_its_language(tmp_path, language):
    scan, text = scan_of_text(tmp_path, LANGUAGE_SAMPLES[language]), LANGUAGE_SAMPLES[language]
    (layer,) = page_texts(run_tool("ocr_pdf", scan, languages=[language]).path)
    assert share_of_words(layer, text) >= 0.9
    word = docx.Document(run_tool("pdf_to_word", scan, languages=[language]).path)
    written = " ".join(it.text for it in word.paragraphs)
    assert unicodedata.is_normalized("NFC", written)
    assert share_of_words(written, text) >= 0.9
