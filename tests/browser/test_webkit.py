"""The main journey in Safari's engine."""

from tests.support.documents import numbered
from tests.support.firefox import wait_until
from tests.support.readers import assert_sound, page_texts
from tests.support.webkit import open_webkit


def test_a_person_merges_in_webkit(host, tmp_path):
    first, second = numbered(tmp_path / "a.pdf", 2, "Oak"), numbered(tmp_path / "b.pdf", 1, "Elm")
    with open_webkit() as webkit:
        webkit.visit(host.url + "merge-pdf/")
        webkit.pick(first, second)
        webkit.find("main", "b.pdf")
        webkit.click("main form button[type=submit]")
        webkit.click("main button", "Download")
        (merged := tmp_path / "merged.pdf").write_bytes(webkit.downloaded())
    assert_sound(merged)
    assert page_texts(merged) == ["Oak 1", "Oak 2", "Elm 1"]


COPY_ALL = """
const key = { key: "a", metaKey: true, bubbles: true, cancelable: true };
if (getSelection().isCollapsed) document.body.dispatchEvent(new KeyboardEvent("keydown", key));
const copy = new ClipboardEvent("copy", { clipboardData: new DataTransfer(), bubbles: true });
document.body.dispatchEvent(copy);
return copy.clipboardData.getData("text/plain");"""


def test_a_whole_document_is_selected_and_copied_in_webkit(host, tmp_path):
    with open_webkit() as webkit:
        webkit.visit(host.url + "view-pdf/")
        webkit.pick(numbered(tmp_path / "a.pdf", 9))
        webkit.find(".viewer-words", "Leaf 1")
        copied = wait_until(lambda: webkit.evaluate(COPY_ALL))
    assert copied.split("\n") == [f"Leaf {number}" for number in range(1, 10)]
