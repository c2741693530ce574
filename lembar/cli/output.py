"""Where results are saved, and what is said about them."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from tqdm import tqdm

from lembar.base.errors import InvalidInput, LembarError
from lembar.base.messages import _
from lembar.cli.arguments import flag_of
from lembar.hosts.native.files import File
from lembar.hosts.native.running import Failure, Result
from lembar.hosts.native.saving import names_a_folder, numbered_names


class Destination:
    def __init__(
        self, typed: str, inputs: Iterable[Path], *, is_batch: bool, overwrite: bool
    ) -> None:
        self._path, self._overwrite = Path(typed), overwrite
        self._is_folder = names_a_folder(typed)
        self._inputs = Counter(map(_identity, inputs))
        self._taken: set[str] = set()
        if is_batch and not self._is_folder:
            raise _several_files()
        if not self._is_folder:
            self._check(self._path)

    def save(self, files: list[File], sources: Iterable[Path]) -> Iterator[tuple[Path, File]]:
        """In a folder, a result may replace what it was made from, and never another input."""
        if len(files) > 1 and not self._is_folder:
            raise _several_files()
        own = Counter(map(_identity, sources))
        paths = [self._free_path(it.name, own) if self._is_folder else self._path for it in files]
        for path in paths:
            self._check(path)
        for path, file in zip(paths, files, strict=True):
            yield file.save(path, overwrite=True), file

    def _free_path(self, wanted: str, own: Counter[str]) -> Path:
        def is_free(name: str) -> bool:
            identity = _identity(self._path / name)
            return name.casefold() not in self._taken and self._inputs[identity] <= own[identity]

        name = next(filter(is_free, numbered_names(wanted)))
        self._taken.add(name.casefold())
        return self._path / name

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

    def add(self, result: Result, sources: Iterable[Path], destination: Destination) -> None:
        try:
            for path, file in destination.save(result.files, sources):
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


def _identity(path: Path) -> str:
    """The same for every way to spell one file, also where letter case does not count."""
    return str(path.resolve()).casefold()


def _several_files() -> InvalidInput:
    message = _("This makes several files. Name a folder, with a slash at its end.")
    return InvalidInput(message, option="output")
