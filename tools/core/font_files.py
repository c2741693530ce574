"""The files that go with an embedded font."""

import struct
from collections.abc import Iterable

_CHECKSUM_MAGIC = 0xB1B0AFBA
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


def truetype_file(tables: dict[str, bytearray]) -> bytes:
    tables["head"][8:12] = bytes(4)
    power = len(tables).bit_length() - 1
    search = 16 << power
    directory = struct.pack(">I4H", 0x10000, len(tables), search, power, 16 * len(tables) - search)
    body, offsets = b"", {}
    for tag, table in sorted(tables.items()):
        offsets[tag] = 12 + 16 * len(tables) + len(body)
        data = padded(bytes(table))
        directory += struct.pack(">4s3I", tag.encode(), _checksum(data), offsets[tag], len(table))
        body += data
    file = bytearray(directory + body)
    struct.pack_into(">I", file, offsets["head"] + 8, (_CHECKSUM_MAGIC - _checksum(file)) % 2**32)
    return bytes(file)


def padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def _checksum(data: bytes | bytearray) -> int:
    return int(sum(struct.unpack(f">{len(data) // 4}I", data)) % 2**32)
