"""The engine's failures: each says why, keeps the files, and can be recovered from."""

from playwright.sync_api import expect

from tests.support.documents import numbered
from tests.support.readers import rotations

# From here on the heap cannot grow, as in a tab that has been given all that it will get.
STARVE = "() => { WebAssembly.Memory.prototype.grow = () => { throw new RangeError() } }"


def test_a_failed_download_says_so_and_can_be_retried(open_tab, host, tmp_path):
    host.failing = {"pyodide.asm.wasm"}
    tab = open_tab("rotate-pages/", service_workers="block")
    tab.page.locator("input[type=file]").first.set_input_files(numbered(tmp_path / "a.pdf", 1))
    reply = tab.run("rotate_pages")
    assert (reply["status"], reply["code"]) == ("error", "engine_unavailable")
    expect(tab.page.get_by_text("could not be downloaded").first).to_be_visible()
    host.failing = set()
    tab.page.get_by_role("button", name="Try again").first.click()
    assert tab.run("rotate_pages")["status"] == "done"
    assert rotations(tab.download()[0]) == [90]


def test_running_out_of_memory_keeps_the_files_and_brings_a_fresh_worker(new_tab, tmp_path):
    tab = new_tab
    before = tab.pick(numbered(tmp_path / "a.pdf", 9000))
    for worker in tab.page.workers:
        worker.evaluate(STARVE)
    reply = tab.run("merge_pdf", files=[before[0]["id"]] * 2)
    assert (reply["status"], reply["code"]) == ("refused", "too_large")
    assert "memory" in reply["message"]
    assert tab.files() == before
    assert tab.run("extract_pages", pages="1-500")["status"] == "done"


def test_letting_go_of_large_files_replaces_the_workers_that_held_them(tab, tmp_path):
    (large := tmp_path / "large.bin").write_bytes(bytes(101_000_000))
    tab.pick(numbered(tmp_path / "a.pdf", 1), large)
    holders = {it for it in tab.page.workers if it.evaluate("'avoidsWasmGc' in globalThis")}
    assert holders, "those that run Python"
    tab.start_over()
    tab.wait_until(lambda: holders.isdisjoint(tab.page.workers))
    assert rotations(tab.make("rotate_pages", numbered(tmp_path / "b.pdf", 1))[0]) == [90]
