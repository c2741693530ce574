"""The glyph names of a simple font's codes (ISO 32000, 9.6.5), and CMaps for other codes."""

from collections.abc import Iterable, Mapping, Sequence

from fontTools import agl
from fontTools.encodings.MacRoman import MacRoman
from fontTools.encodings.StandardEncoding import StandardEncoding

from lembar.pdf.document.document import Document
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    as_array,
    as_dict,
    as_int,
    as_name,
    build,
    put,
    resolve,
)
from lembar.pdf.syntax.serializer import serialize_resolved

NOTDEF = ".notdef"
_UNLISTED = {"\xa0": "space", "\xad": "hyphen", "²": "twosuperior", "³": "threesuperior"}
_UNLISTED |= {"¹": "onesuperior", "\x7f": "bullet", "\ufffd": "bullet"}
_WINDOWS = [
    _UNLISTED.get(it) or agl.UV2AGL.get(ord(it), NOTDEF)
    for it in bytes(range(256)).decode("cp1252", "replace")
]
_MAC = [NOTDEF] * 32 + [{"nbspace": "space", "DEL": NOTDEF}.get(it, it) for it in MacRoman[32:]]
BASES: dict[str, list[str]] = {
    "/WinAnsiEncoding": _WINDOWS,
    "/MacRomanEncoding": _MAC,
    "/StandardEncoding": StandardEncoding,
}
_BLOCK = 100
IDENTITY = {"/Registry": b"Adobe", "/Ordering": b"Identity", "/Supplement": 0}
_UNICODE = IDENTITY | {"/Ordering": b"UCS"}


def base_of(font: Dictionary) -> str:
    entry = font.get("/Encoding")
    return as_name(entry) or as_name(as_dict(entry).get("/BaseEncoding"))


def differences_of(font: Dictionary) -> dict[int, Name]:
    names, code = {}, 0
    for item in map(resolve, as_array(as_dict(font.get("/Encoding")).get("/Differences"))):
        if isinstance(item, Name):
            names[code] = item
        code = code + 1 if isinstance(item, Name) else as_int(item, code)
    return names


def glyph_names(font: Dictionary, built_in: Sequence[str]) -> list[str]:
    base, differences = BASES.get(base_of(font), built_in), differences_of(font)
    padded = [*base, *[NOTDEF] * 256]
    return [differences[code][1:] if code in differences else padded[code] for code in range(256)]


def to_unicode_cmap(document: Document, texts: Mapping[bytes, str]) -> object:
    rows = [
        f"<{code.hex()}> <{it.encode('utf-16-be', 'replace').hex()}>" for code, it in texts.items()
    ]
    return document.add_stream(
        _cmap(b"/CMapType 2 def", build(_UNICODE), texts, _blocks("bfchar", rows))
    )


def set_encoding_cmap(
    document: Document,
    font: Dictionary,
    descendant: Dictionary,
    cids: Mapping[bytes, int],
    is_vertical: bool,
) -> None:
    """It names the descendant's own character collection."""
    system = as_dict(descendant.get("/CIDSystemInfo")) or build(IDENTITY)
    rows = [f"<{code.hex()}> {cid}" for code, cid in cids.items()]
    settings = b"/CMapType 1 def /WMode %d def" % is_vertical
    entries = {"/Type": Name.CMap, "/CMapName": Name.Custom, "/WMode": int(is_vertical)}
    data = _cmap(settings, system, cids, _blocks("cidchar", rows))
    put(font, {"/Encoding": document.add_stream(data, entries | {"/CIDSystemInfo": system})})
    put(descendant, {"/CIDSystemInfo": system})


def _cmap(settings: bytes, system: Dictionary, codes: Iterable[bytes], mappings: bytes) -> bytes:
    """Codes of several lengths are told apart by their first byte."""
    starts = sorted({(len(code), code[0]) for code in codes})
    lengths = {length for length, _first in starts} or {1}
    spaces = [f"<{first:02x}{'00' * (n - 1)}> <{first:02x}{'ff' * (n - 1)}>" for n, first in starts]
    if len(lengths) == 1:
        spaces = [f"<{'00' * n}> <{'ff' * n}>" for n in lengths]
    return b"\n".join(
        [
            b"/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
            b"/CIDSystemInfo %b def /CMapName /Custom def %b"
            % (serialize_resolved(system), settings),
            _blocks("codespacerange", spaces),
            mappings,
            b"endcmap CMapName currentdict /CMap defineresource pop end end",
        ]
    )


def _blocks(kind: str, rows: list[str]) -> bytes:
    blocks = (rows[start : start + _BLOCK] for start in range(0, len(rows), _BLOCK))
    lines = (line for it in blocks for line in (f"{len(it)} begin{kind}", *it, f"end{kind}"))
    return "\n".join(lines).encode()
