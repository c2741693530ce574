"""Writes an OPC package (ECMA-376 part 2): its parts, content types and relationships."""

import html
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO
from urllib.parse import quote, urlsplit

from lembar.pdf.content.colours import Rgb

SCHEMAS = "http://schemas.openxmlformats.org"
RELATIONSHIPS = f"{SCHEMAS}/officeDocument/2006/relationships"
DRAWING = f"{SCHEMAS}/drawingml/2006"
DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'

_TYPES = "application/vnd.openxmlformats"
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_RUN_TEXT = re.compile(r"<[wa]:t(?: [^>]*)?>([^<]*)")
_PARAGRAPH_END = re.compile("</[wa]:p>")
_DESCRIPTION = re.compile(' descr="([^"]*)"')
_EMUS_PER_POINT = 12700
_LONGEST_ADDRESS = 2048
_STRAY_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")
_HOST = re.compile(
    r"(?:[a-z0-9_][a-z0-9_-]{0,62}\.)*[a-z0-9_][a-z0-9_-]{0,62}\.?|[0-9a-f]*:[0-9a-f:.]+"
)
_MAILBOX = re.compile(rf"[^@,]+@(?:{_HOST.pattern})", re.IGNORECASE)


def escaped(text: str) -> str:
    return _NOT_IN_XML.sub("", text).translate(_ENTITIES)


def texts_in_markup(xml: str) -> list[str]:
    """Those of its paragraphs, and its pictures' alternative texts."""
    texts = ["".join(_RUN_TEXT.findall(it)) for it in _PARAGRAPH_END.split(xml)]
    return [html.unescape(it) for it in (*texts, *_DESCRIPTION.findall(xml))]


def link_target(address: str) -> str | None:
    """The address as a URI (RFC 3986), for Office refuses a whole file over one that is none.

    None if it cannot be made one, is too long, or would open something on the reader's machine.
    """
    try:
        scheme, authority, path, query, fragment = parts = urlsplit(address.strip())
        if scheme in ("http", "https", "ftp"):
            host = (parts.hostname or "").encode("idna").decode()
            if not _HOST.fullmatch(host):
                return None
            user = _in_uri(authority.rpartition("@")[0]).replace("@", "%40")
            host = f"[{host}]" if ":" in host else host
            start = f"//{user}{'@' * bool(user)}{host}{f':{parts.port}' if parts.port else ''}"
        elif scheme == "tel" or (scheme == "mailto" and _are_mailboxes(path := path.strip())):
            start = ""
        else:
            return None
    except ValueError:
        return None
    rest = "".join(
        mark + _in_uri(it) for mark, it in (("", path), ("?", query), ("#", fragment)) if it
    )
    target = f"{scheme}:{start}{rest}"
    return target if (start or rest) and len(target) <= _LONGEST_ADDRESS else None


def _are_mailboxes(listed: str) -> bool:
    return not listed or all(map(_MAILBOX.fullmatch, listed.split(",")))


def _in_uri(text: str) -> str:
    return quote(_STRAY_PERCENT.sub("%25", text), safe="%/:?@!$&'()*+,;=", errors="replace")


def emus(points: float) -> int:
    return round(points * _EMUS_PER_POINT)


def hex_colour(colour: Rgb) -> str:
    return bytes(round(255 * part) for part in colour).hex().upper()


class Relationships:
    """Those of one part."""

    def __init__(self) -> None:
        self._ids: dict[tuple[str, str], str] = {}

    def add(self, kind: str, target: str) -> str:
        """Gives its id."""
        return self._ids.setdefault((kind, target), f"rId{len(self._ids) + 1}")

    def __bool__(self) -> bool:
        return bool(self._ids)

    def __str__(self) -> str:
        listed = "".join(
            f'<Relationship Id="{name}" Target="{escaped(target)}" Type="'
            + (kind if "/" in kind else f"{RELATIONSHIPS}/{kind}")
            + ('" TargetMode="External"/>' if kind == "hyperlink" else '"/>')
            for (kind, target), name in self._ids.items()
        )
        return (
            f'<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{listed}</Relationships>'
        )


class PackageWriter:
    def __init__(self) -> None:
        self._file = io.BytesIO()
        self._zip = zipfile.ZipFile(self._file, "w")
        self._types: dict[str, str] = {}
        self._pictures: dict[bytes, str] = {}

    def add(self, name: str, kind: str, xml: str, related: Relationships | None = None) -> None:
        """`kind` is the end of its content type, such as `wordprocessingml.styles`."""
        with self.writing(name, kind, related) as part:
            part.write(xml.encode())

    @contextmanager
    def writing(
        self, name: str, kind: str, related: Relationships | None = None
    ) -> Iterator[IO[bytes]]:
        """For a part that is too long to hold. No other can be added meanwhile."""
        if kind:
            family = "" if kind.startswith("-") else "-officedocument."
            self._types[name] = f"{_TYPES}{family}{kind}+xml"
        with self._zip.open(_entry(name, zipfile.ZIP_DEFLATED), "w") as part:
            part.write(DECLARATION.encode())
            yield part
        if related:
            folder, slash, file = name.rpartition("/")
            self.add(f"{folder}{slash}_rels/{file}.rels", "", str(related))

    def add_picture(self, data: bytes, extension: str) -> str:
        """Gives its address. A picture that comes again is stored once."""
        return self._pictures.setdefault(data, f"/media/image{len(self._pictures) + 1}.{extension}")

    def finished(self, main_part: str, title: str) -> bytes:
        for data, address in self._pictures.items():
            self._zip.writestr(_entry(address[1:], zipfile.ZIP_STORED), data)
        self.add(
            "docProps/core.xml",
            "-package.core-properties",
            f'<cp:coreProperties xmlns:cp="{SCHEMAS}/package/2006/metadata/core-properties" '
            f'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>{escaped(title)}</dc:title>'
            "</cp:coreProperties>",
        )
        root = Relationships()
        root.add("officeDocument", main_part)
        root.add(
            f"{SCHEMAS}/package/2006/relationships/metadata/core-properties", "docProps/core.xml"
        )
        self.add("_rels/.rels", "", str(root))
        defaults = {
            "rels": f"{_TYPES}-package.relationships+xml",
            "xml": "application/xml",
            "png": "image/png",
            "jpeg": "image/jpeg",
        }
        types = [
            f'<Default Extension="{it}" ContentType="{kind}"/>' for it, kind in defaults.items()
        ]
        types += [
            f'<Override PartName="/{it}" ContentType="{kind}"/>' for it, kind in self._types.items()
        ]
        listed = f'<Types xmlns="{SCHEMAS}/package/2006/content-types">{"".join(types)}</Types>'
        self.add("[Content_Types].xml", "", listed)
        self._zip.close()
        return self._file.getvalue()


def _entry(name: str, compression: int) -> zipfile.ZipInfo:
    """Undated, so that the same input gives the same bytes."""
    entry = zipfile.ZipInfo(name)
    entry.compress_type = compression
    return entry
