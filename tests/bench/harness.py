"""One Chromium, with Lembar's built site in one tab and the other engines in another."""

import base64
import os
import platform
import shutil
import statistics
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from playwright.sync_api import sync_playwright

from site_src.generator.npm import npm_path
from site_src.generator.python.wheels import wheel_path
from site_src.generator.settings import BuildSettings
from site_src.generator.site import build_site
from tests.support.hosting import StaticHost
from tests.support.programs import CHROMIUM_FLAGS, chromium_path
from tests.support.tab import Tab

RIVALS = ("pdf-lib", "pdf-lib-tuned", "qpdf-wasm", "cpdf", "mupdf")
_PACKAGES = ("pdf-lib", "@neslinesli93/qpdf-wasm", "coherentpdf", "mupdf", "pyodide")
_IDLE_SHARE_OF_A_CORE = 0.25
_MOST_SETTLING_CHECKS = 100


@dataclass
class Timing:
    seconds: float
    size: int
    """Of all the outputs together, in bytes."""
    paths: list = field(default_factory=list)
    """The outputs, if they were asked for."""


RIVAL_PACKAGES = Path(__file__).with_name("node_modules")


class Bench:
    def __init__(self, browser, site_url, rivals_url, scratch, folder, rivals, rounds):
        self.browser, self.site_url, self.rivals_url = browser, site_url, rivals_url
        self.scratch = scratch
        """A temporary folder, for generated inputs."""
        self.folder = folder
        """The PDFs that were given, or None."""
        self.rivals, self.rounds = rivals, rounds
        self._devtools = browser.new_browser_cdp_session()
        self.tab = self.new_tab()
        self.rivals_page = browser.new_page()
        self.rivals_page.goto(rivals_url)

    def machine(self):
        system = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
        return f"Chromium {self.browser.version} on {system}. Median of {self.rounds}."

    def new_tab(self):
        context = self.browser.new_context(locale="en-GB", service_workers="block")
        return Tab(context.new_page(), self.site_url, self.scratch).visit()

    def lasting_profile(self):
        return self.browser.browser_type.launch_persistent_context(
            self.scratch / "profile", executable_path=chromium_path(), args=CHROMIUM_FLAGS
        )

    def lembar(self, tool, paths, keep=False, **options):
        """From an agent's call to its reply, with the files picked and the engine warm."""
        self.tab.start_over()
        self.tab.open(tool)
        self.tab.pick(*paths)
        seconds = self.time_call(tool, **options)
        outputs = self.tab.download() if keep else []
        return Timing(seconds, sum(path.stat().st_size for path in outputs), outputs)

    def time_call(self, tool, **options):
        answered = []

        def note_time(_event):
            answered.append(time.perf_counter())

        self.settle()
        self.tab.agent.devtools.on("WebMCP.toolResponded", note_time)
        started = time.perf_counter()
        reply = self.tab.run(tool, **options)
        self.tab.agent.devtools.remove_listener("WebMCP.toolResponded", note_time)
        assert reply["status"] == "done", reply
        return answered[-1] - started

    def time_job(self, step):
        """As a workflow, so that no panel works beside it, or from the press if it needs one."""
        started = time.perf_counter()
        reply = self.tab.run("run_workflow", steps=[step])
        if reply["status"] == "needs_user":
            started = time.perf_counter()
            reply = self.tab.press_run()
        assert reply["status"] == "done" or reply["code"] == "no_tables", reply
        return time.perf_counter() - started

    def rival(self, engine, operation, paths, keep=False, **options):
        """From the call to the result. The operations are in `rivals/<engine>.js`."""
        page = self.rivals_page
        page.set_input_files("input", paths)
        page.evaluate("engine => warm(engine)", engine)
        self.settle()
        request = {"engine": engine, "operation": operation, "options": options}
        timing = Timing(**page.evaluate("request => measure(request)", request))
        assert timing.size, f"{engine} made nothing for {operation}"
        if keep:
            folder = Path(tempfile.mkdtemp(dir=self.scratch))
            for number, encoded in enumerate(page.evaluate("outputsInBase64()")):
                timing.paths.append(folder / f"{number}.pdf")
                timing.paths[-1].write_bytes(base64.b64decode(encoded))
        return timing

    def turn_about(self, contenders):
        """Runs each `contender(keep)` by turns. Gives median times, and the first outputs."""
        timings = {name: [] for name in contenders}
        for round_number in range(self.rounds):
            for name, contender in contenders.items():
                timings[name].append(contender(round_number == 0))
        return {
            name: Timing(statistics.median(it.seconds for it in runs), runs[0].size, runs[0].paths)
            for name, runs in timings.items()
        }

    def processes(self):
        """Each of Chromium's processes, with its `id`, `type` and `cpuTime`."""
        return self._devtools.send("SystemInfo.getProcessInfo")["processInfo"]

    def settle(self):
        """Waits until the browser is idle, so that nobody is timed beside another's thumbnails."""
        pause, before = 0.15, sum(process["cpuTime"] for process in self.processes())
        for _check in range(_MOST_SETTLING_CHECKS):
            self.rivals_page.wait_for_timeout(pause * 1000)
            now = sum(process["cpuTime"] for process in self.processes())
            if now - before < pause * _IDLE_SHARE_OF_A_CORE:
                return
            before = now


def print_table(headings, rows):
    """In Markdown. The rows may be a generator: each shows as soon as it is measured."""
    print("|", " | ".join(headings), "|\n|" + " --- |" * len(headings))
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()


def verdict(claim, figure, most):
    print(f"- {claim}: {figure:.2f} (target {most}: {'met' if figure <= most else 'MISSED'})")


@contextmanager
def open_bench(folder, rivals, rounds):
    with tempfile.TemporaryDirectory(prefix="lembar-bench-") as name, sync_playwright() as driver:
        scratch = Path(name)
        build_site(scratch / "site", BuildSettings())
        _lay_out_rivals(scratch / "rivals")
        browser = driver.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_FLAGS)
        with StaticHost(scratch / "site") as site, StaticHost(scratch / "rivals") as others:
            yield Bench(browser, site.url, others.url, scratch, folder, rivals, rounds)
        browser.close()


def _lay_out_rivals(folder):
    shutil.copytree(Path(__file__).with_name("rivals"), folder)
    shutil.copy(wheel_path("pypdf"), folder / "pypdf.whl")
    for part in ("build", "cmaps", "standard_fonts"):
        shutil.copytree(npm_path(f"pdfjs-dist/{part}"), folder / "pdfjs-dist" / part)
    for package in _PACKAGES:
        source = npm_path(package) if package == "pyodide" else RIVAL_PACKAGES / package / "dist"
        shutil.copytree(source, folder / Path(package).name)
