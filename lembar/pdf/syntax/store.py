"""The objects of one document, by number: those in its file, and those added since."""

from collections.abc import Callable
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, Literal

from lembar.base import limits
from lembar.base.errors import DamagedFile
from lembar.pdf.syntax import recovery
from lembar.pdf.syntax.byte_source import ByteSource, ByteSpan
from lembar.pdf.syntax.object_streams import ObjectStream, read_object_stream
from lembar.pdf.syntax.objects import Array, Dictionary, Reference, Stream, as_dict, as_int, resolve
from lembar.pdf.syntax.parser import Parser
from lembar.pdf.syntax.stored import StoredObject, read_object, stream_span
from lembar.pdf.syntax.verbatim import Verbatim, usual_objects, without_length
from lembar.pdf.syntax.xref import (
    FREE,
    IN_FILE,
    IN_STREAM,
    UNLISTED,
    Location,
    XrefTable,
    read_xref,
)

if TYPE_CHECKING:
    from lembar.pdf.syntax.decryption import Decryption

_LONGEST_LENGTH = 12
"""In digits."""
_MOST_TOKENS_KEPT = 20_000
FIRST_ADDED = 10**10
"""Beyond any number that a file can refer to."""

Repair = Literal["header", "index", "lengths", "lost", "pages"]
"""What was wrong: junk before the header, offsets, stream lengths, missing objects or pages."""


class ObjectStore:
    """An object is parsed when it is first asked for, and from then on that model is the truth."""

    def __init__(self, source: ByteSource | None = None) -> None:
        self.source = source or ByteSource(b"")
        self.owner: object = None
        self.trailer = Dictionary()
        self.locations: dict[int, Location] = {}
        self.parsed: dict[int, Any] = {}
        self.verbatim = Verbatim(self._load_verbatim)
        self.xref: XrefTable | None = None
        """The file's own, unless it had to be reconstructed."""
        self.page_tree: set[int] = set()
        """The numbers of the file's pages and of the nodes above them."""
        self.finishers: dict[int, Callable[[Any], object]] = {}
        """What is to be done to an object as soon as it has been parsed."""
        self.decryption: Decryption | None = None
        self.repairs: set[Repair] = set()
        self.object_streams: dict[int, ObjectStream] = {}
        """Those that have been unpacked so far."""
        self._parser = Parser(self)
        self._unpacked_bytes = 0
        self._reconstructed: recovery.ReconstructedXref | None = None
        self._is_rebuilt = False
        self._read_in_clear: set[int] = set()
        self._next_number = FIRST_ADDED

    def read_xref(self, password: str | None) -> None:
        xref = self.xref = read_xref(self.source, self._parser)
        # Whatever was looked up before there was an index came out as null.
        self.parsed.clear()
        self.verbatim.clear()
        self.locations, self.trailer = xref.locations, xref.trailer
        self._unlock(password)

    def rebuild_xref(self, password: str | None) -> None:
        found = self._reconstruction()
        self.locations, self.trailer = dict(found.locations), found.trailer
        self._unlock(password)
        for container in found.object_streams:
            for number in self.members(container):
                if found.locations.get(number, UNLISTED)[1] < found.locations[container][1]:
                    self.locations[number] = (IN_STREAM, container)
        self._is_rebuilt = True

    def add(self, value: Any) -> Reference:
        self._next_number += 1
        return self._keep(self._next_number, value)

    def add_verbatim(self, body: bytes) -> Reference:
        """An object in the file's own syntax, to be parsed only if need be."""
        self._next_number += 1
        self.verbatim[self._next_number] = body
        return Reference(self, self._next_number)

    def get_object(self, number: int) -> Any:
        if number not in self.parsed:
            # An object that needs itself to be read, through its length say, finds null.
            self.parsed[number] = None
            try:
                value = self._parse(number)
            except RecursionError as error:
                raise limits.too_intricate() from error
            finally:
                del self.parsed[number]
            self._keep(number, value)
            if number in self.finishers:
                self.finishers.pop(number)(value)
        return self.parsed[number]

    def peek(self, number: int) -> Any:
        """For reading alone: an object that has not been parsed yet is not kept."""
        if len(self._parser) > _MOST_TOKENS_KEPT:
            self._parser = Parser(self)
        is_kept = number in self.parsed or number in self.finishers
        return self.get_object(number) if is_kept else self._parse(number)

    def bodies(self, numbers: list[int]) -> list[bytes]:
        """As `verbatim` has them. Asking for many at once is quicker."""
        verbatim = self.verbatim
        if self.decryption is None:
            missing = filterfalse(verbatim.__contains__, numbers)
            plain, streams = usual_objects(self.source, self.locations, missing)
            verbatim.update(plain)
            for number, body, data_offset in streams:
                if number not in verbatim:  # Another's length may have led to it.
                    verbatim[number] = b""
                    self._enter_stream(number, body, data_offset)
        return list(map(verbatim.__getitem__, numbers))

    def as_stored(self, number: int) -> Any:
        """A fresh reading of the object, as the file has it."""
        return self.parsed[number] if number in self._read_in_clear else self._parse(number)

    def changed(self, view: Callable[[Any], Any] = lambda value: value) -> list[int]:
        """The file's objects that now differ from it, each seen through `view`."""
        return [
            number
            for number, value in sorted(self.parsed.items())
            if number < FIRST_ADDED
            and (
                view(value) != self.as_stored(number)
                or (isinstance(value, Stream) and isinstance(value.stored, bytes))
            )
        ]

    def generation(self, number: int) -> int:
        stored = self.stored(number)
        return max(stored.generation, 0) if stored else 0

    def numbers_mentioning(self, word: bytes) -> list[int]:
        """The objects whose bytes hold the word, stream data apart."""
        candidates = (self.stored(number) for number in list(self.locations))
        return [stored.number for stored in candidates if stored and word in stored.body]

    def _keep(self, number: int, value: Any) -> Reference:
        reference = Reference(self, number)
        if isinstance(value, (Dictionary, Array)):
            value.reference = reference
        self.parsed[number] = value
        self.verbatim.withdraw(number)
        return reference

    def _unlock(self, password: str | None) -> None:
        if as_dict(self.trailer.get("/Encrypt")):
            from lembar.pdf.syntax.decryption import Decryption

            self.decryption = Decryption(self.trailer, password)
            self._read_in_clear = set(self.parsed)

    def _load_verbatim(self, number: int) -> None:
        verbatim, stored = self.verbatim, self.stored(number)
        if stored is None:
            return
        kind, container = location = self.locations[number]
        if kind == IN_STREAM:
            # Its neighbours will be wanted next, but not those that a later revision replaced.
            members, locate = self.members(container), self.locations.get
            if list(map(locate, members)).count(location) < len(members):
                members = {n: body for n, body in members.items() if locate(n) == location}
            verbatim.enter_members(members)
            verbatim[number] = stored.body
        elif self.decryption is None and stored.data_offset is None:
            verbatim[number] = stored.body.strip()
        elif self.decryption is None and stored.data_offset is not None:
            self._enter_stream(number, stored.body.strip(), stored.data_offset)

    def _enter_stream(self, number: int, body: bytes, data_offset: int) -> None:
        if found := without_length(body):
            dictionary, length, is_reference = found
            length = self._length_in(length) if is_reference else length
            self.verbatim.streams[number] = dictionary, self.span(data_offset, length)

    def _length_in(self, number: int) -> int:
        body = usual_objects(self.source, self.locations, [number])[0].get(number, b"")
        if body.isdigit() and len(body) <= _LONGEST_LENGTH:
            return int(body)
        return as_int(self.get_object(number), -1)

    def _parse(self, number: int) -> Any:
        if body := self.verbatim.get(number):
            return resolve(self._parser.parse(body))
        stored = self.stored(number)
        if stored is None:
            return None
        value = self._parser.parse(stored.body)
        decryption = self.decryption if stored.generation >= 0 else None
        if decryption:
            value = decryption.with_plain_strings(value, number, stored.generation)
        if stored.data_offset is not None and isinstance(value, Dictionary):
            span = self.span(stored.data_offset, as_int(value.pop("/Length", None), -1))
            decrypt = (
                decryption.for_stream(value, number, stored.generation) if decryption else None
            )
            stream = Stream(value)
            stream.stored, stream.decrypt = span, decrypt
            return stream
        return resolve(value)

    def span(self, offset: int, declared_length: int) -> ByteSpan:
        span = stream_span(self.source, offset, declared_length)
        if span.length != declared_length:
            is_cut_off = offset + span.length + 2 >= self.source.size
            self.repairs.add("lost" if is_cut_off else "lengths")
        return span

    def stored(self, number: int) -> StoredObject | None:
        """A member of an object stream has the generation -1: it is not encrypted by itself."""
        kind, place = self.locations.get(number, UNLISTED)
        if kind == IN_STREAM:
            body = self.members(place).get(number)
            if body is None:
                self.repairs.add("lost")
            return None if body is None else StoredObject(number, -1, body, None)
        if kind != IN_FILE:
            if self._is_rebuilt:
                self.repairs.add("lost")
            return None
        stored = read_object(self.source, place)
        if stored and stored.number == number:
            return stored
        kind, place = self._reconstruction().locations.get(number, UNLISTED)
        if kind == FREE:
            self.repairs.add("lost")
            return None
        return read_object(self.source, place)

    def _reconstruction(self) -> recovery.ReconstructedXref:
        if self._reconstructed is None:
            self.repairs.add("index")
            self._reconstructed = recovery.reconstruct_xref(self.source, self._parser)
        return self._reconstructed

    def members(self, container: int) -> dict[int, bytes]:
        if container not in self.object_streams:
            self.object_streams[container] = ObjectStream({})
            try:
                self.object_streams[container] = read_object_stream(self.get_object(container))
            except (DamagedFile, ValueError):
                self.repairs.add("lost")
            self._unpacked_bytes += self.object_streams[container].unpacked_size
            if self._unpacked_bytes > limits.MAX_IMAGE_BYTES:
                raise limits.inflates_too_far(limits.MAX_IMAGE_BYTES)
        return self.object_streams[container].members
