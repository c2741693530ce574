"""What the browser's workers make of a long file between them is what a single worker makes."""

import pikepdf
import pytest
from playwright.sync_api import expect

import lembar
from tests.support.documents import numbered, signed
from tests.support.long_report import PAGES, long_report
from tests.support.picture_book import page_streams, picture_book
from tests.support.pictures import album, photo, seen, similarity
from tests.support.readers import page_texts

WATCH = """(cores) => {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: cores, configurable: true });
  Object.defineProperty(navigator, "deviceMemory", { value: 8, configurable: true });
  window.plainPost ??= Worker.prototype.postMessage;
  window.plainTerminate ??= Worker.prototype.terminate;
  Object.assign(window, { shares: [], sharers: new Set(), ended: new Set(), loading: new Set() });
  window.runners = new Set();
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message?.call?.function === "run_tool") runners.add(this);
    if (message?.call?.function === "load_tool") {
      const note = ({ data }) => data.type === "answer" && loading.add(this);
      this.addEventListener("message", note);
    }
    if (message?.call?.arguments.share) {
      shares.push(message.call.arguments.share);
      sharers.add(this);
      if (window.holdsShares) return;
    }
    return plainPost.call(this, message, ...rest);
  };
  Worker.prototype.terminate = function () {
    ended.add(this);
    plainTerminate.call(this);
  };
}"""


SWELL = """() => {
  const watched = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    const { share, pieces } = message?.call?.arguments ?? {};
    const hear = this.onmessage;
    if (share || pieces) this.onmessage = ({ data }) => hear({ data: { ...data, heapBytes: 1e9 } });
    return watched.call(this, message, ...rest);
  };
}"""


UNWATCH = """() => {
  delete navigator.hardwareConcurrency;
  delete navigator.deviceMemory;
  Object.assign(Worker.prototype, { postMessage: plainPost, terminate: plainTerminate });
  window.holdsShares = false;
}"""


@pytest.fixture(autouse=True)
def as_it_was_afterwards(tab):
    yield
    tab.page.evaluate(UNWATCH)


def pick(tab, tool, *paths, cores=2, loaded=None):
    """Waits for the helpers, which start before the press. A tool may preload in the job worker."""
    tab.open("rotate_pages")
    tab.page.evaluate(WATCH, cores)
    tab.open(tool)
    tab.pick(*paths)
    until(tab, f"loading.size === {loaded or cores - 1}")


def until(tab, condition):
    for _check in range(1200):
        if tab.page.evaluate(condition):
            return
        tab.page.wait_for_timeout(100)
    pytest.fail(condition)


@pytest.mark.parametrize(
    ("options", "lengths", "shares"),
    [({"every": 30}, [30, 30, 20], 2), ({"every": 99}, [80], 2), ({"max_mb": 0.02}, None, 0)],
    ids=["three parts", "one part", "by size, which is not divided"],
)
def test_each_page_and_notice_of_a_split_comes_once(tab, tmp_path, options, lengths, shares):
    pick(tab, "split_pdf", signed(numbered(tmp_path / "a.pdf", PAGES)))
    reply = tab.run("split_pdf", **options)
    assert tab.page.evaluate("shares") == [[at, 2] for at in range(shares)]
    assert [notice["code"] for notice in reply["notices"]] == ["signature_removed"]
    parts = [page_texts(path) for path in tab.download()]
    assert [text for part in parts for text in part] == page_texts(tmp_path / "a.pdf")
    assert lengths is None or list(map(len, parts)) == lengths


def test_markdown_with_a_scan_is_that_of_one_worker(tab, tmp_path):
    source = long_report(tmp_path / "a.pdf", scan_at=PAGES - 5)
    pick(tab, "pdf_to_text", source)
    reply, alone = tab.run("pdf_to_text", format="markdown"), lembar.pdf_to_text(source)
    assert tab.page.evaluate("sharers.size") == 2
    assert [it["code"] for it in reply["notices"]][:2] == [it.code for it in alone.notices][:2]
    text = tab.download()[0].read_text()
    assert "signed by Ilse Varga on the" in text
    assert "Scanned letter" in text


def test_more_cores_get_more_workers_which_go_with_the_file(tab, tmp_path):
    pick(tab, "pdf_to_text", source := numbered(tmp_path / "a.pdf", 120), cores=3)
    tab.run("pdf_to_text")
    assert tab.page.evaluate("sharers.size") == 3
    assert tab.download()[0].read_bytes() == lembar.pdf_to_text(source).files[0].read()
    tab.start_over()
    until(tab, "[...sharers].filter((it) => ended.has(it)).length === 1")


def test_cancelling_stops_every_share_and_the_next_job_runs(tab, tmp_path):
    pick(tab, "pdf_to_text", long_report(tmp_path / "a.pdf"))
    tab.page.evaluate("window.holdsShares = true")
    tab.page.get_by_role("button", name="Extract text").click()
    until(tab, "sharers.size === 2")
    tab.page.get_by_role("button", name="Cancel").click()
    until(tab, "[...sharers].every((it) => ended.has(it))")
    tab.page.evaluate("window.holdsShares = false")
    expect(tab.page.get_by_role("button", name="Extract text")).to_be_enabled()
    assert tab.run("pdf_to_text")["status"] == "done"


def test_two_workers_compress_one_file(tab, tmp_path):
    pick(tab, "compress_pdf", source := picture_book(tmp_path / "a.pdf"), loaded=2)
    assert tab.run("compress_pdf")["status"] == "done"
    assert tab.page.evaluate("sharers.size") == 2
    before, after = page_streams(source), page_streams(result := tab.download()[0])
    assert result.stat().st_size < source.stat().st_size / 5
    assert [page[1][3] for page in after[:4]] == [page[1][3] for page in before[:4]]
    assert all(similarity(seen(source, n), seen(result, n)) > 0.9 for n in range(1, 6))


def test_a_large_heap_ends_a_worker_after_a_shared_job_and_not_within_it(tab, tmp_path):
    pick(tab, "compress_pdf", picture_book(tmp_path / "a.pdf"), loaded=2)
    tab.page.evaluate(SWELL)
    assert tab.run("compress_pdf")["status"] == "done"
    assert tab.page.evaluate("runners.size") == 2
    until(tab, "[...runners].every((it) => ended.has(it))")


def test_two_workers_scan_photos_in_their_order(tab, tmp_path):
    paths = [tmp_path / f"{number}.jpg" for number in range(3)]
    for height, path in zip((400, 900, 600), paths, strict=True):
        photo((600, height)).save(path)
    pick(tab, "scan_to_pdf", *paths, loaded=2)
    reply = tab.run("scan_to_pdf", look="black_white")
    assert tab.page.evaluate("shares") == [[0, 2], [1, 2]]
    assert [it["code"] for it in reply["notices"]] == ["edges_not_found"]
    (result,) = tab.download()
    sizes = [seen(result, page, 90).size for page in (1, 2, 3)]
    assert [round(width / height, 1) for width, height in sizes] == [1.5, 0.7, 1]


def test_a_batch_to_compress_keeps_its_order_and_goes_on_past_a_failure(tab, tmp_path):
    paths = [album(tmp_path / f"{n}.pdf", *[photo((1200, 900), n)] * n) for n in (3, 1, 2)]
    with pikepdf.open(numbered(tmp_path / "plain.pdf", 1)) as pdf:
        pdf.Root.AcroForm = pikepdf.Dictionary(XFA=pdf.make_stream(b"<xdp/>"))
        pdf.save(refused := tmp_path / "xfa.pdf")
    paths.insert(1, refused)
    pick(tab, "compress_pdf", *paths, loaded=2)
    tab.page.evaluate("runners.clear()")
    reply = tab.run("compress_pdf")
    assert tab.page.evaluate("runners.size") == 2
    assert len(reply["failed"]) == 1
    assert [len(page_texts(path)) for path in tab.download()] == [3, 1, 2]
