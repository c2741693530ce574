"""What is said about a command's work, and its exit status."""

import json
import sys
import unicodedata
from collections.abc import Callable, Collection, Mapping
from typing import TextIO

from lembar.base.errors import LembarError
from lembar.cli import exit_status
from lembar.hosts.native.results import Failure, Result

Printer = Callable[[str, TextIO], object]


class CommandReport:
    """Files go to standard output and the rest to standard error, unless it is all JSON."""

    def __init__(self, as_json: bool, flags: Collection[str] = ()) -> None:
        """`flags` names the options that the command has a flag for. A workflow's have none."""
        self.print: Printer = lambda line, stream: print(line, file=stream)
        self._as_json, self._flags = as_json, flags
        self._lists: dict[str, list[Mapping[str, object]]] = {
            kind: [] for kind in ("files", "notices", "findings", "failed")
        }
        self._has_files = self._found_fault = False
        self._error: LembarError | None = None

    def add_file(self, entry: Mapping[str, object], *lines: str) -> None:
        self._has_files = True
        self._tell("files", entry, *lines)

    def add_remarks(self, result: Result) -> None:
        """All that a result says besides its files."""
        for notice in result.notices:
            words = " ".join(filter(None, (notice.message, notice.detail)))
            self._tell("notices", notice._asdict(), f"{notice.source}: note: {words}")
        self._found_fault |= result.found_fault
        for finding in result.findings:
            self._tell("findings", finding._asdict(), f"{finding.source}: {finding.message}")
        for failure in result.failed:
            self.fail(failure)

    def fail(self, failure: Failure) -> None:
        source, error = failure
        self._error = error
        detail = str(error.detail) if error.detail else None
        entry = {"source": source, "code": error.code, "message": error.message, "detail": detail}
        option = "" if error.option == "files" else error.option or ""
        flag = flag_of(option) if option in self._flags else option
        words = " ".join(filter(None, (error.message, detail)))
        self._tell("failed", entry, ": ".join(filter(None, (source or "lembar", flag, words))))

    def finish(self) -> int:
        """Gives the exit status."""
        status = "done"
        if self._error:
            status = "partial" if self._has_files else self._error.status
        if self._as_json:
            print(json.dumps({"status": status, **self._lists}))
        if self._error:
            is_usage = status == "error" and self._error.option
            return exit_status.WRONG_USAGE if is_usage else exit_status.FAILED
        return exit_status.FAULT_FOUND if self._found_fault else exit_status.DONE

    def _tell(self, kind: str, entry: Mapping[str, object], *lines: str) -> None:
        if self._as_json:
            self._lists[kind].append(entry)
        elif stream := sys.stdout if kind == "files" else sys.stderr:
            for line in lines:
                self.print(printable(line), stream)


def flag_of(option: str) -> str:
    return "--" + option.replace("_", "-")


def printable(line: str) -> str:
    """A name or a notice may quote a document, which must not steer the terminal."""
    return "".join(
        it if it.isprintable() or unicodedata.category(it) == "Zs" else "?" for it in line
    )
