"""A search's boxes, which are worked out in columns, are those of each glyph by itself."""

import random

import pytest
from pikepdf import Dictionary, Name

from lembar.pdf.document.opener import open_document
from lembar.pdf.reading.reader import Reader
from lembar.pdf.reading.search.glyph_table import GlyphTable
from tests.support.drawn_pages import Drawing
from tests.support.running import input_file


def test_boxes_under_any_matrix_size_and_spacing(tmp_path):
    chance, drawing, content = random.Random(1), Drawing(tmp_path / "a.pdf"), b""
    for _run in range(60):
        matrix = b" ".join(b"%.1f" % chance.choice([0, 1, -1, 0.5, 2]) for _ in range(4))
        state = chance.choice([b"", b"2 Tc", b"-9 Tc", b"5 Tw", b"50 Tz", b"3 Ts"])
        font = b"/%c %d Tf" % (chance.choice(b"FV"), chance.choice([9, 20, -12]))
        content += b"q BT %b %b %b 99 80 Tm [(Wi d) 250 (er)] TJ ET Q\n" % (font, state, matrix)
    inner = Dictionary(Type=Name.Font, Subtype=Name.CIDFontType2, BaseFont=Name.Song)
    vertical = Dictionary(
        Type=Name.Font, Subtype=Name.Type0, Encoding=Name("/Identity-V"), DescendantFonts=[inner]
    )
    drawing.page(content, Font={"/V": vertical})
    drawn = Reader(open_document(input_file(drawing.save()))).text_page(0).display_list
    boxes = [it.run.box_of(glyph) for it in drawn.text_runs for glyph in it.run.glyphs]
    table = GlyphTable(drawn)
    assert {it.run.font.is_vertical for it in drawn.text_runs} == {False, True}
    assert list(map(table.box, range(len(table)))) == [pytest.approx(it, abs=1e-3) for it in boxes]
