"""Checks a value against its field, and stores it."""

import unicodedata

from lembar.base.errors import InvalidInput
from lembar.base.messages import Message, _
from lembar.pdf.document.fields.model import LONGEST_VALUE, OFF, Field, FieldFlag, Value
from lembar.pdf.syntax.objects import Name, as_dict, as_stream, dicts_in, put, text


def give_value(field: Field, value: Value) -> None:
    if field.has(FieldFlag.READ_ONLY) or field.kind in ("button", "signature"):
        raise _unfit(field, _("A field is read-only. Leave it as it is."))
    set_value(field, value)


def set_value(field: Field, value: Value) -> None:
    """As a script does it, for which no field is read-only."""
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
    if len(value) > (limit := field.max_length or LONGEST_VALUE):
        raise InvalidInput(
            _("A value is longer than its field allows. Shorten it."),
            _(
                "The field “{field}” takes at most {limit} characters.",
                field=field.label,
                limit=limit,
            ),
        )
    # ISO 32000, 12.7.5.3: a password is never stored.
    _store(field, {"/V": None if field.is_password else text(value), "/RV": None, "/I": None})


def _choose(field: Field, values: list[str]) -> None:
    offered = [value for value, _label in field.options]
    chosen = {value for value in values if value}
    if not chosen <= set(offered):
        raise _not_offered(field)
    if len(chosen) > 1 and not field.has(FieldFlag.MULTIPLE):
        raise _unfit(field, _("A field takes only one value. Choose one."))
    indices = sorted(map(offered.index, chosen))
    texts = [text(field.exports[index]) for index in indices] or [text("")]
    _store(field, {"/V": texts if len(texts) > 1 else texts[0], "/I": indices or None})


def _switch(field: Field, value: str) -> None:
    keys = field.state_keys
    if value not in (*keys, OFF):
        raise _not_offered(field)
    # A state's name need not be UTF-8, so the file's own spelling of it is reused.
    states = [field.on_state(widget) for widget in field.widgets]
    if len(set(states)) < len(set(keys)):
        states = _name_states_by_position(field, states)
    chosen = states[keys.index(value)] if value in keys else Name.Off
    _store(field, {"/V": chosen})
    for widget, state in zip(field.widgets, states, strict=True):
        if not widget.stored_states:
            # Empty places, which `Appearances` fills.
            put(widget.entries, {"/AP": {"/N": {state: [], Name.Off: []}}})
        put(widget.entries, {"/AS": state if state == chosen else Name.Off})


def _name_states_by_position(field: Field, states: list[str]) -> list[str]:
    """Or viewers switch on all that share the name. `/Opt` keeps it: ISO 32000, 12.7.5.2.4."""
    holder = field.widgets[0].holder
    kids = list(map(id, dicts_in(holder.get("/Kids"))))
    if not all(id(widget.entries) in kids for widget in field.widgets):
        kids = [id(widget.entries) for widget in field.widgets]
    exports = field.exports if len(field.exports) == len(kids) else [""] * len(kids)
    renamed: list[str] = []
    for widget, state in zip(field.widgets, states, strict=True):
        position = kids.index(id(widget.entries))
        exports[position] = exports[position] or state[1:]
        renamed.append(Name(f"/{position}"))
        appearances = {
            kind: {
                renamed[-1] if name == state else name: form
                for name, form in as_dict(by_state).items()
            }
            for kind, by_state in as_dict(widget.entries.get("/AP")).items()
            if as_stream(by_state) is None
        }
        put(widget.entries, {"/AP": appearances, "/AS": renamed[-1]})
    put(holder, {"/Opt": list(map(text, exports))})
    return renamed


def _store(field: Field, entries: dict[str, object]) -> None:
    for widget in field.widgets:
        # Some programs leave a copy of the value on the widget, where it hides the field's.
        put(widget.entries, dict.fromkeys(entries))
        put(widget.holder, entries)


def _not_offered(field: Field) -> InvalidInput:
    return _unfit(field, _("A field does not offer that choice. Choose one that it lists."))


def _unfit(field: Field, message: Message) -> InvalidInput:
    return InvalidInput(message, _("The field is “{field}”.", field=field.label))
