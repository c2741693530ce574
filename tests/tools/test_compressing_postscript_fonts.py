"""Type 1 and CFF fonts are cut and merged, and Poppler and PDFium draw what they drew before."""

from functools import partial

import pikepdf
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pikepdf import Dictionary, Name

from tests.support.documents import editing
from tests.support.postscript_fonts import LETTERS, cff, set_in, type_1
from tests.support.readers import assert_sound, picture
from tests.support.running import run_tool

SUBSET = "/ABCDEF+Shapes"
CAFE = "Café½".encode("cp1252")
BY_CID = partial(cff, by_cid=True)


def drawings(path):
    with pypdfium2.PdfDocument(path) as pdf:
        by_pdfium = [page.render().to_pil().convert("L") for page in pdf]
    return by_pdfium + [picture(path, page).convert("L") for page in range(1, len(by_pdfium) + 1)]


def compressed(source):
    """The sizes of the result's font programs."""
    result = run_tool("compress_pdf", source).path
    assert_sound(result)
    before = drawings(source)
    assert all(it.getextrema()[0] < 100 for it in before), "The fixture draws nothing."
    assert drawings(result) == before
    with pikepdf.open(result) as pdf:
        abouts = [it for it in pdf.objects if isinstance(it, Dictionary) and "/FontName" in it]
        programs = [it.get("/FontFile", it.get("/FontFile3")) for it in abouts]
        return list({it.objgen: len(it.read_bytes()) for it in programs}.values())


@pytest.mark.parametrize(
    ("make", "codes"),
    [
        (type_1, CAFE),
        (cff, CAFE),
        (partial(cff, wrapped=True), CAFE),
        (BY_CID, list(map(ord, "Cafő"))),
        (cff, [3, 40, 200]),
        (partial(cff, wrapped=True), [3, 40, 200]),
    ],
    ids=["type 1", "cff", "opentype", "by cid", "by position", "opentype by position"],
)
def test_a_whole_font_keeps_only_what_is_shown(tmp_path, make, codes):
    program = make()
    (size,) = compressed(set_in(tmp_path / "a.pdf", (program, codes)))
    assert size < len(program[1]) / 4


@pytest.mark.parametrize("make", [type_1, cff])
@pytest.mark.parametrize(
    "encoding",
    [None, Name.MacRomanEncoding, Dictionary(Differences=[65, Name.Zcaron, Name.eacute])],
    ids=["built in", "mac", "differences"],
)
def test_each_kind_of_encoding_still_finds_its_glyphs(tmp_path, make, encoding):
    program = make()
    (size,) = compressed(set_in(tmp_path / "a.pdf", (program, b"ABC\x8e"), encoding=encoding))
    assert size < len(program[1]) / 4


def test_the_descriptor_lists_the_glyphs_that_are_left(tmp_path):
    result = run_tool("compress_pdf", set_in(tmp_path / "a.pdf", (cff(), b"x\xe9"))).path
    with pikepdf.open(result) as pdf:
        listed = set(str(pdf.pages[0].Resources.Font.F.FontDescriptor.CharSet).split("/"))
    assert {"x", "eacute"} <= listed
    assert "A" not in listed


def subsets(path, make, *texts, seeds=(0, 0, 0)):
    def codes(text):
        return list(map(ord, text)) if make is BY_CID else text.encode()

    pages = [(make(text, seed), codes(text)) for text, seed in zip(texts, seeds, strict=False)]
    return set_in(path, *pages, encoding=None, name=SUBSET)


@pytest.mark.parametrize("make", [type_1, cff, BY_CID])
@settings(max_examples=4)
@given(st.lists(st.text("ABCDEFGHIJxyz", min_size=1, max_size=3), min_size=2, max_size=3))
def test_subsets_of_one_font_become_one(tmp_path_factory, make, texts):
    path = tmp_path_factory.mktemp("subsets") / "a.pdf"
    assert len(compressed(subsets(path, make, *(f"{it}mnop" for it in texts)))) == 1


@pytest.mark.parametrize("make", [type_1, cff, BY_CID])
def test_two_fonts_of_one_name_stay_apart(tmp_path, make):
    assert len(compressed(subsets(tmp_path / "a.pdf", make, "ABC", "BCD", seeds=(0, 1)))) == 2


@pytest.mark.parametrize("make", [type_1, cff])
def test_a_font_stays_whole_if_a_form_draws_in_whichever_font_it_is_given(tmp_path, make):
    program = make()
    with editing(source := set_in(tmp_path / "a.pdf", (program, b"A"))) as pdf:
        page = pdf.pages[0]
        form = pdf.make_stream(b"BT 99 30 Td (Z) Tj ET", Subtype=Name.Form, BBox=[0, 0, 300, 100])
        page.Resources.XObject = {"/X": form}
        page.contents_add(b"/X Do")
    assert compressed(source) == [len(program[1])]


def test_a_damaged_font_stays_and_a_sound_one_of_its_name_is_still_cut(tmp_path):
    key, data, entries = cff(LETTERS)
    damaged = key, data[:4] + b"\xff" * 40 + data[44:], entries
    source = set_in(tmp_path / "a.pdf", (damaged, b"A"), (cff(), b"B"))
    with pikepdf.open(run_tool("compress_pdf", source).path) as pdf:
        first, second = (it.Resources.Font.F.FontDescriptor.FontFile3 for it in pdf.pages)
        assert first.read_bytes() == damaged[1]
        assert len(second.read_bytes()) < len(data) / 4
