"""Embedded files (ISO 32000, 7.11.4): attached to the whole document, or to a page."""

import mimetypes
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import PurePosixPath

from lembar.base.files import InputFile
from lembar.pdf.document.document import Document
from lembar.pdf.document.graph import dictionaries
from lembar.pdf.syntax.objects import (
    Dictionary,
    Name,
    Stream,
    as_bytes,
    as_dict,
    as_stream,
    as_text,
    build,
    dicts_in,
    ensure_dict,
    put,
    text,
)
from lembar.pdf.syntax.trees import name_tree, read_name_tree

_NAME_KEYS = ("/UF", "/F", "/Unix", "/DOS", "/Mac")


@dataclass(frozen=True)
class EmbeddedFile:
    name: str
    """Without any folders. It may be empty."""
    stream: Stream
    page: int | None


def embedded_files(document: Document) -> list[EmbeddedFile]:
    """Each once, however many places list it."""
    found: dict[int, EmbeddedFile] = {}
    for specification, page in _specifications(document):
        if (stream := embedded_stream(specification)) is not None:
            found.setdefault(id(stream), EmbeddedFile(_name(specification), stream, page))
    return list(found.values())


def embedded_stream(specification: Dictionary) -> Stream | None:
    streams = (as_stream(as_dict(specification.get("/EF")).get(key)) for key in _NAME_KEYS)
    return next((stream for stream in streams if stream is not None), None)


def attach(document: Document, specifications: Iterable[Dictionary]) -> bool:
    """Lists files under the document. A name that is taken gets a number, and True is returned."""
    listed = _listed(document)
    present = {id(as_dict(entry)) for entry in listed.values()}
    taken = {_name(as_dict(entry)).casefold() for entry in listed.values()}
    renamed = False
    for specification in specifications:
        if id(specification) in present:
            continue
        wanted = _name(specification) or "attachment"
        name = next(
            name
            for name in _numbered(wanted)
            if name.casefold() not in taken and as_bytes(text(name)) not in listed
        )
        renamed |= name != wanted
        taken.add(name.casefold())
        put(specification, {"/Type": Name.Filespec, "/UF": text(name), "/F": text(name)})
        listed[as_bytes(text(name))] = document.add(specification)
    put(ensure_dict(document.catalog, "/Names"), {"/EmbeddedFiles": name_tree(listed)})
    return renamed


def _listed(document: Document) -> dict[bytes, object]:
    return read_name_tree(as_dict(document.catalog.get("/Names")).get("/EmbeddedFiles"))


def _specifications(document: Document) -> Iterator[tuple[Dictionary, int | None]]:
    for entry in [*_listed(document).values(), *dicts_in(document.catalog.get("/AF"))]:
        yield as_dict(entry), None
    for index, page in enumerate(document.pages):
        for holder in (page, *dicts_in(page.get("/Annots"))):
            for specification in (*dicts_in(holder.get("/FS")), *dicts_in(holder.get("/AF"))):
                yield specification, index


def _name(specification: Dictionary) -> str:
    path = next(filter(None, (as_text(specification.get(key)) for key in _NAME_KEYS)), "")
    return path.replace("\\", "/").rpartition("/")[2].strip()


def _numbered(name: str) -> Iterator[str]:
    yield name
    path = PurePosixPath(name)
    for number in count(2):
        yield f"{path.stem} ({number}){path.suffix}"


_SAMPLE_BYTES = 100_000
_WORTHWHILE_RATIO = 0.9
"""Of a compressed sample's size to its own."""


def file_specification(document: Document, file: InputFile) -> Dictionary:
    data = file.read()
    media_type = mimetypes.guess_type(file.name)[0] or "application/octet-stream"
    now = text(f"{datetime.now(UTC):D:%Y%m%d%H%M%SZ}")
    entries = {
        "/Type": Name.EmbeddedFile,
        "/Subtype": Name(f"/{media_type}"),
        "/Params": {"/Size": len(data), "/ModDate": now},
    }
    stream = document.add_stream(data, entries, compress=_is_compressible(data))
    return build({"/UF": text(file.name), "/EF": {"/F": stream, "/UF": stream}})


def _is_compressible(data: bytes) -> bool:
    """Photos, videos and archives are not, and trying would take long."""
    sample = data[:_SAMPLE_BYTES]
    return len(zlib.compress(sample, 1)) < _WORTHWHILE_RATIO * len(sample)


def file_specifications(document: Document) -> list[Dictionary]:
    candidates = (entries for entries in dictionaries(document) if "/EF" in entries)
    return [entries for entries in candidates if embedded_stream(entries) is not None]


def name_of(file: Dictionary) -> str:
    return as_text(file.get("/UF")) or as_text(file.get("/F"))
