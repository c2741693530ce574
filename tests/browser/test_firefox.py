"""The main journey in a browser of another make, which has no WebMCP."""

from tests.support.documents import numbered
from tests.support.firefox import open_firefox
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
