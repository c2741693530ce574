"""Gives a composite font a CMap that agrees with its CIDFont: ISO 19005-2, 6.2.11.3.

The standard takes only some CMaps by name, and only with a CIDFont of their supplement. One that
is written for the font is always taken.
"""

from collections.abc import Mapping

from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import read_numbers
from lembar.pdf.fonts.cid_metrics import UNITS_PER_EM
from lembar.pdf.fonts.cmap_writing import IDENTITY, set_encoding_cmap, to_unicode_cmap
from lembar.pdf.fonts.dictionaries import glyph_font
from lembar.pdf.fonts.font import UNKNOWN, CompositeFont, DecodedCharacter
from lembar.pdf.fonts.predefined_cmaps import COLLECTIONS
from lembar.pdf.syntax.objects import Dictionary, Name, as_name, put

_VERTICAL_ORIGIN = 880
"""In thousandths of an em above the baseline, where a CIDFont states none: ISO 32000, 9.7.4.3."""
_LONGEST_CODE_READ = 2
"""In bytes. Poppler and PDFium pass over longer ones in a ToUnicode map."""


def embed_cmap(
    document: Document, font: Dictionary, characters: Mapping[bytes, DecodedCharacter]
) -> None:
    """For a font that keeps its program."""
    reader = CompositeFont(font)
    if as_name(font.get("/Encoding")) in ("/Identity-H", "/Identity-V"):
        return
    cids = {code: reader.cmap.cid(code) for code in characters}
    set_encoding_cmap(document, font, cids, reader.is_vertical)
    if reader.collection != reader.stated_collection:  # Only the CMap's name told the text.
        texts = {code: it.text for code, it in characters.items() if it.text != UNKNOWN}
        put(font, {"/ToUnicode": document.add_stream(to_unicode_cmap(texts))})


def lead_to_glyphs(
    document: Document, font: Dictionary, original: CompositeFont, widths: Mapping[bytes, float]
) -> None:
    """The codes stay, and lead to a new program's glyphs, which are in their order."""
    descendant = glyph_font(font)
    cids = {code: original.cmap.cid(code) for code in widths}
    if _needs_collection(original, cids):
        put(font, {"/ToUnicode": None})
    else:
        cids = {code: cid for cid, code in enumerate(widths, 1)}
        put(descendant, {"/CIDSystemInfo": IDENTITY})
    glyphs = {cid: glyph for glyph, cid in enumerate(cids.values(), 1)}
    table = b"".join(glyphs.get(cid, 0).to_bytes(2) for cid in range(max(glyphs, default=0) + 1))
    across = {cids[code]: [_thousandths(width)] for code, width in widths.items()}
    put(descendant, {"/Subtype": Name.CIDFontType2, "/CIDToGIDMap": document.add_stream(table)})
    put(descendant, {"/W": _listed(across), "/W2": None})
    if original.is_vertical:
        origin = (read_numbers(descendant.get("/DW2")) or [_VERTICAL_ORIGIN])[0]
        down = {
            cid: [_thousandths(original.read(code).advance), across[cid][0] / 2, origin]
            for code, cid in cids.items()
        }
        put(descendant, {"/W2": _listed(down)})
    set_encoding_cmap(document, font, cids, original.is_vertical)


def _needs_collection(font: CompositeFont, cids: Mapping[bytes, int]) -> bool:
    """Whether its own CIDs tell more readers the text than a ToUnicode map would."""
    return (
        any(len(code) > _LONGEST_CODE_READ for code in cids)
        and "/ToUnicode" not in font.dictionary
        and font.stated_collection == font.collection in COLLECTIONS
        and len(set(cids.values()) - {0}) == len(cids)
    )


def _thousandths(ems: float) -> float:
    return round(UNITS_PER_EM * ems, 3)


def _listed(metrics: Mapping[int, list[float]]) -> list[object]:
    """As `/W` and `/W2` are, with neighbouring CIDs in one array."""
    listed: list[object] = []
    run: list[float] = []
    for cid in sorted(metrics):
        if cid - 1 not in metrics:
            listed += [cid, run := []]
        run += metrics[cid]
    return listed
