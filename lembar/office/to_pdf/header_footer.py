"""A sheet's headers and footers, with their codes: ECMA-376 part 1, 18.3.1.36."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

from lembar.office.missing_glyphs import MissingGlyphFiller
from lembar.office.to_pdf.print_setup import PrintSetup, is_on
from lembar.pdf.document.geometry import Box
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.text import Align, CharacterStyle, ShapedText, Typesetter
from lembar.pdf.graphics.text.layout import StyledText, lay_out_paragraph

_PIECE = re.compile(r'&"[^"]*"|&K[\w+-]{6}|&\d{1,3}|&.|\n|[^&\n]+', re.DOTALL)
_SECTIONS: dict[str, Align] = {"&L": "left", "&C": "center", "&R": "right"}
_RGB = re.compile(r"&K([0-9A-Fa-f]{6})")


def draw_header_footer(
    canvas: Canvas,
    typesetter: Typesetter,
    setup: PrintSetup,
    paper: Box,
    sections: Mapping[str, Mapping[Align, list[list[StyledText]]]],
) -> None:
    margins = setup.margins
    width = paper.width - margins["left"] - margins["right"]
    for edge, aligned in sections.items():
        for align, paragraphs in aligned.items():
            lines = [line for it in paragraphs if it for line in lay_out_paragraph(it, width)]
            block = ShapedText(lines, 0)
            is_header = edge == "Header"
            top = (
                margins["header"] if is_header else paper.bottom - margins["footer"] - block.height
            )
            typesetter.draw(canvas, block, Box(margins["left"], top, width, block.height), align)


def codes_for(header_footer: Element, edge: str, page: int) -> str:
    """`edge` is Header or Footer, and `page` counts within the sheet, from 1."""
    which = "even" if page % 2 == 0 and is_on(header_footer, "differentOddEven") else "odd"
    if page == 1 and is_on(header_footer, "differentFirst"):
        which = "first"
    return header_footer.findtext(f"{{*}}{which}{edge}", "")


def sections_of(
    codes: str, fields: Mapping[str, str], base: CharacterStyle, missing_glyphs: MissingGlyphFiller
) -> dict[Align, list[list[StyledText]]]:
    sections: dict[Align, list[list[StyledText]]] = {}
    align: Align = "center"
    style = base
    for piece in _PIECE.findall(codes.replace("_x000D_", "")):
        if piece in _SECTIONS:
            align, style = _SECTIONS[piece], base
        elif piece == "\n":
            sections.setdefault(align, [[]]).append([])
        elif piece in fields or piece == "&&" or not piece.startswith("&"):
            words = fields.get(piece, piece.removeprefix("&"))
            sections.setdefault(align, [[]])[-1].append((missing_glyphs.filled(words), style))
        else:
            style = _restyled(style, piece)
    return sections


def _restyled(style: CharacterStyle, code: str) -> CharacterStyle:
    if code[1:].isdecimal():
        return style._replace(size=int(code[1:]) or style.size)
    if colour := _RGB.fullmatch(code):
        return style._replace(colour=tuple(it / 255 for it in bytes.fromhex(colour[1])))
    if code.startswith('&"'):
        return style._replace(is_bold="Bold" in code, is_italic="Italic" in code)
    return style._replace(
        is_bold=style.is_bold ^ (code == "&B"), is_italic=style.is_italic ^ (code == "&I")
    )
