"""The document's XMP metadata, by property names such as `dc:title`."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.dom import minidom
from xml.parsers.expat import ExpatError

from lembar.base.errors import DamagedFile
from lembar.pdf.document.document import Document
from lembar.pdf.syntax.objects import Name, put
from lembar.pdf.syntax.streams import stream_data

NAMESPACES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "pdf": "http://ns.adobe.com/pdf/1.3/",
    "pdfaExtension": "http://www.aiim.org/pdfa/ns/extension/",
    "pdfaProperty": "http://www.aiim.org/pdfa/ns/property#",
    "pdfaSchema": "http://www.aiim.org/pdfa/ns/schema#",
    "pdfaid": "http://www.aiim.org/pdfa/ns/id/",
    "pdfuaid": "http://www.aiim.org/pdfua/ns/id/",
    "pdfx": "http://ns.adobe.com/pdfx/1.3/",
    "pdfxid": "http://www.npes.org/pdfx/ns/id/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "xmp": "http://ns.adobe.com/xap/1.0/",
    "xmpMM": "http://ns.adobe.com/xap/1.0/mm/",
    "xmpRights": "http://ns.adobe.com/xap/1.0/rights/",
}
_RDF = NAMESPACES["rdf"]
_CONTAINERS = {
    "dc:title": "Alt",
    "dc:description": "Alt",
    "dc:rights": "Alt",
    "xmpRights:UsageTerms": "Alt",
    "dc:creator": "Seq",
    "dc:contributor": "Bag",
    "dc:publisher": "Bag",
    "dc:subject": "Bag",
    "dc:language": "Bag",
}
_ROOT = (
    f'<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="{_RDF}">{{}}</rdf:RDF></x:xmpmeta>'
)
_NOT_PROPERTIES = (
    None,
    _RDF,
    "http://www.w3.org/2000/xmlns/",
    "http://www.w3.org/XML/1998/namespace",
)
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_PACKET = '<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>\n{}\n<?xpacket end="w"?>'
_NOT_XML = dict.fromkeys({*range(0x20), 0xFFFE, 0xFFFF} - {0x09, 0x0A, 0x0D})


class XmpProperty(NamedTuple):
    namespace: str
    prefix: str | None
    name: str
    value: str | None
    """None for a list or a structure."""


class ExtensionSchema(NamedTuple):
    title: str
    descriptions: dict[str, str]
    """Of its properties, by name."""


def packet(document: Document) -> bytes:
    """The XML as it is stored, or nothing."""
    try:
        return stream_data(document.catalog.get("/Metadata"))
    except DamagedFile:
        return b""


def is_readable(document: Document) -> bool:
    return any(_descriptions(_parse(packet(document))))


def read(document: Document, name: str) -> list[str]:
    """The property's value, or each value of one that is a list."""
    namespace, local_name = split(name)
    values = []
    for description in _descriptions(_parse(packet(document))):
        if description.hasAttributeNS(namespace, local_name):
            values.append(description.getAttributeNS(namespace, local_name))
        for element in _properties(description, namespace, local_name):
            values += map(_text, element.getElementsByTagNameNS(_RDF, "li") or [element])
    return [value for value in values if value]


def properties(document: Document) -> Iterator[XmpProperty]:
    for holder in _descriptions(_parse(packet(document))):
        attributes = [node for node in holder.attributes.values() if isinstance(node, minidom.Attr)]
        nodes: list[minidom.Attr | minidom.Element] = [*attributes, *_children(holder)]
        for node in nodes:
            if node.namespaceURI in _NOT_PROPERTIES:
                continue
            if isinstance(node, minidom.Attr):
                value: str | None = node.value
            else:
                value = None if _children(node) else _text(node)
            yield XmpProperty(node.namespaceURI or "", node.prefix, node.localName or "", value)


def schemas(document: Document) -> dict[str, ExtensionSchema]:
    """What a PDF/A says of the other schemas that it uses, by their namespace."""
    found = {}
    for item in _parse(packet(document)).getElementsByTagNameNS(_RDF, "li"):
        if namespace := _member(item, "pdfaSchema:namespaceURI"):
            listed = item.getElementsByTagNameNS(_RDF, "li")
            meanings = {
                _member(entry, "pdfaProperty:name"): _member(entry, "pdfaProperty:description")
                for entry in listed
            }
            found[namespace] = ExtensionSchema(_member(item, "pdfaSchema:schema"), meanings)
    return found


def _member(structure: minidom.Element, name: str) -> str:
    """RDF has several ways to write one."""
    for holder in (structure, *_properties(structure, _RDF, "Description")):
        written = map(_text, _properties(holder, *split(name)))
        if value := holder.getAttributeNS(*split(name)) or next(written, ""):
            return value
    return ""


def elements(prefix: str, values: Mapping[str, str]) -> str:
    escaped = ((name, value.translate(_ESCAPES)) for name, value in values.items())
    return "".join(f"<{prefix}:{name}>{value}</{prefix}:{name}>" for name, value in escaped)


def description(namespaces: Mapping[str, str], content: str) -> str:
    bound = (f' xmlns:{prefix}="{uri.translate(_ESCAPES)}"' for prefix, uri in namespaces.items())
    return f'<rdf:Description rdf:about=""{"".join(bound)}>{content}</rdf:Description>'


def start_packet(document: Document, descriptions: str) -> None:
    """In place of the one that is there."""
    _store(document, _ROOT.format(descriptions))


def update(document: Document, changes: Mapping[str, str | list[str] | None]) -> None:
    """Sets properties, and removes those given as None. A packet that is not XML is replaced."""
    tree = _parse(packet(document))
    for name, value in changes.items():
        _remove(tree, *split(name))
        if value:
            _add(tree, name, [value] if isinstance(value, str) else value)
    assert tree.documentElement
    _store(document, tree.documentElement.toxml())


def _store(document: Document, xml: str) -> None:
    data = _PACKET.format(xml).encode(errors="replace")
    entries = {"/Type": Name.Metadata, "/Subtype": Name.XML}
    # Archives must be able to read it without knowing PDF, so it is not compressed.
    put(document.catalog, {"/Metadata": document.add_stream(data, entries, compress=False)})


def split(name: str) -> tuple[str, str]:
    prefix, local_name = name.split(":")
    return NAMESPACES[prefix], local_name


def _parse(data: bytes) -> minidom.Document:
    # XMP has no DTD, and the entities of one could expand without bound.
    if b"<!DOCTYPE" not in data.replace(b"\0", b""):
        try:
            tree = minidom.parseString(data.strip(b"\0 \t\r\n"))
            if tree.getElementsByTagNameNS(_RDF, "RDF"):
                return tree
        except (ExpatError, LookupError, RecursionError, ValueError):
            pass
    return minidom.parseString(_ROOT.format(""))


def _descriptions(tree: minidom.Document) -> Iterator[minidom.Element]:
    for root in tree.getElementsByTagNameNS(_RDF, "RDF"):
        yield from _properties(root, _RDF, "Description")


def _properties(parent: minidom.Element, namespace: str, local_name: str) -> list[minidom.Element]:
    wanted = namespace, local_name
    return [child for child in _children(parent) if (child.namespaceURI, child.localName) == wanted]


def _children(parent: minidom.Element) -> list[minidom.Element]:
    return [child for child in parent.childNodes if isinstance(child, minidom.Element)]


def _text(element: minidom.Element) -> str:
    pieces = [child.data for child in element.childNodes if isinstance(child, minidom.Text)]
    return "".join(pieces).strip()


def _remove(tree: minidom.Document, namespace: str, local_name: str) -> None:
    for description in _descriptions(tree):
        if description.hasAttributeNS(namespace, local_name):
            description.removeAttributeNS(namespace, local_name)
        for element in _properties(description, namespace, local_name):
            description.removeChild(element)


def _add(tree: minidom.Document, name: str, values: list[str]) -> None:
    def append(parent: minidom.Element, tag: str, content: str = "") -> minidom.Element:
        element = tree.createElementNS(split(tag)[0], tag)
        element.appendChild(tree.createTextNode(content.translate(_NOT_XML)))
        parent.appendChild(element)
        return element

    first = next(_descriptions(tree), None)
    description = append(tree.getElementsByTagNameNS(_RDF, "RDF")[0], "rdf:Description")
    for prefix in ("rdf", name.partition(":")[0]):
        description.setAttribute(f"xmlns:{prefix}", NAMESPACES[prefix])
    description.setAttribute("rdf:about", first.getAttributeNS(_RDF, "about") if first else "")
    if name not in _CONTAINERS:
        append(description, name, ", ".join(values))
        return
    container = append(append(description, name), f"rdf:{_CONTAINERS[name]}")
    # Each text in another language would need its own tag.
    for value in values[:1] if _CONTAINERS[name] == "Alt" else values:
        item = append(container, "rdf:li", value)
        if _CONTAINERS[name] == "Alt":
            item.setAttribute("xml:lang", "x-default")
