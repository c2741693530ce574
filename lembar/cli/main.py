"""Runs a subcommand."""

import getpass
import importlib
import os
import signal
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from lembar.base.errors import InvalidInput, LembarError, PasswordNeeded
from lembar.base.messages import _
from lembar.cli.arguments import argument_parser
from lembar.cli.output import Destination, Report
from lembar.framework.fields import Field, fields_of
from lembar.framework.workflows import Step
from lembar.hosts.catalogue import beside_library, tool_named
from lembar.hosts.native.api import checked, steps_for_each, workflow_steps
from lembar.hosts.native.files import input_file
from lembar.hosts.native.running import Failure, Result, run_steps
from lembar.pdf.document.opener import open_document

_INTERRUPTED = 130


def main() -> None:
    arguments = argument_parser().parse_args()
    if arguments.command in ("build", "serve"):
        site = importlib.import_module(f"{beside_library('site_src')}.generator.command")
        site.build_or_serve(arguments)
        return
    report = Report(arguments.json)
    try:
        _run(arguments, report)
    except LembarError as error:
        report.fail(Failure("", error))
    except OSError as error:
        message = _("It could not be saved: {reason}.", reason=str(error.strerror))
        report.fail(Failure(arguments.output, LembarError("not_saved", message)))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    sys.exit(report.finish())


def _run(arguments: Namespace, report: Report) -> None:
    given = _workflow(arguments) if arguments.command == "run" else [_one_step(arguments)]
    password = os.environ.get("LEMBAR_PASSWORD") or _ask_password(given, arguments.files)
    steps, separable = zip(*(checked(_with_passwords(it), password) for it in given), strict=True)
    is_batch = all(separable) and len(arguments.files) > 1
    destination = Destination(
        arguments.output,
        [*arguments.files, *_supporting_paths(steps)],
        is_batch=is_batch,
        overwrite=arguments.overwrite,
    )
    with ExitStack() as stack:
        results: Iterable[Result]
        bar = stack.enter_context(
            tqdm(disable=None, leave=False, delay=0.3, total=len(arguments.files))
        )
        if is_batch:
            results = steps_for_each(steps, arguments.files, _pool(arguments.jobs, stack), password)
        else:
            results = [run_steps(steps, arguments.files, password, partial(_show, bar))]
        sources = [[it] for it in arguments.files] if is_batch else [arguments.files]
        for result, own in zip(results, sources, strict=True):
            report.add(result, own, destination)
            bar.update()


def _supporting_paths(steps: Iterable[Step]) -> list[Path]:
    lists = (it for step in steps for it in step.options.values() if isinstance(it, list))
    return [it for listed in lists for it in listed if isinstance(it, Path)]


def _one_step(arguments: Namespace) -> Step:
    given = ((key.partition("option:")[2], value) for key, value in vars(arguments).items())
    return Step(
        arguments.tool, {name: value for name, value in given if name and value is not None}
    )


def _workflow(arguments: Namespace) -> list[Step]:
    steps, values = workflow_steps(arguments.workflow), defaultdict(list)
    for name, _equals, value in (it.partition("=") for it in arguments.set):
        values[name.replace("-", "_")].append(value)
    if unknown := values.keys() - {name for step in steps for name in step.ask}:
        message = _("The workflow does not ask for “{name}”.", name=min(unknown))
        raise InvalidInput(message, option="set")
    for step in steps:
        for field in fields_of(tool_named(step.tool).options_type):
            if field.name in step.ask and field.name in values:
                step.options[field.name] = (
                    values[field.name] if field.is_list else values[field.name][-1]
                )
            elif field.name in step.ask and field.widget != "password":
                message = _(
                    "The workflow does not keep “{name}”. Give it as {name}=….", name=field.name
                )
                raise InvalidInput(message, option="set")
    return steps


def _password_fields(step: Step) -> list[Field]:
    return [it for it in fields_of(tool_named(step.tool).options_type) if it.widget == "password"]


def _with_passwords(step: Step) -> Step:
    """Each may have a variable of its own, such as LEMBAR_OWNER_PASSWORD."""
    own = {it.name: os.environ.get(f"LEMBAR_{it.name.upper()}") for it in _password_fields(step)}
    return Step(step.tool, step.options | {name: value for name, value in own.items() if value})


def _ask_password(steps: list[Step], files: list[Path]) -> str | None:
    asked = [it for step in steps for it in _password_fields(step) if not it.option.advanced]
    if not sys.stdin.isatty():
        if asked:
            raise PasswordNeeded(
                _("Give the password in LEMBAR_PASSWORD, or run this in a terminal.")
            )
        return None
    typed = {getpass.getpass(f"{field.option.label}: ") for field in asked}
    if len(typed) > 1:
        raise InvalidInput(_("The two passwords differ. Type them again."))
    locked = None if typed else next(filter(_is_locked, files), None)
    return getpass.getpass(f"Password of {locked}: ") if locked else next(iter(typed), None)


def _is_locked(path: Path) -> bool:
    try:
        file = input_file(path, "locked")
        if file.kind == "pdf":
            open_document(file)
    except LembarError as error:
        return isinstance(error, PasswordNeeded)
    return False


def _pool(jobs: int, stack: ExitStack) -> ProcessPoolExecutor | None:
    if jobs < 2:
        return None
    # Ctrl+C reaches every process, and only this one should answer it.
    pool = ProcessPoolExecutor(
        jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    stack.callback(pool.shutdown, cancel_futures=True)
    return pool


def _show(bar: "tqdm[Any]", done: float, total: int) -> None:
    bar.total = total
    bar.update(int(done) - bar.n)
