"""The pass-through writer, which saves a file whole or appends an update (ISO 32000, 7.5.6).

A whole save walks from the catalog. An object that nothing has parsed is copied as bytes with its
references renumbered, and stream data is never decoded. So whatever is reachable survives, and
whatever is not, such as a deleted page or an earlier revision, is gone.
"""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import compress
from operator import not_
from typing import Any, Protocol

from lembar.pdf.syntax.byte_source import Span
from lembar.pdf.syntax.numbering import Numbering, Router
from lembar.pdf.syntax.objects import (
    Dictionary,
    Reference,
    Stream,
    as_int,
    build,
    resolve,
)
from lembar.pdf.syntax.packing import QUICK_EFFORT, Packer
from lembar.pdf.syntax.serializer import Encrypt, Serializer, serialize, serialize_resolved
from lembar.pdf.syntax.store import FIRST_ADDED, ObjectStore
from lembar.pdf.syntax.streams import encoded_data


class Encryption(Protocol):
    @property
    def entries(self) -> Dictionary:
        """The file's `/Encrypt` dictionary."""

    @property
    def identifier(self) -> bytes | None:
        """The first half of the file's ID, if the key depends on it."""

    def encrypter(self, number: int, generation: int, stream: Dictionary | None = None) -> Encrypt:
        """For an object's strings, or for the data of its `stream`."""


@dataclass(frozen=True)
class SaveOptions:
    incremental: bool = False
    """The original bytes and then what changed, with the file's own kind of xref and encryption."""
    encryption: Encryption | None = None
    """For a whole save: a new one, or an opened file's `decryption`."""
    object_streams: bool = True
    """For a whole save. A standard that the file conforms to may forbid them all the same."""
    effort: int = QUICK_EFFORT
    """Deflate's level for them."""


@dataclass(frozen=True)
class Contents:
    """What is to be saved."""

    store: ObjectStore
    router: Router
    root: Reference
    info: Reference | None
    identifier: bytes
    version: str
    view: Callable[[Any], Any]
    """Gives each parsed object as it is to be written."""


class Writer:
    """Takes a store's waiting objects together, so that the loops over them run in C."""

    def __init__(self, contents: Contents, options: SaveOptions) -> None:
        self._contents, store = contents, contents.store
        self._is_update = options.incremental
        self._encryption = store.decryption if options.incremental else options.encryption
        self._packer = _update_packer(store) if options.incremental else _packer(contents, options)
        self.numbering = Numbering(
            store, contents.router, self._packer.new_numbers, keeps_numbers=options.incremental
        )

    def steps(self) -> Iterator[Packer]:
        """Pauses whenever the packer has a chunk to give."""
        trailer = self._trailer_entries()
        if self._is_update:
            self._write_changes()
        for store, numbers, new_numbers in self.numbering.batches():
            left = (
                list(zip(numbers, new_numbers, strict=True))
                if self._is_update
                else self._copy(store, numbers, new_numbers)
            )
            streams = {} if self._is_update or self._encryption else self._streams(store, left)
            for number, new_number in left:
                if number in streams:
                    self._packer.add_stream(new_number, *streams[number])
                else:
                    self._write_parsed(store.get_object(number), new_number)
                if self._packer.has_chunk:
                    yield self._packer
        self._packer.finish(trailer)
        yield self._packer

    def _write_changes(self) -> None:
        store, router = self._contents.store, self._contents.router
        stored = (Reference(store, number) for number in store.page_tree if number < FIRST_ADDED)
        gone = {node.number for node in stored if not router.destination(node)}
        for number in gone:
            self._packer.free(number, store.generation(number))
        for number in store.changed(self._contents.view):
            if number not in gone:
                self._write_parsed(store.get_object(number), number, store.generation(number))

    def _copy(self, store: ObjectStore, old: list[int], new: list[int]) -> list[tuple[int, int]]:
        """Gives the numbers of those that are left: streams, and what needs a parse."""
        bodies = store.bodies(old)
        if not any(bodies):
            return list(zip(old, new, strict=True))
        copies = self.numbering.renumbered(store, bodies)
        self._packer.add(list(compress(new, copies)), list(filter(None, copies)))
        return list(compress(zip(old, new, strict=True), map(not_, copies)))

    def _streams(
        self, store: ObjectStore, left: list[tuple[int, int]]
    ) -> dict[int, tuple[bytes, Span]]:
        """The new dictionary and the data of each stream that needs no parse."""
        stored = store.verbatim.streams
        numbers = [number for number, _new in left if number in stored]
        if not numbers:
            return {}
        copies = self.numbering.renumbered(store, [stored[number][0] for number in numbers])
        return {n: (copy, stored[n][1]) for n, copy in zip(numbers, copies, strict=True) if copy}

    def _write_parsed(self, value: Any, number: int, generation: int = 0) -> None:
        encryption, written = self._encryption, self._plain
        if encryption:
            written = Serializer(
                self.numbering.refer, encryption.encrypter(number, generation)
            ).body
        if isinstance(value, Stream):
            data = encoded_data(value) if encryption or value.decrypt else value.stored
            if encryption and isinstance(data, bytes):
                data = encryption.encrypter(number, generation, value)(data)
            self._packer.add_stream(number, written(value), data, generation)
        elif self._is_update or (encryption and value is resolve(self._contents.root)):
            # The standard keeps the catalog out of object streams in some encrypted files.
            body = written(self._contents.view(value))
            self._packer.add_unpacked(number, body, generation)
        else:
            # A string in an object stream is encrypted with the stream, not by itself.
            self._packer.add([number], [self._plain(self._contents.view(value))])

    def _plain(self, value: Any) -> bytes:
        return serialize(value, self.numbering.refer)

    def _trailer_entries(self) -> bytes:
        contents, store = self._contents, self._contents.store
        revision = os.urandom(16)
        entries: dict[str, object] = {"/Root": contents.root, "/Info": contents.info}
        lasting = contents.identifier or revision
        if self._is_update and store.xref:
            entries |= {"/Prev": store.xref.offset, "/Encrypt": store.trailer.get("/Encrypt")}
        if self._encryption and self._encryption.identifier is not None:
            lasting = self._encryption.identifier
        written = self._plain(build(entries))[2:-2]
        if self._encryption and not self._is_update:
            (number,) = self._packer.new_numbers(1)
            self._packer.add_unpacked(number, serialize_resolved(self._encryption.entries))
            written += b"/Encrypt %d 0 R" % number
        return written + b"/ID[<%b><%b>]" % (lasting.hex().encode(), revision.hex().encode())


def _packer(contents: Contents, options: SaveOptions) -> Packer:
    encryption = options.encryption
    packs = options.object_streams or encryption is not None
    version = max(contents.version, "1.7" if encryption else "1.5" if packs else "")
    header = b"%%PDF-%b\n%%\xe2\xe3\xcf\xd3" % version.encode()
    encrypter = (lambda number: encryption.encrypter(number, 0, Stream())) if encryption else None
    return Packer(
        header, xref_stream=packs, object_streams=packs, encrypter=encrypter, effort=options.effort
    )


def _update_packer(store: ObjectStore) -> Packer:
    assert store.xref
    size = max(as_int(store.trailer.get("/Size")), max(store.locations) + 1)
    original = Span(store.source, 0, store.source.size)
    return Packer(original, xref_stream=store.xref.is_stream, first_number=size)
