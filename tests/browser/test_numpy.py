"""numpy comes only to the tools that need it."""

from tests.support.documents import numbered
from tests.support.pictures import album, photo


def test_numpy_is_downloaded_on_the_page_of_compress_and_for_no_page_tool(new_tab, host, tmp_path):
    def downloads():
        return [request for request in host.requests if "/numpy-" in request.path]

    typed = [numbered(tmp_path / "a.pdf"), numbered(tmp_path / "b.pdf")]
    new_tab.pick(*typed)
    for tool, options in [
        ("merge_pdf", {}),
        ("rotate_pages", {}),
        ("extract_pages", {"pages": "1-4"}),
        ("split_pdf", {}),
    ]:
        assert new_tab.run(tool, **options)["status"] == "done"
    assert not downloads()

    new_tab.start_over()
    new_tab.open("compress_pdf")
    for _check in range(600):
        if downloads():
            break
        new_tab.page.wait_for_timeout(100)
    assert downloads()

    pictured = album(tmp_path / "c.pdf", photo((900, 600), 0))
    (smaller,) = new_tab.make("compress_pdf", pictured)
    assert smaller.stat().st_size < pictured.stat().st_size / 2
