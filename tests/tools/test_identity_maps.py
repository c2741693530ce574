import pytest
from pikepdf import Dictionary, Name

from tests.support.drawn_pages import Drawing, helvetica
from tests.support.running import run_tool


def converted(drawing, font, codes):
    drawing.page(b"BT /T 12 Tf 20 200 Td <%b> Tj ET" % codes.hex().encode(), Font={"/T": font})
    return run_tool("pdf_to_text", drawing.save()).path.read_text().strip()


@pytest.mark.parametrize("is_stream", [False, True])
def test_codes_are_unicode_where_the_map_is_the_identity(tmp_path, is_stream):
    drawing = Drawing(tmp_path / "a.pdf")
    system = Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0)
    glyphs = Dictionary(Subtype=Name.CIDFontType2, BaseFont=Name.A, CIDSystemInfo=system, DW=600)
    identity = Name("/Identity-H")
    font = Dictionary(
        Subtype=Name.Type0, BaseFont=Name.A, Encoding=identity, DescendantFonts=[glyphs]
    )
    font.ToUnicode = drawing.pdf.make_stream(b"/Identity-H usecmap") if is_stream else identity
    assert converted(drawing, font, "Faktura č. 5 Счёт".encode("utf-16-be")) == "Faktura č. 5 Счёт"


def test_a_font_with_an_encoding_is_read_by_that(tmp_path):
    font = helvetica()
    font.Encoding, font.ToUnicode = Name.WinAnsiEncoding, Name("/Identity-H")
    assert converted(Drawing(tmp_path / "a.pdf"), font, "5 €".encode("cp1252")) == "5 €"
