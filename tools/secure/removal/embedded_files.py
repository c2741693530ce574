"""The files that a document carries, wherever it keeps them."""

from pypdf.generic import DictionaryObject, StreamObject

from tools.core.document import Document
from tools.core.objects import as_dict, as_stream, as_text
from tools.secure.removal.graph import dictionaries


def embedded_files(document: Document) -> list[DictionaryObject]:
    """Their file specifications."""
    return [entries for entries in dictionaries(document) if streams_of(entries)]


def streams_of(file: DictionaryObject) -> list[StreamObject]:
    versions = as_dict(file.get("/EF"))
    streams = (as_stream(versions.get(key)) for key in ("/F", "/UF", "/DOS", "/Mac", "/Unix"))
    return list({id(stream): stream for stream in streams if stream is not None}.values())


def name_of(file: DictionaryObject) -> str:
    return as_text(file.get("/UF")) or as_text(file.get("/F"))
