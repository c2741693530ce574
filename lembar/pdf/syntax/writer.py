"""The pass-through writer, which saves a file whole or appends an update (ISO 32000, 7.5.6).

A whole save walks from the catalog. An object that nothing has parsed is copied as bytes, and
stream data is never decoded. So whatever is reachable survives, and whatever is not, such as a
deleted page or an earlier revision, is gone. The file that gives most keeps its object numbers,
and an object stream of it whose every member survives unchanged is copied as it is.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, filterfalse
from operator import not_
from typing import Any, Protocol

from lembar.pdf.syntax.byte_source import ByteSpan
from lembar.pdf.syntax.numbering import Base, Numbering, Router, UpdateNumbering
from lembar.pdf.syntax.objects import (
    Dictionary,
    Reference,
    Stream,
    as_int,
    build,
    resolve,
)
from lembar.pdf.syntax.packing import QUICK_EFFORT, Packer
from lembar.pdf.syntax.serializer import Encrypt, Serializer, serialize_resolved
from lembar.pdf.syntax.store import FIRST_ADDED, ObjectStore
from lembar.pdf.syntax.streams import encoded_data

_MOST_NUMBERS_PER_OBJECT = 2
"""A file whose numbers are sparser would have its cross-reference stream mostly empty."""


class Encryption(Protocol):
    @property
    def entries(self) -> Dictionary:
        """The file's `/Encrypt` dictionary."""

    @property
    def identifier(self) -> bytes | None:
        """The first half of the file's ID, if the key depends on it."""

    def encrypter(self, number: int, generation: int, stream: Dictionary | None = None) -> Encrypt:
        """For an object's strings, or for the data of its `stream`."""

    def fits_as_stored(self, stream: Stream, number: int, generation: int) -> bool:
        """Whether its data is already encrypted as it has to be under this number."""


@dataclass(frozen=True)
class SaveOptions:
    incremental: bool = False
    """The original bytes and then what changed, with the file's own kind of xref and encryption."""
    encryption: Encryption | None = None
    """For a whole save: a new one, or an opened file's `decryption`."""
    object_streams: bool = True
    """For a whole save. A standard that the file conforms to may forbid them all the same."""
    effort: int = QUICK_EFFORT
    """Deflate's level for them. With any but the usual one, all are packed afresh."""


@dataclass(frozen=True)
class Contents:
    """What is to be saved."""

    store: ObjectStore
    router: Router
    root: Reference
    info: Reference | None
    identifier: bytes
    version: str
    sources: Sequence[ObjectStore]
    """Those of whose files most pages are saved."""
    view: Callable[[Any], Any]
    """Gives each parsed object as it is to be written."""


class Writer:
    """Takes a store's waiting objects together, as a loop in Python for each would be slow."""

    def __init__(self, contents: Contents, options: SaveOptions) -> None:
        self._contents, store = contents, contents.store
        self._is_update = options.incremental
        self._encryption = store.decryption if options.incremental else options.encryption
        self._base = base = _base(contents, options)
        self._packer = (
            _update_packer(store) if self._is_update else _packer(contents, options, base)
        )
        numbering = UpdateNumbering if self._is_update else Numbering
        self.numbering = numbering(store, contents.router, self._packer.new_numbers, base)
        self._plain = Serializer(self.numbering.refer).body
        self._base_bodies: dict[int, bytes] = {}
        """By number, until it is known which of the base's object streams are still right."""

    def steps(self) -> Iterator[Packer]:
        """Pauses whenever the packer has a chunk to give."""
        trailer, packer = self._trailer_entries(), self._packer
        if self._is_update:
            self._write_changes()
        for store, numbers in self.numbering.batches():
            new_numbers = self.numbering.stores[store]
            for number in numbers if self._is_update else self._copy(store, numbers):
                self._write_parsed(store.get_object(number), new_numbers[number])
                if packer.has_chunk:
                    yield packer
            if packer.has_chunk:
                yield packer
        if self._base:
            packer.add_reusing(self._base_bodies, self._base.store.object_streams.values())
        packer.finish(trailer)
        yield packer

    def _write_changes(self) -> None:
        store, router = self._contents.store, self._contents.router
        stored = (Reference(store, number) for number in store.page_tree if number < FIRST_ADDED)
        gone = {node.number for node in stored if not router.destination(node)}
        for number in gone:
            self._packer.free(number, store.generation(number))
        for number in store.changed(self._contents.view):
            if number not in gone:
                self._write_parsed(store.get_object(number), number, store.generation(number))

    def _copy(self, store: ObjectStore, numbers: list[int]) -> list[int]:
        """Gives those that are left, as they have been parsed or need to be."""
        bodies = store.bodies(numbers)
        plain, others = list(compress(numbers, bodies)), list(compress(numbers, map(not_, bodies)))
        stored = {} if self._encryption else store.verbatim.streams
        streams = {number: stored[number] for number in others if number in stored}
        if not plain and not streams:
            return others
        # Both kinds are renumbered in one call, as a part of a split has many small batches.
        dictionaries = [dictionary for dictionary, _data in streams.values()]
        copies = self.numbering.renumbered(store, [*filter(None, bodies), *dictionaries])
        self._add_copies(store, plain, copies[: len(plain)])
        new_numbers = self.numbering.stores[store]
        for number, dictionary in zip(streams, copies[len(plain) :], strict=True):
            if dictionary:
                self._packer.add_stream(new_numbers[number], dictionary, streams[number][1])
        doubtful = [] if all(copies) else compress([*plain, *streams], map(not_, copies))
        return [*filterfalse(streams.__contains__, others), *doubtful]

    def _add_copies(self, store: ObjectStore, numbers: list[int], copies: list[bytes]) -> None:
        """Leaves out the empty ones."""
        new_numbers = list(map(self.numbering.stores[store].__getitem__, compress(numbers, copies)))
        if self._base and store is self._base.store:
            self._base_bodies.update(zip(new_numbers, filter(None, copies), strict=True))
        else:
            self._packer.add(new_numbers, list(filter(None, copies)))

    def _write_parsed(self, value: Any, number: int, generation: int = 0) -> None:
        encryption, written = self._encryption, self._plain
        if encryption:
            written = Serializer(
                self.numbering.refer, encryption.encrypter(number, generation)
            ).body
        if isinstance(value, Stream):
            data = value.stored
            if not encryption:
                data = encoded_data(value) if value.decrypt else data
            elif not encryption.fits_as_stored(value, number, generation):
                data = encryption.encrypter(number, generation, value)(encoded_data(value))
            self._packer.add_stream(number, written(value), data, generation)
        elif self._is_update or (encryption and value is resolve(self._contents.root)):
            # The standard keeps the catalog out of object streams in some encrypted files.
            body = written(self._contents.view(value))
            self._packer.add_unpacked(number, body, generation)
        else:
            # A string in an object stream is encrypted with the stream, not by itself.
            self._packer.add([number], [self._plain(self._contents.view(value))])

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


def _base(contents: Contents, options: SaveOptions) -> Base | None:
    """Gaps in the numbers cost next to nothing in a cross-reference stream, but not in a table."""
    is_packed_as_usual = options.object_streams and options.effort == QUICK_EFFORT
    if options.incremental or not is_packed_as_usual:
        return None
    # Under their own numbers and their own lock, its streams need not be decrypted.
    locked_alike = (it for it in contents.sources if it.decryption is options.encryption)
    sound = [it for it in locked_alike if it.xref and not it.repairs]
    store = max(sound, key=lambda it: len(it.locations), default=None)
    if store is None:
        return None
    size = max(store.locations, default=0) + 1
    return Base(store, size) if size <= _MOST_NUMBERS_PER_OBJECT * len(store.locations) else None


def _packer(contents: Contents, options: SaveOptions, base: Base | None) -> Packer:
    encryption = options.encryption
    packs = options.object_streams or encryption is not None
    version = max(contents.version, "1.7" if encryption else "1.5" if packs else "")
    header = b"%%PDF-%b\n%%\xe2\xe3\xcf\xd3" % version.encode()
    encrypter = (lambda number: encryption.encrypter(number, 0, Stream())) if encryption else None
    return Packer(
        header,
        xref_stream=packs,
        object_streams=packs,
        encrypter=encrypter,
        effort=options.effort,
        first_number=base.size if base else 1,
    )


def _update_packer(store: ObjectStore) -> Packer:
    assert store.xref
    size = max(as_int(store.trailer.get("/Size")), max(store.locations) + 1)
    original = ByteSpan(store.source, 0, store.source.size)
    return Packer(original, xref_stream=store.xref.is_stream, first_number=size)
