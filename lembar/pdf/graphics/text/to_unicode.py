"""The CMap that says which text each code stands for: ISO 32000, 9.10.3."""

from collections.abc import Iterable

_MOST_MAPPINGS_IN_A_BLOCK = 100


def to_unicode_map(characters: Iterable[str]) -> bytes:
    """For two-byte codes, counted from 1."""
    mappings = [
        f"<{code:04x}> <{character.encode('utf-16-be').hex()}>"
        for code, character in enumerate(characters, 1)
    ]
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <0000> <ffff> endcodespacerange",
    ]
    for start in range(0, len(mappings), _MOST_MAPPINGS_IN_A_BLOCK):
        block = mappings[start : start + _MOST_MAPPINGS_IN_A_BLOCK]
        lines += [f"{len(block)} beginbfchar", *block, "endbfchar"]
    lines.append("endcmap CMapName currentdict /CMap defineresource pop end end")
    return "\n".join(lines).encode()
