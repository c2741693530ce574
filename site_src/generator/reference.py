"""The tools' reference, as the developer hub, llms-full.txt and docs/tools.md give it."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lembar.hosts.catalogue import all_tools, categories

from .definitions import site_definitions, tool_definition
from .schema import Json

Definition = Mapping[str, Any]
COMMON_OPTIONS = ("files", "confirm")


def site_tools() -> Sequence[Definition]:
    return site_definitions()


def pdf_tools() -> list[Json]:
    return [
        {**tool_definition(tool), "category": tool.category, "url": tool.url}
        for tool in all_tools().values()
    ]


def characters(*definitions: Definition) -> int:
    """What the definitions cost a model: their names, descriptions and schemas as compact JSON."""
    seen = {it["name"]: (it["description"], it["inputSchema"]) for it in definitions}
    return len(json.dumps(seen, separators=(",", ":")))


def as_json(definition: Definition) -> str:
    registered = {key: value for key, value in definition.items() if key not in ("category", "url")}
    return json.dumps(registered, ensure_ascii=False, indent=2)


def options_table(
    definition: Mapping[str, Any], *, leave_out: tuple[str, ...] = COMMON_OPTIONS
) -> str:
    schema = definition["inputSchema"]
    rows = [
        _row(
            f"`{name}`",
            _values(option),
            _default(option, name in schema.get("required", ())),
            option["description"],
        )
        for name, option in schema["properties"].items()
        if name not in leave_out
    ]
    heading = [_row("Option", "Values", "Default", "Meaning"), _row(*["---"] * 4)]
    return "\n".join(heading + rows) if rows else ""


def tool_sections(*, leave_out: tuple[str, ...] = COMMON_OPTIONS) -> str:
    """Markdown: a section for each category, and in it one for each tool."""
    return "\n\n".join(filter(None, _tool_blocks(leave_out)))


def _tool_blocks(leave_out: tuple[str, ...]) -> Iterator[str]:
    for category in categories():
        yield f"## {category.title}"
        for tool in category.tools:
            yield f"### {tool.title}"
            yield f"`{tool.name}`, at `{tool.url}`. {tool.description}"
            yield options_table(tool_definition(tool), leave_out=leave_out)


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def _literal(value: object) -> str:
    return f"`{json.dumps(value, ensure_ascii=False)}`"


def _values(option: Definition) -> str:
    if "enum" in option:
        return ", ".join(map(_literal, option["enum"]))
    if option.get("type") == "array":
        return f"list of {_values(option['items'])}"
    bounds = [
        f"{word} {option[key]:g}"
        for word, key in (("from", "minimum"), ("up to", "maximum"))
        if key in option
    ]
    return " ".join([option["type"], *bounds])


def _default(option: Definition, is_required: bool) -> str:
    if is_required:
        return "required"
    return _literal(option["default"]) if "default" in option else ""
