"""The service worker: what a first visit costs, working with no network, and updates."""

import gzip
import os
import shutil

import pytest
from playwright.sync_api import expect

from site_src.generator.output import write_site
from site_src.generator.settings import BuildSettings
from site_src.generator.site import site_files
from tests.support.documents import numbered
from tests.support.hosting import StaticHost
from tests.support.readers import page_texts
from tests.support.tab import Tab

KEPT_URLS = """async () => {
  const all = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  return (await Promise.all(all.map((cache) => cache.keys()))).flat().map((request) => request.url);
}"""


def wait_for_service_worker(tab):
    tab.wait_until(
        lambda: tab.page.evaluate("navigator.serviceWorker.controller?.state") == "activated"
    )


def kept(tab):
    return {url.removeprefix(tab.root) for url in tab.page.evaluate(KEPT_URLS)}


def go_offline(tab, host):
    host.stop()
    tab.agent.devtools.send("Network.clearBrowserCache")


def test_a_first_visit_is_light_and_then_works_offline(new_tab, host, site, tmp_path):
    tab, source = new_tab, numbered(tmp_path / "a.pdf", 2)
    tab.make("merge_pdf", source, numbered(tmp_path / "b.pdf", 1))
    wait_for_service_worker(tab)
    assert {request.status for request in host.requests} <= {200, 304}
    fetched = {site / request.path for request in host.requests}
    files = [path / "index.html" if path.is_dir() else path for path in fetched]
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in files) <= 7_500_000
    assert not any(path in ("id/", "es/") or "assets/locales" in path for path in kept(tab))

    # The engine of a first visit starts before the service worker, which never sees it ask.
    assert tab.run("add_watermark", text="Draft")["status"] == "done"
    tab.wait_until(lambda: any("NotoSans-Regular" in path for path in kept(tab)))

    go_offline(tab, host)
    tab.visit("add-watermark/")
    (stamped,) = tab.make("add_watermark", source, text="Offline", angle=0)
    assert "Offline" in page_texts(stamped)[0]
    assert tab.run("split_pdf")["status"] == "done"
    assert tab.run("pdf_to_text")["code"] == "engine_unavailable"
    tab.visit("privacy/index.html")
    expect(tab.page.locator("h1")).to_have_text("Privacy")


def test_a_language_is_kept_once_it_is_used(open_tab, host, tmp_path):
    tab = open_tab("merge-pdf/")
    wait_for_service_worker(tab)
    tab.page.get_by_role("button", name="Language").click()
    tab.page.get_by_role("link", name="Español").click()
    tab.wait_until(lambda: "es/.language" in kept(tab))
    go_offline(tab, host)
    tab.visit("es/rotate-pages/")
    tab.pick(numbered(tmp_path / "a.pdf", 1))
    expect(tab.page.locator("main form [type=submit]")).to_contain_text("Girar")


def test_the_footer_promises_only_what_then_works_offline(open_tab, host, tmp_path):
    footer = open_tab("merge-pdf/", service_workers="block").page.get_by_role("contentinfo")
    expect(footer).to_contain_text("not ready for offline use")

    tab = open_tab("merge-pdf/")
    footer = tab.page.get_by_role("contentinfo", include_hidden=True)
    expect(footer).to_contain_text("now work offline", timeout=60_000)
    go_offline(tab, host)
    tab.visit("merge-pdf/")
    expect(footer).to_contain_text("need a connection the first time")
    (merged,) = tab.make("merge_pdf", *(numbered(tmp_path / f"{n}.pdf", n) for n in (1, 2)))
    assert page_texts(merged) == ["Leaf 1", "Leaf 1", "Leaf 2"]
    assert tab.run("rotate_pages")["status"] == tab.run("split_pdf")["status"] == "done"

    tab.page.evaluate("""async () => {
      for (const name of await caches.keys()) await caches.delete(name);
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    expect(footer).to_contain_text("not ready for offline use")


@pytest.fixture(scope="module")
def next_build():
    """The site after a change to its browser code."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("site_src.generator.assets.icon_svg", lambda name: "<svg></svg>")
        return site_files(BuildSettings())


def script_of(html):
    return html.partition("assets/app-")[2][:10]


def update(tab):
    """Whether the browser took the service worker that the host now has."""
    return tab.page.evaluate("""async () => {
      const registration = await navigator.serviceWorker.ready;
      const { installing: worker } = await registration.update();
      while (!["activated", "redundant"].includes(worker.state))
        await new Promise((resolve) => (worker.onstatechange = resolve));
      return worker.state === "activated";
    }""")


def test_a_deployment_never_mixes_builds_or_reloads_a_tab(open_tab, site, next_build, tmp_path):
    live = shutil.copytree(site, tmp_path / "live")
    for path in live.rglob("*"):
        os.utime(path, (0, 0))  # The host compares dates, to the second.
    old, new = (
        script_of((site / "index.html").read_text()),
        script_of(next_build["index.html"].decode()),
    )
    assert old != new
    with StaticHost(live) as host:
        tab = open_tab(host=host)
        tab.pick(numbered(tmp_path / "a.pdf", 2))
        wait_for_service_worker(tab)

        write_site(live, {**next_build, "privacy/index.html": site / "privacy/index.html"})
        assert not update(tab), "a page of the old build was taken into the new one"
        write_site(live, next_build)
        assert update(tab)

        swapped = tab.page.evaluate(
            "url => fetch(url).then((it) => it.text())", tab.root + "privacy/"
        )
        assert script_of(swapped) == old
        assert tab.run("delete_pages", pages="1")["status"] == "done"
        assert page_texts(tab.download()[0]) == ["Leaf 2"]

        later = Tab(tab.page.context.new_page(), host.url, tmp_path).visit("privacy/")
        assert script_of(later.page.content()) == new
        tab.page.close()
        later.wait_until(lambda: later.visit() and not any(old in path for path in kept(later)))
        go_offline(later, host)
        later.visit("delete-pages/")
        assert later.pick(tmp_path / "a.pdf")[0]["page_count"] == 2


def test_one_button_keeps_everything_but_never_half_of_a_file(open_tab, site, tmp_path):
    live = shutil.copytree(site, tmp_path / "live")
    (archive,) = live.glob("assets/uharfbuzz-*/*.zip")
    path, whole = archive.relative_to(live).as_posix(), archive.read_bytes()
    archive.write_bytes(whole[:1000])
    os.utime(archive, (0, 0))
    with StaticHost(live) as host:
        tab = open_tab("merge-pdf/", host=host)
        wait_for_service_worker(tab)
        footer = tab.page.get_by_role("contentinfo")
        footer.get_by_role("button").click()
        expect(footer).to_contain_text("could not be fetched")
        assert path not in kept(tab)

        archive.write_bytes(whole)
        footer.get_by_role("button").click()
        expect(footer).to_contain_text("Every tool is ready to work offline")
        shipped = {it.relative_to(live).as_posix() for it in live.glob("assets/*/**/*.*")}
        assert {path for path in shipped if "/locales-" not in path} <= kept(tab)

        go_offline(tab, host)
        (text,) = tab.visit("pdf-to-text/").make("pdf_to_text", numbered(tmp_path / "a.pdf", 1))
        assert "Leaf 1" in text.read_text()


def test_an_old_tab_says_that_the_site_was_updated(open_tab, site, next_build, tmp_path):
    live = shutil.copytree(site, tmp_path / "live")
    with StaticHost(live) as host:
        tab = open_tab("add-watermark/", host=host, service_workers="block")
        tab.pick(numbered(tmp_path / "a.pdf", 1))
        write_site(live, next_build)
        host.failing = {".ttf"}
        reply = tab.run("add_watermark", text="مسودة")
        assert reply["code"] == "engine_unavailable"
        assert "Lembar was updated" in reply["message"]
