"""How soon the first page shows, and the longest task while 2,000 pages scroll."""

import statistics
import time

from tests.bench.harness import verdict
from tests.bench.samples import long_documents, manual

_CHOOSING_MS = 2000
_SCROLL = """async () => {
  const [view, tasks] = [document.querySelector(".viewer-view"), [0]];
  new PerformanceObserver((list) => tasks.push(...list.getEntries().map((it) => it.duration)))
    .observe({ type: "longtask" });
  for (let step = 1; step <= 200; step++) {
    view.scrollTop = (view.scrollHeight * step) / 200;
    await new Promise((done) => setTimeout(done, step % 20 ? 30 : 500));
  }
  return Math.max(...tasks);
}"""


def run(bench):
    with bench.lasting_profile() as profile:
        page = profile.new_page()

        def show(path):
            page.goto(bench.site_url)
            with page.expect_file_chooser() as chooser:
                page.locator("[data-pick]").first.click()
            page.wait_for_timeout(_CHOOSING_MS)
            started = time.perf_counter()
            chooser.value.set_files(path)
            page.wait_for_function(
                "() => document.querySelector('.viewer-sheet canvas:not([hidden])')"
            )
            return time.perf_counter() - started

        page.on("dialog", lambda dialog: dialog.accept())
        paths = long_documents(bench)
        show(paths[0])
        for path in paths:
            seconds = statistics.median(show(path) for _round in range(bench.rounds))
            verdict(f"seconds to the first page of {path.stem}", seconds, 1)
        show(manual(bench.scratch, 2000, is_tagged=False))
        bench.settle()
        verdict("longest task in ms, or 0 for none over 50", page.evaluate(_SCROLL), 100)
