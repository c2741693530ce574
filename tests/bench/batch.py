"""The command line's time and memory over a long batch."""

import subprocess
import sys
import time

from tests.support.documents import numbered

# A child's peak starts from its parent's size, so a small process has to start it.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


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
        peak = subprocess.check_output([sys.executable, "-c", PEAK, *command, "--jobs", "2"])
        print(f"| {count} | {time.perf_counter() - started:.1f} | {int(peak) / 1000:.0f} |")
