"""Compiles Python ahead of time, which more than halves start-up."""

import logging
import tempfile
from functools import cache
from pathlib import Path

from lembar.hosts.native.cache import cached_file, digest

from .archives import Members, read_archive, write_archive
from .compiler import PYTHON_VERSION, SETTINGS, Compiler, find_compiler


@cache
def _compiler() -> Compiler | None:
    if not (compiler := find_compiler()):
        logging.warning(
            "Python %s was not found, so the site ships source instead of bytecode: it works, "
            "but start-up will be slower. Install it, or micromamba, and build again.",
            PYTHON_VERSION,
        )
    return compiler


def compiled(members: Members, *, keep_docstrings: bool = True) -> Members:
    """The members with `.pyc` in place of `.py`, or as they are if there is no compiler."""
    if not (compiler := _compiler()):
        return members
    source = write_archive(members)

    def compile_source() -> bytes:
        with tempfile.TemporaryDirectory() as scratch:
            archive = Path(scratch) / "source.zip"
            archive.write_bytes(source)
            compiler.compile(archive, keep_docstrings=keep_docstrings)
            return archive.read_bytes()

    key = digest(source, repr(compiler), repr(SETTINGS), str(keep_docstrings))
    return read_archive(cached_file("bytecode", key, compile_source))
