"""Ten times the pages, on generated documents with bookmarks, links and tags."""

import shutil
from functools import partial

from tests.bench.harness import print_table, verdict
from tests.bench.page_tools import TOOLS
from tests.bench.samples import manual

LENGTHS = (200, 2000)


def run(bench):
    ratios = []

    def rows():
        for operation in TOOLS:
            timings = bench.turn_about({n: partial(_time, bench, operation, n) for n in LENGTHS})
            short, long = (timings[pages].seconds for pages in LENGTHS)
            ratios.append(long / short)
            yield operation, f"{short:.2f} s", f"{long:.2f} s", f"{long / short:.1f}"

    print_table(["Operation", *(f"{pages:,} pages" for pages in LENGTHS), "Ratio"], rows())
    verdict("worst ratio", max(ratios), 12)


def _time(bench, operation, pages, _keep):
    paths = [manual(bench.scratch, pages)]
    if operation == "merge":
        paths.append(shutil.copy(paths[0], bench.scratch / f"copy-{pages}.pdf"))
    options = {"pages": "odd"} if operation == "extract" else {}
    return bench.lembar(TOOLS[operation], paths, **options)
