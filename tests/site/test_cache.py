"""The cache that builds share."""

import os

import pytest

from lembar.hosts.native.cache import cached_file, cached_folder


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


def test_a_failed_download_leaves_nothing_to_be_found():
    def fail_midway(folder):
        (folder / "part").write_bytes(b"half")
        raise ConnectionError

    with pytest.raises(ConnectionError):
        cached_folder("part", "key", fail_midway)
    assert cached_file("part", "key", lambda: b"whole").read_bytes() == b"whole"


def test_of_two_builds_at_once_both_get_the_first_result():
    def overtaken():
        cached_file("part", "key", lambda: b"first")
        return b"second"

    assert cached_file("part", "key", overtaken).read_bytes() == b"first"


def test_only_entries_that_are_no_longer_used_are_forgotten():
    used, unused = (cached_file("part", key, bytes) for key in ("used", "unused"))
    for path in (used, unused):
        os.utime(path.parent, (0, 0))
    cached_file("part", "used", bytes)
    cached_file("part", "new", bytes)
    assert (used.exists(), unused.exists()) == (True, False)
