"""A batch's processes: one that is killed costs one file, and none outlives the command."""

import os
import signal
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import pytest

import lembar
from tests.support.documents import numbered
from tests.support.readers import assert_sound
from tests.support.shell import COMMAND, ENVIRONMENT, is_running

PATIENCE_SECONDS = 60


@contextmanager
def running_batch(folder, count):
    """Gives the command and its workers' ids, once the first result is saved."""
    source, scratch = numbered(folder / "a.pdf", 40), folder / "tmp"
    scratch.mkdir()
    with subprocess.Popen(
        [*COMMAND, "rotate-pages", *[source] * count, "-o", f"{folder}/out/", "--jobs", "2"],
        env=ENVIRONMENT | {"TMPDIR": str(scratch), "PYTHONUNBUFFERED": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        # Tests that run in the background ignore Ctrl+C, and the command would inherit that.
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()
        yield process, list(map(int, children.split()))


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [
        (os.killpg, signal.SIGINT, 130),
        (os.kill, signal.SIGTERM, 143),
        (os.kill, signal.SIGKILL, -9),
    ],
)
def test_no_worker_outlives_the_command(tmp_path, send, number, status):
    with running_batch(tmp_path, 3000) as (process, workers):
        send(process.pid, number)
        said = process.communicate(timeout=PATIENCE_SECONDS)[1]
    assert (said, process.returncode, len(workers)) == (b"", status, 2)
    deadline = time.monotonic() + PATIENCE_SECONDS
    while any(map(is_running, workers)):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    for path in (tmp_path / "out").glob("*.pdf"):
        assert_sound(path)
    if number != signal.SIGKILL:
        assert [*(tmp_path / "tmp").iterdir(), *(tmp_path / "out").glob(".*")] == []


def test_a_killed_worker_costs_only_its_file(tmp_path):
    with running_batch(tmp_path, 200) as (process, workers):
        # While it is stopped it is given a file, which it cannot finish.
        os.kill(workers[0], signal.SIGSTOP)
        time.sleep(1)
        os.kill(workers[0], signal.SIGKILL)
        said = process.communicate(timeout=PATIENCE_SECONDS)[1].decode()
    assert (process.returncode, said.count("\n"), "was killed" in said) == (1, 1, True)
    assert len(list((tmp_path / "out").iterdir())) == 199
    assert list((tmp_path / "tmp").iterdir()) == []


def test_a_broken_executor_gives_a_result_for_each_file(tmp_path):
    files = [numbered(tmp_path / "a.pdf")] * 3
    with ProcessPoolExecutor(1, get_context("spawn"), os._exit, (1,)) as pool:
        results = list(lembar.run_each("rotate_pages", files, executor=pool))
    assert [it.failed[0].error.code for it in results] == ["worker_killed"] * 3
