"""Finds the font programs that are worth subsetting or merging, and puts the results in place."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lembar.base.errors import DamagedFile, LembarError
from lembar.pdf.content.glyphs import show_text
from lembar.pdf.content.operators import SHOWS_TEXT
from lembar.pdf.content.resource_usage import drawn_content
from lembar.pdf.document.conformance import pdfa_part
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.document.graph import dictionaries
from lembar.pdf.fonts.dictionaries import (
    descriptor_of,
    file_in,
    glyph_font,
    has_subset_tag,
    is_composite,
    is_subset,
    with_subset_tag,
    without_subset_tag,
)
from lembar.pdf.fonts.font import FontCache
from lembar.pdf.syntax.objects import (
    Dictionary,
    Stream,
    as_dict,
    as_name,
    put,
    resolve,
)
from lembar.pdf.syntax.serializer import serialize_name
from lembar.pdf.syntax.streams import encoded_length, stream_data

if TYPE_CHECKING:
    from lembar.pdf.operations.compression.fonts.glyph_sets import GlyphSet

_BYTES_WORTH_SUBSETTING = {"/FontFile": 10_000, "/FontFile2": 30_000, "/FontFile3": 10_000}
"""By the descriptor's key for Type 1, TrueType and CFF."""


@dataclass
class _Embedded:
    """A font program, with all that uses it."""

    key: str
    program: Stream
    name: str
    fonts: list[Dictionary] = field(default_factory=list)

    @classmethod
    def of(cls, descriptor: Dictionary) -> "_Embedded | None":
        file = file_in(descriptor)
        return cls(*file, as_name(descriptor.get("/FontName"))) if file else None

    @property
    def face(self) -> tuple[str, str]:
        return self.key, without_subset_tag(self.name)

    @property
    def is_whole(self) -> bool:
        is_large = encoded_length(self.program) > _BYTES_WORTH_SUBSETTING[self.key]
        return is_large and not has_subset_tag(self.name)

    @property
    def goes_by_what_is_shown(self) -> bool:
        """A simple TrueType font keeps whatever its 256 codes could mean."""
        return self.key != "/FontFile2" or any(map(is_composite, self.fonts))


def compress_fonts(document: Document) -> None:
    # PDF/A wants lists of a subset's glyphs to match it.
    if pdfa_part(document) or not _has_candidates(document):
        return
    candidates = _candidates(_embedded_programs(document))
    needs_text = any(it.is_whole and it.goes_by_what_is_shown for it in candidates)
    shown = codes_shown(document) if needs_text else None
    by_face: dict[tuple[str, str], list[_Embedded]] = defaultdict(list)
    for embedded in candidates:
        by_face[embedded.face].append(embedded)
    for programs in by_face.values():
        with _unless_unsound():
            for glyphs, users in _merged(programs, shown):
                if glyphs.is_changed:
                    _replace(document, glyphs, users)


def prune_subsets(
    document: Document, fonts: list[Dictionary], shown: dict[int, set[bytes]]
) -> set[int]:
    """Their programs lose every glyph that is not shown. Gives the `id` of each font that did."""
    done: set[int] = set()
    wanted = set(map(id, filter(is_subset, fonts)))
    for embedded in _embedded_programs(document) if wanted else ():
        if wanted.intersection(map(id, embedded.fonts)):
            with _unless_unsound():
                glyphs = _read(embedded, shown)
                glyphs.subset_closely()
                if glyphs.is_changed:
                    _replace(document, glyphs, [embedded], even_if_larger=True)
                    done.update(map(id, embedded.fonts))
    return done


@contextmanager
def _unless_unsound() -> Iterator[None]:
    """A font that cannot be read or written again stays as it is."""
    try:
        yield
    except DamagedFile:
        pass
    except (MemoryError, LembarError):
        raise
    except Exception:  # fontTools fails on a damaged font with errors of every type.
        pass


def _merged(
    programs: list[_Embedded], shown: dict[int, set[bytes]] | None
) -> list[tuple["GlyphSet", list[_Embedded]]]:
    merged: list[tuple[GlyphSet, list[_Embedded]]] = []
    for embedded in programs:
        glyphs = None
        with _unless_unsound():
            glyphs = _subset_of(embedded, shown)
        if glyphs is None:
            continue
        home = next((users for other, users in merged if other.absorb(glyphs)), None)
        if home is None:
            merged.append((glyphs, home := []))
        home.append(embedded)
    return merged


def _subset_of(embedded: _Embedded, shown: dict[int, set[bytes]] | None) -> "GlyphSet":
    glyphs = _read(embedded, shown)
    if embedded.is_whole:
        glyphs.subset()
    return glyphs


def _read(embedded: _Embedded, shown: dict[int, set[bytes]] | None) -> "GlyphSet":
    """Each kind is imported, and so downloaded, only if it is met."""
    from lembar.pdf.operations.compression.fonts.glyph_sets import FontCodes

    uses = [FontCodes(it, None if shown is None else shown[id(it)]) for it in embedded.fonts]
    data = stream_data(embedded.program)
    if embedded.key == "/FontFile2":
        from lembar.pdf.operations.compression.fonts.truetype import TrueTypeGlyphs

        return TrueTypeGlyphs(data, uses)
    if embedded.key == "/FontFile3":
        from lembar.pdf.operations.compression.fonts.cff import CffGlyphs

        return CffGlyphs(data, uses)
    from lembar.pdf.operations.compression.fonts.type1 import Type1Glyphs

    return Type1Glyphs(data, uses)


def _has_candidates(document: Document) -> bool:
    """Found without parsing the whole file."""
    store = document.store
    found = (as_dict(store.get_object(it)) for it in store.numbers_mentioning(b"/FontFile"))
    return bool(_candidates(list(filter(None, map(_Embedded.of, found)))))


def _candidates(programs: list[_Embedded]) -> list[_Embedded]:
    faces = Counter(it.face for it in programs)
    return [it for it in programs if it.is_whole or faces[it.face] > 1]


def _embedded_programs(document: Document) -> list[_Embedded]:
    """Without those that fields name: whoever fills them in may need any glyph."""
    programs: dict[int, _Embedded] = {}
    for font in dictionaries(document):
        embedded = _Embedded.of(descriptor_of(font))
        if embedded and not as_name(font.get("/Subtype")).startswith("/CIDFont"):
            programs.setdefault(id(embedded.program), embedded).fonts.append(font)
    for_fields = as_dict(as_dict(form_of(document).get("/DR")).get("/Font")).values()
    spared = {id(resolve(font)) for font in for_fields}
    return [it for it in programs.values() if spared.isdisjoint(map(id, it.fonts))]


def codes_shown(
    document: Document, until: Callable[[Mapping[int, set[bytes]]], bool] | None = None
) -> dict[int, set[bytes]] | None:
    """By the `id` of the font. None if a string's font is uncertain, or once `until` holds."""
    shown: dict[int, set[bytes]] = defaultdict(set)
    fonts = FontCache()
    with suppress(DamagedFile):
        for drawn in drawn_content(document):
            for instruction, state in drawn.scope.steps():
                if instruction.operator in SHOWS_TEXT:
                    if state.font is None:
                        return None
                    run = show_text(instruction, state, fonts[state.font])
                    shown[id(state.font)].update(glyph.character.code for glyph in run.glyphs)
            if until and until(shown):
                return None
        return shown
    return None


def _replace(
    document: Document, glyphs: "GlyphSet", users: list[_Embedded], *, even_if_larger: bool = False
) -> None:
    data, entries = glyphs.written()
    program = document.add_stream(data, entries)
    is_smaller = encoded_length(resolve(program)) < sum(encoded_length(it.program) for it in users)
    if not (is_smaller or even_if_larger):
        return
    listing = b"".join(serialize_name(f"/{name}") for name in glyphs.names() if name != ".notdef")

    for embedded in users:
        for descriptor in map(descriptor_of, embedded.fonts):
            name = with_subset_tag(as_name(descriptor.get("/FontName")), data)
            put(descriptor, {embedded.key: program, "/FontName": name, "/CIDSet": None})
            put(descriptor, {"/CharSet": listing if "/CharSet" in descriptor else None})
        for font in (*embedded.fonts, *map(glyph_font, embedded.fonts)):
            put(font, {"/BaseFont": with_subset_tag(as_name(font.get("/BaseFont")), data)})
