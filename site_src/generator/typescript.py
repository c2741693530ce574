"""Writes the Python types that browser code handles as TypeScript: `make generated`."""

import importlib
import json
import textwrap
from collections import defaultdict
from typing import Any, get_type_hints

from msgspec import inspect

from lembar.base.services import camel_case, functions_of, name_of
from lembar.framework.declaration import Operation, Tool
from lembar.framework.fields import OptionField, fields_of
from lembar.hosts.browser.shipped import ShippedService
from lembar.hosts.catalogue import all_tools
from lembar.office.to_pdf.recording import EXCHANGED_TYPES
from lembar.office.to_pdf.service import LayoutService, OfficeService
from lembar.pdf.graphics.images.service import ImageService
from lembar.pdf.operations.forms.scripts import ScriptService
from lembar.pdf.operations.ocr.workers import OcrService
from lembar.pdf.operations.signing.service import KeyService
from lembar.pdf.syntax.aes import AesService

from .manifest import Catalogue
from .settings import SOURCES

TYPES_FILE = SOURCES / "app/engine/python_types.ts"
_BROWSER_SERVICES = (
    AesService,
    ImageService,
    KeyService,
    LayoutService,
    OcrService,
    OfficeService,
    ScriptService,
    ShippedService,
)
_PLAIN: dict[type, str] = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.ByteArrayType: "Uint8Array<ArrayBuffer>",
    inspect.BytesType: "Uint8Array<ArrayBuffer>",
    inspect.CustomType: "string",  # A value that people type.
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def python_types() -> str:
    writer = _Writer()
    writer.type_of(Catalogue)
    for exchanged in EXCHANGED_TYPES:
        writer.type_of(exchanged)
    tools = all_tools().values()
    panels = {tool.panel for tool in tools if tool.panel}
    tables = {
        "ToolOptions": [f"{it.name}: {_options(it, writer)}" for it in tools],
        "Queries": [f"{it.name}: {_object(_queries(it, writer))}" for it in tools],
        "Services": _services(writer),
        "Reports": [f"{it.name}: {writer.type_of(it.report)}" for it in tools if it.report],
        "ToolsOfPanel": [
            f"{panel}: {' | '.join(json.dumps(it.name) for it in tools if it.panel == panel)}"
            for panel in sorted(panels)
        ],
    }
    bodies = writer.bodies | tables
    interfaces = (
        f"export interface {name} {{\n" + _members(lines) + "}\n"
        for name, lines in sorted(bodies.items())
    )
    return "\n".join(["// Written by `make generated`, from the Python types.\n", *interfaces])


def _options(operation: Operation, writer: "_Writer") -> str:
    fields = fields_of(operation.options_type)
    return _object([f"{field.name}: {_in_form(field, writer)}" for field in fields])


def _in_form(field: OptionField, writer: "_Writer") -> str:
    """As a form holds it: bytes are in base64, and a half-typed number is still text."""
    written = writer.type_of(field.type).replace(_PLAIN[inspect.BytesType], "string")
    if field.widget == "number":
        written += " | string"
    return f"{written} | null" if field.default is None else written


def _queries(tool: Tool, writer: "_Writer") -> list[str]:
    lines = []
    for name, query in vars(importlib.import_module(tool.module)).items():
        if isinstance(query, Operation) and not isinstance(query, Tool):
            is_shared = query.options_type is tool.options_type
            options = f'ToolOptions["{tool.name}"]' if is_shared else _options(query, writer)
            answer = writer.type_of(get_type_hints(query.function)["return"])
            lines.append(f"{name}: {_object([f'options: {options}', f'answer: {answer}'])}")
    return lines


def _services(writer: "_Writer") -> list[str]:
    functions = defaultdict(list)
    for declaration in _BROWSER_SERVICES:
        for function in functions_of(declaration):
            hints = get_type_hints(function, include_extras=True)
            returned = hints.pop("return")
            # `Annotated[object, T]` is plain data that Python converts to T.
            answer = writer.type_of(getattr(returned, "__metadata__", [returned])[0])
            answer = "void" if answer == "null" else answer
            given = _object(
                [f"{camel_case(name)}: {writer.type_of(it)}" for name, it in hints.items()]
            )
            functions[name_of(declaration)].append(
                f"{camel_case(function.__name__)}: (given: {given}) => {answer} | Promise<{answer}>"
            )
    return [f"{name}: {_object(lines)}" for name, lines in sorted(functions.items())]


def _object(lines: list[str]) -> str:
    return "{\n" + _members(lines) + "}" if lines else "Record<never, never>"


def _members(lines: list[str]) -> str:
    return textwrap.indent("".join(f"{line};\n" for line in lines), "  ")


class _Writer:
    def __init__(self) -> None:
        self.bodies: dict[str, list[str]] = {}
        self._classes: dict[str, type] = {}

    def type_of(self, annotation: object) -> str:
        return self._written(inspect.type_info(annotation))

    def _written(self, info: Any) -> str:
        match info:
            case inspect.StructType() | inspect.TypedDictType() | inspect.DataclassType():
                return self._interface(info)
            case inspect.LiteralType(values):
                return " | ".join(map(json.dumps, values))
            case inspect.UnionType(types):
                return " | ".join(map(self._written, types))
            case inspect.TupleType(items):
                return f"[{', '.join(map(self._written, items))}]"
            case inspect.DictType(key_type=inspect.LiteralType() as keys):
                return f"Record<{self._written(keys)}, {self._written(info.value_type)}>"
            case inspect.DictType():
                return f"Record<string, {self._written(info.value_type)}>"
            case inspect.CollectionType():
                item = self._written(info.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
        return _PLAIN[type(info)]

    def _interface(self, info: Any) -> str:
        name: str = info.cls.__name__
        assert self._classes.setdefault(name, info.cls) is info.cls, f"Two types are called {name}"
        if name not in self.bodies:
            lines = self.bodies[name] = []
            if getattr(info, "tag", None):
                lines.append(f"{info.tag_field}: {json.dumps(info.tag)}")
            for field in info.fields:
                is_optional = not field.required and isinstance(info, inspect.TypedDictType)
                lines.append(f"{field.encode_name}{'?' * is_optional}: {self._written(field.type)}")
        return name


if __name__ == "__main__":
    TYPES_FILE.write_text(python_types())
