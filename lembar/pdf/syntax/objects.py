"""The object model (ISO 32000, 7.3), and reading and building with it.

Null, booleans, numbers and strings are Python's None, bool, int, float and bytes. A `str` is no
object: it has to be made a `Name`, or a string by `text`, so the two cannot be confused.

Real files put anything anywhere, so each `as_…` follows references and answers a value of the
wrong type with an empty one. That belongs to no document, and writing to it is an error.
"""

import codecs
from collections.abc import Callable, Mapping
from itertools import repeat
from typing import Any, NoReturn, TypeVar, cast, overload

from lembar.pdf.syntax.byte_source import ByteSpan

Rectangle = tuple[float, float, float, float]

_NUMBERS = (int, float)
# ISO 32000, D.3: where PDFDocEncoding differs from Latin-1.
_PDF_DOC = [*map(chr, range(256))]
_PDF_DOC[0x18:0x20] = "˘ˇˆ˙˝˛˚˜"
_PDF_DOC[0x80:0xA1] = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž\x9f€"
_PDF_DOC_ENCODING = "".join(_PDF_DOC)
_UTF_16_MARKS = (codecs.BOM_UTF16_BE, codecs.BOM_UTF16_LE)


class _NameType(type):
    def __getattr__(cls, name: str) -> "Name":
        if not name[0].isupper():
            raise AttributeError(name)
        setattr(cls, name, made := Name(f"/{name}"))
        return made


class Name(str, metaclass=_NameType):
    """With its slash. `Name.Page` is `Name("/Page")`. A dictionary's key may be any `str`."""

    __slots__ = ()


class LegacyName(Name):
    """A name that is not UTF-8. It reads as Latin-1, and is written back as it was."""

    __slots__ = ()


class Reference:
    __slots__ = ("number", "store")

    def __init__(self, store: Any, number: int) -> None:
        self.store = store
        self.number = number

    @property
    def reference(self) -> "Reference":
        return self

    def __eq__(self, other: object) -> bool:
        is_reference = type(other) is Reference
        return is_reference and (self.number, self.store) == (other.number, other.store)  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return self.number

    def __repr__(self) -> str:
        return f"{self.number} 0 R"


class Dictionary(dict[str, Any]):
    reference: Reference | None = None


class Array(list[Any]):
    reference: Reference | None = None


class Stream(Dictionary):
    """Its data stays in the file until it is replaced: see `streams`."""

    stored: bytes | ByteSpan = b""
    decrypt: Callable[[bytes], bytes] | None = None


class LostWriteError(RuntimeError):
    """A write to the stand-in for a missing dictionary or array. Use `ensure_dict` instead."""


def _refuse_write(*_arguments: object, **_entries: object) -> NoReturn:
    raise LostWriteError


class _MissingDictionary(Dictionary):
    __setitem__ = __ior__ = update = setdefault = _refuse_write


class _MissingArray(Array):
    __setitem__ = __iadd__ = append = extend = insert = _refuse_write


Container = TypeVar("Container", bound=Dictionary)


def resolve(value: object) -> Any:
    """The object itself, or None for null and for what is missing."""
    return value.store.get_object(value.number) if type(value) is Reference else value


def reference_to(value: object) -> Reference | None:
    """The reference by which a document knows this object. A direct object has none."""
    return getattr(value, "reference", None)


def as_dict(value: object) -> Dictionary:
    if type(value) is Reference:
        value = value.store.get_object(value.number)
    return value if isinstance(value, Dictionary) else _MissingDictionary()


def as_array(value: object) -> Array:
    value = resolve(value)
    return value if isinstance(value, Array) else _MissingArray()


def as_list(value: object) -> list[Any]:
    """The items of an entry that holds either one item or an array of them."""
    resolved = resolve(value)
    if resolved is None:
        return []
    return list(resolved) if isinstance(resolved, list) else [value]


def one_or_all(items: list[Any]) -> Any:
    """The reverse of `as_list`."""
    return items[0] if len(items) == 1 else items


def dicts_in(value: object) -> list[Dictionary]:
    """The dictionaries among `as_list`, such as a page's annotations."""
    return [item for item in map(resolve, as_list(value)) if isinstance(item, Dictionary)]


def as_stream(value: object) -> Stream | None:
    value = resolve(value)
    return value if isinstance(value, Stream) else None


def as_number(value: object, default: float = 0) -> float:
    value = resolve(value)
    return float(value) if isinstance(value, _NUMBERS) else default


def as_int(value: object, default: int = 0) -> int:
    value = resolve(value)
    return int(value) if isinstance(value, _NUMBERS) else default


def as_bool(value: object) -> bool:
    return resolve(value) is True


def as_name(value: object) -> str:
    """With its slash, as in `/Page`."""
    value = resolve(value)
    return value if isinstance(value, str) else ""


def as_bytes(value: object) -> bytes:
    """A string's own bytes."""
    value = resolve(value)
    return value if isinstance(value, bytes) else b""


def as_text(value: object) -> str:
    """What a text string says: ISO 32000, 7.9.2.2."""
    data = as_bytes(value)
    if data.startswith(_UTF_16_MARKS):
        return data.decode("utf-16", "replace")
    if data.startswith(codecs.BOM_UTF8):
        return data.decode("utf-8-sig", "replace")
    if 0 in data[:2] and len(data) % 2 == 0:  # Some programs leave out the mark.
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    return data.decode("latin-1").translate(_PDF_DOC_ENCODING)


def text(value: str) -> bytes:
    """A text string."""
    codes = [_PDF_DOC_ENCODING.find(character) for character in value]
    if -1 not in codes and "\xad" not in value and as_text(bytes(codes)) == value:
        return bytes(codes)
    return codecs.BOM_UTF16_BE + value.encode("utf-16-be", "replace")


def as_rectangle(value: object) -> Rectangle | None:
    """Left, bottom, right and top, whichever corners the file gave."""
    corners = list(map(resolve, as_array(value)[:4]))
    if len(corners) < 4 or not all(map(isinstance, corners, repeat(_NUMBERS))):
        return None
    x0, y0, x1, y1 = map(float, corners)
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def lineage(node: Dictionary) -> list[Dictionary]:
    """The node, its `/Parent`, and so on up."""
    nodes: dict[int, Dictionary] = {}
    while node and id(node) not in nodes:
        nodes[id(node)] = node
        node = as_dict(node.get("/Parent"))
    return list(nodes.values())


def inherited(node: Dictionary, key: str) -> Any:
    """The entry of the node, or else of its nearest `/Parent` that has one."""
    if key in node:
        return resolve(node[key])
    return next((resolve(above[key]) for above in lineage(node) if key in above), None)


_KEPT_AS_THEY_ARE = frozenset((type(None), bool, int, float, bytes, Name, LegacyName, Reference))
_ADOPTED: dict[type, type] = {_MissingDictionary: Dictionary, _MissingArray: Array}


@overload
def build(value: Mapping[str, Any]) -> Dictionary: ...
@overload
def build(value: list[Any] | tuple[Any, ...]) -> Array: ...
@overload
def build(value: object) -> Any: ...
def build(value: object) -> Any:
    """An object from plain Python. One that a document knows gives its reference."""
    kind = type(value)
    if kind in _KEPT_AS_THEY_ARE:
        return value
    if kind in _ADOPTED:
        return _ADOPTED[kind]()
    if isinstance(value, (Dictionary, Array)):
        return value.reference or value
    if isinstance(value, (list, tuple)):
        return Array(map(build, value))
    if isinstance(value, str):
        raise TypeError("Say whether it is a name or a string, with Name() or text().")
    entries = Dictionary()
    put(entries, cast("Mapping[str, Any]", value))
    return entries


def put(target: Dictionary, entries: Mapping[str, Any]) -> None:
    """Sets entries from plain Python. None removes one."""
    for key, value in entries.items():
        if value is None:
            target.pop(key, None)
        else:
            target[key] = value if type(value) in _KEPT_AS_THEY_ARE else build(value)


def ensure_dict(parent: Dictionary, key: str) -> Dictionary:
    """The dictionary under the key, which is made if there is none."""
    if not isinstance(resolve(parent.get(key)), Dictionary):
        parent[key] = Dictionary()
    return as_dict(parent[key])


def ensure_array(parent: Dictionary, key: str) -> Array:
    """The array under the key, which is made if there is none."""
    if not isinstance(resolve(parent.get(key)), Array):
        parent[key] = Array()
    return as_array(parent[key])


def shallow_copy(original: Container) -> Container:
    """A dictionary or stream with the same entries and data, that no document knows yet."""
    if not isinstance(original, Stream):
        return cast("Container", Dictionary(original))
    copy = Stream(original)
    copy.stored, copy.decrypt = original.stored, original.decrypt
    return cast("Container", copy)
