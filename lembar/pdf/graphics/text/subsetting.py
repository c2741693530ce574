"""A TrueType subset in which each `ShapedCharacter` is one composite glyph."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from lembar.pdf.graphics.text.fonts import ShippedFont, harfbuzz_font
from lembar.pdf.graphics.text.shaping import ShapedCharacter

_KEPT_TABLES = {"head", "hhea", "maxp", "hmtx", "loca", "glyf"}


class TrueTypeSubset(NamedTuple):
    program: bytes
    first_letter: int
    """The first letter's glyph id. The others follow it."""
    bounds: tuple[int, ...]


def subset(font: ShippedFont, letters: Sequence[ShapedCharacter]) -> TrueTypeSubset:
    import uharfbuzz
    from fontTools.pens.ttGlyphPen import TTGlyphPen
    from fontTools.ttLib import TTFont

    face, request = harfbuzz_font(font).face, uharfbuzz.SubsetInput()
    request.glyph_set.update({part.glyph for letter in letters for part in letter.parts})
    dropped = set(face.table_tags) - _KEPT_TABLES
    request.drop_table_tag_set.update({int.from_bytes(tag.encode()) for tag in dropped})
    request.flags = uharfbuzz.SubsetFlags.NO_HINTING | uharfbuzz.SubsetFlags.NO_LAYOUT_CLOSURE
    plan = uharfbuzz.SubsetPlan(face, request)
    new_ids = dict(plan.old_to_new_glyph_mapping.items())

    program = TTFont(io.BytesIO(plan.execute().blob.data), recalcTimestamp=False)
    names = list(map(str, range(program["maxp"].numGlyphs)))
    program.setGlyphOrder(names.copy())
    outlines, metrics = program["glyf"], program["hmtx"]
    for index, letter in enumerate(letters):
        pen = TTGlyphPen(outlines)
        for part in letter.parts:
            if outlines[name := names[new_ids[part.glyph]]].numberOfContours:
                pen.addComponent(name, (1, 0, 0, 1, part.x, part.y))
        glyph = outlines[f"letter{index}"] = pen.glyph(componentFlags=0)
        glyph.recalcBounds(outlines)
        metrics[f"letter{index}"] = letter.advance, glyph.xMin
    program.save(file := io.BytesIO())
    head = program["head"]
    return TrueTypeSubset(file.getvalue(), len(names), (head.xMin, head.yMin, head.xMax, head.yMax))
