"""Where results are saved, and what is said about them."""

import json
import os
import sys
from collections.abc import Iterator, Mapping
from itertools import chain, count
from pathlib import Path

from tqdm import tqdm

from lembar.base.errors import InvalidInput, LembarError
from lembar.base.messages import _
from lembar.cli.arguments import flag_of
from lembar.hosts.native.files import File
from lembar.hosts.native.running import Failure, Result


class Destination:
    def __init__(self, typed: str, *, is_batch: bool, overwrite: bool) -> None:
        self._path, self._overwrite = Path(typed), overwrite
        self._is_folder = typed.endswith(("/", os.sep)) or self._path.is_dir()
        self._taken: set[str] = set()
        if is_batch and not self._is_folder:
            raise _several_files()
        if not self._is_folder:
            self._check(self._path)

    def save(self, files: list[File]) -> Iterator[tuple[Path, File]]:
        if len(files) > 1 and not self._is_folder:
            raise _several_files()
        paths = [
            self._path / self._unique(it.name) if self._is_folder else self._path for it in files
        ]
        for path in paths:
            self._check(path)
        for path, file in zip(paths, files, strict=True):
            path.parent.mkdir(parents=True, exist_ok=True)
            yield file.save(path), file

    def _unique(self, name: str) -> str:
        path = Path(name)
        numbered = (f"{path.stem} ({number}){path.suffix}" for number in count(2))
        name = next(it for it in chain([name], numbered) if it.casefold() not in self._taken)
        self._taken.add(name.casefold())
        return name

    def _check(self, path: Path) -> None:
        if path.exists() and not self._overwrite:
            message = _("{name} exists. Choose another name, or add --force.", name=str(path))
            raise LembarError("file_exists", message)


class Report:
    """Saved paths go to standard output and the rest to standard error, unless it is all JSON."""

    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._lists: dict[str, list[dict[str, object]]] = {"files": [], "notices": [], "failed": []}
        self._error: LembarError | None = None

    def add(self, result: Result, destination: Destination) -> None:
        try:
            for path, file in destination.save(result.files):
                entry = {"path": str(path), "name": path.name, "page_count": file.page_count}
                self._tell("files", entry, str(path))
        except InvalidInput:
            raise
        except LembarError as error:
            self.fail(Failure("", error))
            return
        for notice in result.notices:
            words = " ".join(filter(None, (notice.message, notice.detail)))
            self._tell("notices", notice._asdict(), f"{notice.source}: note: {words}")
        for failure in result.failed:
            self.fail(failure)

    def fail(self, failure: Failure) -> None:
        source, error = failure
        self._error = error
        detail = str(error.detail) if error.detail else None
        entry = {"source": source, "code": error.code, "message": error.message, "detail": detail}
        subject = (
            flag_of(error.option) if error.option not in (None, "files") and error.option else ""
        )
        words = " ".join(filter(None, (error.message, detail)))
        self._tell("failed", entry, ": ".join(filter(None, (source or "lembar", subject, words))))

    def finish(self) -> int:
        """Gives the exit status."""
        status = "done"
        if self._error:
            status = "partial" if self._lists["files"] else self._error.status
        if self._as_json:
            print(json.dumps({"status": status, **self._lists}))
        is_usage = status == "error" and self._error and self._error.option
        return 0 if status == "done" else 2 if is_usage else 1

    def _tell(self, kind: str, entry: Mapping[str, object], line: str) -> None:
        if self._as_json or not self._lists[kind]:
            self._lists[kind].append(dict(entry))
        if not self._as_json:
            # A name or a notice may quote a document, which must not steer the terminal.
            shown = "".join(it if it.isprintable() else "?" for it in line)
            tqdm.write(shown, sys.stdout if kind == "files" else sys.stderr)


def _several_files() -> InvalidInput:
    message = _("This makes several files. Name a folder, with a slash at its end.")
    return InvalidInput(message, option="output")
