"""The entries of a font dictionary, wherever its kind keeps them: ISO 32000, 9.6 to 9.9."""

import re
from enum import IntFlag
from typing import NamedTuple

from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Stream,
    as_array,
    as_dict,
    as_int,
    as_name,
    as_stream,
    dicts_in,
    resolve,
)

TRUE_TYPE_FILE = "/FontFile2"
FILE_KEYS = ("/FontFile", TRUE_TYPE_FILE, "/FontFile3")
_SUBSET_TAGS = re.compile(r"/?(?:[A-Z]{6}\+)*")
_TAG_LETTERS = 6


class FontFlags(IntFlag):
    """Of a descriptor: table 121."""

    FIXED_PITCH = 1 << 0
    SERIF = 1 << 1
    SYMBOLIC = 1 << 2
    NONSYMBOLIC = 1 << 5
    ITALIC = 1 << 6
    FORCE_BOLD = 1 << 18


class FontFile(NamedTuple):
    key: str
    stream: Stream


def is_composite(font: Dictionary) -> bool:
    return as_name(font.get("/Subtype")) == "/Type0"


def is_type_3(font: Dictionary) -> bool:
    return as_name(font.get("/Subtype")) == "/Type3"


def glyph_font(font: Dictionary) -> Dictionary:
    """The one that has the glyphs: a composite font's CIDFont, and any other font itself."""
    return next(iter(dicts_in(font.get("/DescendantFonts"))), font)


def descriptor_of(font: Dictionary) -> Dictionary:
    return as_dict(glyph_font(font).get("/FontDescriptor"))


def flags_of(font: Dictionary) -> int:
    return as_int(descriptor_of(font).get("/Flags"))


def file_in(descriptor: Dictionary) -> FontFile | None:
    for key in FILE_KEYS:
        if (stream := as_stream(descriptor.get(key))) is not None:
            return FontFile(key, stream)
    return None


def file_of(font: Dictionary) -> FontFile | None:
    """Its embedded program, not yet decoded."""
    return file_in(descriptor_of(font))


def name_of(font: Dictionary) -> str:
    """Its PostScript name, without a slash or a subset's tag."""
    stated = as_name(glyph_font(font).get("/BaseFont"))
    return without_subset_tag(stated or as_name(descriptor_of(font).get("/FontName")))


def without_subset_tag(name: str) -> str:
    """Nor its slash. A subset of a subset may have two tags: 9.9.2."""
    return _SUBSET_TAGS.sub("", name, count=1)


def has_subset_tag(name: str) -> bool:
    return without_subset_tag(name) != name.removeprefix("/")


def with_subset_tag(name: str, program: bytes) -> Name:
    """The same program always gets the same tag."""
    import hashlib

    digest = hashlib.sha256(program).digest()[:_TAG_LETTERS]
    tag = "".join(chr(ord("A") + byte % 26) for byte in digest)
    return Name(f"/{tag}+{without_subset_tag(name)}")


def is_subset(font: Dictionary) -> bool:
    names = font.get("/BaseFont"), descriptor_of(font).get("/FontName")
    return any(has_subset_tag(as_name(name)) for name in names)


def base_encoding_of(font: Dictionary) -> str:
    entry = font.get("/Encoding")
    return as_name(entry) or as_name(as_dict(entry).get("/BaseEncoding"))


def differences_of(font: Dictionary) -> dict[int, Name]:
    """The glyph names that a simple font's dictionary gives to codes: 9.6.5.1."""
    names, code = {}, 0
    for item in map(resolve, as_array(as_dict(font.get("/Encoding")).get("/Differences"))):
        if isinstance(item, Name):
            names[code] = item
            code += 1
        else:
            code = as_int(item, code)
    return names
