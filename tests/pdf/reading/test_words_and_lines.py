"""Each threshold of `LineParams` decides one page, and leaves its look-alike alone."""

from dataclasses import fields

import pikepdf
import pytest
from pikepdf import Dictionary, Name

from lembar.pdf.document.opener import open_document
from lembar.pdf.reading.lines import rows_of
from lembar.pdf.reading.params import LAYOUT
from lembar.pdf.reading.params.lines import LineParams
from lembar.pdf.reading.reader import Reader
from tests.support.drawn_pages import Drawing
from tests.support.running import input_file

NAMES = ["uni4E2D", "uni6587", "uni0301", "acute", "uni05D0", "uni05D1", "fi"]
WIDTHS = [1000, 1000, 0, 400, 500, 500, 500]


def font_of(name):
    """Letters are half an em wide, `l` a fifth. Codes 1 to 7 are those of `NAMES`."""
    widths = WIDTHS + [200 if code == ord("l") else 500 for code in range(8, 128)]
    encoding = Dictionary(Differences=[1, *(Name("/" + it) for it in NAMES)])
    return Dictionary(
        Subtype=Name.Type1, BaseFont=Name(name), FirstChar=1, Widths=widths, Encoding=encoding
    )


@pytest.fixture
def read(tmp_path):
    def read(content):
        drawing = Drawing(tmp_path / "a.pdf")
        page = drawing.page(content.encode())
        page.Resources.Font = pikepdf.Dictionary(F=font_of("/Arial"), M=font_of("/Courier"))
        return Reader(open_document(input_file(drawing.save()))).text_page(0)

    return read


def at(x, y, text, size=10, before=""):
    return f"q BT /F {size} Tf {before} {x + 50} {y + 150} Td [({text})] TJ ET Q "


def tilted(shear):
    return f"BT /F 10 Tf 1 {shear} {-shear} 1 50 100 Tm (c) Tj ET "


def column(count, step=10, aside=0):
    return "".join(at(aside * (n % 2), -step * n, r"\1") for n in range(count))


def replaced(text, content):
    return f"/Span <</ActualText ({text})>> BDC {content} EMC "


def spelt(text_page):
    """`|` parts phrases, `/` rows and `#` frames. `!` says that words were left out."""
    frames = [text_page.phrases, *(phrases for _frame, phrases in text_page.turned)]
    rows = ["/".join("|".join(it.text for it in row) for row in rows_of(some)) for some in frames]
    return "#".join(rows) + "!" * text_page.has_unseen_words


AB = at(0, 0, "ab")
COVER = "q 1 g 40 140 40 30 re f Q "
LOW = at(0, 0, "a", 1.5)
# For each: a value that undoes the rule, a page and its text, a look-alike and its text.
RULES = {
    "glyph_min_size": (0, AB + at(50, 0, "c", 0.05), "ab", AB + at(50, 0, "c", 0.5), "ab|c"),
    "tracking_max": (0, at(0, 0, "ab", 10, "3 Tc"), "ab", at(0, 0, "ab", 10, "9 Tc"), "a|b"),
    "replaced_max_glyphs": (
        99, replaced("x", at(0, 0, "a" * 30)), "a" * 30, replaced("x", AB), "x",
    ),
    "same_direction": (0, AB + tilted(0.05), "ab/c", AB + tilted(0.3), "ab#c"),
    "stacked_min_glyphs": (9, column(4), "中中中中", column(3), "中/中/中"),
    "stacked_step": ((0, 0), column(4), "中中中中", column(4, 14), "中/中/中/中"),
    "stacked_max_offset": (0, column(4, aside=1), "中中中中", column(4, aside=9), "中/中/中/中"),
    "copy_max_offset": (0, AB + at(0.4, 0, "ab"), "ab", AB + at(0, -3.5, "ab"), "ab|ab"),
    "copy_max_width_share": (
        9, at(0, 0, "lal") + at(1.5, 0, "l"), "llal", at(0, 0, "l)180(l"), "l",
    ),
    "mark_max_rise": (0, AB + at(3, 6, r"\3"), "áb", AB + at(3, 9, r"\3"), "\u0301/ab"),
    "mark_slack": (0, at(0, 0, "a)-160(b") + at(5.5, 0, r"\3"), "á b", AB + at(1, 0, r"\4"), "áb"),
    "collision_max_rise": (
        9, at(0, 0, "x") + at(5, 3, "ab", 7) + at(4.9, -1, "cd", 7), "xcadb",
        AB + at(1, 0, "cd"), "ab|cd",
    ),
    "collision_min_overlap": (9, AB + at(1, 0, "cd"), "ab|cd", AB + at(8, 0, "cd"), "abcd"),
    "word_gap": (9, at(0, 0, "a)-170(b"), "a b", at(0, 0, "a)-100(b"), "ab"),
    "space_min_width": (-9, at(0, 0, "a )490(b"), "ab", at(0, 0, "a )400(b"), "a b"),
    "unspaced_gap": (0, at(0, 0, r"\1)-300(\2"), "中文", at(0, 0, r"\1)-600(\2"), "中 文"),
    "script_max_size": (0, AB + at(10, 2.5, "2", 7), "ab²", AB + at(10, 2.5, "2", 9.5), "ab2"),
    "superscript_min_rise": (9, AB + at(10, 3, "2", 7), "ab²", AB + at(10, 1, "2", 7), "ab2"),
    "subscript_min_drop": (9, AB + at(10, -2, "2", 7), "ab₂", AB + at(10, -0.3, "2", 7), "ab2"),
    "cover_min_breadth": (
        0, LOW + "q 1 g 40 150 40 1 re f Q", "a", LOW + "q 1 g 40 150 40 2 re f Q", "!",
    ),
    "redrawn_max_offset": (
        0, AB + COVER + at(1, 0, "ab"), "ab", AB + COVER + at(9, 0, "ab"), "ab!",
    ),
    "space_max_width": (0, at(0, 0, "a)-600(b"), "a b", at(0, 0, "a)-800(b"), "a|b"),
    "monospaced_space_max": (
        0, at(0, 0, "a)-900(b", 10, "/M 10 Tf"), "a b",
        at(0, 0, "a)-1100(b", 10, "/M 10 Tf"), "a|b",
    ),
    "plain_kern": (0, at(0, 0, "l)130(l", 3), "ll", at(0, 0, "l)180(l"), "l"),
    "kern_max": (9, at(0, 0, r"a)220(\4"), "á", at(0, 0, r"a)150(\4"), "a´"),
    "kern_max_width_share": (9, at(0, 0, "l)150(l"), "l", at(0, 0, "l)60(l"), "ll"),
    "baseline_tolerance": (0, AB + at(10, 2, "c"), "abc", AB + at(10, 3.5, "c"), "ab|c"),
    "script_size_range": ((1, 1), AB + at(10, 4, "2", 6), "ab²", AB + at(10, 4, "2", 4), "2/ab"),
    "superscript_max_rise": (0, AB + at(10, 6, "2", 7), "ab²", AB + at(10, 7, "2", 7), "2/ab"),
    "subscript_max_drop": (0, AB + at(10, -4, "2", 7), "ab₂", AB + at(10, -5, "2", 7), "ab/2"),
    "small_capital_min_size": (1, AB + at(10, 0, "c", 4.5), "abc", AB + at(10, 0, "c", 3), "ab|c"),
    "exact_baseline_tolerance": (
        0, AB + at(10, 0.1, "c", 4.5), "abc", AB + at(10, 1, "c", 4.5), "ab|c",
    ),
    "row_max_step": (0, AB + at(50, -4, "c"), "ab|c", AB + at(50, -5, "c"), "ab/c"),
    "row_max_size_ratio": (
        9, at(0, 0, "a", 30) + at(50, -9, "c"), "a/c", at(0, 0, "a", 30) + at(50, -6, "c"), "a|c",
    ),
}  # fmt: skip


def test_every_threshold_is_tried():
    assert set(RULES) == {it.name for it in fields(LineParams)}


def test_no_two_parts_of_the_params_share_a_name():
    names = [it for part in type(LAYOUT).__mro__ for it in vars(part).get("__annotations__", ())]
    assert [it for it in names if names.count(it) > 1] == []


@pytest.mark.parametrize("name", RULES)
def test_a_threshold_decides_its_page_and_spares_the_look_alike(read, monkeypatch, name):
    undone, page, text, look_alike, its_text = RULES[name]
    assert (spelt(read(page)), spelt(read(look_alike))) == (text, its_text)
    monkeypatch.setattr(LAYOUT, name, undone)
    assert spelt(read(page)) != text


@pytest.mark.parametrize("dots", ["......", " . . . . . "])
def test_a_leader_is_one_word_however_it_is_spaced(read, dots):
    (line,) = read(at(0, 0, f"Intro{dots}12")).phrases
    assert [it.is_leader for it in line.words] == [False, True, False]
    assert line.text == f"Intro {'.' * dots.count('.')} 12"


def test_an_ellipsis_is_no_leader_nor_are_dots_of_two_lines(read):
    lines = read(at(0, 0, "so...") + at(0, -20, "...on")).phrases
    assert [(it.text, it.is_leader) for line in lines for it in line.words] == [
        ("so...", False),
        ("...on", False),
    ]


def test_hebrew_is_turned_back_with_its_letters(read):
    (line,) = read(at(0, 0, r"\5\6 \6\6")).phrases
    assert line.text == "בב בא"
    assert [it.left for it in line.letters()] == [70, 65, 55, 50]


def test_a_word_knows_its_glyphs_without_making_letters(read):
    (line,) = read(at(0, 0, r"a\7 b") + at(20, 0, "c", before="1 0 0 rg")).phrases
    assert [(it.text, it.glyph_count, it.is_in_one_style) for it in line.words] == [
        ("afi", 2, True),
        ("bc", 2, False),
    ]
    last = line.words[1]
    assert (last.text_run.colour, last.last_text_run.colour) == ((0, 0, 0), (1, 0, 0))
    assert [it.glyph.character.code for it in line.letters()] == [b"a", b"\7", b"b", b"c"]
    assert last.letters[0] is list(line.letters())[2]


def test_absurd_numbers_spoil_no_other_line(read):
    absurd = at(0, 40, "x)99999999999999(y)-99999999999999(z") + at(0, 20, "x", "9" * 400)
    (line,) = [it for it in read(absurd + at(0, 0, "a)-170(b")).phrases if it.baseline == 150]
    assert (line.text, line.right) == ("a b", pytest.approx(61.7))
