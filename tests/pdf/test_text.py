import subprocess
import unicodedata

import pikepdf
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.base.messages import UserText
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box
from lembar.pdf.document.saving import document_bytes
from lembar.pdf.graphics.stamper import Stamper
from lembar.pdf.graphics.text import MissingGlyphs, fonts, lay_out
from lembar.pdf.graphics.text.layout import ShapedText, lay_out_paragraph
from lembar.pdf.graphics.text.typesetter import Typesetter
from tests.support.documents import numbered
from tests.support.readers import page_texts, picture
from tests.support.running import run_tool

LEFT_TO_RIGHT = [
    "Żółć office",
    "Tiếng Việt",
    "Черновик",
    "Πρόχειρο",
    "क्षत्रिय किताब",
    "ฉบับร่าง น้ำ",
    "機密文件",
    "社外秘のテキスト",
    "대외비",
    "(a\\b) Tj <",
]
RIGHT_TO_LEFT = ["טיוטה ראשונה", "مسودة لا للنشر"]


def stamped(tmp_path, text):
    source = numbered(tmp_path / "a.pdf", 1)
    return run_tool("add_watermark", source, text=text, angle=0, opacity=100).path


def spelt(line):
    """From left to right."""
    return "".join(letter.character for run in line.runs for letter in run.letters)


def glyphs(text):
    (line,) = lay_out(text, 10).lines
    return [part.glyph for run in line.runs for letter in run.letters for part in letter.parts]


@pytest.mark.parametrize("text", LEFT_TO_RIGHT + RIGHT_TO_LEFT)
def test_text_in_any_script_is_embedded_shown_and_searchable(tmp_path, text):
    result = stamped(tmp_path, text)
    assert text in page_texts(result)[0]
    assert text in pypdfium2.PdfDocument(result)[0].get_textpage().get_text_range()
    assert picture(result).crop((0, 300, 595, 540)).convert("L").getextrema()[0] < 140
    assert result.stat().st_size < 15_000
    listed = subprocess.check_output(["pdffonts", result], text=True).splitlines()
    assert {tuple(row.split()[-5:-2]) for row in listed if "Noto" in row} == {("yes",) * 3}


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("אבג", "גבא"),
        ("see אבג 12 now", "see 12 גבא now"),
        ("אבג abc (def)", "abc (def) גבא"),
        ("\u2067אב\u2069!", "בא!"),
    ],
)
def test_right_to_left_text_is_not_reversed(text, seen):
    assert spelt(lay_out(text, 10).lines[0]) == seen


def test_arabic_letters_join_unless_told_not_to():
    assert glyphs("سل") != glyphs("ل") + glyphs("س")
    assert glyphs("س\u200cل") == glyphs("ل") + glyphs("س")


def test_a_devanagari_vowel_is_drawn_before_its_consonant():
    assert glyphs("कि")[-1] == glyphs("क")[0]


@pytest.mark.parametrize(
    ("text", "families"),
    [
        ("Page 1", {"Noto Sans"}),
        ("1. טיוטה", {"Noto Sans Hebrew"}),
        ("文件 A", {"Noto Sans SC", "Noto Sans"}),
        ("文件です", {"Noto Sans JP"}),
        ("文件 대외비", {"Noto Sans KR"}),
    ],
)
def test_only_the_fonts_of_the_scripts_in_use_are_fetched(text, families):
    fonts.harfbuzz_font.cache_clear()
    assert {run.font.family for run in lay_out(text, 10).lines[0].runs} == families
    assert fonts.harfbuzz_font.cache_info().currsize == len(families)


def test_handwriting_falls_back_for_what_it_lacks():
    runs = lay_out("Ann 李", 10, family=fonts.HANDWRITING).lines[0].runs
    assert [run.font.family for run in runs] == [fonts.HANDWRITING, fonts.CHINESE.family]


def test_a_font_is_embedded_once_for_all_pages(tmp_path):
    result = run_tool("add_page_numbers", numbered(tmp_path / "a.pdf", 12)).path
    with pikepdf.open(result) as pdf:
        assert (
            sum("/FontFile2" in it for it in pdf.objects if isinstance(it, pikepdf.Dictionary)) == 1
        )


def test_characters_that_no_font_has_are_named_to_whoever_typed_them(tmp_path):
    with pytest.raises(MissingGlyphs) as refusal:
        stamped(tmp_path, "Draft ሰ 🙂")
    assert refusal.value.code == "missing_glyphs"
    assert refusal.value.words.placeholders["characters"] == UserText("ሰ (U+1230), 🙂 (U+1F642)")


def test_missing_characters_from_elsewhere_are_for_the_person_alone():
    with pytest.raises(MissingGlyphs) as refusal:
        lay_out("ሰ", 10)
    assert "ሰ" not in str(refusal.value.words)
    assert "ሰ" in str(refusal.value.detail)


@pytest.mark.parametrize(
    ("text", "width", "lines"),
    [
        ("one two three\r\n\nfour", 45, ["one two", "three", "", "four"]),
        ("一二三。四五", 31, ["一二", "三。四", "五"]),
        ("000000", 18, ["000", "000"]),
        ("אבג דהו", 25, ["גבא", "והד"]),
    ],
)
def test_lines_break_where_the_script_allows(text, width, lines):
    assert list(map(spelt, lay_out(text, 10, max_width=width).lines)) == lines


@given(st.text("ab 1(-)\n\tאבسلاَकि्น้ำ文。\u200d\u200f\u202b\u202c\u2066\u2069", max_size=30))
def test_no_character_is_lost_in_any_mixture(text):
    def shown(characters):
        return sorted(c for c in characters if not (c.isspace() or fonts.is_invisible(c)))

    lines = lay_out(text, 10, max_width=40).lines
    assert shown("".join(map(spelt, lines))) == shown(unicodedata.normalize("NFC", text))


def test_a_paragraph_mixes_families_weights_slants_and_colours(tmp_path):
    spans = [
        ("Plain, ", fonts.CharacterStyle(14, "Tinos")),
        ("bold red ", fonts.CharacterStyle(14, "Carlito", is_bold=True, colour=(1, 0, 0))),
        ("and slanting سلام", fonts.CharacterStyle(20, "Arimo", is_italic=True)),
    ]
    lines, document = lay_out_paragraph(spans, 150), Document.blank()
    document.set_pages([document.new_page(200, 100)])
    with Typesetter(document) as typesetter, Stamper(document).on(document.pages[0]) as canvas:
        typesetter.draw(canvas, ShapedText(lines, 14), Box(10, 10, 150, 80))
    (path := tmp_path / "a.pdf").write_bytes(document_bytes(document))
    assert [spelt(line)[:9] for line in lines] == ["Plain, bo", "slanting "]
    assert page_texts(path)[0].startswith("Plain, bold red and slanting")
    assert (255, 0, 0) in {colour for _count, colour in picture(path).getcolors(10**5)}
    with pikepdf.open(path) as pdf:
        names = {str(font.BaseFont)[8:] for font in pdf.pages[0].Resources.Font.values()}
    assert names == {"Tinos-Regular", "Carlito-Bold", "Arimo-Italic", "NotoSansArabic-Regular"}
