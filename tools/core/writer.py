"""The pass-through writer.

It walks from the catalog. An object that nothing has parsed is copied as bytes with its
references renumbered, and stream data is never decoded. So whatever is reachable survives, and
whatever is not, such as a deleted page or an earlier revision, is gone.
"""

import os
from collections.abc import Iterator
from itertools import compress
from operator import not_
from typing import Any, Protocol

from pypdf.generic import DictionaryObject, StreamObject

from tools.core import conformance, input_notices, signatures
from tools.core.document import Document
from tools.core.messages import _
from tools.core.numbering import Numbering
from tools.core.objects import as_bytes, put
from tools.core.outcomes import Refusal
from tools.core.page_tree import write_pages
from tools.core.syntax.packing import Packer
from tools.core.syntax.scanner import split_at_references, split_plain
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
    stores = [*writer.numbering.stores, *document.reroutings, document.store]
    input_notices.report(document, stores, is_protected=encryption is not None)


def document_bytes(document: Document) -> bytes:
    return b"".join(write_document(document))


def saved_size(document: Document) -> int:
    """How many bytes the file would have, found without reading any stream's data."""
    *_steps, packer = _Writer(document, None).steps()
    return packer.size


def _prepare(document: Document) -> None:
    if not document.pages:
        raise Refusal("no_pages_left", _("No page would be left. Keep at least one."))
    signatures.remove_signatures(document)
    put(
        document.catalog,
        {"/Type": "/Catalog", "/Pages": write_pages(document.store, document.pages)},
    )


def _which_are_simple(bodies: list[bytes]) -> list[bool]:
    """Those with no string, comment or signature, in which every reference is plain to see."""

    def is_simple(body: bytes) -> bool:
        return b"(" not in body and b"%" not in body and b"/ByteRange" not in body

    if is_simple(b"".join(bodies)):
        return list(map(bool, bodies))
    return [bool(body) and is_simple(body) for body in bodies]


class _Writer:
    """Takes a store's waiting objects together, so that the loops over them run in C."""

    def __init__(self, document: Document, encryption: Encryption | None) -> None:
        _prepare(document)
        self._document = document
        self._encryption = encryption
        encrypt = encryption.encrypt if encryption else None
        claims = conformance.settle_claims(document)
        if encryption or conformance.allows_object_streams(claims):
            version = max(document.version, "1.7" if encryption else "1.5")
            self._packer = Packer(version, use_object_streams=True, encrypt=encrypt)
        else:
            self._packer = Packer(document.version, use_object_streams=False)
        self.numbering = Numbering(document, self._packer.new_numbers)
        # A string in an object stream is encrypted with the stream, not by itself.
        self._plain = Serializer(self.numbering.refer)
        self._encrypted = Serializer(self.numbering.refer, encrypt)

    def steps(self) -> Iterator[Packer]:
        """Pauses whenever the packer has a chunk to give."""
        trailer = self._trailer_entries()
        for store, numbers, new_numbers in self.numbering.batches():
            bodies = list(map(store.verbatim.__getitem__, numbers))
            is_simple = _which_are_simple(bodies)
            if any(is_simple):
                # None of them holds a per cent sign, so that can keep them apart.
                pieces = split_plain(b"%".join(compress(bodies, is_simple)))
                renumbered = self.numbering.renumbered(store, pieces).split(b"%")
                self._packer.add(list(compress(new_numbers, is_simple)), renumbered)
            for number, new_number in compress(
                zip(numbers, new_numbers, strict=True), map(not_, is_simple)
            ):
                self._write_one(store, number, new_number)
                if self._packer.has_chunk:
                    yield self._packer
        self._packer.finish(trailer)
        yield self._packer

    def _write_one(self, store: ObjectStore, number: int, new_number: int) -> None:
        body = store.verbatim[number]
        stream = None if self._encryption else store.verbatim.streams.get(number)
        if stream:
            dictionary = self.numbering.renumbered(store, split_plain(stream[0]))
            self._packer.add_stream(new_number, dictionary, stream[1])
        elif body and b"/ByteRange" not in body and (pieces := split_at_references(body)):
            self._packer.add([new_number], [self.numbering.renumbered(store, pieces)])
        else:
            self._write_parsed(store.get_object(number), new_number)

    def _write_parsed(self, value: Any, number: int) -> None:
        if isinstance(value, StreamObject):
            data = value.content if isinstance(value, StoredStream) else value._data
            self._packer.add_stream(number, self._encrypted.body(value), data)
        elif value is self._document.catalog and self._encryption:
            # The standard keeps it out of object streams in some encrypted files.
            self._packer.add_unpacked(number, self._encrypted.body(value))
        else:
            value = signatures.without_stray_signature(self._document, value)
            self._packer.add([number], [self._plain.body(value)])

    def _trailer_entries(self) -> bytes:
        document = self._document
        entries = b"/Root" + self.numbering.refer(document.catalog.indirect_reference)
        if document.info:
            entries += b"/Info" + self.numbering.refer(document.add(document.info))
        if self._encryption:
            (number,) = self._packer.new_numbers(1)
            self._packer.add_unpacked(number, self._plain.body(self._encryption.dictionary))
            entries += b"/Encrypt %d 0 R" % number
        revision = os.urandom(16)
        lasting = as_bytes(document.identifier) or revision
        return entries + b"/ID[<%b><%b>]" % (lasting.hex().encode(), revision.hex().encode())
