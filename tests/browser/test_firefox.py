"""The main journey in a browser of another make, which has no WebMCP."""

from PIL import Image

from tests.support.documents import numbered
from tests.support.firefox import SITE_NAME, open_firefox
from tests.support.readers import assert_sound, page_texts


def test_a_person_merges_in_firefox(host, tmp_path):
    first, second = numbered(tmp_path / "a.pdf", 2, "Oak"), numbered(tmp_path / "b.pdf", 1, "Elm")
    with open_firefox(tmp_path) as firefox:
        firefox.visit(host.url + "merge-pdf/")
        firefox.pick(first, second)
        firefox.find("main", "b.pdf")
        firefox.click("main form button[type=submit]")
        firefox.click("main a, main button", "Download")
        merged = firefox.downloaded("*.pdf")
    assert_sound(merged)
    assert page_texts(merged) == ["Oak 1", "Oak 2", "Elm 1"]


def test_every_tool_is_kept_for_when_firefox_is_offline(host, tmp_path):
    root = host.url.replace("127.0.0.1", SITE_NAME)
    with open_firefox(tmp_path) as firefox:
        firefox.visit(root)
        firefox.click("footer button")
        firefox.find("footer", "Every tool is ready to work offline")
        firefox.go_offline()
        host.requests.clear()
        for tool in ("add-page-numbers", "pdf-to-images"):
            firefox.visit(f"{root}{tool}/")
            firefox.pick(numbered(tmp_path / f"{tool}.pdf", 1, "Oak"))
            firefox.click("main form button[type=submit]")
            firefox.click("main a, main button", "Download")
        assert page_texts(firefox.downloaded("*.pdf"))[0].split() == ["Oak", "1", "1"]
        assert Image.open(firefox.downloaded("pdf-to-images*")).height > 100
    assert host.requests == []
