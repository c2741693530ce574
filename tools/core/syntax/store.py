"""The objects of one document, by number: those in its file, and those added since."""

from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal

from pypdf.generic import DictionaryObject, IndirectObject, NullObject

from tools.core import limits
from tools.core.objects import as_dict, as_int, resolve
from tools.core.outcomes import DamagedFile
from tools.core.streams import stream_data
from tools.core.syntax import recovery
from tools.core.syntax.byte_source import ByteSource
from tools.core.syntax.parser import Parser
from tools.core.syntax.stored import Span, StoredObject, StoredStream, read_object, stream_span
from tools.core.syntax.verbatim import Verbatim
from tools.core.syntax.xref import FREE, IN_FILE, IN_STREAM, Location, read_index

if TYPE_CHECKING:
    from tools.core.syntax.decryption import Decryption

_NOWHERE = (FREE, 0)
_NULL = NullObject()
_FIRST_ADDED = 10**10
"""Beyond any number that a file can refer to."""

Repair = Literal["header", "index", "lengths", "lost", "pages"]
"""What was wrong: junk before the header, offsets, stream lengths, missing objects or pages."""


class ObjectStore:
    """An object is parsed when it is first asked for, and from then on that model is the truth."""

    def __init__(self, source: ByteSource | None = None) -> None:
        self.source = source or ByteSource(b"")
        self.owner: object = None
        self.trailer = DictionaryObject()
        self.locations: dict[int, Location] = {}
        self.parsed: dict[int, Any] = {}
        self.verbatim = Verbatim(self)
        self.page_tree: set[int] = set()
        """The numbers of the file's pages and of the nodes above them."""
        self.decryption: Decryption | None = None
        self.repairs: set[Repair] = set()
        self._parser = Parser(self)
        self._object_streams: dict[int, dict[int, bytes]] = {}
        self._unpacked_bytes = 0
        self._survey: recovery.Survey | None = None
        self._is_rebuilt = False
        self._next_number = _FIRST_ADDED

    def read_index(self, password: str | None) -> None:
        index = read_index(self.source, self._parser)
        # Whatever was looked up before there was an index came out as null.
        self.parsed.clear()
        self.verbatim.clear()
        self.locations, self.trailer = index.locations, index.trailer
        self._unlock(password)

    def rebuild_index(self, password: str | None) -> None:
        found = self._surveyed()
        self.locations, self.trailer = dict(found.locations), found.trailer
        self._unlock(password)
        for container in found.object_streams:
            for number in self.members(container):
                if found.locations.get(number, _NOWHERE)[1] < found.locations[container][1]:
                    self.locations[number] = (IN_STREAM, container)
        self._is_rebuilt = True

    def add(self, value: Any) -> IndirectObject:
        self._next_number += 1
        return self._keep(self._next_number, value)

    def add_verbatim(self, body: bytes) -> IndirectObject:
        """An object in the file's own syntax, to be parsed only if need be."""
        self._next_number += 1
        self.verbatim[self._next_number] = body
        return IndirectObject(self._next_number, 0, self)

    def get_object(self, reference: IndirectObject | int) -> Any:
        """What pypdf's references call."""
        number = reference if isinstance(reference, int) else reference.idnum
        if number not in self.parsed:
            # An object that needs itself to be read, through its length say, finds null.
            self.parsed[number] = _NULL
            try:
                value = self._parse(number)
            except RecursionError as error:
                raise limits.too_intricate() from error
            finally:
                del self.parsed[number]
            self._keep(number, value)
        return self.parsed[number]

    def numbers_mentioning(self, word: bytes) -> list[int]:
        """The objects whose bytes hold the word, stream data apart."""
        candidates = (self.stored(number) for number in list(self.locations))
        return [stored.number for stored in candidates if stored and word in stored.body]

    def _keep(self, number: int, value: Any) -> IndirectObject:
        reference = IndirectObject(number, 0, self)
        if isinstance(value, dict | list):
            value.indirect_reference = reference  # type: ignore[union-attr]
        self.parsed[number] = value
        self.verbatim.withdraw(number)
        return reference

    def _unlock(self, password: str | None) -> None:
        if as_dict(self.trailer.get("/Encrypt")):
            from tools.core.syntax.decryption import Decryption

            self.decryption = Decryption(self.trailer, password)

    def _parse(self, number: int) -> Any:
        body = self.verbatim.get(number)
        stored = StoredObject(number, -1, body, None) if body else self.stored(number)
        if stored is None:
            return _NULL
        value = self._parser.parse(stored.body)
        decryption = self.decryption if stored.generation >= 0 else None
        if decryption:
            value = decryption.with_plain_strings(value, number, stored.generation)
        if stored.data_offset is not None and isinstance(value, DictionaryObject):
            span = self.span(stored.data_offset, as_int(value.pop("/Length", None), -1))
            decrypt = (
                decryption.for_stream(value, number, stored.generation) if decryption else None
            )
            stream = StoredStream(span, decrypt)
            stream.update(value)
            return stream
        return self.get_object(value) if isinstance(value, IndirectObject) else value

    def span(self, offset: int, declared_length: int) -> Span:
        span = stream_span(self.source, offset, declared_length)
        if span.length != declared_length:
            is_cut_off = offset + span.length + 2 >= self.source.size
            self.repairs.add("lost" if is_cut_off else "lengths")
        return span

    def stored(self, number: int) -> StoredObject | None:
        """A member of an object stream has the generation -1: it is not encrypted by itself."""
        kind, place = self.locations.get(number, _NOWHERE)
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
        kind, place = self._surveyed().locations.get(number, _NOWHERE)
        if kind == FREE:
            self.repairs.add("lost")
            return None
        return read_object(self.source, place)

    def _surveyed(self) -> recovery.Survey:
        if self._survey is None:
            self.repairs.add("index")
            self._survey = recovery.survey(self.source, self._parser)
        return self._survey

    def members(self, container: int) -> dict[int, bytes]:
        if container not in self._object_streams:
            self._object_streams[container] = {}
            try:
                self._object_streams[container] = self._unpack(resolve(self.get_object(container)))
            except (DamagedFile, ValueError):
                self.repairs.add("lost")
        return self._object_streams[container]

    def _unpack(self, stream: object) -> dict[int, bytes]:
        data = stream_data(stream)
        self._unpacked_bytes += len(data)
        if self._unpacked_bytes > limits.MAX_IMAGE_BYTES:
            raise limits.inflates_too_far(limits.MAX_IMAGE_BYTES)
        first, count = (as_int(as_dict(stream).get(key)) for key in ("/First", "/N"))
        header = list(map(int, data[:first].split()[: 2 * count]))
        starts = [first + offset for offset in header[1::2]]
        bounds = sorted({*starts, len(data)})
        ends = dict(pairwise(bounds))
        return {
            n: data[at : ends.get(at, at)].strip()
            for n, at in zip(header[::2], starts, strict=False)
        }
