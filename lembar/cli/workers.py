"""Processes for a batch, or for the shares of a long file. None outlives the command.

Each has a pipe of its own, so one that is killed costs only the file that it had. In a
`ProcessPoolExecutor` it would end the whole batch, or hang it if it was half way through a reply.
"""

import multiprocessing
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Generic, TypeVar

from lembar.framework.runner import Outcome
from lembar.framework.workflows import Step
from lembar.hosts.native.api import run_one, worker_killed
from lembar.hosts.native.files import File
from lembar.hosts.native.host import Progress
from lembar.hosts.native.results import Result
from lembar.hosts.native.sharing import ShareTask

Answer = TypeVar("Answer")

_RESULTS_AHEAD = 64
"""The most that wait behind a slow file, which keeps a batch's temporary files few."""


def results_from_workers(
    steps: Sequence[Step], files: Sequence[Path | File], password: str | None, count: int
) -> Generator[Result, None, None]:
    """One for each file, in order."""
    workers = [_Worker[Result]() for _ in range(min(count, len(files)))]
    finished: dict[int, Result] = {}
    started = 0
    try:
        for wanted in range(len(files)):
            while wanted not in finished:
                for worker in workers:
                    if worker.position is None and started < min(
                        len(files), wanted + _RESULTS_AHEAD
                    ):
                        worker.begin(started, partial(run_one, steps, files[started], password))
                        started += 1
                busy = {it.pipe: (it, it.position) for it in workers if it.position is not None}
                for pipe in wait(list(busy)):
                    assert isinstance(pipe, Connection)
                    worker, position = busy[pipe]
                    finished[position] = worker.result() or worker_killed(files[position])
            yield finished.pop(wanted)
    finally:
        for worker in workers:
            worker.end()


def outcomes_of_shares(tasks: Sequence[ShareTask], progress: Progress) -> list[Outcome | None]:
    """The command does the first itself, and reports its progress."""
    own, *others = tasks
    workers = [_Worker[Outcome]() for _ in others]
    try:
        for position, (worker, task) in enumerate(zip(workers, others, strict=True), 1):
            worker.begin(position, task)
        first = own(progress)
        return [first] if first.failed else [first, *(worker.result() for worker in workers)]
    finally:
        for worker in workers:
            worker.end()


class _Worker(Generic[Answer]):
    """Its process starts with its first task, and again after it was killed."""

    def __init__(self) -> None:
        self._process: multiprocessing.Process | None = None
        self.position: int | None = None
        """That of the task that it is working on."""

    def begin(self, position: int, task: Callable[[], Answer]) -> None:
        if not (self._process and self._process.is_alive()):
            self.end()
            self._start()
        self.position = position
        with suppress(ConnectionError):  # If it has just been killed, `result` finds that.
            self.pipe.send(task)

    def result(self) -> Answer | None:
        """None if it was killed."""
        self.position = None
        try:
            result: Answer = self.pipe.recv()
        except (EOFError, OSError):
            self.end()
            return None
        return result

    def end(self) -> None:
        if self._process is None:
            return
        if self._process.pid:
            _kill_group(self._process.pid)
            self._process.kill()
            self._process.join()
        self._process = None
        self.pipe.close()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _start(self) -> None:
        self._scratch = tempfile.mkdtemp(prefix="lembar-")
        self.pipe, far_end = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=_serve, args=(far_end, self._scratch))
        with far_end:
            self._process.start()


def _serve(pipe: Connection, scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command answers Ctrl+C, for all.
    if hasattr(os, "setpgid"):
        os.setpgid(0, 0)  # So that what it starts, such as LibreOffice, is ended with it.
    tempfile.tempdir = scratch
    watcher = threading.Thread(target=_end_with_parent, args=(scratch,), daemon=True)
    watcher.start()
    with suppress(EOFError, ConnectionError):
        while True:
            task = pipe.recv()
            pipe.send(task())
    watcher.join()


def _end_with_parent(scratch: str) -> None:
    """For a command that was killed, and so could tidy nothing."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    shutil.rmtree(scratch, ignore_errors=True)
    _kill_group(os.getpid())
    os._exit(1)


def _kill_group(leader: int) -> None:
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):  # It may have no group yet, or be gone.
            os.killpg(leader, signal.SIGKILL)
