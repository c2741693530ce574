"""Adobe's CMaps, judged by Python's codecs, and CMaps that files embed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.hosts.native.packages import PROJECT, package_folder
from lembar.hosts.native.registry import locked_packages
from lembar.pdf.document.document import Document
from lembar.pdf.fonts.cmap_writing import set_encoding_cmap, to_unicode_cmap
from lembar.pdf.fonts.cmaps import CMap, named_cmap
from lembar.pdf.fonts.code_ranges import RangeTable
from lembar.pdf.fonts.font import UNKNOWN, CompositeFont
from lembar.pdf.fonts.predefined_cmaps import PREDEFINED
from lembar.pdf.syntax.objects import Name, build
from lembar.pdf.syntax.streams import new_stream


def font_in(encoding, **cid_font):
    entries = {f"/{key}": value for key, value in cid_font.items()}
    return CompositeFont(build({"/Encoding": encoding, "/DescendantFonts": [entries]}))


def test_every_shipped_cmap_is_listed_and_goes_into_the_wheel():
    files = list((package_folder("pdfjs-dist") / "cmaps").iterdir())
    assert {f"/{it.stem}" for it in files} == {*PREDEFINED, "/LICENSE"}
    assert all(locked_packages(PROJECT)["pdfjs-dist"].uses(f"cmaps/{it.name}") for it in files)


@pytest.mark.parametrize(
    ("name", "codec", "text"),
    [
        ("90ms-RKSJ-H", "cp932", "A ｶﾅ日本語、葛"),
        ("90ms-RKSJ-V", "cp932", "「日本語」。"),
        ("EUC-H", "euc_jp", "日本語"),
        ("GBK-EUC-H", "gbk", "中文 abc……"),
        ("GBK2K-H", "gb18030", "中㐀文1"),
        ("ETenms-B5-V", "cp950", "繁體中文"),
        ("KSCms-UHC-H", "cp949", "한국어 똠"),
        ("KSC-Johab-H", "johab", "한국어"),
        ("UniJIS-UTF16-H", "utf-16-be", "𠮟る"),
        ("UniGB-UTF8-H", "utf-8", "a中é"),
        ("UniKS-UTF32-V", "utf-32-be", "한a"),
    ],
)
def test_a_predefined_cmap_gives_each_character(name, codec, text):
    font = font_in(Name(f"/{name}"))
    assert [it.text for it in font.read(text.encode(codec)).characters] == list(text)
    assert font.is_vertical == name.endswith("V")


def test_a_vertical_cmap_changes_only_what_has_a_vertical_form():
    across, down = named_cmap("/UniJIS-UTF16-H"), named_cmap("/UniJIS-UTF16-V")
    cids = [(across.cid(code), down.cid(code)) for code in (b"\x30\x01", b"\x4e\x9c")]
    assert cids == [(634, 7887), (1125, 1125)]


def test_widths_go_by_cid():
    font = font_in(Name("/90ms-RKSJ-H"), W=[264, [610, 620], 1125, 1125, 900], DW=950)
    advances = [it.advance for it in font.read("AB亜愛".encode("cp932")).characters]
    assert advances == [0.61, 0.62, 0.9, 0.95]


@pytest.mark.parametrize(("ordering", "text"), [(b"Japan1", "亜"), (b"Identity", UNKNOWN)])
def test_under_identity_the_collection_gives_the_text(ordering, text):
    font = font_in(Name("/Identity-H"), CIDSystemInfo={"/Ordering": ordering})
    assert font.read((1125).to_bytes(2)).text == text


@pytest.mark.parametrize("name", ["/My-GB-UCS2-V", "/../LICENSE", "/GBK-EUC"])
def test_nothing_is_guessed_from_a_name(name):
    font = font_in(Name(name), CIDSystemInfo={"/Ordering": b"GB1"})
    assert (font.read(b"\x04\x2d").text, font.is_vertical) == (UNKNOWN, False)
    assert not font.cmap.is_known


@pytest.mark.parametrize(
    "stream",
    [
        new_stream(b"/90ms-RKSJ-H usecmap 1 begincidchar <41> 1125 endcidchar"),
        new_stream(b"1 begincidchar <41> 1125 endcidchar", {"/UseCMap": Name("/90ms-RKSJ-H")}),
        new_stream(
            b"", {"/UseCMap": new_stream(b"/RKSJ-H usecmap begincidchar<41>1125 endcidchar")}
        ),
    ],
)
def test_an_embedded_cmap_builds_on_another(stream):
    assert font_in(stream).read("AB語".encode("cp932")).text == "亜B語"


def test_a_cmap_that_builds_on_itself_ends():
    stream = new_stream(b"1 begincidchar <0041> 7 endcidchar")
    stream["/UseCMap"] = stream
    assert [CMap.read(stream).cid(code) for code in (b"\0A", b"\0B")] == [7, 0]


def test_an_invalid_code_is_as_long_as_those_that_begin_like_it():
    assert named_cmap("/90ms-RKSJ-H").split(b"\x81\x20A\xffB") == [b"\x81\x20", b"A", b"\xff", b"B"]


def test_every_way_to_write_a_mapping_is_read():
    cmap = CMap.read(
        new_stream(
            b"3 beginbfchar <01> /space % <09> <0058>\n(\\002) <00 66 00 69>"
            b"<03><D835DC00>endbfchar"
            b" 2 beginbfrange <04> <05> [<0041> (\\000B)] <06> <08> <0061> endbfrange"
        )
    )
    texts = [cmap.text(bytes([code])) for code in range(1, 10)]
    assert texts == [None, "fi", "𝐀", "A", "B", "a", "b", "c", None]


PIECES = (
    b"beginbfrange endbfrange endcidrange endcodespacerange endbfchar <> <41> <ffffffffff> [ ] 9 ("
)


@given(st.lists(st.sampled_from(PIECES.split())), st.binary())
def test_any_cmap_reads_any_string_whole(pieces, string):
    stream = new_stream(b" ".join(pieces))
    font = CompositeFont(build({"/Encoding": stream, "/ToUnicode": stream}))
    assert b"".join(it.code for it in font.read(string).characters) == string


@given(st.text(min_size=1))
def test_written_cmaps_are_read_back(text):
    texts = {character.encode("gb18030"): character for character in text}
    cids = {code: cid for cid, code in enumerate(texts, 1)}
    entries = build({"/ToUnicode": new_stream(to_unicode_cmap(texts)), "/DescendantFonts": [{}]})
    set_encoding_cmap(Document.blank(), entries, cids, is_vertical=True)
    font = CompositeFont(entries)
    assert (font.read(text.encode("gb18030")).text, font.is_vertical) == (text, True)
    assert {code: font.cmap.cid(code) for code in cids} == cids


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30)), max_size=5), st.integers(0, 30))
def test_the_last_range_that_holds_a_number_is_found(spans, number):
    ranges = [(first, last, index) for index, (first, last) in enumerate(spans)]
    holding = [(index, number - first) for first, last, index in ranges if first <= number <= last]
    assert RangeTable(ranges).find(number) == (holding or [(None, 0)])[-1]
