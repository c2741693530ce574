"""The steps of `framework.division`, in the shell's processes or in a caller's executor."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from lembar.base.errors import LembarError
from lembar.base.files import InputFile
from lembar.framework import runner
from lembar.framework.declaration import Tool
from lembar.framework.division import SharePlan, plan_shares
from lembar.framework.job import Job, Share
from lembar.framework.runner import Outcome
from lembar.hosts.catalogue import tool_named
from lembar.hosts.native.completing import complete
from lembar.hosts.native.files import File, input_file
from lembar.hosts.native.host import Progress
from lembar.hosts.native.problems import as_native_error, killed_worker

if TYPE_CHECKING:
    from concurrent.futures import Executor

ShareTask = Callable[..., Outcome]
"""It can be pickled. It takes a `progress`, or nothing."""


class Workers(Protocol):
    @property
    def count(self) -> int: ...

    def outcomes(self, tasks: Sequence[ShareTask], progress: Progress) -> list[Outcome | None]:
        """In order, with None for a worker that was killed. It may end at the first failure."""


@dataclass(frozen=True)
class ExecutorWorkers:
    executor: "Executor"

    @property
    def count(self) -> int:
        """An executor does not say how many workers it has, and they may be other machines."""
        return max(usable_cores(), 2)

    def outcomes(self, tasks: Sequence[ShareTask], progress: Progress) -> list[Outcome | None]:
        from concurrent.futures import BrokenExecutor

        futures = []
        try:
            for task in tasks:
                futures.append(self.executor.submit(task))
            return [future.result() for future in futures]
        except BrokenExecutor:
            return [None]
        finally:
            for future in futures:
                future.cancel()


def usable_cores() -> int:
    """A container or `taskset` may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_tool(
    tool: Tool,
    targets: Sequence[InputFile],
    options: Mapping[str, object],
    job: Job,
    sources: Mapping[str, Path | File],
    progress: Progress | None,
    workers: Workers | None,
) -> Outcome:
    """Shared among the workers if that pays. `sources` are the job's files, by id."""
    is_one_run = len(targets) == 1 or not tool.each_file
    if workers and workers.count > 1 and tool.divides and is_one_run:
        planning = Job(job.files, recognitions=job.recognitions)
        work = plan_shares(tool, targets, options, planning, workers.count)
        if (plan := complete(work, tool, options, progress)).count > 1:
            own = {file.id: sources[file.id] for file in targets}
            call = _ShareCall(tool.name, options, own, targets[0].password, plan, job.recognitions)
            outcome = _in_shares(call, workers, progress)
            if not outcome.pieces:
                return outcome
            job.scanned_pages, job.pieces = plan.scanned_pages, outcome.pieces
    return complete(runner.run_tool(tool, targets, options, job, File), tool, options, progress)


@dataclass(frozen=True)
class _ShareCall:
    tool: str
    options: Mapping[str, object]
    sources: Mapping[str, Path | File]
    """By id. Bytes travel with the call, so a file's path may be another in the worker."""
    password: str | None
    plan: SharePlan
    recognitions: dict[str, str]

    def failure(self, error: Exception) -> Outcome:
        file_id = error.file_id if isinstance(error, LembarError) else None
        problem = as_native_error(error, self.password)
        return Outcome(failed=[(file_id or next(iter(self.sources)), problem)])


def _in_shares(call: _ShareCall, workers: Workers, progress: Progress | None) -> Outcome:
    count, joined = call.plan.count, Outcome()

    def as_whole(done: float, total: int) -> None:
        """The shares are equal, so one stands for all."""
        if progress:
            progress(done * count, total * count)

    tasks = [partial(_run_share, call, position) for position in range(count)]
    for outcome in workers.outcomes(tasks, as_whole):
        if outcome is None or outcome.failed:
            return outcome or call.failure(killed_worker())
        joined.outputs += outcome.outputs
        joined.notices += [it for it in outcome.notices if it not in joined.notices]
        joined.pieces += outcome.pieces
    return joined


def _run_share(call: _ShareCall, position: int, progress: Progress | None = None) -> Outcome:
    tool, password = tool_named(call.tool), call.password
    try:
        files = {key: input_file(source, key, password) for key, source in call.sources.items()}
        job = Job(files, recognitions=dict(call.recognitions))
        job.share, job.scanned_pages = Share(position, call.plan.count), call.plan.scanned_pages
        work = runner.run_tool(tool, list(files.values()), call.options, job, File)
        outcome = complete(work, tool, call.options, progress)
    except Exception as error:
        return call.failure(error)
    # An error's cause does not travel, and its wording here depends on that.
    outcome.failed = [(key, as_native_error(error, password)) for key, error in outcome.failed]
    return outcome
