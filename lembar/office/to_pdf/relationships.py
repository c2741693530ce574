"""Adds links to a part that is being edited."""

from xml.etree.ElementTree import Element

from lembar.office.to_pdf.markup import XmlPart, element_like
from lembar.office.to_pdf.package import PackageReader, relationships_part

_KINDS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_NONE = b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'


class HyperlinkRelationships:
    def __init__(self, package: PackageReader, part: str, markup: XmlPart) -> None:
        self._name = relationships_part(part)
        self._listed = XmlPart(package.read(self._name) or _NONE)
        self._count = 0
        markup.declare("r", _KINDS)

    def lead(self, link: Element, address: str) -> None:
        self._count += 1
        key, added = f"addedLink{self._count}", element_like(self._listed.root, "Relationship")
        added.attrib = {"Id": key, "Type": f"{_KINDS}/hyperlink"}
        added.attrib |= {"Target": address, "TargetMode": "External"}
        self._listed.root.append(added)
        link.attrib = {f"{{{_KINDS}}}id": key}

    def edited_parts(self) -> dict[str, bytes]:
        return {self._name: self._listed.written()} if self._count else {}
