"""Runs a form's calculation, format and validation scripts, in pdf.js's sandbox."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Protocol

import msgspec

from lembar.base.errors import LembarError, Notice
from lembar.base.host import ServiceError
from lembar.base.limits import MAX_SCRIPT_SECONDS
from lembar.base.messages import Message, _
from lembar.base.services import call_service, service
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.model import OFF, Field, Value, words_of
from lembar.pdf.document.xfa import has_xfa_scripts
from lembar.pdf.operations.forms.formats import conformed
from lembar.pdf.operations.forms.invalid_value import InvalidFieldValue
from lembar.pdf.operations.forms.sandbox_objects import (
    exported,
    sandbox_form,
    scripts_of,
    widget_id,
)

Plain = dict[str, Any]

_XFA_RULES = _(
    "The form has rules, such as “tick only one”, that only Adobe Reader can run. "
    "Check the answers yourself."
)
_NOT_RUN = _(
    "The form’s scripts, which add up, format or check values, were not run. Check totals."
)
_PARTLY_RUN = _(
    "Some of the form’s scripts failed, or tried to show, hide or lock a field. Check totals."
)
_UNSUPPORTED_CHANGES = {"display", "hidden", "readonly", "items", "insert", "remove", "clear"}


class ScriptResults(msgspec.Struct):
    """What the scripts make of some values. Each mapping is by field."""

    values: dict[str, Value] = {}
    """Those that a script has set."""
    shown: dict[str, str] = {}
    """As formatted, such as `$1,234.50`."""
    rejections: dict[str, str] = {}
    """The form's own words on a value that it does not take, if it has any."""
    caveat: str = ""
    """Why some of the form's rules were not followed."""


async def run_form_scripts(
    document: Document, fields: Mapping[str, Field], entered: Mapping[str, Value]
) -> ScriptResults:
    """As if each value were entered in turn. The document is not changed."""
    results, caveat = ScriptResults(), _XFA_RULES if has_xfa_scripts(document) else None
    fitting = _fitting(fields, entered, results)
    if fitting and any(map(_is_scripted, fields.values())):
        caveat = await _run(document, fields, fitting, results) or caveat
    values = {**fitting, **results.values}
    results.values = {key: value for key, value in values.items() if value != entered.get(key)}
    if caveat:
        results.caveat = caveat.translated()
        document.notify(Notice("scripts_not_run", caveat))
    return results


def _fitting(
    fields: Mapping[str, Field], entered: Mapping[str, Value], into: ScriptResults
) -> dict[str, Value]:
    """The scripts get no date or number that they would take for another."""
    fitting = {}
    for key, value in entered.items():
        try:
            fitting[key] = conformed(fields[key], value) if isinstance(value, str) else value
        except InvalidFieldValue as unfit:
            into.rejections[key] = unfit.reason.translated()
    return fitting


@service("scripts")
class ScriptService(Protocol):
    def run(
        self, *, form: dict[str, Any], events: list[dict[str, Any]], seconds: float
    ) -> list[list[dict[str, Any]]]:
        """Gives what pdf.js's sandbox said after each event."""


async def _run(
    document: Document,
    fields: Mapping[str, Field],
    entered: Mapping[str, Value],
    into: ScriptResults,
) -> Message | None:
    steps = [
        (key, event) for key, value in entered.items() for event in _events(fields[key], value)
    ]
    events = [{"id": "doc", "name": "Open"}, *(event for _key, event in steps)]
    try:
        replies = await call_service(
            ScriptService.run,
            form=sandbox_form(document, fields, entered),
            events=events,
            seconds=MAX_SCRIPT_SECONDS,
        )
    except ServiceError:
        return _NOT_RUN
    except LembarError as problem:
        return _("{problem} {cause}", problem=_NOT_RUN, cause=problem.words)
    by_widget = {
        widget_id(field, at): field for field in fields.values() for at in range(len(field.widgets))
    }
    for (key, _event), said in zip(steps, replies[1:], strict=True):
        _take_in(into, key, said, by_widget)
    unfollowed = (
        it.get("command") == "error" or _UNSUPPORTED_CHANGES & it.keys()
        for said in replies[1:]
        for it in said
    )
    return _PARTLY_RUN if any(unfollowed) else None


def _is_scripted(field: Field) -> bool:
    return field.kind != "button" and any(scripts_of(field, widget) for widget in field.widgets)


def _events(field: Field, value: Value) -> Iterator[Plain]:
    if not field.is_toggle:
        commit = {"name": "Keystroke", "willCommit": True, "commitKey": 1}
        yield {"id": widget_id(field, 0), "value": exported(field, value), **commit}
    elif value == OFF and field.kind == "radio":
        # No press switches a group off. `sandbox_form` starts it so, and this has it counted.
        yield {"id": "doc", "name": "DidSave"}
    else:
        at = field.state_keys.index(value) if value in field.state_keys else 0
        for name in ("Action", "Mouse Up"):
            yield {"id": widget_id(field, at), "name": name, "value": value != OFF}


def _take_in(
    results: ScriptResults, entered: str, said: Sequence[Plain], by_widget: Mapping[str, Field]
) -> None:
    results.values.pop(entered, None)
    for message in said:
        field = by_widget.get(str(message.get("id")))
        if field and "selRange" in message:  # pdf.js is emptying the field that was typed in.
            results.rejections[field.key] = " ".join(it.get("alert", "") for it in said).strip()
        elif field and "value" in message:
            results.values[field.key] = _value_for(field, message["value"])
            results.shown.pop(field.key, None)
            if isinstance(formatted := message.get("formattedValue"), str):
                results.shown[field.key] = formatted


def _value_for(field: Field, value: object) -> Value:
    """From JavaScript's value, which may be a number, or null for one that is not finite."""
    items = value if isinstance(value, list) else [value]
    texts = [it if isinstance(it, str) else words_of(it) for it in items]
    if field.kind == "list":
        return [key for key, _label in field.options if exported(field, key) in texts]
    first = next(iter(texts), "")
    if field.is_toggle:
        return next((key for key in field.state_keys if exported(field, key) == first), OFF)
    return next((key for key, _label in field.options if exported(field, key) == first), first)
