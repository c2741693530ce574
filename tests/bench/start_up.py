"""From starting the worker until the engine is ready, with a warm cache."""

from tests.bench.harness import Timing, print_table, verdict

# The first answer from the page's first worker says that Python is ready.
_WATCH_THE_WORKER = """
globalThis.secondsToStart = new Promise((resolve) => {
  globalThis.Worker = class extends Worker {
    constructor(...parameters) {
      const started = performance.now();
      super(...parameters);
      this.addEventListener("message", ({ data }) => {
        if (data?.type === "answer") resolve((performance.now() - started) / 1000);
      });
    }
  };
});
"""


def run(bench):
    # A profile on disk, as a visitor has: a private window keeps no compiled code, nor large files.
    with bench.lasting_profile() as profile:
        page = profile.new_page()
        page.add_init_script(_WATCH_THE_WORKER)

        def visit(url, expression):
            page.goto("about:blank")
            bench.settle()
            page.goto(url)
            return Timing(page.evaluate(expression), 0)

        contenders = {
            "Lembar": lambda _keep: visit(f"{bench.site_url}merge-pdf/", "secondsToStart"),
            "Pyodide and pypdf as published": lambda _keep: visit(
                bench.rivals_url, "secondsToStart('pyodide')"
            ),
        }
        for warm_the_cache in contenders.values():
            warm_the_cache(False)
        timings = bench.turn_about(contenders)
    print_table(["Engine", "Ready in"], [(n, f"{it.seconds:.2f} s") for n, it in timings.items()])
    ours, published = (timing.seconds for timing in timings.values())
    verdict("Lembar's time over the published one", ours / published, 0.45)
