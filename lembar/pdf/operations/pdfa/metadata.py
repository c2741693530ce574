"""A fresh XMP packet, which holds only what is known to be valid: 6.6."""

import re
from collections import defaultdict
from datetime import UTC, datetime

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.conformance import settle_claims
from lembar.pdf.document.document import Document
from lembar.pdf.document.graph import dictionaries
from lembar.pdf.document.metadata import xmp
from lembar.pdf.document.metadata.dates import date_string, read_date
from lembar.pdf.document.metadata.properties import read_properties, write_properties
from lembar.pdf.syntax.objects import as_stream, as_text, put

# Of the schemas that the standard predefines, what is kept besides the usual properties.
_KEPT = [
    "dc:rights",
    "dc:identifier",
    "dc:source",
    "dc:coverage",
    "dc:contributor",
    "dc:publisher",
    "xmp:CreatorTool",
    "pdf:Producer",
    "xmpMM:DocumentID",
    "xmpMM:InstanceID",
    "xmpRights:WebStatement",
    "xmpRights:UsageTerms",
]
_FROM_INFO = {"xmp:CreatorTool": "/Creator", "pdf:Producer": "/Producer"}
_REWRITTEN = [
    "dc:title",
    "dc:creator",
    "dc:description",
    "dc:subject",
    "dc:language",
    "dc:format",
    "pdf:Keywords",
    "pdf:PDFVersion",
    "xmp:CreateDate",
    "xmp:ModifyDate",
    "xmp:MetadataDate",
    "pdfaid:part",
    "pdfaid:conformance",
]
_PREDEFINED = re.compile(
    r"http://(ns\.adobe\.com/(xap|xmp|pdf|photoshop|camera-raw-settings|tiff|exif)/"
    r"|purl\.org/dc/elements|www\.aiim\.org/pdfa/)"
)
_E_INVOICE = re.compile(r"urn:(factur-x|zugferd|ferd):pdfa:")
_XMP_DATE = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d)?)?")

METADATA_REDUCED = Notice(
    "metadata_reduced",
    _(
        "Some technical metadata was removed, such as an editing history or that of pictures. "
        "The title, author and dates stay."
    ),
)


def conform_metadata(document: Document, part: int) -> None:
    settle_claims(document)
    usual = {name: values[0] for name, values in read_properties(document).items() if values}
    kept: dict[str, str | list[str] | None] = {name: xmp.read(document, name) for name in _KEPT}
    for name, key in _FROM_INFO.items():
        kept[name] = as_text(document.info.get(key)) or kept[name]
    kept["xmp:CreateDate"] = _creation_date(document)
    known = set(map(xmp.split, (*_KEPT, *_REWRITTEN)))
    others = [it for it in xmp.properties(document) if (it.namespace, it.name) not in known]
    others = [it for it in others if it.namespace != xmp.NAMESPACES["pdfaExtension"]]
    custom = [it for it in others if it.value is not None and not _PREDEFINED.match(it.namespace)]
    if part == 2:  # The XML that these announce is about to go.
        custom = [it for it in custom if not _E_INVOICE.match(it.namespace)]
    declared = _with_extension_schemas(custom, xmp.schemas(document))
    holders = [it for it in dictionaries(document) if as_stream(it.get("/Metadata")) is not None]
    if len(custom) < len(others) or any(it is not document.catalog for it in holders):
        document.notify(METADATA_REDUCED)
    for holder in holders:
        del holder["/Metadata"]
    now = datetime.now(UTC).replace(microsecond=0)
    put(document.info, {"/ModDate": date_string(now)})
    xmp.start_packet(document, declared)
    claim = {"pdfaid:part": str(part), "pdfaid:conformance": "B", "dc:format": "application/pdf"}
    xmp.update(document, kept | claim)
    write_properties(document, usual)


def _creation_date(document: Document) -> str | None:
    if in_info := read_date(as_text(document.info.get("/CreationDate"))):
        return in_info.isoformat()
    return next(filter(_XMP_DATE.fullmatch, xmp.read(document, "xmp:CreateDate")), None)


def _with_extension_schemas(
    custom: list[xmp.XmpProperty], known: dict[str, xmp.ExtensionSchema]
) -> str:
    """Other schemas, such as an electronic invoice's, must be described in the file: 6.6.2.3.2."""
    by_schema: dict[str, dict[str, xmp.XmpProperty]] = defaultdict(dict)
    for member in custom:
        by_schema[member.namespace][member.name] = member
    descriptions, schemas, prefixes = [], [], {*xmp.NAMESPACES} - {"pdfuaid", "pdfx", "pdfxid"}
    for namespace, members in by_schema.items():
        prefix = next(iter(members.values())).prefix or "custom"
        while prefix in prefixes:
            prefix += "x"
        prefixes.add(prefix)
        values = {name: it.value or "" for name, it in members.items()}
        descriptions.append(xmp.description({prefix: namespace}, xmp.elements(prefix, values)))
        schema = known.get(namespace, xmp.ExtensionSchema(prefix, {}))
        about = {"schema": schema.title or prefix, "namespaceURI": namespace, "prefix": prefix}
        listed = "".join(
            _rdf_item(xmp.elements("pdfaProperty", _property_description(it, schema)))
            for it in members
        )
        listed = f"<pdfaSchema:property><rdf:Seq>{listed}</rdf:Seq></pdfaSchema:property>"
        schemas.append(_rdf_item(xmp.elements("pdfaSchema", about) + listed))
    if not schemas:
        return ""
    used = {it: xmp.NAMESPACES[it] for it in ("pdfaExtension", "pdfaSchema", "pdfaProperty")}
    bag = f"<pdfaExtension:schemas><rdf:Bag>{''.join(schemas)}</rdf:Bag></pdfaExtension:schemas>"
    return "".join(descriptions) + xmp.description(used, bag)


def _property_description(name: str, schema: xmp.ExtensionSchema) -> dict[str, str]:
    description = schema.descriptions.get(name) or name
    return {"name": name, "valueType": "Text", "category": "external", "description": description}


def _rdf_item(content: str) -> str:
    return f'<rdf:li rdf:parseType="Resource">{content}</rdf:li>'
