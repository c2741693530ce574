"""Runs pip on a lock file. The Python that builds need have no pip of its own."""

import logging
import os
import sys
from pathlib import Path

from lembar.hosts.native.cache import cached_folder, digest

from ..commands import run


def run_pip(purpose: str, arguments: list[str | Path], lock: Path, folder: Path) -> None:
    """In `folder`, as our build.py would hide the package `build`."""
    environment = cached_folder("pip", digest(sys.base_prefix, sys.version), _make_environment)
    python = environment / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    locked = ["--quiet", "--no-deps", "--require-hashes", "--requirement", str(lock)]
    run(purpose, [python, "-m", "pip", *arguments, *locked], folder=folder)


def _make_environment(folder: Path) -> None:
    logging.info("Setting up pip")
    run("set up pip", [sys.executable, "-m", "venv", folder])
