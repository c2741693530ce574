"""Where results go: a file, a folder, or standard output."""

import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from lembar.base.errors import InvalidInput, LembarError
from lembar.base.messages import _
from lembar.cli.extensions import check_extension, extension_of
from lembar.cli.report import printable
from lembar.hosts.native.files import File
from lembar.hosts.native.saving import numbered_names

Sources = Iterable[Path | File]
Saved = Iterator[tuple[Path, File]]

_TEXT_EXTENSIONS = ("txt", "md", "json", "csv")


class OneFile:
    def __init__(self, path: Path, *, overwrite: bool) -> None:
        self._path, self._overwrite = path, overwrite
        _check_free(path, overwrite)

    def save(self, files: Sequence[File], sources: Sources) -> Saved:
        for file in _at_most_one(files):
            check_extension(file.name, self._path)
            _check_free(self._path, self._overwrite)
            yield file.save(self._path, overwrite=True), file


class Folder:
    def __init__(self, path: Path, inputs: Sources, *, overwrite: bool) -> None:
        self._path, self._overwrite = path, overwrite
        self._inputs = _identities(inputs)
        self._taken: set[str] = set()

    def save(self, files: Sequence[File], sources: Sources) -> Saved:
        """A result may replace what it was made from, and never another input."""
        own = _identities(sources)
        paths = [self._free_path(it.name, own) for it in files]
        for path in paths:
            _check_free(path, self._overwrite)
        for path, file in zip(paths, files, strict=True):
            yield file.save(path, overwrite=True), file

    def _free_path(self, wanted: str, own: Counter[str]) -> Path:
        def is_free(name: str) -> bool:
            identity = _identity(self._path / name)
            return name.casefold() not in self._taken and self._inputs[identity] <= own[identity]

        name = next(filter(is_free, numbered_names(wanted)))
        self._taken.add(name.casefold())
        return self._path / name


class StandardOutput:
    def save(self, files: Sequence[File], sources: Sources) -> Saved:
        """It gives no path, so nothing is printed after the file."""
        for file in _at_most_one(files):
            if sys.stdout.isatty():
                _show_text(file)
            else:
                with file.path.open("rb") as stream:
                    shutil.copyfileobj(stream, sys.stdout.buffer)
            sys.stdout.flush()
        yield from ()


Destination = OneFile | Folder | StandardOutput


def several_files() -> InvalidInput:
    message = _("This makes several files. Name a folder, with a slash at its end.")
    return InvalidInput(message, option="output")


def _at_most_one(files: Sequence[File]) -> Sequence[File]:
    if len(files) > 1:
        raise several_files()
    return files


def _show_text(file: File) -> None:
    if extension_of(file.name) not in _TEXT_EXTENSIONS:
        message = _("A terminal cannot show this file. Send it into a pipe, or name a file.")
        raise InvalidInput(message, option="output")
    for line in file.read().decode("utf-8-sig", "replace").splitlines():
        print(printable(line.expandtabs()))


def _check_free(path: Path, overwrite: bool) -> None:
    """Writing to a pipe or to a device such as /dev/null replaces nothing."""
    if (path.is_file() or path.is_block_device()) and not overwrite:
        message = _("{name} exists. Choose another name, or add --force.", name=str(path))
        raise LembarError("file_exists", message)


def _identities(sources: Sources) -> Counter[str]:
    return Counter(_identity(it) for it in sources if isinstance(it, Path))


def _identity(path: Path) -> str:
    """The same for every way to spell one file, also where letter case does not count."""
    return os.path.realpath(path).casefold()
