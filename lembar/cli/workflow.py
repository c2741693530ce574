"""`lembar run`: a workflow that the site exported."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import defaultdict
from pathlib import Path

from lembar.base.errors import InvalidInput, LembarError
from lembar.base.messages import _
from lembar.base.spelling import nearest_name
from lembar.cli.job import add_job_arguments, run_job
from lembar.cli.tool import is_given_as_json, read_json
from lembar.framework.fields import OptionField, fields_of
from lembar.framework.workflows import Step
from lembar.hosts.catalogue import tool_named
from lembar.hosts.native.api import workflow_steps


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("workflow", type=Path, metavar="NAME.lembar.json")
    add_job_arguments(parser)
    parser.add_argument(
        "--set",
        action="append",
        default=[],
        metavar="OPTION=VALUE",
        help="Give an option that the workflow does not keep, such as a file.",
    )


def run(arguments: Namespace) -> int:
    return run_job(arguments, lambda: _completed_steps(arguments.workflow, arguments.set))


def _completed_steps(workflow: Path, settings: list[str]) -> list[Step]:
    try:
        steps = workflow_steps(workflow)
    except LembarError as error:
        error.words = _("{name}: {problem}", name=str(workflow), problem=error.words)
        raise
    values = defaultdict(list)
    for name, _equals, value in (it.partition("=") for it in settings):
        values[name.replace("-", "_")].append(value)
    asked = {name for step in steps for name in step.ask}
    if unknown := values.keys() - asked:
        raise _not_asked_for(min(unknown), asked)
    for step in steps:
        for field in fields_of(tool_named(step.tool).options_type):
            if field.name in step.ask and field.name in values:
                step.options[field.name] = _value(field, values[field.name])
            elif field.name in step.ask and field.widget != "password":
                message = _(
                    "The workflow does not keep “{name}”. Give it as {name}=….", name=field.name
                )
                raise InvalidInput(message, option="set")
    return steps


def _value(field: OptionField, typed: list[str]) -> object:
    if not is_given_as_json(field):
        return typed if field.is_list else typed[-1]
    try:
        return read_json(typed[-1])
    except ArgumentTypeError as error:
        message = _("{name}: {problem}", name=field.name, problem=str(error))
        raise InvalidInput(message, option="set") from None


def _not_asked_for(name: str, asked: set[str]) -> InvalidInput:
    message = _("The workflow does not ask for “{name}”.", name=name)
    nearest = nearest_name(name, asked)
    suggestion = _("Did you mean “{name}”?", name=nearest) if nearest else None
    return InvalidInput(message, suggestion, option="set")
