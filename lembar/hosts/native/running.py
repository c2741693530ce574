"""Runs steps over files in this process."""

import asyncio
import threading
from collections.abc import Coroutine, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from lembar.base.errors import InvalidInput, LembarError
from lembar.base.files import InputFile
from lembar.base.formats import FORMATS, FileFamily
from lembar.base.host import install_host
from lembar.base.messages import _
from lembar.framework import runner
from lembar.framework.declaration import Tool
from lembar.framework.failures import as_lembar_error
from lembar.framework.fields import fields_of
from lembar.framework.job import Job
from lembar.framework.options import FileId
from lembar.framework.workflows import Step
from lembar.hosts.catalogue import tool_named
from lembar.hosts.native.files import File, in_hand, input_file, safe_name
from lembar.hosts.native.host import NativeHost, Progress
from lembar.pdf.document.opener import open_document

Value = TypeVar("Value")

_ONE_JOB_AT_A_TIME = threading.RLock()
"""PDFium is not safe in threads."""

install_host(NativeHost())  # Checking options may need it, before any job.


class Remark(NamedTuple):
    """A notice: something that changed or was lost besides what was asked."""

    code: str
    message: str
    detail: str | None
    source: str


class Failure(NamedTuple):
    source: str
    error: LembarError


@dataclass
class Result:
    files: list[File] = field(default_factory=list)
    notices: list[Remark] = field(default_factory=list)
    failed: list[Failure] = field(default_factory=list)

    @property
    def status(self) -> Literal["done", "partial", "failed"]:
        return "done" if not self.failed else "partial" if self.files else "failed"


def run_steps(
    steps: Sequence[Step],
    sources: Sequence[Path | File],
    password: str | None,
    progress: Progress | None = None,
) -> Result:
    """One step reports the files that fail, and goes on. Several are all or nothing."""
    result, current = Result(), list(sources)
    for step in steps:
        tool = tool_named(step.tool)
        try:
            made = _run_step(tool, step.options, current, password, progress)
        except Exception as error:
            raise as_lembar_error(error) from error.__cause__
        if made.failed and len(steps) > 1:
            return Result(failed=made.failed)
        result.files = [it for it in result.files if it not in current] + made.files
        result.notices += made.notices
        result.failed = made.failed
        current = current if tool.exports else list(made.files)
    return result


def bound_options(
    tool: Tool, given: Mapping[str, object], ids: Sequence[str], password: str | None
) -> tuple[dict[str, object], dict[str, Path | File]]:
    """The options as the page would send them, and the supporting files by their ids."""
    options = dict(given)
    supporting: dict[str, Path | File] = {}
    for option in fields_of(tool.options_type):
        value = given.get(option.name)
        if value is None:
            if option.widget == "password" and not option.option.advanced:
                options[option.name] = password
        elif option.item_type is FileId:
            listed: Any = value if isinstance(value, list | tuple) else [value]
            named = {f"{option.name}{at}": in_hand(it) for at, it in enumerate(listed)}
            options[option.name] = list(named)
            supporting |= named
        elif option.is_by_file:
            options[option.name] = dict.fromkeys(ids, value)
    return options, supporting


def finish(work: Coroutine[Any, Any, Value]) -> Value:
    """Also inside a running event loop, as in a notebook."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(lambda: finish(work)).result()
    # With `asyncio.run`, Ctrl+C would wait until the work next awaits something.
    with closing(asyncio.new_event_loop()) as loop:
        return loop.run_until_complete(work)


def _run_step(
    tool: Tool,
    given: Mapping[str, object],
    sources: Sequence[Path | File],
    password: str | None,
    progress: Progress | None,
) -> Result:
    _check_count(tool, len(sources))
    by_id = {f"f{number}": source for number, source in enumerate(sources, 1)}
    options, supporting = bound_options(tool, given, list(by_id), password)
    labels = {
        key: str(it) if isinstance(it, Path) else it.name
        for key, it in (by_id | supporting).items()
    }
    accepted = {it.name: it.option.accepts for it in fields_of(tool.options_type)}
    files, result = {}, Result()
    for key, source in (by_id | supporting).items():
        try:
            file = input_file(source, key, password)
            _check_kind(
                file, accepted[key.rstrip("0123456789")] if key in supporting else tool.accepts
            )
            files[key] = file
        except LembarError as error:
            result.failed.append(Failure(labels[key], error))
            if key in supporting or not tool.each_file:
                return result
    targets = [files[key] for key in by_id if key in files]
    with _ONE_JOB_AT_A_TIME:
        install_host(NativeHost(progress))
        try:
            outcome = finish(runner.run_tool(tool, targets, options, Job(files), File))
        except LembarError as error:
            if error.file_id is None:
                raise
            return Result(failed=[Failure(labels[error.file_id], error)])
    for output in outcome.outputs:
        output.handle.name = safe_name(output.name)
        output.handle.password = files[output.locked_like].password if output.locked_like else None
        output.handle.page_count = output.page_count or _page_count(output.handle, password)
        result.files.append(output.handle)
    for key, notice in outcome.notices:
        detail = str(notice.detail) if notice.detail else None
        result.notices.append(Remark(notice.code, str(notice.message), detail, labels[key]))
    result.failed += [Failure(labels[key], error) for key, error in outcome.failed]
    return result


def _check_count(tool: Tool, count: int) -> None:
    if count < tool.min_files:
        raise InvalidInput(_("Give at least {count} files.", count=tool.min_files), option="files")
    if tool.max_files and count > tool.max_files:
        message = _(
            "This tool takes {limit} files, not {count}. Remove the others.",
            limit=tool.max_files,
            count=count,
        )
        raise InvalidInput(message, option="files")


def _check_kind(file: InputFile, accepts: Sequence[FileFamily]) -> None:
    if file.kind not in accepts and file.format.family not in accepts:
        wanted = next(it.label for it in FORMATS[::-1] if it.family == accepts[0])
        label = file.format.label
        raise InvalidInput(_("It is {type}, and this takes {wanted}.", type=label, wanted=wanted))


def _page_count(made: File, password: str | None) -> int | None:
    file = input_file(made, "made", password)
    with suppress(LembarError):
        return len(open_document(file).pages) if file.kind == "pdf" else None
    return None
