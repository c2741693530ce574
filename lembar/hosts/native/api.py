"""The Python API. Tools and options have the names that they have on the site."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, cast

from lembar.base.errors import LembarError
from lembar.framework.fields import fields_of
from lembar.framework.options import FileId
from lembar.framework.validation import parse_options
from lembar.framework.workflows import Step, read_workflow
from lembar.hosts.catalogue import tool_named
from lembar.hosts.native.files import File, Source, in_hand, input_file, label_of
from lembar.hosts.native.problems import killed_worker
from lembar.hosts.native.results import Failure, Result
from lembar.hosts.native.running import bound_options, run_steps
from lembar.hosts.native.sharing import ExecutorWorkers

if TYPE_CHECKING:
    from concurrent.futures import Executor

_IN_FLIGHT = 64
"""The most files that wait in an executor, which is what keeps a batch's memory level."""


def run(
    tool: str,
    files: Iterable[Source] | Source,
    /,
    *,
    password: str | None = None,
    executor: "Executor | None" = None,
    **options: object,
) -> Result:
    """Runs a tool on paths, bytes or open files. Raises `LembarError` if it made nothing.

    `password` opens locked files, and is the one that a tool asks for, such as a new one. An
    option that names a file takes it in the same ways. With an `executor`, the tools that can do
    so share one long file's pages among its workers.
    """
    steps, workers = [Step(tool, options)], ExecutorWorkers(executor) if executor else None
    return _unless_failed(run_steps(steps, _listed(files), password, workers=workers))


def run_workflow(
    workflow: Source, files: Iterable[Source] | Source, /, *, password: str | None = None
) -> Result:
    """Runs the steps of a `NAME.lembar.json`, all or nothing."""
    return _unless_failed(run_steps(workflow_steps(workflow), _listed(files), password))


def run_each(
    tool: str,
    files: Iterable[Source],
    /,
    *,
    executor: "Executor | None" = None,
    password: str | None = None,
    **options: object,
) -> Iterator[Result]:
    """A result for each file by itself, in order. A file that fails is in its result's `failed`.

    An executor's workers are given paths as they are, so they must see the same files.
    """
    steps = [checked(Step(tool, options), password)[0]]  # Wrong options are raised at once.
    if executor is None:
        return (run_one(steps, in_hand(file), password) for file in files)
    return _in_executor(executor, steps, files, password)


def workflow_steps(workflow: Source) -> list[Step]:
    file = in_hand(workflow)
    return read_workflow(input_file(file, "workflow")).steps


def checked(step: Step, password: str | None) -> tuple[Step, bool]:
    """The step with its supporting files in hand, and whether it takes each file by itself."""
    tool = tool_named(step.tool)
    bound, supporting = bound_options(tool, step.options, (), password)
    options = parse_options(tool, bound)
    held = {
        field.name: [supporting[key] for key in cast("list[str]", bound[field.name])]
        for field in fields_of(tool.options_type)
        if field.item_type is FileId and bound.get(field.name)
    }
    is_separable = tool.each_file and not (
        (tool.fails_whole and tool.fails_whole(options))
        or (tool.combines and tool.combines.when(options))
    )
    return Step(step.tool, step.options | held), is_separable


def run_one(steps: Sequence[Step], source: Path | File, password: str | None) -> Result:
    try:
        return run_steps(steps, [source], password)
    except LembarError as error:
        return Result(failed=[Failure(label_of(source), error)])


def worker_killed(source: Path | File) -> Result:
    return Result(failed=[Failure(label_of(source), killed_worker())])


def _in_executor(
    executor: "Executor", steps: Sequence[Step], files: Iterable[Source], password: str | None
) -> Iterator[Result]:
    from concurrent.futures import BrokenExecutor, Future

    waiting: deque[tuple[Path | File, Future[Result]]] = deque()

    def next_result() -> Result:
        source, future = waiting.popleft()
        try:
            return future.result()
        except BrokenExecutor:
            return worker_killed(source)

    try:
        for source in map(in_hand, files):
            try:
                future = executor.submit(run_one, steps, source, password)
            except BrokenExecutor as error:
                future = Future()
                future.set_exception(error)
            waiting.append((source, future))
            if len(waiting) >= _IN_FLIGHT:
                yield next_result()
        while waiting:
            yield next_result()
    finally:
        for _source, future in waiting:
            future.cancel()


def _listed(files: Iterable[Source] | Source) -> list[Path | File]:
    is_one = isinstance(files, str | bytes | os.PathLike | File) or hasattr(files, "read")
    return list(map(in_hand, cast("Iterable[Source]", [files] if is_one else files)))


def _unless_failed(result: Result) -> Result:
    if result.status == "failed":
        source, error = result.failed[0]
        error.add_note(f"The file is {source}.")
        raise error
    return result
