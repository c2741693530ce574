"""A TrueType subset in which each `Letter` is one composite glyph."""

import struct
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, NamedTuple

from tools.core.font_files import padded, truetype_file
from tools.core.text.fonts import Font, harfbuzz_font
from tools.core.text.shaping import Letter

_LAYOUT_TABLES = (b"GSUB", b"GPOS", b"GDEF", b"BASE", b"STAT", b"vhea", b"vmtx")
_WORD_OFFSETS = 0x0003
_MORE_COMPONENTS = 0x0020


class Subset(NamedTuple):
    program: bytes
    first_letter: int
    """The first letter's glyph id. The others follow it."""
    bounds: tuple[int, ...]


class _Glyph(NamedTuple):
    outline: bytes
    advance: int
    bearing: int


def subset(font: Font, letters: Sequence[Letter]) -> Subset:
    import uharfbuzz

    request = uharfbuzz.SubsetInput()
    request.glyph_set.update({part.glyph for letter in letters for part in letter.parts})
    request.drop_table_tag_set.update({int.from_bytes(tag) for tag in _LAYOUT_TABLES})
    request.flags = uharfbuzz.SubsetFlags.NO_HINTING | uharfbuzz.SubsetFlags.NO_LAYOUT_CLOSURE
    source = harfbuzz_font(font)
    plan = uharfbuzz.SubsetPlan(source.face, request)
    new_ids = dict(plan.old_to_new_glyph_mapping.items())
    face = uharfbuzz.Face(plan.execute().blob.data)

    tables = {tag: bytearray(face.reference_table(tag).data) for tag in face.table_tags}
    outlines = _read_glyphs(tables, face.glyph_count)
    _write_glyphs(tables, outlines + [_composite(letter, source, new_ids) for letter in letters])
    _allow_composites(tables["maxp"], max((len(letter.parts) for letter in letters), default=1))
    return Subset(
        truetype_file(tables), len(outlines), struct.unpack_from(">4h", tables["head"], 36)
    )


def _read_glyphs(tables: dict[str, bytearray], count: int) -> list[_Glyph]:
    if tables["head"][51]:
        offsets = list(struct.unpack_from(f">{count + 1}I", tables["loca"]))
    else:
        offsets = [2 * half for half in struct.unpack_from(f">{count + 1}H", tables["loca"])]
    # Glyphs past `paired` have a bearing only, and the advance of the last that has both.
    (paired,) = struct.unpack_from(">H", tables["hhea"], 34)
    metrics = struct.unpack_from(f">{paired + count}h", tables["hmtx"])
    return [
        _Glyph(
            bytes(tables["glyf"][offsets[index] : offsets[index + 1]]),
            advance=metrics[2 * min(index, paired - 1)],
            bearing=metrics[2 * index + 1 if index < paired else paired + index],
        )
        for index in range(count)
    ]


def _composite(letter: Letter, source: Any, new_ids: dict[int, int]) -> _Glyph:
    parts, xs, ys = [], [], []
    for part in letter.parts:
        ink = source.get_glyph_extents(part.glyph)
        if ink.width:
            parts.append(part)
            xs += [part.x + ink.x_bearing, part.x + ink.x_bearing + ink.width]
            ys += [part.y + ink.y_bearing, part.y + ink.y_bearing + ink.height]
    if not parts:
        return _Glyph(b"", letter.advance, 0)
    outline = struct.pack(">5h", -1, min(xs), min(ys), max(xs), max(ys))
    for count, part in enumerate(parts, 1):
        flags = _WORD_OFFSETS | (_MORE_COMPONENTS if count < len(parts) else 0)
        outline += struct.pack(">2H2h", flags, new_ids[part.glyph], part.x, part.y)
    return _Glyph(outline, letter.advance, min(xs))


def _write_glyphs(tables: dict[str, bytearray], glyphs: list[_Glyph]) -> None:
    outlines = [padded(glyph.outline) for glyph in glyphs]
    offsets = accumulate(map(len, outlines), initial=0)
    tables["glyf"] = bytearray().join(outlines)
    tables["loca"] = bytearray(struct.pack(f">{len(glyphs) + 1}I", *offsets))
    tables["hmtx"] = bytearray().join(struct.pack(">Hh", g.advance, g.bearing) for g in glyphs)
    struct.pack_into(">h", tables["head"], 50, 1)  # `loca` holds long offsets
    struct.pack_into(">H", tables["hhea"], 34, len(glyphs))
    struct.pack_into(">H", tables["maxp"], 4, len(glyphs))


def _allow_composites(maxp: bytearray, most_parts: int) -> None:
    """Raises the limits by which some rasterisers set aside memory."""
    points, contours, composite_points, composite_contours = struct.unpack_from(">4H", maxp, 6)
    elements, depth = struct.unpack_from(">2H", maxp, 28)
    needed = max(points, composite_points), max(contours, composite_contours)
    struct.pack_into(">2H", maxp, 10, *(min(each * most_parts, 0xFFFF) for each in needed))
    struct.pack_into(">2H", maxp, 28, max(elements, most_parts), depth + 1)
