"""Judges whether Microsoft's programs would open a Word, PowerPoint or Excel file.

openxml-audit checks the markup against the schemas of Microsoft's Open XML SDK, which are those of
ECMA-376 with Office's own limits. The rest is what those schemas cannot say.
"""

import io
import posixpath
import re
import tempfile
import zipfile
from collections import Counter
from pathlib import Path

from lxml import etree
from openxml_audit import FileFormat, OpenXmlValidator
from PIL import Image

_RELATIONSHIPS = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_URI = re.compile(r"[a-z]+:(?:[\w\-.~:/?\[\]@!$&'()*+,;=]|%[0-9A-Fa-f]{2})+(?:#[^#\s]*)?", re.ASCII)
_EXTENSIONS = {"word/": ".docx", "ppt/": ".pptx", "xl/": ".xlsx"}
_LONGEST_ADDRESS = 2083
_LARGEST_WORD_PAGE = 31_680
"""22 inches, in twentieths of a point."""
_MOST_WORD_COLUMNS = 63
_MOST_SLIDE_TABLE_LINES = 75


def assert_valid(file):
    """Of a path, or of bytes."""
    data = file if isinstance(file, bytes) else Path(file).read_bytes()
    package = zipfile.ZipFile(io.BytesIO(data))
    faults = [*_package_faults(package), *_schema_faults(data, package.namelist())]
    assert not faults, "\n".join(list(dict.fromkeys(faults))[:20])


def _schema_faults(data, names):
    extension = next(it for top, it in _EXTENSIONS.items() if any(n.startswith(top) for n in names))
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, f"file{extension}")).write_bytes(data)
        result = OpenXmlValidator(file_format=FileFormat.OFFICE_2019).validate(path)
    return [str(it) for it in result.errors if it.severity.value == "error"]


def _package_faults(package):
    names = package.namelist()
    yield from (f"{it} comes twice" for it in _repeated(map(str.lower, names)))
    types = etree.fromstring(package.read("[Content_Types].xml"))
    extensions = {it.get("Extension") for it in types} - {"xml"}
    overridden = {it.get("PartName")[1:] for it in types if it.get("PartName")}
    yield from (f"{it} has a type but is missing" for it in overridden - set(names))
    for name in set(names) - {"[Content_Types].xml"}:
        if name not in overridden and name.rpartition(".")[2] not in extensions:
            yield f"{name} has no content type"
        if name.endswith(".rels"):
            yield from _relationship_faults(package, name)
        elif name.endswith(".xml"):
            yield from (f"{name}: {it}" for it in _markup_faults(package, name))
        elif name.endswith((".png", ".jpeg")):
            picture = Image.open(io.BytesIO(package.read(name)))
            if picture.format.lower() != name.rpartition(".")[2]:
                yield f"{name} is a {picture.format}"


def _relationship_faults(package, name):
    listed, base = etree.fromstring(package.read(name)), name.rpartition("_rels/")[0]
    yield from (f"{name}: {it} comes twice" for it in _repeated(it.get("Id") for it in listed))
    for relationship in listed:
        target = relationship.get("Target")
        if relationship.get("TargetMode") == "External":
            if not _URI.fullmatch(target) or len(target) > _LONGEST_ADDRESS:
                yield f"{name}: {target!r} is no URI"
        elif posixpath.normpath(posixpath.join("/", base, target))[1:] not in package.namelist():
            yield f"{name}: {target} is missing"


def _markup_faults(package, name):
    root, (folder, file) = etree.fromstring(package.read(name)), posixpath.split(name)
    related = posixpath.join(folder, "_rels", f"{file}.rels")
    listed = etree.fromstring(package.read(related)) if related in package.namelist() else []
    known = {"", *(it.get("Id") for it in listed)}
    for element in root.iter(etree.Element):
        for key, value in element.items():
            if key.startswith(_RELATIONSHIPS) and value not in known:
                yield f"no relationship {value}"
    for fallback in list(root.iter("{*}Fallback")):
        fallback.getparent().remove(fallback)
    identified = "{*}cNvPr" if name.startswith("ppt/") else "{*}docPr"
    yield from (
        f"id {it} comes twice" for it in _repeated(n.get("id") for n in root.iter(identified))
    )
    yield from _limit_faults(root)


def _limit_faults(root):
    for size in root.iter(f"{_W}pgSz"):
        if max(int(size.get(f"{_W}{side}")) for side in "wh") > _LARGEST_WORD_PAGE:
            yield "a page is over 22 inches"
    if any(len(it) > _MOST_WORD_COLUMNS for it in root.iter(f"{_W}tblGrid")):
        yield "a table has over 63 columns"
    if any(it[-1].tag != f"{_W}p" for it in root.iter(f"{_W}tc") if it[-1].tag != f"{_W}sdt"):
        yield "a cell does not end in a paragraph"
    for table in root.iterfind(".//{*}graphicData/{*}tbl"):
        rows, columns = table.findall("{*}tr"), len(table.find("{*}tblGrid"))
        if max(len(rows), columns) > _MOST_SLIDE_TABLE_LINES:
            yield "a table has over 75 rows or columns"
        if any(len(it.findall("{*}tc")) != columns for it in rows):
            yield "a row does not have a cell for each column"


def _repeated(values):
    return [value for value, count in Counter(values).items() if count > 1]
