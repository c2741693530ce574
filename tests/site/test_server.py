"""The preview server."""

import socket
from http.client import HTTPConnection

import pytest

from site_src.generator import server
from site_src.generator.settings import BuildError
from tests.support.hosting import SUB_PATH, StaticHost


@pytest.fixture
def get(tmp_path):
    (tmp_path / "site/tool").mkdir(parents=True)
    (tmp_path / "site/tool/index.html").write_text("the tool")
    (tmp_path / "site/404.html").write_text("100% missing")
    (tmp_path / "secret.txt").write_text("outside the site")

    def get(path):
        connection = HTTPConnection(*host.server_address)
        connection.request("GET", path)
        with connection.getresponse() as response:
            return response.status, response.getheader("Location") or response.read().decode()

    with StaticHost(tmp_path / "site") as host:
        yield get


def test_pages_are_served_under_the_sub_path(get):
    assert get(f"{SUB_PATH}tool/") == (200, "the tool")
    assert get(f"{SUB_PATH}tool") == (301, f"{SUB_PATH}tool/")
    assert get("/") == (302, SUB_PATH)


@pytest.mark.parametrize("path", [SUB_PATH, "/tool/", f"{SUB_PATH}../secret.txt"])
def test_anything_else_gets_the_sites_own_missing_page(get, path):
    assert get(path) == (404, "100% missing")


def test_a_busy_port_is_an_error_only_when_it_was_asked_for(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy = other.getsockname()[1]
        monkeypatch.setattr(server, "USUAL_PORT", busy)
        with server.SiteServer(tmp_path) as preview:
            assert preview.server_port != busy
        with pytest.raises(BuildError, match="another --port"):
            server.SiteServer(tmp_path, busy)
