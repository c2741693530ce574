"""Hosts that label files wrongly, and the site as an installed app."""

import json

from playwright.sync_api import expect

from tests.support.documents import numbered
from tests.support.readers import rotations

BINARY = "application/octet-stream"

# Only the operating system can launch an app with files, so this takes its place.
LAUNCH = """
const setConsumer = (consume) => {
  window.launchWith = (bytes) => {
    const file = new File([new Uint8Array(bytes)], "a.pdf");
    consume({ files: [{ getFile: async () => file }] });
  };
};
Object.defineProperty(window, "launchQueue", { value: { setConsumer } });
"""


def test_the_engine_starts_on_a_host_that_knows_few_types(open_tab, host, tmp_path):
    host.types = dict.fromkeys(["mjs", "wasm", "zip", "json", "webmanifest"], BINARY)
    (turned,) = open_tab("rotate-pages/").make("rotate_pages", numbered(tmp_path / "a.pdf", 1))
    assert rotations(turned) == [90]
    assert [request for request in host.requests if request.status >= 400] == []


def test_an_engine_that_is_served_as_binary_says_so_instead_of_hanging(open_tab, host):
    tab = open_tab(service_workers="block")
    tab.page.context.route(
        "**/assets/pyodide-*/*.js",
        lambda route: route.fulfill(response=route.fetch(), content_type=BINARY),
    )
    tab.open("merge_pdf")
    expect(tab.page.locator("main")).to_contain_text("The PDF engine could not")


def test_the_app_is_installable_and_opens_pdfs_from_the_system(new_tab, tmp_path):
    manifest = new_tab.agent.devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["scope"] == new_tab.root
    assert json.loads(manifest["data"])["file_handlers"][0]["accept"] == {
        "application/pdf": [".pdf"]
    }

    new_tab.page.add_init_script(LAUNCH)
    new_tab.visit().wait_until(lambda: new_tab.page.evaluate("'launchWith' in window"))
    new_tab.page.evaluate(
        "(bytes) => launchWith(bytes)",
        list(numbered(tmp_path / "a.pdf", 2).read_bytes()),
    )
    new_tab.wait_until(lambda: [file["page_count"] for file in new_tab.files()] == [2])
