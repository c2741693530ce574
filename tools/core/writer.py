"""The pass-through writer.

It walks from the catalog. An object that nothing has parsed is copied as bytes with its
references renumbered, and stream data is never decoded. So whatever is reachable survives, and
whatever is not, such as a deleted page or an earlier revision, is gone.
"""

import os
from collections import deque
from collections.abc import Iterator
from typing import Any, Protocol

from pypdf.generic import DictionaryObject, IndirectObject, StreamObject

from tools.core import conformance, input_notices, signatures
from tools.core.document import Document, Router
from tools.core.messages import _
from tools.core.objects import as_bytes, put
from tools.core.outcomes import InvalidInput
from tools.core.page_tree import write_pages
from tools.core.syntax.packing import Packer
from tools.core.syntax.serializer import Serializer
from tools.core.syntax.store import ObjectStore
from tools.core.syntax.stored import StoredStream


class Encryption(Protocol):
    """A cipher whose key is the same for every object, as in AES-256."""

    @property
    def dictionary(self) -> DictionaryObject:
        """The file's `/Encrypt` entry."""

    def encrypt(self, data: bytes) -> bytes:
        """One string, or the data of one stream."""


def write_document(document: Document, *, encryption: Encryption | None = None) -> Iterator[bytes]:
    """The file in chunks. Its notices are on the document once the last has been taken."""
    writer = _Writer(document, encryption)
    for packer in writer.steps():
        yield from packer.take_chunks()
    stores = [*writer.stores, *document.reroutings, document.store]
    input_notices.report(document, stores, is_protected=encryption is not None)


def document_bytes(document: Document) -> bytes:
    return b"".join(write_document(document))


def saved_size(document: Document) -> int:
    """How many bytes the file would have, found without reading any stream's data."""
    *_steps, packer = _Writer(document, None).steps()
    return packer.size


def _prepare(document: Document) -> None:
    if not document.pages:
        raise InvalidInput(_("No page would be left. Keep at least one."))
    signatures.remove_signatures(document)
    put(
        document.catalog,
        {"/Type": "/Catalog", "/Pages": write_pages(document.store, document.pages)},
    )


class _References(dict[bytes, bytes]):
    """For one store: each object's number there, and the reference to it in the output."""

    def __init__(self, store: ObjectStore, writer: "_Writer") -> None:
        self._store = store
        self._writer = writer

    def __missing__(self, number: bytes) -> bytes:
        self[number] = self._writer.enlist(self._store, int(number), number)
        return self[number]


class _Writer:
    def __init__(self, document: Document, encryption: Encryption | None) -> None:
        _prepare(document)
        self._document = document
        self._encryption = encryption
        self._router = Router(document)
        self.stores: dict[ObjectStore, _References] = {}
        self._pending: deque[tuple[ObjectStore, int, int]] = deque()
        encrypt = encryption.encrypt if encryption else None
        # A string in an object stream is encrypted with the stream, not by itself.
        self._plain = Serializer(self._refer)
        self._of_streams = Serializer(self._refer, encrypt)
        if encryption or conformance.pdfa_part(document) != "1":
            version = max(document.version, "1.7" if encryption else "1.5")
            self._packer = Packer(version, use_object_streams=True, encrypt=encrypt)
        else:
            self._packer = Packer(document.version, use_object_streams=False)

    def steps(self) -> Iterator[Packer]:
        """Pauses whenever the packer has a chunk to give."""
        trailer = self._trailer_entries()
        while self._pending:
            self._write(*self._pending.popleft())
            if self._packer.has_chunk:
                yield self._packer
        self._packer.finish(trailer)
        yield self._packer

    def enlist(self, store: ObjectStore, number: int, spelling: bytes) -> bytes:
        """Gives an object its place in the output when it is first referred to."""
        target = self._router.destination(store, number)
        if target is None:
            return b" null"
        if target.pdf is not store or b"%d" % target.idnum != spelling:
            return self._refer(target)
        new_number = self._packer.new_number()
        self._pending.append((store, number, new_number))
        return b" %d 0 R" % new_number

    def _references(self, store: ObjectStore) -> _References:
        if store not in self.stores:
            self.stores[store] = _References(store, self)
        return self.stores[store]

    def _refer(self, target: Any) -> bytes:
        if type(target) is not IndirectObject:
            target = self._document.store.add(target)
        return self._references(target.pdf)[b"%d" % target.idnum]

    def _write(self, store: ObjectStore, number: int, new_number: int) -> None:
        verbatim = store.verbatim(number)
        if verbatim is None or (self._encryption and verbatim[1]):
            self._write_parsed(store.get_object(number), new_number)
            return
        pieces, span = verbatim
        if len(pieces) > 1:
            pieces[1::2] = map(self.stores[store].__getitem__, pieces[1::2])
        if span:
            self._packer.add_stream(new_number, b"".join(pieces), span)
        else:
            self._packer.add(new_number, b"".join(pieces))

    def _write_parsed(self, value: Any, number: int) -> None:
        if isinstance(value, StreamObject):
            data = value.content if isinstance(value, StoredStream) else value._data
            self._packer.add_stream(number, self._of_streams.body(value), data)
        elif value is self._document.catalog and self._encryption:
            # Acrobat does not find an encrypted file's catalog in an object stream.
            self._packer.add_unpacked(number, self._of_streams.body(value))
        else:
            self._packer.add(number, self._plain.body(value))

    def _trailer_entries(self) -> bytes:
        document = self._document
        entries = b"/Root" + self._refer(document.catalog.indirect_reference)
        if document.info:
            entries += b"/Info" + self._refer(document.add(document.info))
        if self._encryption:
            number = self._packer.new_number()
            self._packer.add_unpacked(number, self._plain.body(self._encryption.dictionary))
            entries += b"/Encrypt %d 0 R" % number
        revision = os.urandom(16)
        lasting = as_bytes(document.identifier) or revision
        return entries + b"/ID[<%b><%b>]" % (lasting.hex().encode(), revision.hex().encode())
