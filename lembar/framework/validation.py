"""Turns what a form or a model sent into a tool's options, or says what to mend."""

import math
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import msgspec

from lembar.base.errors import InvalidInput
from lembar.base.limits import MAX_TEXT
from lembar.base.measures import may_have_thousands, read_decimal
from lembar.base.messages import Message, Public, UserText, _
from lembar.framework.declaration import Operation, Tool
from lembar.framework.fields import OptionField, fields_of, is_typed_value
from lembar.framework.options import ToolOptions
from lembar.framework.sizes import Unitless
from lembar.framework.unknown_keys import LONGEST_NAME, refuse_unknown_keys, suggesting

_TRUTH = {"true": True, "yes": True, "on": True, "1": True}
_TRUTH |= {"false": False, "no": False, "off": False, "0": False}
_NUMBER = re.compile(r"[-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)")
_UNIT_WORDS = {"%": "percent", "°": "degrees", "dpi": "dpi", "px": "pixels"}
"""A number may end in the unit that its option's name or description has."""
_SIZE_UNIT = re.compile(r"\s*(?:(k|m|g)(?:i?b|o|(?:ilo|ega|iga)(?:bytes?|bita))?|(b|bytes?))$")
_MEGABYTES = {"k": 0.001, "m": 1, "g": 1000, None: 0.000_001}
_LONGEST_DETAIL = 300
_Scalar = str | bool | int | float


def parse_options(operation: Operation, given: Mapping[str, object]) -> ToolOptions:
    values = read_values(operation, given)
    for field in fields_of(operation.options_type):
        if field.required and field.name not in values:
            message = _("Fill in “{label}” first.", label=field.option.label)
            raise InvalidInput(message, option=field.name)
    return operation.options_type(**values)


def read_values(
    operation: Operation, given: Mapping[str, object], *, by_agent: bool = False
) -> dict[str, Any]:
    """Checks each given option by itself. Those left out, null or blank are not in the result."""
    fields = {
        field.name: field
        for field in fields_of(operation.options_type)
        if not (by_agent and field.option.access == "person")
    }
    values = {}
    for name, value in given.items():
        if name not in fields:
            raise _unknown_option(name, fields)
        if not _is_left_out(fields[name], value):
            # The page's editors keep ids beside what they place, and only they ask a query.
            checks_keys = isinstance(operation, Tool) and fields[name].option.access != "person"
            values[name] = _read(fields[name], value, checks_keys=checks_keys)
    if isinstance(operation, Tool):
        for name in operation.implies.keys() & values.keys():
            values = {**operation.implies[name], **values}
    return values


def _is_left_out(field: OptionField, value: object) -> bool:
    if not isinstance(value, str) or value.strip():
        return value is None
    if field.type is str:
        return field.required
    # Taking an emptied range for its default would turn "no page" into "every page".
    return field.widget != "pages" or field.default is None


def _read(field: OptionField, value: object, *, checks_keys: bool) -> Any:
    try:
        if checks_keys:
            refuse_unknown_keys(_items(field, value) if field.is_list else value, field.type)
        if field.is_list:
            read = [_read_one(field, item) for item in _items(field, value)]
        else:
            read = _read_one(field, value)
        _check_bounds(field, read)
    except InvalidInput as problem:
        problem.option = field.name
        raise
    except (TypeError, ValueError, OverflowError, msgspec.DecodeError) as error:
        message = _(
            "“{label}” must be {allowed}.", label=field.option.label, allowed=_allowed(field)
        )
        detail = None
        if isinstance(error, msgspec.ValidationError):
            detail = _("Technical detail: {error}", error=str(error)[:_LONGEST_DETAIL])
        raise InvalidInput(message, detail, option=field.name) from None
    return read


def _items(field: OptionField, value: object) -> list[object]:
    if isinstance(value, str):
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(value, type=list[object])
        pieces = re.split(r"[\s,;+]+", value) if field.choices else value.splitlines()
        return [piece for piece in pieces if piece.strip()]
    return list(value) if isinstance(value, list | tuple) else [value]


def _read_one(field: OptionField, value: object) -> Any:
    kind = field.item_type
    if field.longest and len(str(value)) > field.longest:
        message = _(
            "“{label}” takes at most {limit} characters. Shorten it.",
            label=field.option.label,
            limit=field.longest,
        )
        raise InvalidInput(message)
    if (field.option.megabytes or field.option.kilobytes) and isinstance(value, str):
        return _file_size(field, value)
    if isinstance(value, str):
        value = _without_unit(field, value)
    if field.choices:
        return _choice(field.choices, value)
    if is_typed_value(kind):
        typed = kind.from_input(value)
        typed.option = field.name
        return typed
    if kind in (int, float):
        return _number(kind, value, field.option.maximum)
    if kind is bool:
        return _TRUTH[_choice(tuple(_TRUTH), value)]
    if kind == dict[str, str]:
        return _pairs(value)
    if kind is str and type(value) in (int, float):
        return str(value)
    return msgspec.convert(
        value, kind, strict=False, str_keys=True, dec_hook=lambda typed, raw: typed.from_input(raw)
    )


def _pairs(value: object) -> dict[str, str]:
    """Models send a tick as true, a sum as a number, and several choices as a list."""
    given = msgspec.json.decode(value) if isinstance(value, str) else value
    pairs = {}
    for key, item in msgspec.convert(given, dict[str, _Scalar | list[_Scalar] | None]).items():
        if isinstance(item, bool):
            pairs[key] = "yes" if item else "no"
        elif item is not None:
            pairs[key] = "\n".join(map(str, item)) if isinstance(item, list) else str(item)
    if any(len(text) > MAX_TEXT for pair in pairs.items() for text in pair):
        raise ValueError
    return pairs


def _choice(choices: tuple[Any, ...], value: object) -> Any:
    if isinstance(choices[0], int):
        value = _number(int, value)
    spelled = re.sub(r"[\s-]+", "_", str(value).strip().casefold())
    for choice in choices:
        if spelled == str(choice).casefold().replace("-", "_"):
            return choice
    raise ValueError


def _without_unit(field: OptionField, typed: str) -> str:
    """Any other unit stays, and is refused: a longest side of 50% is not 50 pixels."""
    if not isinstance(next(iter(field.choices), None), int) and field.item_type not in (int, float):
        return typed
    text, about = _levelled(typed), f"{field.name} {field.option.description}".casefold()
    units = (unit for unit, word in _UNIT_WORDS.items() if word in about and text.endswith(unit))
    return text.removesuffix(next(units, ""))


def _levelled(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().casefold().replace("−", "-")


def _number(kind: type[int] | type[float], value: object, most: float | None = None) -> float:
    """`most` is the greatest that it may be, which can rule out that 1.125 has thousands."""
    if isinstance(value, str):
        typed = _levelled(value)
        if not _NUMBER.fullmatch(typed):
            raise ValueError
        if kind is int and may_have_thousands(typed):
            raise ValueError
        value = read_decimal(typed, most or math.inf)
    if isinstance(value, bool) or not isinstance(value, int | float) or not math.isfinite(value):
        raise TypeError
    if kind(value) != value:
        raise ValueError
    return kind(value)


def _file_size(field: OptionField, typed: str) -> float:
    """Upload limits in KiB are met too, as the decimal unit is the smaller."""
    text, most = _levelled(typed), field.option.maximum or math.inf
    unit = _SIZE_UNIT.search(text)
    if unit is None:
        size = _number(float, text, most)
        return Unitless(size, text) if field.option.megabytes else size
    scale = _MEGABYTES[unit[1]] / _MEGABYTES["k" if field.option.kilobytes else "m"]
    return round(_number(float, text[: unit.start()], most / scale) * scale, 6)


def _check_bounds(field: OptionField, value: object) -> None:
    size = len(value) if isinstance(value, str | list | dict) else value
    low, high = field.option.minimum, field.option.maximum
    if isinstance(size, int | float) and (
        (low is not None and size < low) or (high is not None and size > high)
    ):
        raise ValueError


def _allowed(field: OptionField) -> Message:
    kind = _kind(field)
    low, high = field.option.minimum, field.option.maximum
    if low is not None and high is not None:
        bounds = _("from {low} to {high}", low=low, high=high)
    elif low is not None:
        bounds = _("at least {low}", low=low)
    elif high is not None:
        bounds = _("at most {high}", high=high)
    else:
        return kind
    if field.is_list or field.widget == "pairs":
        return _("{kind} (items: {bounds})", kind=kind, bounds=bounds)
    if field.type is str:
        return _("{kind} (characters: {bounds})", kind=kind, bounds=bounds)
    return _("{kind}, {bounds}", kind=kind, bounds=bounds)


def _kind(field: OptionField) -> Message:
    choices = Public(", ".join(map(str, field.choices)))
    if field.choices and field.is_list:
        return _("a list out of {choices}", choices=choices)
    if field.choices:
        return _("one of {choices}", choices=choices)
    if field.option.megabytes:
        return _("a size such as 2 MB or 500 KB (a bare number is in MB)")
    if field.type == dict[str, str]:
        return _("an object of labels and their values")
    if field.is_list:
        return _("a list of values of the stated kind")
    if field.type is str or is_typed_value(field.type):
        return _("text")
    kinds = {
        bool: _("true or false"),
        int: _("a whole number without separators"),
        float: _("a number such as 2 or 0.5"),
    }
    return kinds.get(field.type, _("what the page offers"))


def _unknown_option(name: str, fields: Mapping[str, OptionField]) -> InvalidInput:
    typed = UserText(name[:LONGEST_NAME])
    known = [field.name for field in fields.values() if field.option.access != "person"]
    message = _("There is no option “{name}”. This tool has none.", name=typed)
    if options := ", ".join(known):
        message = _(
            "There is no option “{name}”. The options are: {options}.",
            name=typed,
            options=Public(options),
        )
    return InvalidInput(suggesting(message, name, fields))
