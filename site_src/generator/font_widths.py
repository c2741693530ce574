"""Writes the widths of the fonts that Office files are measured with. `make generated` runs it."""

import io
import pprint
import subprocess
import sys
import unicodedata

from fontTools.ttLib import TTFont

from lembar.hosts.native.packages import read_asset
from lembar.pdf.graphics.text.fonts import FONTS

from .npm import npm_path
from .settings import PROJECT

TABLE = PROJECT / "lembar/office/font_widths.py"
_HEADING = '''"""Widths of the fonts that have the metrics of Office's. `make generated` writes it.

`WIDTHS` has each face's in thousandths of an em, in the order of `CHARACTERS`, and 0 where it
lacks the glyph. An accented letter is as wide as its base.
"""
'''
_FAMILIES = ("Arimo", "Tinos", "Cousine", "Carlito")
"""Not Caladea, whose present version has other widths than Cambria."""
_RANGES = (
    (0x20, 0x7E),
    (0xA0, 0x17F),
    (0x391, 0x3C9),
    (0x402, 0x45F),
    (0x5D0, 0x5EA),
    (0x2013, 0x2014),
    (0x2018, 0x2026),
)
_SIGNS = "ґҐ‰‹›€™−≤≥■□▪●○◦"
_WIDTHS_IN_A_LINE, _CHARACTERS_IN_A_LINE = 18, 40


def tables() -> dict[str, object]:
    listed = (chr(code) for first, last in _RANGES for code in range(first, last + 1))
    characters = [
        it
        for it in (*listed, *_SIGNS)
        if unicodedata.is_normalized("NFD", it) and (it.isprintable() or it == "\xa0")
    ]
    widths = {}
    for font in (it for it in FONTS if it.family in _FAMILIES):
        program = TTFont(io.BytesIO(read_asset(font.asset, npm_path)))
        glyphs, scale = program.getBestCmap(), 1000 / program["head"].unitsPerEm
        own = [
            str(round(scale * program["hmtx"][glyphs[ord(it)]][0])) if ord(it) in glyphs else "0"
            for it in characters
        ]
        widths[font.family, font.is_bold, font.is_italic] = _lines(own, _WIDTHS_IN_A_LINE, " ")
    return {"CHARACTERS": _lines(characters, _CHARACTERS_IN_A_LINE, ""), "WIDTHS": widths}


def _lines(parts: list[str], count: int, joint: str) -> list[str]:
    return [joint.join(parts[at : at + count]) for at in range(0, len(parts), count)]


if __name__ == "__main__":
    lines = [f"{name} = {pprint.pformat(it, width=10_000)}" for name, it in tables().items()]
    TABLE.write_text("\n".join([_HEADING, *lines, ""]), "utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", "-q", TABLE], check=True)
