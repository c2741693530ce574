"""Checks a value against its field, and stores it."""

import unicodedata

from tools.core.messages import Message, _
from tools.core.objects import put, text
from tools.core.outcomes import InvalidInput
from tools.edit.fields.model import OFF, Field, FieldFlag, Value


def give_value(field: Field, value: Value) -> None:
    if field.has(FieldFlag.READ_ONLY) or field.kind in ("button", "signature"):
        raise _unfit(field, _("A field is read-only. Leave it as it is."))
    if field.kind == "list":
        _choose(field, [value] if isinstance(value, str) else value)
    elif not isinstance(value, str):
        raise _unfit(field, _("A field takes only one value. Choose one."))
    elif field.is_toggle:
        _switch(field, value)
    elif field.kind == "combo" and (value in dict(field.options) or not value):
        _choose(field, [value])
    elif field.kind == "combo" and not field.has(FieldFlag.EDITABLE):
        raise _not_offered(field)
    else:
        _type(field, value)


def _type(field: Field, typed: str) -> None:
    lines = unicodedata.normalize("NFC", typed).replace("\r\n", "\r").replace("\n", "\r")
    value = lines if field.has(FieldFlag.MULTILINE) else lines.replace("\r", " ")
    if field.max_length and len(value) > field.max_length:
        raise InvalidInput(
            _("A value is longer than its field allows. Shorten it."),
            _(
                "The field “{field}” takes at most {limit} characters.",
                field=field.label,
                limit=field.max_length,
            ),
        )
    _store(field, {"/V": text(value), "/RV": None, "/I": None})


def _choose(field: Field, values: list[str]) -> None:
    offered = [value for value, _label in field.options]
    chosen = {value for value in values if value}
    if not chosen <= set(offered):
        raise _not_offered(field)
    if len(chosen) > 1 and not field.has(FieldFlag.MULTIPLE):
        raise _unfit(field, _("A field takes only one value. Choose one."))
    indices = sorted(map(offered.index, chosen))
    texts = [text(offered[index]) for index in indices] or [text("")]
    _store(field, {"/V": texts if len(texts) > 1 else texts[0], "/I": indices or None})


def _switch(field: Field, value: str) -> None:
    # A state's name need not be UTF-8, so the file's own spelling of it is reused.
    states = [field.on_state(widget) for widget in field.widgets]
    chosen = next((state for state in states if state[1:] == value), f"/{OFF}")
    if chosen[1:] != value:
        raise _not_offered(field)
    _store(field, {"/V": chosen})
    for widget, state in zip(field.widgets, states, strict=True):
        if not widget.stored_states:
            # Empty places, which `Appearances` fills.
            put(widget.entries, {"/AP": {"/N": {state: [], f"/{OFF}": []}}})
        put(widget.entries, {"/AS": state if state == chosen else f"/{OFF}"})


def _store(field: Field, entries: dict[str, object]) -> None:
    for widget in field.widgets:
        # Some programs leave a copy of the value on the widget, where it hides the field's.
        put(widget.entries, dict.fromkeys(entries))
        put(widget.holder, entries)


def _not_offered(field: Field) -> InvalidInput:
    return _unfit(field, _("A field does not offer that choice. Choose one that it lists."))


def _unfit(field: Field, message: Message) -> InvalidInput:
    return InvalidInput(message, _("The field is “{field}”.", field=field.label))
