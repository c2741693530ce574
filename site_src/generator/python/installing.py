"""Runs pip on a lock file. Each Python gets a pip of its own, in the cache."""

import logging
import os
import sys
from pathlib import Path

from lembar.hosts.native.cache import cached_folder, digest

from ..commands import run


def run_pip(
    purpose: str, arguments: list[str | Path], lock: Path, *, python: str = sys.executable
) -> None:
    def make_environment(folder: Path) -> None:
        logging.info("Setting up pip")
        run("set up pip", [python, "-m", "venv", folder])

    identity = run(
        "start Python", [python, "-c", "import sys; print(sys.base_prefix, sys.version)"]
    )
    folder = cached_folder("pip", digest(identity), make_environment)
    own_python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    locked = ["--quiet", "--no-deps", "--require-hashes", "--requirement", str(lock)]
    # With -P, a module in the current folder cannot hide one of pip's.
    run(purpose, [own_python, "-P", "-m", "pip", *arguments, *locked])
