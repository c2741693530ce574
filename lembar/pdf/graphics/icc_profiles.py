"""ICC profiles (ICC.1:2001-04): those that stand in for device colours, and which are fit."""

import struct
from functools import cache

from lembar.base.host import host
from lembar.pdf.document.document import Document
from lembar.pdf.syntax.objects import Name, Reference, as_dict, as_int
from lembar.pdf.syntax.streams import stream_data

CMYK_ASSET = "archive/CGATS001Compat-v2-micro.icc"
SRGB_NAME = b"sRGB IEC61966-2.1"
OUTPUT_CLASSES = (b"prtr", b"mntr")
INPUT_CLASSES = (*OUTPUT_CLASSES, b"scnr", b"spac")
_CHANNELS = {b"GRAY": 1, b"RGB ": 3, b"Lab ": 3, b"CMYK": 4}
_HEADER_BYTES = 128
_D50 = (0.9642, 1.0, 0.82491)
# IEC 61966-2-1's primaries, adapted to D50.
_PRIMARIES = {
    b"rXYZ": (0.43607, 0.22249, 0.01392),
    b"gXYZ": (0.38515, 0.71687, 0.09708),
    b"bXYZ": (0.14307, 0.06061, 0.7141),
}
_CURVE_POINTS = 256
_LATEST_VERSION = 4
_VERSION_2_1 = 0x02100000
_TAG_ENTRY_BYTES = 12
_EMPTY_TRANSLATIONS = bytes(79)
"""What ends a textDescriptionType: no Unicode text, and no ScriptCode text."""


def space_of(profile: object, classes: tuple[bytes, ...]) -> bytes | None:
    """Such as `RGB `, or None for a profile that PDF/A does not take: 6.2.3 and 6.2.4.2."""
    header = stream_data(profile)[:_HEADER_BYTES]
    if len(header) < _HEADER_BYTES or header[36:40] != b"acsp":
        return None
    version, kind, space = header[8], header[12:16], header[16:20]
    is_fit = version <= _LATEST_VERSION and kind in classes
    return space if is_fit and _CHANNELS.get(space) == as_int(as_dict(profile).get("/N")) else None


def default_space(document: Document, channels: int) -> Reference:
    """What stands in for the device colours that have so many channels."""
    if channels == 1:
        return document.add([Name.CalGray, {"/WhitePoint": list(_D50), "/Gamma": 2.2}])
    profile = host().asset(CMYK_ASSET) if channels == 4 else srgb_profile()
    return document.add([Name.ICCBased, document.add_stream(profile, {"/N": channels})])


@cache
def srgb_profile() -> bytes:
    levels = (step / (_CURVE_POINTS - 1) for step in range(_CURVE_POINTS))
    points = (round(_linear(level) * 0xFFFF) for level in levels)
    curve = struct.pack(f">4s4xI{_CURVE_POINTS}H", b"curv", _CURVE_POINTS, *points)
    tags = {
        b"desc": struct.pack(">4s4xI", b"desc", len(SRGB_NAME) + 1)
        + SRGB_NAME
        + _EMPTY_TRANSLATIONS,
        b"cprt": b"text\0\0\0\0No copyright\0",
        **{name: b"XYZ \0\0\0\0" + _xyz(it) for name, it in {b"wtpt": _D50, **_PRIMARIES}.items()},
        **dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), curve),
    }
    table, body, start = (
        struct.pack(">I", len(tags)),
        b"",
        _HEADER_BYTES + 4 + _TAG_ENTRY_BYTES * len(tags),
    )
    for name, data in tags.items():
        table += struct.pack(">4sII", name, start + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    kinds, made = b"mntrRGB XYZ ", (2000, 1, 1, 0, 0, 0)
    header = struct.pack(">I4xI12s6H4s28x", start + len(body), _VERSION_2_1, kinds, *made, b"acsp")
    return (header + _xyz(_D50)).ljust(_HEADER_BYTES, b"\0") + table + body


def _linear(level: float) -> float:
    """sRGB's transfer function: IEC 61966-2-1."""
    return level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4


def _xyz(values: tuple[float, ...]) -> bytes:
    """An XYZNumber, in fixed point with 16 bits of fraction."""
    return struct.pack(">3i", *(round(value * 0x10000) for value in values))
