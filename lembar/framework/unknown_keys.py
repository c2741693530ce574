"""A name that nothing is known by is refused, as what it was meant to set would be left unset."""

from collections.abc import Collection
from functools import cache
from typing import Any

from msgspec import inspect

from lembar.base.errors import InvalidInput
from lembar.base.messages import Message, Public, UserText, _
from lembar.base.spelling import nearest_name

LONGEST_NAME = 40


def suggesting(message: Message, typed: str, known: Collection[str]) -> Message:
    """The message, followed by the nearest of the known names if one is near."""
    if nearest := nearest_name(typed[:LONGEST_NAME], known):
        return _("{problem} Did you mean “{name}”?", problem=message, name=Public(nearest))
    return message


def refuse_unknown_keys(value: object, annotation: Any) -> None:
    """At any depth of plain data that is to be converted to this type.

    msgspec's own `forbid_unknown_fields` would have to be remembered on every struct, and
    does not say which keys there are.
    """
    if info := _with_structs(annotation):
        _check(value, info)


@cache
def _with_structs(annotation: Any) -> inspect.Type | None:
    return info if _holds_struct(info := inspect.type_info(annotation)) else None


def _holds_struct(info: inspect.Type) -> bool:
    return isinstance(info, inspect.StructType) or any(map(_holds_struct, _inner_types(info)))


def _inner_types(info: inspect.Type) -> tuple[inspect.Type, ...]:
    match info:
        case inspect.UnionType():
            return info.types
        case inspect.TupleType():
            return info.item_types
        case inspect.DictType():
            return (info.value_type,)
        case inspect.CollectionType():
            return (info.item_type,)
    return ()


def _check(value: object, info: inspect.Type) -> None:
    """What has the wrong shape is passed over, for the conversion to refuse."""
    if isinstance(info, inspect.StructType):
        if isinstance(value, dict):
            _check_struct(value, info)
    elif isinstance(info, inspect.UnionType):
        for member in info.types:
            _check(value, member)
    elif isinstance(value, dict | list | tuple):
        items = value.values() if isinstance(value, dict) else value
        for inner in filter(_holds_struct, _inner_types(info)):
            for item in items:
                _check(item, inner)


def _check_struct(value: dict[Any, Any], info: inspect.StructType) -> None:
    if info.tag_field and value.get(info.tag_field) != info.tag:
        return
    types = {field.encode_name: field.type for field in info.fields}
    for key, item in value.items():
        if key in types:
            if isinstance(item, dict | list | tuple):
                _check(item, types[key])
        elif key != info.tag_field:
            message = _(
                "There is no key “{name}”. The keys there are: {keys}.",
                name=UserText(str(key)[:LONGEST_NAME]),
                keys=Public(", ".join(filter(None, (info.tag_field, *types)))),
            )
            raise InvalidInput(suggesting(message, str(key), types))
