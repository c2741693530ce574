"""Makes a font's dictionary state the widths that its program has: 6.2.11.5."""

from collections.abc import Mapping

from lembar.pdf.document.geometry import Matrix, read_numbers
from lembar.pdf.fonts.cid_metrics import CidMetrics
from lembar.pdf.fonts.dictionaries import glyph_font, is_type_3
from lembar.pdf.fonts.font import CompositeFont, DecodedCharacter
from lembar.pdf.operations.pdfa.fonts.embedded import Widths
from lembar.pdf.syntax.objects import Dictionary, as_int, put

_THOUSANDTH = 0.001
_TOLERANCE = 0.99
"""In thousandths of an em: just under the one that the standard allows."""


def agrees(font: Dictionary, width: float, stated: float) -> bool:
    return abs(width - stated) <= _TOLERANCE * min(abs(_glyph_space_unit(font)), _THOUSANDTH)


def state_simple_widths(
    font: Dictionary, widths: Widths, before: Mapping[bytes, DecodedCharacter]
) -> None:
    stated = dict(enumerate(read_numbers(font.get("/Widths")), as_int(font.get("/FirstChar"))))
    has_none = not stated
    for code, width in widths.items():
        advance = before[code].advance
        if width is not None and (has_none or not agrees(font, width, advance)):
            stated[code[0]] = round(width / _glyph_space_unit(font), 4)
        stated.setdefault(code[0], round(advance / _glyph_space_unit(font), 4))
    codes = range(max(min(stated, default=0), 0), min(max(stated, default=0), 255) + 1)
    listed = [stated.get(code, 0) for code in codes]
    put(font, {"/FirstChar": codes.start, "/LastChar": codes.stop - 1, "/Widths": listed})


def state_composite_widths(font: Dictionary, widths: Widths) -> None:
    descendant, cmap = glyph_font(font), CompositeFont(font).cmap
    cids, horizontal = {code: cmap.cid(code) for code in widths}, CidMetrics(descendant)
    stated = {cid: horizontal.advance(cid) for cid in cids.values()}
    wrong = {
        cids[code]: width
        for code, width in widths.items()
        if width is not None and not agrees(font, width, stated[cids[code]])
    }
    if wrong:
        pairs = sorted((stated | wrong).items())
        listed = [part for cid, width in pairs for part in (cid, [round(1000 * width, 4)])]
        put(descendant, {"/W": listed})


def _glyph_space_unit(font: Dictionary) -> float:
    return (Matrix.read(font.get("/FontMatrix")).a if is_type_3(font) else 0) or _THOUSANDTH
