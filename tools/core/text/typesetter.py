"""Draws laid-out text, and embeds what it used of each font once."""

import hashlib
import struct
from collections.abc import Iterator, Sequence
from typing import Literal, Self

from pypdf.generic import DictionaryObject

from tools.core.document import Document
from tools.core.drawing import Canvas
from tools.core.font_files import to_unicode_map
from tools.core.geometry import Box, Point
from tools.core.messages import _
from tools.core.objects import put
from tools.core.outcomes import TooLarge
from tools.core.text.fonts import UNITS_PER_EM, Font
from tools.core.text.layout import Line, TextBlock
from tools.core.text.shaping import Letter
from tools.core.text.truetype import subset

Align = Literal["start", "left", "center", "right"]
"""`start` is the side at which a paragraph's own script starts."""

CAP_HEIGHT = 0.714
"""In ems."""
_MOST_LETTERS = 30_000  # With the outlines that they are made of, a font holds 65,535 glyphs.
_SYMBOLIC = 4


class Typesetter:
    """Use it in a `with`: the fonts are embedded when the block ends."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._fonts: dict[Font, _EmbeddedFont] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_details: object) -> None:
        if error is None:
            for font in self._fonts.values():
                font.embed()

    def draw(self, canvas: Canvas, block: TextBlock, box: Box, align: Align = "start") -> None:
        """In the canvas's fill colour, from the top of the box down. It does not clip."""
        canvas.write("BT")
        for line, origin in line_origins(block, box, align):
            canvas.write("Tm", 1, 0, 0, -1, *origin)
            for run in line.runs:
                font = self._embedded(run.font)
                canvas.write("Tf", canvas.name_of("/Font", font.reference), block.size)
                canvas.write("Tj", font.encode(run.letters))
        canvas.write("ET")

    def _embedded(self, font: Font) -> "_EmbeddedFont":
        if font not in self._fonts:
            self._fonts[font] = _EmbeddedFont(self._document, font)
        return self._fonts[font]


def line_origins(block: TextBlock, box: Box, align: Align) -> Iterator[tuple[Line, Point]]:
    """Each line, with the left end of its baseline."""
    top = box.top
    for line in block.lines:
        share = {"start": float(line.right_to_left), "left": 0, "center": 0.5, "right": 1}[align]
        yield line, (box.left + (box.width - line.width) * share, top + line.ascent)
        top += line.height


class _EmbeddedFont:
    """Each distinct letter gets the next code, from 1."""

    def __init__(self, document: Document, font: Font) -> None:
        self._document = document
        self._font = font
        self._codes: dict[Letter, int] = {}
        self._dictionary = DictionaryObject()
        self.reference = document.add(self._dictionary)

    def encode(self, letters: Sequence[Letter]) -> str:
        codes = [self._codes.setdefault(letter, len(self._codes) + 1) for letter in letters]
        if len(self._codes) > _MOST_LETTERS:
            raise TooLarge(
                _(
                    "The text needs more than {limit} different letter shapes. Use less text.",
                    limit=_MOST_LETTERS,
                )
            )
        return f"<{struct.pack(f'>{len(codes)}H', *codes).hex()}>"

    def embed(self) -> None:
        add, add_stream = self._document.add, self._document.add_stream
        letters = list(self._codes)
        program, first_letter, bounds = subset(self._font, letters)
        name = f"/{_subset_tag(program)}+{self._font.name}"
        glyph_ids = [0, *range(first_letter, first_letter + len(letters))]
        descriptor = {
            "/Type": "/FontDescriptor",
            "/FontName": name,
            "/Flags": _SYMBOLIC,
            "/FontBBox": list(bounds),
            "/ItalicAngle": 0,
            "/Ascent": round(self._font.ascent * UNITS_PER_EM),
            "/Descent": -round(self._font.descent * UNITS_PER_EM),
            "/CapHeight": round(CAP_HEIGHT * UNITS_PER_EM),
            "/StemV": 80,
            "/FontFile2": add_stream(program, {"/Length1": len(program)}),
            "/CIDSet": add_stream(_all_set(len(glyph_ids))),
        }
        descendant = {
            "/Type": "/Font",
            "/Subtype": "/CIDFontType2",
            "/BaseFont": name,
            "/CIDSystemInfo": {"/Registry": b"Adobe", "/Ordering": b"Identity", "/Supplement": 0},
            "/FontDescriptor": add(descriptor),
            "/W": [1, [letter.advance for letter in letters]],
            "/CIDToGIDMap": add_stream(struct.pack(f">{len(glyph_ids)}H", *glyph_ids)),
        }
        font = {
            "/Type": "/Font",
            "/Subtype": "/Type0",
            "/BaseFont": name,
            "/Encoding": "/Identity-H",
            "/DescendantFonts": [add(descendant)],
            "/ToUnicode": add_stream(to_unicode_map(letter.character for letter in letters)),
        }
        put(self._dictionary, font)


def _subset_tag(program: bytes) -> str:
    """Six capitals that differ between subsets, so that viewers never take one for another."""
    return "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(program).digest()[:6])


def _all_set(count: int) -> bytes:
    """So many bits, all 1."""
    return (((1 << count) - 1) << (-count % 8)).to_bytes((count + 7) // 8)
