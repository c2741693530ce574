"""Names, substitutes, and the encodings that programs hold."""

import pytest

from lembar.office.fonts import OfficeFonts
from lembar.pdf.fonts.dictionaries import has_subset_tag, name_of, with_subset_tag
from lembar.pdf.fonts.font import FontCache
from lembar.pdf.fonts.substitutes import SUBSTITUTES, substitute_family
from lembar.pdf.fonts.typefaces import typeface_of
from lembar.pdf.graphics.text.fonts import FONTS
from lembar.pdf.syntax.objects import Name, build
from lembar.pdf.syntax.streams import new_stream

TEX = b"%!PS-AdobeFont-1.0\n/Encoding 256 array dup 48 /prime put dup 104 /angbracketleft put eexec"


def named(name, **entries):
    return build({"/BaseFont": Name(f"/{name}"), **{f"/{k}": it for k, it in entries.items()}})


def text_in(program, string, **entries):
    font = named("CMSY10", FontDescriptor={"/FontFile": new_stream(program)}, **entries)
    return FontCache(reads_programs=True)[font].read(string).text


def test_a_programs_own_encoding_holds_where_the_dictionary_is_silent():
    assert text_in(TEX, b"0h") == "′⟨"
    assert text_in(TEX, b"0h", Encoding={"/Differences": [48, Name("/alpha")]}) == "α⟨"
    assert text_in(TEX, b"0h", Encoding=Name.WinAnsiEncoding) == "0h"


@pytest.mark.parametrize("program", [b"", b"\1\0\4", b"\0\1\0\0 cut short"])
def test_a_program_that_cannot_be_read_leaves_the_standard_encoding(program):
    assert text_in(program, b"it's") == "it’s"


@pytest.mark.parametrize(
    ("name", "shipped", "in_office"),
    [
        ("ABCDEF+Verdana-Bold", "Noto Sans", "Verdana"),
        ("DejaVuSans", "Noto Sans", "Arial"),
        ("DejaVuSansMono", "Cousine", "Courier New"),
        ("LucidaSansTypewriter", "Cousine", "Courier New"),
        ("TimesNewRomanPS-BoldMT", "Tinos", "Times New Roman"),
        ("NimbusRomNo9L-Regu", "Tinos", "Times New Roman"),
        ("Carlito", "Carlito", "Calibri"),
        ("ArialNarrow", "Arimo", "Arial Narrow"),
        ("HeiseiMin-W3", "Tinos", "Times New Roman"),
        ("HeiseiKakuGo-W5", "Arimo", "Arial"),
    ],
)
def test_a_font_has_one_substitute(name, shipped, in_office):
    face = typeface_of(named(name))
    assert (substitute_family(face), OfficeFonts()[face].name) == (shipped, in_office)


def test_every_substitute_is_shipped():
    assert {it.family for it in SUBSTITUTES} <= {it.family for it in FONTS}


def test_a_subset_has_one_tag():
    name = with_subset_tag("/ABCDEF+GHIJKL+Song", b"program")
    assert (len(name), name_of(named(name[1:]))) == (len("/ABCDEF+Song"), "Song")
    assert has_subset_tag(name)
    assert not has_subset_tag("/Abcdef+Song")
