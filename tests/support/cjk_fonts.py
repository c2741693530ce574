"""Pages in composite fonts under Adobe's CMaps."""

import io

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pikepdf import Dictionary, Name

from tests.support.drawn_pages import Drawing

GLYPH_COUNT = 6200
HALF_WIDTH_CIDS = {"GB1": (814, 907), "CNS1": (13648, 13742), "Japan1": (231, 389)}
HALF_WIDTH_CIDS["Korea1"] = (8094, 8189)


def bars():
    """A TrueType program of full-width glyphs, of which no two neighbours look alike."""
    glyphs = {}
    for number in range(GLYPH_COUNT):
        pen = TTGlyphPen(None)
        pen.moveTo((50, 0))
        for corner in ((50, 100 + number * 37 % 700), (200 + number * 91 % 701, 800), (900, 0)):
            pen.lineTo(corner)
        pen.closePath()
        glyphs[f"g{number}" if number else ".notdef"] = pen.glyph()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 50)))
    builder.setupHorizontalHeader()
    builder.save(file := io.BytesIO())
    return file.getvalue()


def in_cmap(path, cmap, ordering, string, program=None, **cid_font):
    """`cmap` is a name, or the text of an embedded one."""
    drawing = Drawing(path)
    about = Dictionary(Type=Name.FontDescriptor, FontName=Name.Song, Flags=6, ItalicAngle=0)
    about.FontBBox, about.Ascent, about.Descent = [0, -200, 1000, 900], 880, -120
    about.CapHeight, about.StemV = 700, 80
    if program:
        about.FontFile2 = drawing.pdf.make_stream(program)
    glyphs = drawing.object(
        Type=Name.Font,
        Subtype=Name.CIDFontType2,
        BaseFont=Name.Song,
        CIDSystemInfo=Dictionary(Registry="Adobe", Ordering=ordering, Supplement=0),
        FontDescriptor=drawing.pdf.make_indirect(about),
        **{"W": [1, 95, 500, *HALF_WIDTH_CIDS[ordering], 500], **cid_font},
    )
    font = drawing.object(Type=Name.Font, Subtype=Name.Type0, BaseFont=Name.Song)
    font.DescendantFonts = [glyphs]
    font.Encoding = Name(f"/{cmap}") if isinstance(cmap, str) else drawing.pdf.make_stream(cmap)
    drawing.page(b"BT /F 20 Tf 30 270 Td <%b> Tj ET" % string.hex().encode(), Font={"/F": font})
    return drawing.save()
