"""Inline images, between `BI` and `EI`: ISO 32000, 8.9.7."""

import re
import zlib
from typing import Any

from lembar.pdf.content.operands import paired, parse_operands
from lembar.pdf.content.resources import Resources
from lembar.pdf.syntax.objects import Name, Stream
from lembar.pdf.syntax.streams import new_stream

_DATA_START = re.compile(rb"(?<![/A-Za-z])ID[\s\0]")
_END = re.compile(rb"[\s\0]*EI(?![^\s\0/<(\[%])")
_END_BEFORE_TEXT = re.compile(rb"EI(?=[\s\0](?:[\s -~]{10}|[\s\0 -~]*\Z)|\Z)")
"""Samples that spell `EI` are rarely followed by ten characters of plain text."""
_ABBREVIATED_KEYS = {
    "/BPC": "/BitsPerComponent",
    "/CS": "/ColorSpace",
    "/D": "/Decode",
    "/DP": "/DecodeParms",
    "/F": "/Filter",
    "/H": "/Height",
    "/I": "/Interpolate",
    "/IM": "/ImageMask",
    "/L": "/Length",
    "/W": "/Width",
}
_ABBREVIATED_NAMES = {
    "/A85": "/ASCII85Decode",
    "/AHx": "/ASCIIHexDecode",
    "/CCF": "/CCITTFaxDecode",
    "/CMYK": "/DeviceCMYK",
    "/DCT": "/DCTDecode",
    "/Fl": "/FlateDecode",
    "/G": "/DeviceGray",
    "/I": "/Indexed",
    "/LZW": "/LZWDecode",
    "/RGB": "/DeviceRGB",
    "/RL": "/RunLengthDecode",
}
_COMPONENTS = {"/DeviceRGB": 3, "/DeviceCMYK": 4}
_BYTES_INFLATED_AT_ONCE = 1 << 12


def inline_image_end(content: bytes, start: int) -> int:
    """Where the `EI` is. Samples may spell `EI` too, so they are measured where they can be."""
    data = _DATA_START.search(content, start)
    if data is None:
        return len(content)
    earliest = _least_data_end(_entries(content[start : data.start()]), content, data.end())
    exact = _END.match(content, earliest) if earliest > data.end() else None
    end = exact or _END_BEFORE_TEXT.search(content, earliest)
    end = end or _END_BEFORE_TEXT.search(content, data.end())
    return end.end() - len(b"EI") if end else len(content)


def inline_image(source: bytes, resources: Resources) -> Stream:
    """The image of a `BI` instruction as an XObject, which belongs to no document yet."""
    data = _DATA_START.search(source)
    entries = _entries(source[: data.start()] if data else source)
    entries.pop("/Length", None)
    if isinstance(name := entries.get("/ColorSpace"), str):
        entries["/ColorSpace"] = resources.holder("/ColorSpace", name).get(name, name)
    entries |= {"/Type": Name.XObject, "/Subtype": Name.Image}
    return new_stream(source[data.end() :] if data else b"", entries, compress=False)


def _entries(header: bytes) -> dict[str, Any]:
    entries = paired(parse_operands(header))
    return {_ABBREVIATED_KEYS.get(key, key): _in_full(value) for key, value in entries.items()}


def _in_full(value: Any) -> Any:
    match value:
        case list():
            return [_in_full(item) for item in value]
        case dict():
            return {key: _in_full(item) for key, item in value.items()}
        case str():
            return Name(_ABBREVIATED_NAMES[value]) if value in _ABBREVIATED_NAMES else value
        case float() if value.is_integer():
            return int(value)
        case _:
            return value


def _least_data_end(entries: dict[str, Any], content: bytes, start: int) -> int:
    match entries.get("/Filter") or None:
        case None:
            return min(start + _sample_bytes(entries), len(content))
        case "/FlateDecode" | ["/FlateDecode", *_]:
            return _deflated_end(content, start)
        case "/ASCII85Decode" | ["/ASCII85Decode", *_]:
            return max(start, content.find(b"~>", start))
        case "/DCTDecode" | ["/DCTDecode"]:
            return max(start, content.find(b"\xff\xd9", start))
        case _:
            return start


def _sample_bytes(entries: dict[str, Any]) -> int:
    """Too few for a colour space that is named in the resources, but never too many."""
    width, height = entries.get("/Width"), entries.get("/Height")
    bits = entries.get("/BitsPerComponent", 1)
    if not (type(width) is type(height) is type(bits) is int):
        return 0
    components = _COMPONENTS.get(str(entries.get("/ColorSpace")), 1)
    return max(0, (width * bits * components + 7) // 8 * height)


def _deflated_end(content: bytes, start: int) -> int:
    inflater = zlib.decompressobj()
    for position in range(start, len(content), _BYTES_INFLATED_AT_ONCE):
        piece = content[position : position + _BYTES_INFLATED_AT_ONCE]
        try:
            inflater.decompress(piece)
        except zlib.error:
            break
        if inflater.eof:
            return position + len(piece) - len(inflater.unused_data)
    return start
