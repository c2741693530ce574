"""Writes the Python types that browser code handles as TypeScript: `make generated`."""

import importlib
import json
from typing import Any, get_type_hints

from msgspec import inspect

from lembar.framework.declaration import Operation, Tool
from lembar.framework.fields import fields_of
from lembar.hosts.catalogue import all_tools
from lembar.office.printing.recording import EXCHANGED_TYPES
from lembar.pdf.operations.recognition.text_layer import ScannedLine

from .manifest import Catalogue
from .settings import SOURCES

TYPES_FILE = SOURCES / "app/engine/python_types.ts"
_PLAIN: dict[type, str] = {
    inspect.AnyType: "unknown",
    inspect.BoolType: "boolean",
    inspect.BytesType: "Uint8Array<ArrayBuffer>",
    inspect.CustomType: "string",  # A value that people type.
    inspect.FloatType: "number",
    inspect.IntType: "number",
    inspect.NoneType: "null",
    inspect.StrType: "string",
}


def python_types() -> str:
    writer = _Writer()
    answers: dict[str, str] = {}
    writer.type_of(Catalogue)
    for exchanged in (ScannedLine, *EXCHANGED_TYPES):
        writer.type_of(exchanged)
    for tool in all_tools().values():
        writer.type_of(tool.report)
        for field in fields_of(tool.options_type):
            writer.type_of(field.type)
        for query in vars(importlib.import_module(tool.module)).values():
            if isinstance(query, Operation) and not isinstance(query, Tool):
                answer = writer.type_of(get_type_hints(query.function)["return"])
                assert answers.setdefault(query.name, answer) == answer, query.name
    bodies = {**writer.bodies, "Answers": [f"{name}: {it}" for name, it in sorted(answers.items())]}
    interfaces = (
        f"export interface {name} {{\n" + "".join(f"  {line};\n" for line in lines) + "}\n"
        for name, lines in sorted(bodies.items())
    )
    return "\n".join(["// Written by `make generated`, from the Python types.\n", *interfaces])


class _Writer:
    def __init__(self) -> None:
        self.bodies: dict[str, list[str]] = {}
        self._classes: dict[str, type] = {}

    def type_of(self, annotation: object) -> str:
        return self._written(inspect.type_info(annotation))

    def _written(self, info: Any) -> str:
        match info:
            case inspect.StructType() | inspect.TypedDictType():
                return self._interface(info)
            case inspect.LiteralType(values):
                return " | ".join(map(json.dumps, values))
            case inspect.UnionType(types):
                return " | ".join(map(self._written, types))
            case inspect.TupleType(items):
                return f"[{', '.join(map(self._written, items))}]"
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
