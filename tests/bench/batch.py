"""Python and the shell: starting up, a small and a large file, and a long batch."""

import os
import statistics
import subprocess
import sys
import time
from functools import partial

import lembar
from tests.bench.samples import long_documents, page_count
from tests.support.documents import numbered

COMMAND = [sys.executable, "-m", "lembar"]
# A child's peak starts from its parent's size, so a small process has to start it.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
ROUNDS = 9


def run(bench):
    (folder := bench.scratch / "batch").mkdir()
    small = numbered(folder / "first.pdf", 5)
    single_jobs(small, max(long_documents(bench), key=page_count), folder / "rotated.pdf")
    print()
    long_batches(small.read_bytes(), folder)


def single_jobs(small, large, output):
    jobs = {
        "Starting Python": partial(execute, sys.executable, "-c", "pass"),
        "`lembar --version`": partial(execute, *COMMAND, "--version"),
        "`lembar --help`": partial(execute, *COMMAND, "--help"),
    }
    for path in (small, large):
        words = ("rotate-pages", path, "-o", output, "--force")
        jobs[f"`lembar rotate-pages`, {page_count(path)} pages"] = partial(
            execute, *COMMAND, *words
        )
    seconds = medians(jobs)
    print("| Job | Seconds | More than starting Python |\n| --- | --- | --- |")
    for name, taken in seconds.items():
        print(f"| {name} | {taken:.3f} | {taken - seconds['Starting Python']:.3f} |")
    calls = {
        f"`lembar.rotate_pages`, {page_count(path)} pages": partial(rotate, path, output)
        for path in (small, large)
    }
    for name, taken in medians(calls).items():
        print(f"| {name}, in a running Python | {taken:.3f} | |")


def execute(*command):
    """An installed package has its bytecode, so a checkout must be let keep its own."""
    variables = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=variables)


def rotate(path, output):
    lembar.rotate_pages(path).files[0].save(output)


def medians(jobs, rounds=ROUNDS):
    """By turns, so that a busy moment is shared."""
    seconds = {name: [] for name in jobs}
    for _round in range(rounds):
        for name, job in jobs.items():
            started = time.perf_counter()
            job()
            seconds[name].append(time.perf_counter() - started)
    return {name: statistics.median(taken) for name, taken in seconds.items()}


def long_batches(data, folder):
    print("| Files | Seconds | Peak of the largest process, MB |\n| --- | --- | --- |")
    for count in (500, 5000):
        paths = [folder / f"{count}-{number}.pdf" for number in range(count)]
        for path in paths:
            path.write_bytes(data)
        command = [*COMMAND, "rotate-pages", *paths, "-o", f"{folder}/out/"]
        started = time.perf_counter()
        peak = subprocess.check_output([sys.executable, "-c", PEAK, *command, "--jobs", "2"])
        print(f"| {count} | {time.perf_counter() - started:.1f} | {int(peak) / 1000:.0f} |")
