"""The build's flags, warnings and refusals."""

import os
import subprocess
import sys

import pytest

from site_src.generator.output import RECORD, check_folder, write_site
from site_src.generator.settings import PROJECT, BuildError, BuildSettings


def lembar(*arguments, **environment):
    command = [sys.executable, PROJECT / "build.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)


def test_publishing_needs_a_contact(tmp_path):
    finished = lembar("build", "--out", tmp_path, "--base-url", "https://example.org")
    assert finished.returncode == 1
    assert "needs --contact" in finished.stderr
    assert not any(tmp_path.iterdir())


def test_a_missing_node_gets_a_plain_message(tmp_path):
    finished = lembar("build", "--out", tmp_path, PATH=str(tmp_path))
    assert finished.returncode == 1
    assert "Install Node.js 20 or later" in finished.stderr
    assert "Traceback" not in finished.stderr


@pytest.mark.parametrize(
    "address",
    ["example.org", "ftp://example.org", "https://", "https://example.org/?a", 'https://a.org/"><'],
)
def test_a_base_url_must_be_a_web_address(address):
    with pytest.raises(BuildError, match="--base-url must be"):
        BuildSettings.read(address, "a@example.org", None)


@pytest.mark.parametrize("contact", ["nobody", "http://example.org", "a@example.org\nExpires: 0"])
def test_a_contact_must_suit_security_txt(contact):
    with pytest.raises(BuildError, match="--contact must be"):
        BuildSettings.read(None, contact, None)


def test_addresses_are_completed():
    settings = BuildSettings.read("https://example.org/pdf", "a@example.org", "")
    assert (settings.base_url, settings.contact) == (
        "https://example.org/pdf/",
        "mailto:a@example.org",
    )


def test_a_preview_says_what_it_lacks():
    preview, token = BuildSettings().warnings()
    assert "security@example.invalid" in preview
    assert "--origin-trial-token" in token


def test_only_a_sub_path_is_warned_of_in_a_complete_build():
    assert not list(BuildSettings.read("https://example.org", "a@example.org", "T").warnings())
    (warning,) = BuildSettings.read("https://example.org/pdf", "a@example.org", "T").warnings()
    assert ".well-known" in warning


def test_someone_elses_folder_is_left_alone(tmp_path):
    (tmp_path / "thesis.txt").write_text("years of work")
    with pytest.raises(BuildError, match="did not make"):
        check_folder(tmp_path)
    with pytest.raises(BuildError, match="did not make"):
        check_folder(tmp_path / "thesis.txt")


def test_a_rebuild_removes_only_its_own_old_files(tmp_path):
    write_site(tmp_path, {"assets/app-1/main.js": b"old", "index.html": b"old"})
    (tmp_path / "CNAME").write_text("example.org")
    check_folder(tmp_path)
    write_site(tmp_path, {"assets/app-2/main.js": b"new", "index.html": b"new"})
    left = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*")}
    assert left == {RECORD, "CNAME", "index.html", "assets", "assets/app-2", "assets/app-2/main.js"}
    assert (tmp_path / "index.html").read_text() == "new"


def test_the_record_of_a_build_cannot_reach_outside_its_folder(tmp_path):
    (tmp_path / "neighbour").write_text("stays")
    write_site(tmp_path / "site", {})
    (tmp_path / "site" / RECORD).write_text("../neighbour")
    write_site(tmp_path / "site", {})
    assert (tmp_path / "neighbour").exists()
