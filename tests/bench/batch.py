"""The command line's time and memory over a long batch."""

import os
import subprocess
import sys
import time

from tests.support.documents import numbered


def run(bench):
    (folder := bench.scratch / "batch").mkdir()
    data = numbered(folder / "first.pdf", 5).read_bytes()
    print("| Files | Seconds | Peak of the largest process, MB |\n| --- | --- | --- |")
    for count in (500, 5000):
        paths = [folder / f"{count}-{number}.pdf" for number in range(count)]
        for path in paths:
            path.write_bytes(data)
        command = [sys.executable, "-m", "lembar", "rotate-pages", *paths, "-o", f"{folder}/out/"]
        started = time.perf_counter()
        process = subprocess.Popen([*command, "--jobs", "2"], stdout=subprocess.DEVNULL)
        _process, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        print(f"| {count} | {time.perf_counter() - started:.1f} | {usage.ru_maxrss / 1000:.0f} |")
