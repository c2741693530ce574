"""The command of a tool, derived from its declaration."""

import json
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from typing import Any, get_origin

from lembar.cli.job import TOOL_OPTION, add_job_arguments, run_job
from lembar.cli.report import flag_of
from lembar.framework.declaration import Tool
from lembar.framework.fields import OptionField, as_plain_data, fields_of
from lembar.framework.options import FileId
from lembar.framework.workflows import Step
from lembar.hosts.catalogue import tool_named


def add_arguments(parser: ArgumentParser) -> None:
    add_job_arguments(parser)
    for field in fields_of(_tool_of(parser.get_default("command")).options_type):
        if field.widget != "password":
            parser.add_argument(
                flag_of(field.name),
                dest=TOOL_OPTION + field.name,
                help=_help(field),
                **_reading(field),
            )


def run(arguments: Namespace) -> int:
    options = {
        key.removeprefix(TOOL_OPTION): value
        for key, value in vars(arguments).items()
        if key.startswith(TOOL_OPTION) and value is not None
    }
    return run_job(arguments, lambda: [Step(_tool_of(arguments.command).name, options)])


def is_given_as_json(field: OptionField) -> bool:
    holds_objects = get_origin(field.type) is dict or hasattr(field.item_type, "__struct_fields__")
    return field.type is not bool and (field.widget == "panel" or holds_objects)


def read_json(typed: str) -> object:
    try:
        return json.loads(typed)
    except json.JSONDecodeError as error:
        raise ArgumentTypeError(f"It is not JSON. {error.msg}: column {error.colno}.") from None
    except RecursionError:
        raise ArgumentTypeError("It is nested too deeply.") from None


def _tool_of(command: str) -> Tool:
    return tool_named(command.replace("-", "_"))


def _reading(field: OptionField) -> dict[str, Any]:
    """Values stay as they are typed: the tool reads them as it does the page's."""
    if field.type is bool:
        return {"action": BooleanOptionalAction}
    if is_given_as_json(field):
        return {"type": read_json, "metavar": "JSON"}
    if field.choices:
        metavar = "{" + ",".join(map(str, field.choices)) + "}"
    else:
        metavar = "FILE" if field.item_type is FileId else "VALUE"
    if field.is_list and field.choices:
        return {"metavar": metavar, "action": "extend", "type": _comma_separated}
    return {"metavar": metavar, "action": "append" if field.is_list else "store"}


def _comma_separated(typed: str) -> list[str]:
    return typed.split(",")


def _help(field: OptionField) -> str:
    sentences = [field.native_description]
    if _reading(field).get("action") == "append":
        sentences.append("Repeat it for several.")
    if default := as_plain_data(field.default):
        shown = ",".join(map(str, default)) if isinstance(default, list) else default
        sentences.append(f"Default: {shown}.")
    return " ".join(sentences).replace("%", "%%")
