"""The site in a Chromium from which all is taken that one of the oldest browsers lacks."""

import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.support.documents import book
from tests.support.page_views import Stage
from tests.support.readers import page_texts

AGEING = """if (!globalThis.isAged) {
  globalThis.isAged = true;
  for (const [owner, name] of %s) {
    const key = name.startsWith("@@") ? Symbol[name.slice(2)] : name;
    for (const it of [globalThis[owner], globalThis[owner]?.prototype])
      if (it) Reflect.deleteProperty(it, key);
  }
  for (const name of ["Iterator", "Float16Array", "ImageDecoder"]) delete globalThis[name];
}"""


def test_a_file_is_shown_searched_and_changed_without_the_newer_apis(open_tab, tmp_path):
    command = ["node", "scripts/check-browsers.js", "--lacking"]
    lacking = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    assert "transferToFixedLength" in lacking
    ageing = (AGEING % lacking).encode()
    tab = open_tab("privacy/", service_workers="block")
    tab.page.context.route(
        "**/*.js",
        lambda route: route.fulfill(response=(got := route.fetch()), body=ageing + got.body()),
    )
    tab.visit("view-pdf/")
    tab.pick(book(tmp_path / "a.pdf"))
    assert tab.page.evaluate("Object.groupBy === undefined")
    assert Stage(tab.page, 595).picture().convert("L").getextrema()[0] < 120
    tab.page.get_by_role("searchbox").fill("leaf 3")
    expect(tab.page.locator(".viewer-match.current")).to_be_in_viewport()
    assert tab.run("extract_pages", pages="2")["status"] == "done"
    assert page_texts(tab.download()[0]) == ["Leaf 2"]
    tab.page.context.unroute_all(behavior="ignoreErrors")
