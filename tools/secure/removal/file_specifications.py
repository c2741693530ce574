"""Embedded files under any object at all. `core.embedded_files` lists those that viewers show."""

from pypdf.generic import DictionaryObject

from tools.core.document import Document
from tools.core.embedded_files import embedded_stream
from tools.core.objects import as_text
from tools.secure.removal.graph import dictionaries


def file_specifications(document: Document) -> list[DictionaryObject]:
    candidates = (entries for entries in dictionaries(document) if "/EF" in entries)
    return [entries for entries in candidates if embedded_stream(entries) is not None]


def name_of(file: DictionaryObject) -> str:
    return as_text(file.get("/UF")) or as_text(file.get("/F"))
