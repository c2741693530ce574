"""Writes CMaps: ToUnicode (ISO 32000, 9.10.3), and from codes to CIDs (9.7.5)."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from lembar.pdf.document.document import Document
from lembar.pdf.fonts.dictionaries import glyph_font
from lembar.pdf.syntax.objects import Dictionary, Name, as_dict, build, put
from lembar.pdf.syntax.serializer import serialize_resolved

_MOST_ROWS_IN_BLOCK = 100
IDENTITY = {"/Registry": b"Adobe", "/Ordering": b"Identity", "/Supplement": 0}
_UNICODE = IDENTITY | {"/Ordering": b"UCS"}


def numbered(characters: Iterable[str]) -> dict[bytes, str]:
    """Under two-byte codes, counted from 1."""
    return {code.to_bytes(2): text for code, text in enumerate(characters, 1)}


def to_unicode_cmap(texts: Mapping[bytes, str]) -> bytes:
    rows = [
        f"<{code.hex()}> <{text.encode('utf-16-be', 'replace').hex()}>"
        for code, text in texts.items()
    ]
    settings = b"/CMapName /Adobe-Identity-UCS def /CMapType 2 def"
    return _cmap(settings, build(_UNICODE), texts, _blocks("bfchar", rows))


def set_encoding_cmap(
    document: Document, font: Dictionary, cids: Mapping[bytes, int], is_vertical: bool
) -> None:
    """It names the CIDFont's own character collection."""
    descendant = glyph_font(font)
    system = as_dict(descendant.get("/CIDSystemInfo")) or build(IDENTITY)
    rows = [f"<{code.hex()}> {cid}" for code, cid in cids.items()]
    settings = b"/CMapName /Custom def /CMapType 1 def /WMode %d def" % is_vertical
    entries = {"/Type": Name.CMap, "/CMapName": Name.Custom, "/WMode": int(is_vertical)}
    data = _cmap(settings, system, cids, _blocks("cidchar", rows))
    put(font, {"/Encoding": document.add_stream(data, entries | {"/CIDSystemInfo": system})})
    put(descendant, {"/CIDSystemInfo": system})


def _cmap(settings: bytes, system: Dictionary, codes: Collection[bytes], mappings: bytes) -> bytes:
    spaces = [f"<{low.hex()}> <{high.hex()}>" for low, high in _code_spaces(codes)]
    return b"\n".join(
        [
            b"/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            b"/CIDSystemInfo %b def" % serialize_resolved(system),
            settings,
            _blocks("codespacerange", spaces),
            mappings,
            b"endcmap CMapName currentdict /CMap defineresource pop end end",
        ]
    )


def _code_spaces(codes: Collection[bytes]) -> list[tuple[bytes, bytes]]:
    """Codes of several lengths are told apart by their first byte, or in GB 18030 their second."""
    lengths = set(map(len, codes)) or {1}
    if len(lengths) == 1:
        return [(bytes(length), b"\xff" * length) for length in lengths]
    starts: dict[tuple[int, int], list[bytes]] = defaultdict(list)
    for code in codes:
        starts[len(code), code[0]].append(code[:2])
    return [
        (min(group).ljust(length, b"\0"), max(group).ljust(length, b"\xff"))
        for (length, _first), group in sorted(starts.items())
    ]


def _blocks(kind: str, rows: list[str]) -> bytes:
    lines = []
    for start in range(0, len(rows), _MOST_ROWS_IN_BLOCK):
        block = rows[start : start + _MOST_ROWS_IN_BLOCK]
        lines += [f"{len(block)} begin{kind}", *block, f"end{kind}"]
    return "\n".join(lines).encode()
