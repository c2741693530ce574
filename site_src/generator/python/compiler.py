"""Gets `pyodide-build` on the Python version that Pyodide runs: bytecode suits that one alone."""

import contextlib
import logging
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from lembar.hosts.native.cache import cached_folder, digest

from ..commands import run
from ..settings import BuildError
from .installing import run_pip

PYTHON_VERSION = "3.14"
PINS = Path(__file__).with_name("compiler.txt")
UV_PIN = Path(__file__).with_name("uv.txt")
SETTINGS = {
    # With any fixed epoch, a .pyc records its source's hash instead of the time.
    "SOURCE_DATE_EPOCH": "315532800",
    # Tracebacks keep their line numbers. Columns would add 0.7 MB to the download.
    "PYTHONNODEBUGRANGES": "1",
}


@dataclass(frozen=True)
class Compiler:
    python: str
    packages: Path

    def compile(self, archive: Path, *, keep_docstrings: bool) -> None:
        """`pyodide py-compile`, which replaces each `.py` in the zip archive by its `.pyc`."""
        command = ["pyodide_cli", "py-compile", "--silent", "--compression-level=0", archive.name]
        environment = {
            "PYTHONPATH": str(self.packages),
            "PYTHONOPTIMIZE": "" if keep_docstrings else "2",
            **SETTINGS,
        }
        # Run elsewhere, because our build.py would hide the package `build` that it imports.
        run(
            "compile the Python code",
            [self.python, "-m", *command],
            folder=archive.parent,
            environment=environment,
        )


def find_compiler() -> Compiler | None:
    for find_python in (_python_on_path, _python_from_conda_forge, _python_from_uv):
        with contextlib.suppress(BuildError, OSError):
            python = find_python()
            break
    else:
        return None
    key = digest(PINS.read_bytes())
    return Compiler(python, cached_folder("compiler", key, lambda to: _install(python, to)))


def _program(name: str) -> str:
    folders = os.pathsep.join([os.environ.get("PATH", ""), str(Path(sys.executable).parent)])
    if found := shutil.which(name, path=folders):
        return found
    raise FileNotFoundError(name)


def _python_on_path() -> str:
    python = _program(f"python{PYTHON_VERSION}")
    run("start Python", [python, "--version"])  # A version manager's shim may lead nowhere.
    return python


def _python_from_conda_forge() -> str:
    def create(folder: Path) -> None:
        command = [_program("micromamba"), "create", "--yes", "--prefix", str(folder / "env")]
        logging.info("Getting Python %s from conda-forge", PYTHON_VERSION)
        channel = ["--override-channels", "--channel", "conda-forge"]
        run("get Python", [*command, *channel, f"python={PYTHON_VERSION}"])

    folder = cached_folder("python", PYTHON_VERSION, create) / "env"
    return str(folder / ("python.exe" if os.name == "nt" else "bin/python"))


def _python_from_uv() -> str:
    def install(folder: Path) -> None:
        logging.info("Downloading uv")
        run_pip("install uv", ["install", "--target", folder], UV_PIN)

    folder = cached_folder("uv", digest(UV_PIN.read_bytes()), install)
    uv = folder / ("bin/uv.exe" if os.name == "nt" else "bin/uv")
    find: list[str | Path] = [uv, "python", "find", "--no-project", "--system", PYTHON_VERSION]
    with contextlib.suppress(BuildError):
        return run("find Python", find).strip()
    logging.info("Getting Python %s with uv", PYTHON_VERSION)
    run("get Python", [uv, "python", "install", "--no-bin", PYTHON_VERSION])
    return run("find Python", find).strip()


def _install(python: str, folder: Path) -> None:
    logging.info("Downloading pyodide-build")
    run_pip("install pyodide-build", ["install", "--target", folder], PINS, python=python)
