"""The standard encodings and widths, against ReportLab's; and glyph names."""

import pytest
from fontTools import agl
from reportlab.pdfbase import pdfmetrics

from lembar.pdf.fonts.glyph_list import text_of_glyph_name
from lembar.pdf.fonts.standard_fonts import ENCODINGS, standard_widths


@pytest.mark.parametrize("name", pdfmetrics.standardFonts)
def test_each_code_has_its_width(name):
    font, table = pdfmetrics.getFont(name), ENCODINGS.get(f"/{name}", ENCODINGS["/WinAnsiEncoding"])
    codes = [code for code, glyph in enumerate(font.encoding.vector) if glyph]
    widths = {code: standard_widths(name).get(table[code]) for code in codes}
    assert {code for code in codes if widths[code] != font.widths[code]} <= {
        *(127, 129, 141, 143, 144, 157),  # Unused codes, which a font reads as bullets.
        173,
    }


@pytest.mark.parametrize("name", ["StandardEncoding", "Symbol", "ZapfDingbats"])
def test_each_code_has_its_text(name):
    vector = pdfmetrics.getEncoding(name.removesuffix("Encoding") + "Encoding").vector
    texts = {
        code: agl.toUnicode(it, name == "ZapfDingbats") for code, it in enumerate(vector) if it
    }
    assert {texts[code] for code in texts if ENCODINGS[f"/{name}"][code] != texts[code]} <= {"µ"}


@pytest.mark.parametrize(
    ("name", "same"),
    [
        ("Arial,Bold", "Helvetica-Bold"),
        ("TimesNewRoman,Italic", "Times-Italic"),
        ("X", "Helvetica"),
    ],
)
def test_other_names_have_a_standard_fonts_widths(name, same):
    assert standard_widths(name) == standard_widths(same)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("/f_i", "fi"),
        ("/a.sc", "a"),
        ("/uni20AC", "€"),
        ("/uniD835DC00", "𝐀"),
        ("/afii10017", "А"),
        ("/angbracketleft", "⟨"),
        ("/parenleftBig", "("),
        ("/summationdisplay", "∑"),
        ("/a73", "I"),
        ("/a300", ""),
        ("/g73", ""),
        ("/context", ""),
        ("/uFFFFFF", ""),
    ],
)
def test_a_glyph_name_gives_its_text(name, text):
    assert text_of_glyph_name(name) == text


def test_a_dingbats_name_is_no_code():
    assert text_of_glyph_name("/a20", is_dingbats=True) == "✔"
