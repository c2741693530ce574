"""A tool's options as JSON Schema, for agents, and as the fields of a form, for people."""

from typing import Any, Literal, get_args, get_origin

import msgspec

from lembar.framework.fields import OptionField, as_plain_data, is_typed_value, without_none

from .manifest import FormField

Json = dict[str, Any]

_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}
_BOUND_KEYS = {
    "array": ("minItems", "maxItems"),
    "object": ("minProperties", "maxProperties"),
    "string": ("minLength", "maxLength"),
}


def option_schema(field: OptionField) -> Json:
    schema = _type_schema(field.type)
    keys = _BOUND_KEYS.get(schema["type"], ("minimum", "maximum"))
    for key, bound in zip(keys, (field.option.minimum, field.option.maximum), strict=True):
        if bound is not None:
            schema[key] = bound
    if field.item_type is str:
        schema.get("items", schema)["maxLength"] = field.longest
    if (default := as_plain_data(field.default)) not in (None, "", [], {}):
        schema["default"] = default
    return {**schema, "description": field.option.description}


def form_field(field: OptionField) -> FormField:
    option = field.option
    labels = {value: label.template for value, label in option.choices.items()}
    return {
        "name": field.name,
        "widget": field.widget,
        "label": option.label.template,
        "hint": option.hint.template if option.hint else None,
        "default": as_plain_data(field.default),
        "localDefaults": option.local_defaults,
        "required": field.required,
        "choices": [{"value": v, "label": labels.get(v, str(v))} for v in field.choices],
        "members": getattr(field.item_type, "__struct_fields__", ()),
        "integer": field.item_type is int,
        "minimum": option.minimum,
        "maximum": option.maximum,
        "megabytes": option.megabytes,
        "scope": "by_file" if field.is_by_file else "file" if field.is_about_file else "setting",
        "advanced": option.advanced,
        "shownWhen": option.shown_when,
        "access": option.access,
        "searches": option.searches,
        "suffices": option.suffices,
        "accepts": option.accepts,
    }


def _type_schema(annotation: Any) -> Json:
    annotation = without_none(annotation)
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal:
        return {"type": _JSON_TYPES[type(arguments[0])], "enum": list(arguments)}
    if origin is list:
        return {"type": "array", "items": _type_schema(arguments[0])}
    if origin is dict:
        return {"type": "object", "additionalProperties": _type_schema(arguments[1])}
    if is_typed_value(annotation):
        return {"type": "string"}
    if issubclass(annotation, msgspec.Struct):
        members = msgspec.structs.fields(annotation)
        return {"type": "object", "properties": {m.name: _type_schema(m.type) for m in members}}
    return {"type": _JSON_TYPES[annotation]}
