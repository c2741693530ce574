"""Writes a typed Python function for each tool, from its declaration: `make generated`."""

import json
import textwrap
from typing import Any, get_args

from msgspec import inspect

from lembar.framework.declaration import Tool
from lembar.framework.fields import OptionField, as_plain_data, fields_of
from lembar.framework.options import FileId
from lembar.hosts.catalogue import all_tools

from .settings import PROJECT

FUNCTIONS_FILE = PROJECT / "lembar/hosts/native/functions.py"
_INDENT = "    "
_DOCSTRING_WIDTH = 96
_HEAD = '''"""A typed function for each tool. Written by `make generated`, from the declarations."""

# ruff: noqa: E501, RUF022
# mypy: disable-error-code="empty-body"
# fmt: off

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NotRequired, TypedDict

from lembar.hosts.native.tool_calls import runs_its_tool

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from concurrent.futures import Executor

    from lembar.hosts.native.files import Source
    from lembar.hosts.native.results import Result
'''
_PLAIN: dict[type, str] = {
    inspect.BoolType: "bool",
    inspect.BytesType: "bytes",
    inspect.FloatType: "float",
    inspect.IntType: "int",
    inspect.NoneType: "None",
    inspect.StrType: "str",
}
_TYPED_VALUES = {"pages": "str | int | Sequence[int | str]", "length": "str | float"}
"""By widget: what is taken besides the text that a person would type."""


def typed_functions() -> str:
    writer, tools = _TypeWriter(), all_tools()
    functions = [_function(tool, writer) for tool in tools.values()]
    names = "".join(f'{_INDENT}"{name}",\n' for name in tools)
    blocks = [f"{_HEAD}\n__all__ = [\n{names}]\n", *writer.classes.values(), *functions]
    return "\n\n".join(blocks)


def _function(tool: Tool, writer: "_TypeWriter") -> str:
    fields = [it for it in fields_of(tool.options_type) if not _is_filled_by_password(it)]
    needs_password = len(fields) < len(fields_of(tool.options_type))
    parameters = [
        "files: Iterable[Source] | Source",
        "*",
        *(_parameter(field, writer) for field in fields),
        "password: str" if needs_password else "password: str | None = None",
    ]
    arguments = [
        "files: Paths, bytes, open files or earlier results’ files.",
        *(f"{field.name}: {field.native_description}" for field in fields),
        "password: The new password." if needs_password else "password: Opens locked files.",
    ]
    if tool.divides:
        parameters.append("executor: Executor | None = None")
        arguments.append("executor: Its workers share the pages of a long job.")
    described = (
        textwrap.fill(
            it, _DOCSTRING_WIDTH, initial_indent=_INDENT * 2, subsequent_indent=_INDENT * 3
        )
        for it in arguments
    )
    docstring = "\n".join([f"{tool.summary}\n", f"{_INDENT}Args:", *described])
    escaped = docstring.replace("\\", "\\\\")
    signature = "".join(f"{_INDENT}{it},\n" for it in parameters)
    return (
        f"@runs_its_tool\ndef {tool.name}(\n{signature}) -> Result:\n"
        f'{_INDENT}"""{escaped}\n{_INDENT}"""\n'
    )


def _is_filled_by_password(field: OptionField) -> bool:
    return field.widget == "password" and field.required


def _parameter(field: OptionField, writer: "_TypeWriter") -> str:
    if field.item_type is FileId:
        annotation = "Sequence[Source] | Source" if field.is_list else "Source"
    elif field.option.megabytes or field.option.kilobytes:
        annotation = "float | str"
    elif field.type == dict[str, str] and not field.is_by_file:
        annotation = "Mapping[str, str | float | bool | Sequence[str] | None]"
    else:
        annotation = writer.annotation(get_args(field.type)[1] if field.is_by_file else field.type)
    if field.required:
        return f"{field.name}: {annotation}"
    default = as_plain_data(field.default)
    if default in (None, [], {}):
        return f"{field.name}: {annotation.removesuffix(' | None')} | None = None"
    return f"{field.name}: {annotation} = {_literal(default)}"


def _literal(value: object) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(_literal, value))},)"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else repr(value)


class _TypeWriter:
    """A struct is given as a dict, so it becomes a `TypedDict`."""

    def __init__(self) -> None:
        self.classes: dict[str, str] = {}

    def annotation(self, declared: object) -> str:
        return self._written(inspect.type_info(declared))

    def _written(self, info: Any) -> str:
        match info:
            case inspect.StructType():
                return self._typed_dict(info)
            case inspect.CustomType(cls):
                return _TYPED_VALUES.get(getattr(cls, "widget", ""), "str")
            case inspect.LiteralType(values):
                return f"Literal[{', '.join(map(_literal, values))}]"
            case inspect.UnionType(types):
                return " | ".join(map(self._written, types))
            case inspect.TupleType(items):
                return f"Sequence[{' | '.join(dict.fromkeys(map(self._written, items)))}]"
            case inspect.DictType():
                return f"Mapping[str, {self._written(info.value_type)}]"
            case inspect.CollectionType():
                return f"Sequence[{self._written(info.item_type)}]"
        return _PLAIN[type(info)]

    def _typed_dict(self, info: Any) -> str:
        name: str = info.cls.__name__
        lines = [f"{info.tag_field}: Literal[{_literal(info.tag)}]"] if info.tag else []
        for field in info.fields:
            annotation = self._written(field.type)
            annotation = annotation if field.required else f"NotRequired[{annotation}]"
            lines.append(f"{field.encode_name}: {annotation}")
        written = f"class {name}(TypedDict):\n" + "".join(f"{_INDENT}{it}\n" for it in lines)
        assert self.classes.setdefault(name, written) == written, f"Two types are called {name}"
        return name


if __name__ == "__main__":
    FUNCTIONS_FILE.write_text(typed_functions(), "utf-8")
