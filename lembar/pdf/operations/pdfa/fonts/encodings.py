"""Writes CMaps: ToUnicode (ISO 32000, 9.10.3), and from codes to CIDs (9.7.5)."""

from collections.abc import Iterable, Mapping

from lembar.pdf.document.document import Document
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    as_dict,
    build,
    put,
)
from lembar.pdf.syntax.serializer import serialize_resolved

_MOST_ROWS_IN_BLOCK = 100
IDENTITY = {"/Registry": b"Adobe", "/Ordering": b"Identity", "/Supplement": 0}
_UNICODE = IDENTITY | {"/Ordering": b"UCS"}


def to_unicode_cmap(document: Document, texts: Mapping[bytes, str]) -> object:
    rows = [
        f"<{code.hex()}> <{text.encode('utf-16-be', 'replace').hex()}>"
        for code, text in texts.items()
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
    blocks = (
        rows[start : start + _MOST_ROWS_IN_BLOCK]
        for start in range(0, len(rows), _MOST_ROWS_IN_BLOCK)
    )
    lines = (
        line for block in blocks for line in (f"{len(block)} begin{kind}", *block, f"end{kind}")
    )
    return "\n".join(lines).encode()
