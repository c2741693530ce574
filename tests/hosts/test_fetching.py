"""What the wheel leaves out comes once, from the user's registry, as the lock has it."""

import errno
import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import lembar
from lembar.cli import fetch
from lembar.cli.arguments import parse_arguments
from lembar.hosts.native import packages
from site_src.generator.font_coverage import coverage_files
from tests.support.packaging import npm_registry, tarball
from tests.support.readers import page_texts
from tests.support.scans import prose, recall, scan_of, typed

ADDRESS = "/npm/@tesseract.js-data/eng/-/eng-1.0.0.tgz"
MODEL = "4.0.0_best_int/eng.traineddata.gz"
REAL_MODEL = packages.PROJECT / "node_modules/@tesseract.js-data/eng" / MODEL
REAL_FONTS = packages.PROJECT / "node_modules/@expo-google-fonts"


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """An installation that holds no package, and whose lock names one."""
    with npm_registry() as server:

        def publish(files):
            server.files[ADDRESS], integrity = tarball(files)
            locked = {
                "node_modules/@tesseract.js-data/eng": {"version": "1.0.0", "integrity": integrity}
            }
            (tmp_path / "package-lock.json").write_text(json.dumps({"packages": locked}))

        server.publish = publish
        publish({MODEL: b"model", "README.md": b"", "../../../../../outside": b""})
        for module in (packages, fetch):
            monkeypatch.setattr(module, "PROJECT", tmp_path)
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        monkeypatch.setenv("npm_config_userconfig", str(tmp_path / ".npmrc"))
        monkeypatch.setenv("npm_config_registry", f"{server.url}/npm")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("NPM_CONFIG_REGISTRY", raising=False)
        yield server


def model():
    return packages.read_asset("ocr/eng.bin")


def files_in(folder):
    return [path.name for path in folder.rglob("*") if path.is_file()]


def shell(line):
    arguments = parse_arguments(line.split())
    return arguments.run(arguments)


def test_first_use_is_announced_and_keeps_only_what_is_used(registry, tmp_path, caplog):
    assert [model(), model()] == [b"model"] * 2
    assert len(registry.requests) == len(caplog.records) == 1
    assert "Fetching @tesseract.js-data/eng" in caplog.text
    assert sorted(files_in(tmp_path)) == ["eng.traineddata.gz", "package-lock.json"]


@pytest.mark.parametrize(("served", "reason"), [(b"other", "locked hash"), (None, "Not Found")])
def test_a_failed_fetch_names_the_remedy_and_keeps_nothing(registry, tmp_path, served, reason):
    registry.files[ADDRESS] = served
    with pytest.raises(lembar.LembarError, match=f"{reason}.*lembar fetch eng") as caught:
        model()
    assert (caught.value.code, files_in(tmp_path / "cache")) == ("engine_unavailable", [])


def test_a_malformed_setting_is_not_quoted(registry, monkeypatch):
    monkeypatch.setenv("npm_config_registry", "me:hush")
    with pytest.raises(lembar.LembarError, match="could not be fetched") as caught:
        model()
    assert "hush" not in str(caught.value)


def test_a_cache_that_cannot_be_written_is_explained(registry, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", os.devnull)
    with pytest.raises(lembar.LembarError, match="XDG_CACHE_HOME"):
        model()
    assert registry.requests == []


def test_ocr_runs_from_a_full_cache_that_is_read_only(registry, tmp_path, monkeypatch):
    def refuse(*_arguments):
        raise OSError(errno.EROFS, "Read-only file system")

    registry.publish({MODEL: REAL_MODEL.read_bytes()})
    (tmp_path / "bundled").mkdir()
    (tmp_path / "bundled/@expo-google-fonts").symlink_to(REAL_FONTS)
    assert shell("fetch eng") == 0
    before = list((tmp_path / "cache").rglob("*"))
    monkeypatch.setattr(os, "utime", refuse)  # Permissions would not bind root.
    scan = scan_of(typed(tmp_path / "typed.pdf", words := prose(12)), tmp_path / "scan.pdf")
    (result,) = lembar.run("ocr_pdf", scan).files
    assert recall(page_texts(result.path)[0], words) > 0.9
    assert (list((tmp_path / "cache").rglob("*")), len(registry.requests)) == (before, 1)


def test_many_at_once_leave_one_whole_entry(registry, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _number: model(), range(4))) == [b"model"] * 4
    assert files_in(tmp_path / "cache") == ["eng.traineddata.gz"]


@pytest.mark.parametrize(("folder", "sent"), [("/npm/", "Bearer hush"), ("/np", None)])
def test_an_npmrc_names_the_registry_and_only_its_own_token_goes(
    registry, tmp_path, monkeypatch, folder, sent
):
    monkeypatch.setenv("npm_config_registry", f"{registry.url}/for-other-scopes")
    monkeypatch.setenv("TOKEN", "hush")
    lines = [
        f"@tesseract.js-data:registry = {registry.url}/npm/",
        f"; @tesseract.js-data:registry={registry.url}/comment",
        f"{registry.url.removeprefix('http:')}{folder}:_authToken=${{TOKEN}}",
    ]
    Path(tmp_path, ".npmrc").write_text("\n".join(lines))
    assert (model(), registry.requests) == (b"model", [(ADDRESS, sent)])


def test_the_command_lists_and_fetches(registry, capsys):
    with pytest.raises(SystemExit, match="2"):
        shell("fetch eng klingon")
    assert [shell("fetch"), registry.requests] == [0, []]
    assert [shell("fetch --all"), shell("fetch"), len(registry.requests)] == [0, 0, 1]
    states = [line.split()[:2] for line in capsys.readouterr().out.splitlines()]
    assert states == [["eng", "missing"], ["eng", "fetched"], ["eng", "fetched"]]


def test_the_stored_coverage_is_that_of_the_locked_fonts():
    files = coverage_files()
    assert len(files) == 3
    assert all(path.read_bytes() == it for path, it in files.items()), "run `make generated`"


@pytest.mark.parametrize("has_npm", [True, False])
def test_with_no_registry_set_npm_is_asked(registry, tmp_path, monkeypatch, has_npm):
    monkeypatch.delenv("npm_config_registry")
    monkeypatch.setenv("PATH", str(tmp_path))
    if has_npm:
        (npm := tmp_path / "npm").write_text(f"#!/bin/sh\necho {registry.url}/npm\n")
        npm.chmod(0o755)
        assert model() == b"model"
        assert len(registry.requests) == 1
    else:
        with pytest.raises(lembar.LembarError, match="npm_config_registry"):
            model()
