"""An installed Lembar builds anywhere, and one commit always builds the same site."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from lembar.hosts.native.cache import digest
from site_src.generator import bundles
from site_src.generator.settings import PROJECT

DATED = {"security.txt"}


def install_and_build(wheel, folder, hash_seed):
    """Each file's hash. The wheel's dependencies are those of the Python that runs the tests."""
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", folder / "lib", wheel], check=True, capture_output=True)
    # Spares the test a second download of the npm packages.
    (folder / "lib/lembar/node_modules").symlink_to(PROJECT / "node_modules")
    environment = {
        "PYTHONPATH": str(folder / "lib"),
        "PYTHONHASHSEED": hash_seed,
        "SOURCE_DATE_EPOCH": "1700000000",
    }
    command = [folder / "lib/bin/lembar", "build", "--out", "site"]
    subprocess.run(command, cwd=folder, env=os.environ | environment, check=True)
    files = [path for path in (folder / "site").rglob("*") if path.is_file()]
    return {path.relative_to(folder / "site"): digest(path.read_bytes()) for path in files}


@pytest.mark.slow
def test_two_installations_build_the_same_whole_site(wheel, site, tmp_path):
    first = install_and_build(wheel, tmp_path / "here", hash_seed="1")
    second = install_and_build(wheel, tmp_path / "some where/else", hash_seed="2")
    assert first == second
    own = {it.relative_to(site): digest(it.read_bytes()) for it in site.rglob("*") if it.is_file()}
    assert first.keys() == own.keys()
    assert {path.name for path in own if own[path] != first[path]} <= DATED
    assert "Expires: 2024-11-08" in Path(tmp_path, "here/site/.well-known/security.txt").read_text()


def test_bundles_do_not_depend_on_where_the_npm_packages_lie(monkeypatch, tmp_path):
    in_the_checkout = bundles.worker_pack().files
    (elsewhere := tmp_path / "node_modules").symlink_to(PROJECT / "node_modules")
    monkeypatch.setattr(bundles, "node_modules", lambda: elsewhere)
    assert bundles.worker_pack().files == in_the_checkout
