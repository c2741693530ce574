"""Embedded TrueType fonts lose the glyphs that nothing can show, and subsets of one font merge.

Every glyph keeps its number, so no text is rewritten.
"""

import hashlib
import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lembar.base.errors import DamagedFile
from lembar.pdf.content.cmaps import CMap
from lembar.pdf.content.fonts import Fonts
from lembar.pdf.content.glyphs import show
from lembar.pdf.content.operators import SHOWS_TEXT
from lembar.pdf.content.usage import drawn_content
from lembar.pdf.document.conformance import pdfa_part
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.document.graph import dictionaries
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Stream,
    as_array,
    as_dict,
    as_name,
    as_stream,
    dicts_in,
    put,
    resolve,
)
from lembar.pdf.syntax.streams import encoded_data, stream_data

if TYPE_CHECKING:
    from lembar.pdf.operations.compression.glyph_sets import GlyphSet

_SUBSET_TAG = re.compile(r"/[A-Z]{6}\+")
_WORTH_CUTTING = 30_000


@dataclass
class _Embedded:
    """A font program, with all that uses it."""

    program: Stream
    fonts: list[Dictionary] = field(default_factory=list)

    @property
    def descriptors(self) -> list[Dictionary]:
        return [as_dict(_glyph_font(font).get("/FontDescriptor")) for font in self.fonts]


def compress_fonts(document: Document) -> None:
    # PDF/A wants lists of a subset's glyphs to match it.
    if pdfa_part(document) or not _has_candidates(document):
        return
    from lembar.pdf.operations.compression.glyph_sets import read_glyphs

    merged: list[tuple[GlyphSet, list[_Embedded]]] = []
    shown = None
    for embedded in _embedded_programs(document):
        glyphs = read_glyphs(embedded.program)
        if glyphs is None:
            continue
        if _is_whole(embedded.descriptors[0]):
            if shown is None and any(map(_is_composite, embedded.fonts)):
                shown = _codes_shown(document)
            wanted = [_glyphs_wanted(font, glyphs, shown or {}) for font in embedded.fonts]
            if None not in wanted:
                glyphs.keep(set().union(*filter(None, wanted)))
        glyphs.goes_by_cmap = not all(map(_is_composite, embedded.fonts))
        home = next((users for other, users in merged if other.absorb(glyphs)), None)
        if home is None:
            merged.append((glyphs, home := []))
        home.append(embedded)
    for glyphs, users in merged:
        if glyphs.is_changed:
            _replace(document, glyphs.data(), users)


def _has_candidates(document: Document) -> bool:
    """Found without parsing the whole file."""
    store = document.store
    found = [as_dict(store.get_object(it)) for it in store.numbers_mentioning(b"/FontFile2")]
    names = Counter(_SUBSET_TAG.sub("/", as_name(it.get("/FontName"))) for it in found)
    return any(map(_is_whole, found)) or any(count > 1 for count in names.values())


def _is_whole(descriptor: Dictionary) -> bool:
    program = as_stream(descriptor.get("/FontFile2"))
    is_subset = _SUBSET_TAG.match(as_name(descriptor.get("/FontName")))
    return program is not None and not is_subset and len(encoded_data(program)) > _WORTH_CUTTING


def _is_composite(font: Dictionary) -> bool:
    return as_name(font.get("/Subtype")) == "/Type0"


def _glyph_font(font: Dictionary) -> Dictionary:
    return next(iter(dicts_in(font.get("/DescendantFonts"))), font)


def _embedded_programs(document: Document) -> list[_Embedded]:
    """Without those that fields name: whoever fills them in may need any glyph."""
    programs: dict[int, _Embedded] = {}
    for font in dictionaries(document):
        program = as_stream(as_dict(_glyph_font(font).get("/FontDescriptor")).get("/FontFile2"))
        if program is not None and not as_name(font.get("/Subtype")).startswith("/CIDFont"):
            programs.setdefault(id(program), _Embedded(program)).fonts.append(font)
    for_fields = as_dict(as_dict(form_of(document).get("/DR")).get("/Font")).values()
    spared = {id(resolve(font)) for font in for_fields}
    return [it for it in programs.values() if spared.isdisjoint(map(id, it.fonts))]


def _codes_shown(document: Document) -> dict[int, set[bytes]]:
    """By the `id` of the font. Empty unless every string's font is certain."""
    shown: dict[int, set[bytes]] = defaultdict(set)
    fonts = Fonts()
    with suppress(DamagedFile):
        for drawn in drawn_content(document):
            for instruction, state in drawn.scope.steps():
                if instruction.operator in SHOWS_TEXT:
                    if state.font is None:
                        return {}
                    run = show(instruction, state, fonts[state.font])
                    shown[id(state.font)].update(glyph.character.code for glyph in run.glyphs)
        return shown
    return {}


def _glyphs_wanted(
    font: Dictionary, glyphs: "GlyphSet", shown: dict[int, set[bytes]]
) -> set[int] | None:
    """None if that cannot be told. A simple font keeps whatever its 256 codes could mean."""
    if not _is_composite(font):
        differences = map(as_name, as_array(as_dict(font.get("/Encoding")).get("/Differences")))
        return glyphs.within_reach({name[1:] for name in differences if name})
    if not shown or not as_name(font.get("/Encoding")).startswith("/Identity-"):
        return None
    encoding = CMap.read(font.get("/Encoding"))
    cids = {encoding.cid(code) or 0 for code in shown.get(id(font), ())}
    table = stream_data(_glyph_font(font).get("/CIDToGIDMap"))
    return {int.from_bytes(table[2 * cid : 2 * cid + 2]) for cid in cids} if table else cids


def _replace(document: Document, data: bytes, users: list[_Embedded]) -> None:
    program = document.add_stream(data, {"/Length1": len(data)})
    if len(encoded_data(resolve(program))) >= sum(len(encoded_data(it.program)) for it in users):
        return
    tag = "".join(chr(ord("A") + byte % 26) for byte in hashlib.sha256(data).digest()[:6])

    def tagged(name: object) -> Name:
        return Name(f"/{tag}+{_SUBSET_TAG.sub('/', as_name(name))[1:]}")

    for embedded in users:
        for descriptor in embedded.descriptors:
            name = tagged(descriptor.get("/FontName"))
            put(descriptor, {"/FontFile2": program, "/FontName": name, "/CIDSet": None})
        for font in (*embedded.fonts, *map(_glyph_font, embedded.fonts)):
            put(font, {"/BaseFont": tagged(font.get("/BaseFont"))})
