"""A split that two workers make between them is the one that a single worker makes."""

import pytest
from playwright.sync_api import expect

from tests.support.documents import numbered, signed
from tests.support.readers import page_texts

NOTE_SHARES = """() => {
  window.plainPost ??= Worker.prototype.postMessage;
  window.shares = [];
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message?.call?.function === "run_tool") shares.push(message.call.arguments.share);
    return plainPost.call(this, message, ...rest);
  };
}"""


@pytest.mark.parametrize(
    ("options", "lengths"),
    [({"every": 2}, [2, 2, 1]), ({"every": 9}, [5]), ({"max_mb": 0.01}, None)],
    ids=["three parts", "one part", "by size, which is not divided"],
)
def test_each_page_and_each_notice_comes_once_and_in_order(tab, tmp_path, options, lengths):
    tab.open("split_pdf")
    tab.pick(signed(numbered(tmp_path / "a.pdf", 5)))
    expect(tab.page.get_by_text("Part 5").first).to_be_visible(timeout=60_000)
    tab.page.evaluate(NOTE_SHARES)
    reply = tab.run("split_pdf", **options)
    assert tab.page.evaluate("shares") == [[0, 2], [1, 2]]
    assert [notice["code"] for notice in reply["notices"]] == ["signature_removed"]
    parts = [page_texts(path) for path in tab.download()]
    assert [text[:6] for part in parts for text in part] == [f"Leaf {n}" for n in range(1, 6)]
    assert lengths is None or list(map(len, parts)) == lengths
