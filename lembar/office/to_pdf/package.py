"""Reads an OPC package (ECMA-376 part 2): its parts and relationships, and edited copies of it."""

import copy
import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Mapping
from typing import Literal
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from lembar.office.opening import damaged_package, unsupported_format
from lembar.pdf.document.metadata.properties import Property

OfficeFormat = Literal["docx", "pptx", "xlsx"]

_FORMATS: dict[str, OfficeFormat] = {"document": "docx", "presentation": "pptx", "workbook": "xlsx"}
_PROPERTIES: dict[Property, str] = {
    "title": "title",
    "author": "creator",
    "subject": "subject",
    "keywords": "keywords",
}
_ROOT_TAG = re.compile(rb"<(?:\w+:)?(\w+)[\s>]")
_PROLOG_BYTES = 2000
"""A part's root element starts within these."""
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OSError)


class PackageReader:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._names = {name.lower(): name for name in archive.namelist()}
        self._edited: dict[str, bytes] = {}
        self.main = next(iter(self.related("", "officeDocument").values()), "")
        if self.main.endswith(".bin"):
            raise unsupported_format()
        # Without its zero bytes, a tag in UTF-16 reads as ASCII.
        root = _ROOT_TAG.search(self.read(self.main)[:_PROLOG_BYTES].replace(b"\0", b""))
        if not root:
            raise damaged_package()
        if root[1].decode() not in _FORMATS:
            raise unsupported_format()
        self.format = _FORMATS[root[1].decode()]

    def names(self, pattern: str = "") -> list[str]:
        return [name for name in self._names.values() if re.search(pattern, name, re.IGNORECASE)]

    def has(self, name: str) -> bool:
        return name.lower() in self._names

    def read(self, name: str) -> bytes:
        """Empty for a part that is not there."""
        if name.lower() in self._edited:
            return self._edited[name.lower()]
        try:
            return self._archive.read(self._names[name.lower()]) if self.has(name) else b""
        except _UNREADABLE:
            raise damaged_package() from None

    def tree(self, name: str) -> Element:
        return parsed(self.read(name))

    def related(self, part: str, kind: str = "") -> dict[str, str]:
        """The parts that one refers to, by the ids that it knows them by."""
        folder = posixpath.join("/", posixpath.dirname(part))
        return {
            it.get("Id", ""): posixpath.normpath(posixpath.join(folder, it.get("Target", "")))[1:]
            for it in self._relationships(part)
            if it.get("Type", "").endswith(kind) and not is_external(it)
        }

    def addresses(self, part: str) -> dict[str, str]:
        external = filter(is_external, self._relationships(part))
        return {it.get("Id", ""): it.get("Target", "") for it in external}

    def listed(self, tag: str) -> list[tuple[Element, str]]:
        """The sheets or slides that the main part lists, each with its own part."""
        parts, entries = self.related(self.main), self.tree(self.main).iterfind(f"*/{{*}}{tag}")
        return [(it, parts.get(relationship_id(it), "")) for it in entries]

    def properties(self) -> dict[Property, str]:
        core = self.tree("docProps/core.xml")
        found = {
            name: core.findtext(f"{{*}}{tag}", "").strip() for name, tag in _PROPERTIES.items()
        }
        return {name: value for name, value in found.items() if value}

    @property
    def is_edited(self) -> bool:
        return bool(self._edited)

    def with_parts(self, parts: Mapping[str, bytes]) -> "PackageReader":
        edited = copy.copy(self)
        edited._edited = self._edited | {name.lower(): part for name, part in parts.items()}
        edited._names = {name.lower(): name for name in parts} | self._names
        return edited

    def rewritten(self, edit: Callable[[str, bytes], bytes]) -> bytes:
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name in self.names():
                archive.writestr(name, edit(name, self.read(name)))
        return packed.getvalue()

    def _relationships(self, part: str) -> Element:
        return self.tree(relationships_part(part))


def relationships_part(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def is_external(relationship: Element) -> bool:
    return relationship.get("TargetMode", "").lower() == "external"


def parsed(markup: bytes) -> Element:
    """An empty element for broken markup: the layout tells of the parts that it cannot read."""
    try:
        return ElementTree.fromstring(markup)
    except (ElementTree.ParseError, ValueError, LookupError):
        return Element("none")


def relationship_id(element: Element) -> str:
    return next((value for name, value in element.items() if name.endswith("}id")), "")
