"""Merging 500 MB of generated scans, and the memory that it takes."""

import re
import subprocess
import sys
import threading
from pathlib import Path

import pikepdf

from tests.bench.harness import print_table, verdict
from tests.bench.samples import page_count, scans

FILES, MEGABYTES_EACH = 10, 50
_SECONDS_BETWEEN_SAMPLES = 0.1
_SECONDS_TO_GIVE_BACK = 75
"""A download's link lasts 40 s, and then the browser has to collect it."""


def run(bench):
    paths = [scans(bench.scratch / f"scans-{n}.pdf", MEGABYTES_EACH) for n in range(FILES)]
    total = sum(path.stat().st_size for path in paths) / 1e6
    # The tab's own memory is then all that Chromium has gained, its store of Blobs included.
    bench.tab.page.context.close()
    bench.settle()
    without_tab = resident(process_ids(bench))
    bench.tab = bench.new_tab()
    bench.tab.open("merge_pdf")
    bench.tab.pick(*paths)
    bench.settle()
    before = resident(process_ids(bench))
    seconds, peak = with_peak(process_ids(bench), lambda: bench.time_call("merge_pdf"))
    with pikepdf.open(bench.tab.download()[0]) as merged:
        assert len(merged.pages) == sum(map(page_count, paths))
    bench.tab.start_over()
    bench.tab.page.wait_for_timeout(_SECONDS_TO_GIVE_BACK * 1000)
    after = resident(process_ids(bench))
    figures = [f"{figure - without_tab:.0f} MB" for figure in (before, peak, after)]
    headings = [
        "Input",
        "Time",
        "Files picked",
        "Peak",
        f"{_SECONDS_TO_GIVE_BACK} s after Start over",
    ]
    print_table(headings, [(f"{total:.0f} MB", f"{seconds:.1f} s", *figures)])
    verdict("peak over input", (peak - without_tab) / total, 2.5)


def process_ids(bench):
    return [process["id"] for process in bench.processes()]


def resident(ids):
    """In MB. On Linux it leaves out the browser's code, which all its processes share."""
    if sys.platform == "linux":
        return sum(map(_own_kilobytes, ids)) * 1024 / 1e6
    command = ["ps", "-o", "rss=", "-p", ",".join(map(str, ids))]
    listing = subprocess.run(command, capture_output=True, check=False).stdout
    return sum(map(int, listing.split())) * 1024 / 1e6


def _own_kilobytes(process_id):
    try:
        status = Path(f"/proc/{process_id}/status").read_text()
    except OSError:
        return 0  # It has ended.
    return sum(map(int, re.findall(r"Rss(?:Anon|Shmem):\s*(\d+)", status)))


def with_peak(ids, work):
    samples, finished = [], threading.Event()

    def sample():
        while not finished.wait(_SECONDS_BETWEEN_SAMPLES):
            samples.append(resident(ids))

    threading.Thread(target=sample, daemon=True).start()
    try:
        return work(), max([*samples, resident(ids)])
    finally:
        finished.set()
