"""What a page paints, where each glyph lies, and whether it shows."""

import random
import subprocess
import sys
from itertools import pairwise

import pytest
from pikepdf import Dictionary, Name

from lembar.pdf.content import tokenizer
from lembar.pdf.content.operands import parse_operands
from lembar.pdf.document.opener import open_document
from lembar.pdf.reading.occluders import Occluders
from lembar.pdf.reading.reader import Reader
from tests.support.drawn_pages import Drawing, line, word_places
from tests.support.running import input_file

STRINGS = [b"(ab)", b"(a b)", b"()", rb"(\(\101\\)", b"(a(b)c)", b"<4142>", b"<41 4>", b"(%])"]
BETWEEN = [b"", b" ", b"-250", b" 30.5 ", b"10 -70", b"--5", b"%(no)\n", b"/Name ", b"[(in)]"]


@pytest.fixture
def drawing(tmp_path):
    return Drawing(tmp_path / "a.pdf")


def text_pages_of(drawing):
    document = open_document(input_file(drawing.save()))
    reader = Reader(document)
    return [reader.text_page(it) for it in range(len(document.pages))]


def test_columns_hold_the_glyphs_that_any_operands_show(drawing):
    chance, operands, content = random.Random(1), [], b"BT /F 9 Tf 20 200 Td "
    for _ in range(300):
        items = [
            chance.choice(STRINGS) + chance.choice(BETWEEN) for _ in range(chance.randrange(5))
        ]
        operands.append(b"[%b%b]" % (chance.choice(BETWEEN), b"".join(items)))
        content += b"%.1f Tc %.1f Tw %b TJ " % (chance.random(), chance.random(), operands[-1])
    drawing.page(content + b"ET")
    listed = text_pages_of(drawing)[0].display_list
    glyphs = [glyph for it in listed.text_runs for glyph in it.run.glyphs]
    strings = [it for source in operands for it in parse_operands(source)[-1] if type(it) is bytes]
    columns = listed.glyphs
    assert b"".join(columns.characters[it].code for it in columns.character) == b"".join(strings)
    assert columns.start.tolist() == pytest.approx([it.start for it in glyphs])


def test_words_lie_where_poppler_finds_them(drawing):
    drawing.page(
        b"BT /F 10 Tf 14 TL 20 200 Td .2 Tc 3 Tw 80 Tz "
        b"[-500 (on) 20 (e ) () -300 <74776F> -900] TJ "
        b"(three) Tj (f(ou)r five) ' 6 .1 (six seven) \" ET"
    )
    (text_page,) = text_pages_of(drawing)
    lefts = {it.text: it.left for phrase in text_page.phrases for it in phrase.words}
    expected = {word: left for word, (left, _top) in word_places(drawing.path).items()}
    assert len(lefts) == 7
    assert lefts == pytest.approx(expected, abs=0.06)


def test_each_item_has_its_order_tag_layer_place_and_visibility(drawing):
    layer = drawing.object(Type=Name.OCG, Name="Notes")
    drawing.pdf.Root.OCProperties = Dictionary(OCGs=[layer], D=Dictionary(OFF=[layer]))
    drawing.page(
        b"/P <</MCID 3 /Lang (en-GB)>> BDC %b 0 0 9 9 re f EMC " % line("shown", y=280)
        + b"/OC /L BDC %b 0 0 9 9 re S EMC " % line("off", y=250)
        + b"q 0 0 9 9 re W n %b 50 50 9 9 re f Q " % line("clipped", y=220)
        + b"q 3 Tr %b Q %b 0 140 99 40 re f" % (line("scan", y=100), line("under", y=150)),
        Properties=Dictionary(L=layer),
    )
    listed = text_pages_of(drawing)[0].display_list
    assert [(it.visibility, it.marking.mcid, it.place[1]) for it in listed.items()] == [
        ("visible", 3, 0),
        ("visible", 3, 1),
        ("hidden_layer", None, 2),
        ("clipped", None, 4),
        ("clipped", None, 5),
        ("invisible", None, 6),
        ("covered", None, 7),
        ("visible", None, 8),
    ]
    (hidden,) = listed.hidden_objects
    assert (hidden.visibility, hidden.place[1]) == ("hidden_layer", 3)
    assert hidden.marking.layer is listed.text_runs[1].marking.layer is not None


def test_a_repeated_clip_or_font_takes_effect_where_it_stands(drawing):
    clipped = b"0 0 50 50 re W n " + line("a", 10, 10)
    drawing.page(b"q %b Q q 1 0 0 1 99 0 cm %b Q q 0 0 30 30 re W n %b Q" % ((clipped,) * 3))
    clips = [it.state.clip for it in text_pages_of(drawing)[0].display_list.text_runs]
    assert clips == [(0, 0, 50, 50), (99, 0, 149, 50), (0, 0, 30, 30)]


def test_the_runs_that_are_passed_over_have_no_covered_glyph(drawing, monkeypatch):
    chance = random.Random(2)

    def piece():
        x, y, wide, tall = (chance.randrange(5, 120) for _ in range(4))
        box, text = (
            b"%d %d %d %d re" % (x, y, wide, tall),
            line("word", *chance.choices((x, y), k=2)),
        )
        turn = chance.choice([b"", b"", b".8 .6 -.6 .8 60 0 cm"])
        painted = chance.choice([text, text, b"3 Tr " + text, box + b" f", box + b" W n " + text])
        return b"q %b %b g %b Q " % (turn, chance.choice([b"0", b".5", b"1"]), painted)

    def covered():
        return [
            it.covered
            for text_page in text_pages_of(drawing)
            for it in text_page.display_list.text_runs
        ]

    for _ in range(30):
        drawing.page(b"".join(piece() for _ in range(8)))
    found = covered()
    monkeypatch.setattr(Occluders, "suspects", lambda self: self._text_runs)
    monkeypatch.setattr(Occluders, "white_on_white", lambda _self, _suspects: ())
    assert list(map(set, found)) == covered()
    assert 20 < sum(map(bool, found)) < len(found) - 20


def test_white_words_show_on_what_was_drawn_before_them_and_on_nothing_else(drawing):
    frame, white = b"5 5 290 290 re S ", b"1 g " + line("unseen")
    drawing.page(white + frame)
    drawing.page(b"10 190 90 30 re f " + white)
    drawing.page(line("unseen") + white)
    last_runs = [it.display_list.text_runs[-1] for it in text_pages_of(drawing)]
    assert [it.is_shown for it in last_runs] == [False, True, True]


def test_runs_in_a_row_share_a_state_only_while_they_are_painted_alike(drawing):
    changes = [b"", b"2 Tc ", b"1 0 0 rg ", b"1 Tr ", b"0 0 250 250 re W n "]
    drawing.page(b"".join(it + line("word", y=20 * at + 20) for at, it in enumerate(changes)))
    runs = text_pages_of(drawing)[0].display_list.text_runs
    assert [a.state is b.state for a, b in pairwise(runs)] == [True, False, False, False]
    assert [it.run.spacing for it in runs[:2]] == [0, 2]
    assert [it.colour for it in runs[1:3]] == [(0, 0, 0), (1, 0, 0)]


def test_numpy_waits_until_a_page_is_read():
    code = "import sys, tools.edit.add_text, tools.edit.fill_form; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_instructions_are_the_same_wherever_a_window_ends(monkeypatch):
    image = b"BI /W 1 /H 1 /BPC 8 /CS /G ID ( EI"
    parts = [b"1 2 m", b"BT", b"/true Do", b"true BIG", b"%c )\nq", b"<</A <41>>> DP", image]
    parts += [it + b"Tj" for it in STRINGS]
    chosen = random.Random(3).choices(parts, k=300)
    for window in range(1, 60):
        monkeypatch.setattr(tokenizer, "_WINDOW", window)
        assert list(map(bytes, tokenizer.instructions(b" ".join(chosen) + b" 1 (open"))) == chosen
