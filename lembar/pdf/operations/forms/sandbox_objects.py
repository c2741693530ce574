"""A form as pdf.js's sandbox takes it: its fields, their scripts and the order of calculation."""

from collections.abc import Mapping
from typing import Any

from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import OFF, Field, FieldFlag, Value, Widget, words_of
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.document.signatures import full_name
from lembar.pdf.syntax.objects import as_dict, as_list, as_name, dicts_in
from lembar.pdf.syntax.trees import read_name_tree

_TYPES = {"check": "checkbox", "radio": "radiobutton", "combo": "combobox", "list": "listbox"}
_TRIGGERS = {"/K": "Keystroke", "/F": "Format", "/V": "Validate", "/C": "Calculate"}
_MOST_CHAINED = 100


def widget_id(field: Field, at: int) -> str:
    return f"{at} {field.key}"


def exported(field: Field, value: Value) -> Value:
    """What a script sees of a value. Choices and buttons may have keys that Lembar made unique."""
    if isinstance(value, list):
        return [str(exported(field, it)) for it in value]
    if field.is_toggle:
        states = [field.on_state(widget)[1:] for widget in field.widgets]
        exports = field.exports if len(field.exports) == len(states) else states
        return dict(zip(field.state_keys, exports, strict=True)).get(value, value)
    return dict(zip(dict(field.options), field.exports, strict=True)).get(value, value)


def scripts_of(field: Field, widget: Widget) -> dict[str, list[str]]:
    triggers = {**as_dict(widget.holder.get("/AA")), **as_dict(widget.entries.get("/AA"))}
    actions = {name: triggers.get(key) for key, name in _TRIGGERS.items()}
    if field.is_toggle:
        actions |= {"Action": widget.entries.get("/A"), "Mouse Up": triggers.get("/U")}
    return {name: sources for name, action in actions.items() if (sources := _sources(action))}


def sandbox_form(
    document: Document, fields: Mapping[str, Field], entered: Mapping[str, Value]
) -> dict[str, Any]:
    objects = {key: _widgets(field, entered.get(key)) for key, field in fields.items()}
    # A script may name a group, such as `row` for `row.1` and `row.2`.
    groups: dict[str, list[str]] = {}
    for key, field in fields.items():
        parts = key.split(".")
        for depth in range(1, len(parts)):
            groups.setdefault(".".join(parts[:depth]), []).append(widget_id(field, 0))
    for name, kids in groups.items():
        objects.setdefault(name, [{"id": f"group {name}", "type": "", "kidIds": kids}])
    calculated = map(full_name, dicts_in(form_of(document).get("/CO")))
    libraries = read_name_tree(as_dict(document.catalog.get("/Names")).get("/JavaScript"))
    actions = {
        "Libraries": [source for action in libraries.values() for source in _sources(action)],
        "DidSave": ["calculateNow()"],
    }
    return {
        "objects": objects,
        "calculationOrder": [widget_id(fields[key], 0) for key in calculated if key in fields],
        "appInfo": {"platform": "", "language": "en-US"},
        "docInfo": {"numPages": len(document.pages), "actions": actions},
    }


def _widgets(field: Field, entered: Value | None) -> list[dict[str, Any]]:
    shared: dict[str, Any] = {
        "name": field.key,
        "type": _TYPES.get(field.kind, field.kind),
        "value": OFF if field.kind == "radio" and entered == OFF else exported(field, field.value),
        "defaultValue": words_of(field.entry("/DV")) or (OFF if field.is_toggle else ""),
        "readonly": field.has(FieldFlag.READ_ONLY),
        "multipleSelection": field.has(FieldFlag.MULTIPLE),
        "charLimit": field.max_length or 0,
    }
    if field.kind in ("combo", "list"):
        shared["items"] = [
            {"exportValue": exported(field, key), "displayValue": label}
            for key, label in field.options
        ]
    return [
        {
            **shared,
            "id": widget_id(field, at),
            "page": widget.page,
            "actions": scripts_of(field, widget),
            "exportValues": exported(field, field.state_keys[at]) if field.is_toggle else None,
        }
        for at, widget in enumerate(field.widgets)
    ]


def _sources(first: object) -> list[str]:
    """Of an action and those that follow it, which may run in a circle."""
    chain = dicts_in(as_list(first))
    for action in chain:
        following = dicts_in(as_list(action.get("/Next")))
        chain += [it for it in following if all(it is not known for known in chain)]
        del chain[_MOST_CHAINED:]
    return [words_of(it.get("/JS")) for it in chain if as_name(it.get("/S")) == "/JavaScript"]
