"""Fonts under Adobe's CMaps, through the tools that rewrite fonts. Poppler and veraPDF judge."""

import pikepdf
import pytest
from PIL import ImageChops

from tests.support.cjk_fonts import bars, in_cmap
from tests.support.documents import editing
from tests.support.drawn_pages import word_places
from tests.support.judges import pdfa_faults
from tests.support.readers import page_texts, picture
from tests.support.running import run_tool

TEXTS = {
    "GBK-EUC-H": ("GB1", "gbk", "中文 abc 报告"),
    "GBK2K-H": ("GB1", "gb18030", "中㐀文 1"),
    "ETen-B5-H": ("CNS1", "cp950", "繁體中文"),
    "90ms-RKSJ-H": ("Japan1", "cp932", "日本 ｶﾅ Go 語"),
    "UniJIS-UTF16-V": ("Japan1", "utf-16-be", "「日本」、語"),
    "KSCms-UHC-H": ("Korea1", "cp949", "한국어 보고"),
    "UniKS-UTF8-H": ("Korea1", "utf-8", "한국어 A"),
}
EMBEDDED = ("GBK-EUC-H", "ETen-B5-H", "90ms-RKSJ-H", "UniKS-UTF8-H")


@pytest.fixture(scope="module")
def program():
    return bars()


def written(folder, cmap, program=None, **cid_font):
    ordering, codec, text = TEXTS[cmap]
    path = folder / f"{cmap}{' embedded' if program else ''}.pdf"
    return in_cmap(path, cmap, ordering, text.encode(codec), program, **cid_font)


def looks_the_same(one, other):
    return ImageChops.difference(picture(one), picture(other)).getbbox() is None


def letters_of(path):
    return "".join(page_texts(path)[0].split())


def font_of(pdf):
    return pdf.pages[0].Resources.Font.F


def test_pdfa_takes_them_embedded_or_not(tmp_path, program):
    results = []
    for cmap, own in [*((it, None) for it in TEXTS), *((it, program) for it in EMBEDDED)]:
        source = written(tmp_path, cmap, own)
        result = run_tool("pdf_to_pdfa", source)
        assert result.codes & {"fonts_substituted", "glyphs_removed"} == (
            set() if own else {"fonts_substituted"}
        )
        results.append(path := result.path.rename(tmp_path / f"archived {source.name}"))
        if own:
            assert letters_of(path) == letters_of(source), cmap
            assert looks_the_same(source, path), cmap
        else:
            assert letters_of(path) == TEXTS[cmap][2].replace(" ", ""), cmap
            assert [*word_places(path).values()] == [*word_places(source).values()], cmap
            assert picture(path).convert("L").getextrema()[0] < 64, cmap
    assert pdfa_faults(*results) == {}


def test_text_that_only_the_cmaps_name_told_is_kept(tmp_path, program):
    system = pikepdf.Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0)
    with editing(source := written(tmp_path, "ETen-B5-H", program)) as pdf:
        font_of(pdf).DescendantFonts[0].CIDSystemInfo = system
    assert page_texts(run_tool("pdf_to_pdfa", source).path) == ["繁體中文"]


def test_kanji_alone_get_their_japanese_forms(tmp_path):
    source = in_cmap(tmp_path / "a.pdf", "EUC-H", "Japan1", "直骨".encode("euc_jp"))
    with pikepdf.open(run_tool("pdf_to_pdfa", source).path) as pdf:
        assert str(font_of(pdf).BaseFont).endswith("+NotoSansJP-Regular")


def test_a_vertical_comma_stands_at_the_top_right(tmp_path):
    source = in_cmap(tmp_path / "a.pdf", "UniJIS-UTF16-V", "Japan1", "、".encode("utf-16-be"))
    ink = ImageChops.invert(picture(run_tool("pdf_to_pdfa", source).path).convert("L"))
    left, _top, _right, bottom = ink.getbbox()
    assert (left >= 30, bottom <= 40) == (True, True)


@pytest.mark.parametrize(
    ("cid_font", "is_cut"), [({"CIDToGIDMap": pikepdf.Name.Identity}, True), ({}, False)]
)
def test_compression_subsets_one_whose_glyphs_are_certain(tmp_path, program, cid_font, is_cut):
    source = written(tmp_path, "GBK-EUC-H", program, **cid_font)
    result = run_tool("compress_pdf", source).path
    with pikepdf.open(result) as pdf:
        kept = font_of(pdf).DescendantFonts[0].FontDescriptor.FontFile2.read_bytes()
    assert (len(kept) < len(program) / 3) == is_cut
    assert looks_the_same(source, result)


def test_redaction_leaves_no_trace_in_an_embedded_cmap(tmp_path):
    source = in_cmap(tmp_path / "a.pdf", "UniGB-UCS2-H", "GB1", "中文秘密".encode("utf-16-be"))
    archived = run_tool("pdf_to_pdfa", source).path.rename(tmp_path / "archived.pdf")
    result = run_tool("redact_pdf", archived, terms=["秘密"])
    assert page_texts(result.path) == ["中文"]
    with pikepdf.open(result.path) as pdf:
        listed = font_of(pdf).Encoding.read_bytes()
    assert (b"<4e2d>" in listed, b"<79d8>" in listed) == (True, False)
