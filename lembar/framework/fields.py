"""A tool's options, read from their annotations."""

from dataclasses import dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import msgspec

from lembar.base.limits import MAX_TEXT
from lembar.base.typed_values import TypedValue, Widget
from lembar.framework.options import FileId, Option, ToolOptions

_PLAIN_WIDGETS: dict[type, Widget] = {bool: "toggle", int: "number", float: "number", str: "text"}


@dataclass(frozen=True)
class OptionField:
    name: str
    type: Any
    """Without `| None`."""
    option: Option
    required: bool
    default: Any

    @property
    def is_list(self) -> bool:
        return get_origin(self.type) is list

    @property
    def item_type(self) -> Any:
        return get_args(self.type)[0] if self.is_list else self.type

    @property
    def choices(self) -> tuple[Any, ...]:
        return get_args(self.item_type) if get_origin(self.item_type) is Literal else ()

    @property
    def is_by_file(self) -> bool:
        """Whether it holds a value for each file, by the file's id."""
        return get_origin(self.type) is dict and self.option.about_file

    @property
    def is_about_file(self) -> bool:
        return self.option.about_file or self.widget in ("pages", "pages_of_each")

    @property
    def native_description(self) -> str:
        """For Python and the shell. An agent's description of a file speaks of ids."""
        words = "" if self.item_type is FileId else self.option.description
        return words or f"{self.option.label}."

    @property
    def longest(self) -> int | None:
        """The most characters in its text, or in each of its texts."""
        if is_typed_value(self.item_type):
            return int(self.item_type.longest)
        if self.item_type is not str:
            return None
        return int(self.option.maximum or MAX_TEXT) if self.type is str else MAX_TEXT

    @property
    def widget(self) -> Widget:
        if self.option.widget:
            return self.option.widget
        if self.type == dict[str, str] or (self.is_list and _is_pair(self.item_type)):
            return "pairs"
        if self.is_list:
            return "choices" if self.choices else "files" if self.item_type is FileId else "lines"
        if self.choices:
            return "choice"
        return _PLAIN_WIDGETS.get(self.type) or self.type.widget


@cache
def fields_of(options: type[ToolOptions]) -> tuple[OptionField, ...]:
    hints = get_type_hints(options, include_extras=True)
    fields = []
    for info in msgspec.structs.fields(options):
        annotated, *extras = get_args(hints[info.name])
        option = [extra for extra in extras if isinstance(extra, Option)][-1]
        default = None if info.default is msgspec.NODEFAULT else info.default
        if info.default_factory is not msgspec.NODEFAULT:
            default = info.default_factory()
        fields.append(
            OptionField(info.name, without_none(annotated), option, info.required, default)
        )
    return tuple(fields)


def without_none(annotation: Any) -> Any:
    if get_origin(annotation) in (Union, UnionType):
        members = [member for member in get_args(annotation) if member is not NoneType]
        return members[0] if len(members) == 1 else annotation
    return annotation


def _is_pair(annotation: Any) -> bool:
    is_struct = isinstance(annotation, type) and issubclass(annotation, msgspec.Struct)
    return is_struct and len(annotation.__struct_fields__) == 2


def is_typed_value(annotation: Any) -> bool:
    return isinstance(annotation, type) and issubclass(annotation, TypedValue)


def as_plain_data(value: object) -> Any:
    """An option's value as JSON holds it."""
    return msgspec.to_builtins(value, str_keys=True, enc_hook=lambda typed: typed.typed)
