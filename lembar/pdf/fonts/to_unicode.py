"""Writes ToUnicode CMaps, which give the text of each code: ISO 32000, 9.10.3."""

from collections.abc import Iterable, Mapping

_MOST_MAPPINGS_IN_A_BLOCK = 100


def to_unicode_map(characters: Iterable[str]) -> bytes:
    """For two-byte codes, counted from 1."""
    return to_unicode_map_of({code.to_bytes(2): text for code, text in enumerate(characters, 1)})


def to_unicode_map_of(texts: Mapping[bytes, str]) -> bytes:
    mappings = [
        f"<{code.hex()}> <{text.encode('utf-16-be').hex()}>" for code, text in texts.items()
    ]
    length = max(map(len, texts), default=2)
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        f"1 begincodespacerange <{'00' * length}> <{'ff' * length}> endcodespacerange",
    ]
    for start in range(0, len(mappings), _MOST_MAPPINGS_IN_A_BLOCK):
        block = mappings[start : start + _MOST_MAPPINGS_IN_A_BLOCK]
        lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
    return "\n".join(lines).encode()
