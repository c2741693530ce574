"""A workflow's file, `NAME.lembar.json`, as the site exports it and as people then edit it."""

import json
import re
from typing import Annotated, Any

import msgspec

from lembar.base.errors import InvalidInput
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.unknown_keys import refuse_unknown_keys

VERSION = 1
MOST_STEPS = 50
_FORMAT = "lembar-workflow"
_LARGEST_FILE = 1_000_000
_STRING_OR_TRAILING_COMMA = re.compile(r'("(?>[^"\\]|\\.)*+")|,(?=\s*[\]}])')


class Step(msgspec.Struct):
    tool: str
    options: dict[str, Any] = {}
    ask: list[str] = []
    """The options that were left out, to be asked for when the step comes."""


class Workflow(msgspec.Struct):
    name: str
    steps: Annotated[list[Step], msgspec.Meta(min_length=1)]


def read_workflow(file: InputFile) -> Workflow:
    stored = _parsed(file)
    if not isinstance(stored, dict) or stored.get("format") != _FORMAT:
        raise _not_a_workflow()
    if isinstance(version := stored.get("version"), int) and version > VERSION:
        raise InvalidInput(_("A newer Lembar made this workflow. Update Lembar, and try again."))
    try:
        workflow = msgspec.convert(stored, Workflow)
    except msgspec.ValidationError as error:
        message = _("Part of this workflow is missing or of the wrong kind. Export it again.")
        raise InvalidInput(message, _("Technical detail: {error}", error=str(error))) from None
    refuse_unknown_keys(stored["steps"], list[Step])
    if len(workflow.steps) > MOST_STEPS:
        raise InvalidInput(_("A workflow can have up to {limit} steps.", limit=MOST_STEPS))
    return workflow


def _parsed(file: InputFile) -> object:
    data = file.read() if file.size <= _LARGEST_FILE else b""
    text = data.decode(json.detect_encoding(data), "replace")
    try:
        return json.loads(_STRING_OR_TRAILING_COMMA.sub(lambda found: found[1] or " ", text))
    except RecursionError:
        raise _not_a_workflow() from None
    except json.JSONDecodeError as error:
        if _FORMAT not in text:
            raise _not_a_workflow() from None
        message = _(
            "This workflow has a typing mistake at line {line}, column {column}. "
            "Check the commas and quotation marks there.",
            line=error.lineno,
            column=error.colno,
        )
        raise InvalidInput(message) from None


def _not_a_workflow() -> InvalidInput:
    return InvalidInput(
        _("This file is not a Lembar workflow. Choose one that was exported from Workflows.")
    )
