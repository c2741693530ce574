"""Node, and the npm packages that package-lock.json pins."""

import logging
import shutil
from functools import cache
from pathlib import Path

from lembar.hosts.native.cache import cached_folder, digest

from .commands import run
from .settings import PROJECT, BuildError

OLDEST_NODE = 20
REMEDY = f"Install Node.js {OLDEST_NODE} or later, with npm, from https://nodejs.org/."


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise BuildError(f"The build needs Node.js, and `{name}` is not on the PATH. {REMEDY}")


@cache
def node() -> str:
    program = _program("node")
    version = run("start Node.js", [program, "--version"]).strip()
    if int(version.lstrip("v").split(".")[0]) < OLDEST_NODE:
        raise BuildError(f"Node.js {version} is too old. {REMEDY}")
    return program


@cache
def node_modules() -> Path:
    """The checkout's own packages. An installed Lembar has none, and keeps them in the cache."""
    if (PROJECT / "node_modules").is_dir():
        return PROJECT / "node_modules"
    key = digest((PROJECT / "package-lock.json").read_bytes())
    return cached_folder("npm", key, _install) / "node_modules"


def npm_path(path: str) -> Path:
    """A file or folder in an npm package, such as `pyodide/pyodide.mjs`."""
    found = node_modules() / path
    if not found.exists():
        raise BuildError(f"node_modules has no {path}. Check the name, or run `npm ci`.")
    return found


def _install(folder: Path) -> None:
    npm = _program("npm")
    logging.info("Downloading npm packages")
    for name in ("package.json", "package-lock.json"):
        shutil.copy(PROJECT / name, folder)
    run("install the npm packages", [npm, "ci", "--omit=dev", "--ignore-scripts"], folder=folder)
