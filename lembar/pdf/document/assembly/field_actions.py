"""Actions name the fields that they work on, so they follow a field that is renamed."""

import json
import re
from collections.abc import Mapping

from lembar.pdf.document.selection import PageSelection
from lembar.pdf.syntax.objects import (
    Dictionary,
    as_dict,
    as_list,
    as_stream,
    as_text,
    dicts_in,
    put,
    shallow_copy,
    text,
)
from lembar.pdf.syntax.streams import stream_data

_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_NAMES_IN_CALL = re.compile(
    rf"(\b(?:getField|resetForm)\s*\(\s*|\bAFSimple_Calculate\s*\(\s*(?:{_STRING})\s*,\s*)"
    rf"((?:new\s+Array\s*\(|\[)?(?:\s*(?:{_STRING})\s*,?)+)"
)
_NAME = re.compile(r"""(^["']|,\s*)([^,]+?)(?=,|["']$)""")
"""In a string: a calculation may list several in one, between commas."""
_LONGEST_CHAIN = 20
"""Of actions that follow one another. It also ends a chain that leads back to itself."""


def rename_in_actions(
    selection: PageSelection, field: Dictionary, renames: Mapping[str, str]
) -> None:
    """`renames` is by the first part of a field's name."""
    own = selection.current(field)
    changes: dict[str, object] = {}
    if action := as_dict(own.get("/A")):
        changes["/A"] = _renamed_action(action, renames)
    if triggers := as_dict(own.get("/AA")):
        changes["/AA"] = {
            event: _renamed_action(as_dict(trigger), renames) for event, trigger in triggers.items()
        }
    if changes:
        put(selection.edit(field), changes)


def _renamed_action(
    original: Dictionary, renames: Mapping[str, str], depth: int = _LONGEST_CHAIN
) -> Dictionary:
    def renamed(entry: object) -> object:
        name = new_field_name(as_text(entry), renames)
        return text(name) if name else entry

    action = shallow_copy(original)
    key = "/T" if action.get("/S") == "/Hide" else "/Fields"
    if key in action:
        put(action, {key: list(map(renamed, as_list(action.get(key))))})
    if "/JS" in action:
        stream = as_stream(action.get("/JS"))
        script = as_text(action.get("/JS") if stream is None else stream_data(stream))
        if (new_script := _renamed_script(script, renames)) != script:
            put(action, {"/JS": text(new_script)})
    following = dicts_in(action.get("/Next"))
    if following and depth:
        share = (depth - 1) // len(following)
        put(action, {"/Next": [_renamed_action(step, renames, share) for step in following]})
    return action


def new_field_name(name: str, renames: Mapping[str, str]) -> str | None:
    top, dot, rest = name.partition(".")
    return renames[top] + dot + rest if top in renames else None


def _renamed_script(script: str, renames: Mapping[str, str]) -> str:
    """Only strings that are handed to a call which takes fields: any other may be a value."""

    def in_name(part: re.Match[str]) -> str:
        name = re.sub(r"\\u([\da-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), part[2])
        new_name = new_field_name(name, renames)
        return part[1] + json.dumps(new_name)[1:-1].replace("'", r"\'") if new_name else part[0]

    def in_call(call: re.Match[str]) -> str:
        return call[1] + re.sub(_STRING, lambda string: _NAME.sub(in_name, string[0]), call[2])

    return _NAMES_IN_CALL.sub(in_call, script)
