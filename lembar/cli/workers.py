"""Processes for a batch, none of which outlives the command.

Each has a pipe of its own, so one that is killed costs only the file that it had. In a
`ProcessPoolExecutor` it would end the whole batch, or hang it if it was half way through a reply.
"""

import multiprocessing
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path

from lembar.framework.workflows import Step
from lembar.hosts.native.api import run_one, worker_killed
from lembar.hosts.native.files import File
from lembar.hosts.native.results import Result

_RESULTS_AHEAD = 64
"""The most that wait behind a slow file, which keeps a batch's temporary files few."""


def results_from_workers(
    steps: Sequence[Step], files: Sequence[Path | File], password: str | None, count: int
) -> Generator[Result, None, None]:
    """One for each file, in order."""
    workers = [_Worker(steps, password) for _ in range(min(count, len(files)))]
    finished: dict[int, Result] = {}
    started = 0
    try:
        for wanted in range(len(files)):
            while wanted not in finished:
                for worker in workers:
                    if worker.position is None and started < min(
                        len(files), wanted + _RESULTS_AHEAD
                    ):
                        worker.begin(started, files[started])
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


class _Worker:
    """Its process starts with its first file, and again after it was killed."""

    def __init__(self, steps: Sequence[Step], password: str | None) -> None:
        self._job = steps, password
        self._process: multiprocessing.Process | None = None
        self.position: int | None = None
        """That of the file that it is working on."""

    def begin(self, position: int, file: Path | File) -> None:
        if not (self._process and self._process.is_alive()):
            self.end()
            self._start()
        self.position = position
        with suppress(ConnectionError):  # If it has just been killed, `result` finds that.
            self.pipe.send(file)

    def result(self) -> Result | None:
        """None if it was killed."""
        self.position = None
        try:
            result: Result = self.pipe.recv()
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
        arguments = (far_end, self._scratch, *self._job)
        self._process = multiprocessing.Process(target=_serve, args=arguments)
        with far_end:
            self._process.start()


def _serve(pipe: Connection, scratch: str, steps: Sequence[Step], password: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The command answers Ctrl+C, for all.
    if hasattr(os, "setpgid"):
        os.setpgid(0, 0)  # So that what it starts, such as LibreOffice, is ended with it.
    tempfile.tempdir = scratch
    watcher = threading.Thread(target=_end_with_parent, args=(scratch,), daemon=True)
    watcher.start()
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(run_one(steps, pipe.recv(), password))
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
