"""Reading and building PDF objects.

Real files put anything anywhere, so each `as_…` follows references and answers a value of the
wrong type with an empty one. An empty dictionary or array made that way belongs to no document.
"""

from collections.abc import Mapping
from typing import Any, TypeVar, cast, overload

from pypdf.generic import (
    ArrayObject,
    BooleanObject,
    ByteStringObject,
    DictionaryObject,
    FloatObject,
    IndirectObject,
    NameObject,
    NullObject,
    NumberObject,
    PdfObject,
    StreamObject,
    TextStringObject,
)

Container = TypeVar("Container", bound=DictionaryObject)
_NUMBERS = (int, float)
Rectangle = tuple[float, float, float, float]


def resolve(value: object) -> Any:
    """The object itself, or None for null and for what is missing."""
    if type(value) is IndirectObject:
        value = value.pdf.get_object(value)
    return None if type(value) is NullObject else value


def reference_to(value: object) -> IndirectObject | None:
    """The reference by which a document knows this object. A direct object has none."""
    return getattr(value, "indirect_reference", None)


def as_dict(value: object) -> DictionaryObject:
    value = resolve(value)
    return value if isinstance(value, DictionaryObject) else DictionaryObject()


def as_array(value: object) -> ArrayObject:
    value = resolve(value)
    return value if isinstance(value, ArrayObject) else ArrayObject()


def as_list(value: object) -> list[Any]:
    """The items of an entry that holds either one item or an array of them."""
    resolved = resolve(value)
    if resolved is None:
        return []
    return list(resolved) if isinstance(resolved, list) else [value]


def one_or_all(items: list[Any]) -> Any:
    """The reverse of `as_list`."""
    return items[0] if len(items) == 1 else items


def dicts_in(value: object) -> list[DictionaryObject]:
    """The dictionaries among `as_list`, such as a page's annotations."""
    return [item for item in map(resolve, as_list(value)) if isinstance(item, DictionaryObject)]


def as_stream(value: object) -> StreamObject | None:
    value = resolve(value)
    return value if isinstance(value, StreamObject) else None


def as_number(value: object, default: float = 0) -> float:
    value = resolve(value)
    return float(value) if isinstance(value, _NUMBERS) else default


def as_int(value: object, default: int = 0) -> int:
    value = resolve(value)
    return int(value) if isinstance(value, _NUMBERS) else default


def as_bool(value: object) -> bool:
    value = resolve(value)
    return isinstance(value, BooleanObject) and bool(value.value)


def as_name(value: object) -> str:
    """With its slash, as in `/Page`."""
    value = resolve(value)
    return value if isinstance(value, NameObject) else ""


def as_bytes(value: object) -> bytes:
    """A string's own bytes."""
    value = resolve(value)
    if isinstance(value, TextStringObject):
        return value.get_encoded_bytes()
    return bytes(value) if isinstance(value, bytes) else b""


def as_text(value: object) -> str:
    """What a string says."""
    value = resolve(value)
    if isinstance(value, TextStringObject):
        return "".join(value)
    return value.decode("latin-1") if isinstance(value, bytes) else ""


def as_rectangle(value: object) -> Rectangle | None:
    """Left, bottom, right and top, whichever corners the file gave."""
    corners = [resolve(item) for item in as_array(value)[:4]]
    if len(corners) < 4 or not all(isinstance(corner, _NUMBERS) for corner in corners):
        return None
    x0, y0, x1, y1 = map(float, corners)
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def inherited(node: DictionaryObject, key: str) -> Any:
    """The entry of the node, or else of its nearest `/Parent` that has one."""
    seen = set()
    while node and id(node) not in seen:
        if key in node:
            return resolve(node.get(key))
        seen.add(id(node))
        node = as_dict(node.get("/Parent"))
    return None


def text(value: str) -> TextStringObject:
    """A string. Words from a person always go through here, as they may begin with a slash."""
    return TextStringObject(value.encode("utf-8", "replace").decode())


@overload
def build(value: Mapping[str, Any]) -> DictionaryObject: ...
@overload
def build(value: list[Any] | tuple[Any, ...]) -> ArrayObject: ...
@overload
def build(value: object) -> Any: ...
def build(value: object) -> Any:
    """A PDF object from plain Python. A `str` is a name, with its slash: see `text`."""
    kind = type(value)
    if kind is IndirectObject:
        return value
    if isinstance(value, PdfObject):
        reference = reference_to(value)
        return value if reference is None else reference
    if kind in _SCALARS:
        return _SCALARS[kind](value)
    if isinstance(value, list | tuple):
        return ArrayObject(map(build, value))
    entries = DictionaryObject()
    put(entries, cast("Mapping[str, Any]", value))
    return entries


_SCALARS: dict[type, Any] = {
    bool: BooleanObject,
    int: NumberObject,
    float: FloatObject,
    bytes: ByteStringObject,
    str: lambda value: NameObject(value) if value.startswith("/") else text(value),
    type(None): lambda _value: NullObject(),
}


def put(target: DictionaryObject, entries: Mapping[str, Any]) -> None:
    """Sets entries from plain Python. None removes one."""
    for key, value in entries.items():
        if value is None:
            target.pop(key, None)
        else:
            dict.__setitem__(target, NameObject(key) if type(key) is str else key, build(value))


def ensure_dict(parent: DictionaryObject, key: str) -> DictionaryObject:
    """The dictionary under the key, which is made if there is none."""
    if not isinstance(resolve(parent.get(key)), DictionaryObject):
        put(parent, {key: {}})
    return as_dict(parent.get(key))


def ensure_array(parent: DictionaryObject, key: str) -> ArrayObject:
    """The array under the key, which is made if there is none."""
    if not isinstance(resolve(parent.get(key)), ArrayObject):
        put(parent, {key: []})
    return as_array(parent.get(key))


def shallow_copy(original: Container) -> Container:
    """A dictionary or stream with the same entries and data, that no document knows yet."""
    copy = type(original).__new__(type(original))
    copy.update(original)
    vars(copy).update(vars(original))
    vars(copy).pop("indirect_reference", None)
    return copy
