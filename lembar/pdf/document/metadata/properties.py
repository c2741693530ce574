"""The properties that a PDF keeps twice: in its Info dictionary or catalog, and in XMP."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Literal

from lembar.pdf.document.conformance import CLAIM_PROPERTIES, pdfa_part, settle_claims
from lembar.pdf.document.document import Document
from lembar.pdf.document.metadata import xmp
from lembar.pdf.syntax.objects import Dictionary, as_stream, as_text, put, text

Property = Literal["title", "author", "subject", "keywords", "language"]

_KEYS: dict[Property, str] = {
    "title": "/Title",
    "author": "/Author",
    "subject": "/Subject",
    "keywords": "/Keywords",
    "language": "/Lang",
}
_XMP_NAMES: dict[Property, tuple[str, ...]] = {
    "title": ("dc:title", "pdf:Title", "xmp:Title"),
    "author": ("dc:creator", "pdf:Author", "xmp:Author"),
    "subject": ("dc:description", "pdf:Subject", "xmp:Description"),
    "keywords": ("pdf:Keywords", "dc:subject", "xmp:Keywords"),
    "language": ("dc:language",),
}
"""The standard name comes first. The others are aliases, in which an old value could live on."""


def read_properties(document: Document) -> dict[Property, list[str]]:
    """Each one's value, or both where the two stores disagree."""
    found: dict[Property, list[str]] = {}
    for name, key in _KEYS.items():
        listed = xmp.read(document, _XMP_NAMES[name][0])
        in_xmp = "; ".join(listed if name == "author" else listed[:1])
        values = (as_text(_holder(document, name).get(key)).strip(), in_xmp)
        found[name] = list(dict.fromkeys(filter(None, values)))
    return found


def write_properties(document: Document, changes: Mapping[Property, str]) -> None:
    """An empty value removes its property."""
    in_xmp: dict[str, str | list[str] | None] = {}
    for name, value in changes.items():
        put(_holder(document, name), {_KEYS[name]: text(value) if value else None})
        in_xmp |= dict.fromkeys(_XMP_NAMES[name]) | {_XMP_NAMES[name][0]: value}
    if keywords := changes.get("keywords"):
        in_xmp["dc:subject"] = [word.strip() for word in re.split("[,;]", keywords) if word.strip()]
    if pdfa_part(document) == "4":
        document.info.clear()  # That standard keeps metadata in XMP alone.
    if "/ModDate" in document.info or xmp.read(document, "xmp:ModifyDate"):
        now = datetime.now(UTC).replace(microsecond=0)
        if document.info:
            put(document.info, {"/ModDate": text(f"{now:D:%Y%m%d%H%M%S}+00'00'")})
        in_xmp |= dict.fromkeys(("xmp:ModifyDate", "xmp:MetadataDate"), now.isoformat())
    if any(changes.values()) or (changes and "/Metadata" in document.catalog):
        xmp.update(document, in_xmp)


def clear_metadata(document: Document) -> None:
    """The language stays, as screen readers need it, and so do claims to meet a standard."""
    names = [name for standard in settle_claims(document) for name in CLAIM_PROPERTIES[standard]]
    claims = {name: ", ".join(found) for name in names if (found := xmp.read(document, name))}
    document.info.clear()
    document.identifier = None
    for holder in document.objects():
        if isinstance(holder, Dictionary) and _describes_itself(holder):
            put(holder, {"/Metadata": None, "/PieceInfo": None})
    if claims:
        xmp.update(document, claims)


def _describes_itself(holder: Dictionary) -> bool:
    """Pages, pictures and fonts can have XMP of their own, which names an author as readily."""
    return as_stream(holder.get("/Metadata")) is not None or "/PieceInfo" in holder


def _holder(document: Document, name: Property) -> Dictionary:
    return document.catalog if name == "language" else document.info
