"""Draws laid-out text, and embeds what it used of each font once."""

import struct
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import Literal, Self

from lembar.base.errors import TooLarge
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.geometry import Box, Point
from lembar.pdf.fonts.cmap_writing import numbered, to_unicode_cmap
from lembar.pdf.fonts.dictionaries import with_subset_tag
from lembar.pdf.graphics.canvas import Canvas
from lembar.pdf.graphics.text.fonts import ShippedFont
from lembar.pdf.graphics.text.layout import ShapedLine, ShapedText
from lembar.pdf.graphics.text.shaping import ShapedCharacter, ShapedRun
from lembar.pdf.graphics.text.subsetting import subset
from lembar.pdf.syntax.objects import Dictionary, Name, Reference, put

Align = Literal["start", "left", "center", "right"]
"""`start` is the side at which a paragraph's own script starts."""

CAP_HEIGHT = 0.714
"""In ems."""
_MOST_LETTERS = 30_000  # With the outlines that they are made of, a font holds 65,535 glyphs.
_SYMBOLIC_FLAG = 4
_SYNTHETIC_SLANT = 0.2
_SYNTHETIC_BOLD_STROKE = 0.03
"""These stand in for the faces that a script's font lacks."""
_ITALIC_ANGLE = -12
_REGULAR_STEM, _BOLD_STEM = 80, 140
"""Typical values. Viewers use them only to imitate a font that is not embedded."""


class Typesetter:
    """Use it in a `with`: the fonts are embedded when the block ends."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._fonts: dict[ShippedFont, _EmbeddedFont] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_details: object) -> None:
        if error is None:
            for font in self._fonts.values():
                font.embed()

    def draw(self, canvas: Canvas, block: ShapedText, box: Box, align: Align = "start") -> None:
        """In the canvas's fill colour, from the top of the box down. It does not clip."""
        for line, (x, y) in line_origins(block, box, align):
            self.draw_runs(canvas, line.runs, x, y)

    def draw_runs(self, canvas: Canvas, runs: Sequence[ShapedRun], x: float, y: float) -> None:
        """From the left end of their baseline."""
        for run in runs:
            self.draw_spaced(canvas, [(0, run)], x, y)
            x += run.width

    def encode(self, run: ShapedRun) -> tuple[Reference, bytes]:
        """The font and the string that show it, for those who place the glyphs themselves."""
        font = self._embedded(run.font)
        return font.reference, bytes.fromhex(font.encode(run.letters)[1:-1])

    def draw_spaced(
        self, canvas: Canvas, runs: Sequence[tuple[float, ShapedRun]], x: float, y: float
    ) -> None:
        """Runs of one font and style on one baseline, each with the gap that comes before it."""
        first_gap, (face, _letters, style) = runs[0]
        font = self._embedded(face)
        is_emboldened = style.is_bold and not face.is_bold
        with canvas.saved() if style.colour or is_emboldened else nullcontext():
            canvas.set_colour(style.colour or ())
            if is_emboldened:
                canvas.set_colour(style.colour or (), stroking=True)
                canvas.write("w 2 Tr", style.size * _SYNTHETIC_BOLD_STROKE)
            slant = _SYNTHETIC_SLANT if style.is_italic and not face.is_italic else 0
            canvas.write("Tm", "BT", 1, 0, slant, -1, x + first_gap, y)
            canvas.write("Tf", canvas.name_of("/Font", font.reference), style.size)
            shown = font.encode(runs[0][1].letters)
            for gap, run in runs[1:]:
                if adjustment := round(-1000 * gap / style.size):  # In thousandths of an em.
                    shown += str(adjustment)
                shown += font.encode(run.letters)
            if len(runs) == 1:
                canvas.write("Tj ET", shown)
            else:
                canvas.write("TJ ET", f"[{shown.replace('><', '')}]")

    def _embedded(self, font: ShippedFont) -> "_EmbeddedFont":
        if font not in self._fonts:
            self._fonts[font] = _EmbeddedFont(self._document, font)
        return self._fonts[font]


def line_origins(block: ShapedText, box: Box, align: Align) -> Iterator[tuple[ShapedLine, Point]]:
    """Each line, with the left end of its baseline."""
    top = box.top
    for line in block.lines:
        start = 1.0 if line.right_to_left else 0.0
        share = {"start": start, "left": 0, "center": 0.5, "right": 1}[align]
        yield line, (box.left + (box.width - line.width) * share, top + line.ascent)
        top += line.height


class _EmbeddedFont:
    """Each distinct letter gets the next code, from 1."""

    def __init__(self, document: Document, font: ShippedFont) -> None:
        self._document = document
        self._font = font
        self._codes: dict[ShapedCharacter, int] = {}
        self._dictionary = Dictionary()
        self.reference = document.add(self._dictionary)

    def encode(self, letters: Sequence[ShapedCharacter]) -> str:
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
        name = with_subset_tag(self._font.name, program)
        glyph_ids = [0, *range(first_letter, first_letter + len(letters))]
        scale = 1000 / self._font.units_per_em
        descriptor = {
            "/Type": Name.FontDescriptor,
            "/FontName": name,
            "/Flags": _SYMBOLIC_FLAG,
            "/FontBBox": [round(edge * scale) for edge in bounds],
            "/ItalicAngle": _ITALIC_ANGLE if self._font.is_italic else 0,
            "/Ascent": round(self._font.ascent * 1000),
            "/Descent": -round(self._font.descent * 1000),
            "/CapHeight": round(CAP_HEIGHT * 1000),
            "/StemV": _BOLD_STEM if self._font.is_bold else _REGULAR_STEM,
            "/FontFile2": add_stream(program, {"/Length1": len(program)}),
            "/CIDSet": add_stream(_full_cid_set(len(glyph_ids))),
        }
        descendant = {
            "/Type": Name.Font,
            "/Subtype": Name.CIDFontType2,
            "/BaseFont": name,
            "/CIDSystemInfo": {"/Registry": b"Adobe", "/Ordering": b"Identity", "/Supplement": 0},
            "/FontDescriptor": add(descriptor),
            "/W": [1, [round(letter.advance * scale, 2) for letter in letters]],
            "/CIDToGIDMap": add_stream(struct.pack(f">{len(glyph_ids)}H", *glyph_ids)),
        }
        font = {
            "/Type": Name.Font,
            "/Subtype": Name.Type0,
            "/BaseFont": name,
            "/Encoding": Name("/Identity-H"),
            "/DescendantFonts": [add(descendant)],
            "/ToUnicode": add_stream(to_unicode_cmap(numbered(it.character for it in letters))),
        }
        put(self._dictionary, font)


def _full_cid_set(count: int) -> bytes:
    """So many bits, all 1."""
    return (((1 << count) - 1) << (-count % 8)).to_bytes((count + 7) // 8)
