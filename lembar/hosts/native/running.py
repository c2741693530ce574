"""Runs steps over files."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, get_args

from lembar.base.errors import InvalidInput, LembarError
from lembar.base.files import InputFile
from lembar.base.formats import FORMATS, FileFamily
from lembar.base.host import install_host
from lembar.base.messages import _
from lembar.framework.declaration import Tool
from lembar.framework.fields import fields_of
from lembar.framework.job import Job
from lembar.framework.options import FileId
from lembar.framework.unknown_keys import refuse_unknown_keys
from lembar.framework.workflows import Step
from lembar.hosts.catalogue import tool_named
from lembar.hosts.native.files import (
    File,
    in_hand,
    input_file,
    label_of,
    safe_name,
)
from lembar.hosts.native.host import NativeHost, Progress
from lembar.hosts.native.problems import as_native_error
from lembar.hosts.native.results import Failure, Finding, Remark, Result
from lembar.hosts.native.sharing import Workers, run_tool
from lembar.pdf.document.opener import open_document

install_host(NativeHost())  # Checking options may need it, before any job.


def run_steps(
    steps: Sequence[Step],
    sources: Sequence[Path | File],
    password: str | None,
    progress: Progress | None = None,
    workers: Workers | None = None,
) -> Result:
    """One step reports the files that fail, and goes on. Several are all or nothing."""
    result, current = Result(), list(sources)
    for step in steps:
        tool = tool_named(step.tool)
        try:
            made = _run_step(tool, step.options, current, password, progress, workers)
        except Exception as error:
            problem = as_native_error(error, password)
            raise problem from problem.__cause__
        made.failed = [Failure(it, as_native_error(error, password)) for it, error in made.failed]
        result.findings += made.findings
        if made.failed and len(steps) > 1:
            return Result(failed=made.failed, findings=result.findings)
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
            _check_keys(option.name, value, get_args(option.type)[1])
            options[option.name] = dict.fromkeys(ids, value)
        elif option.option.access == "person":
            _check_keys(option.name, value, option.type)
    return options, supporting


def _check_keys(option: str, value: object, annotation: object) -> None:
    """On the page an editor makes these values. Here they are typed, so they can be misspelt."""
    try:
        refuse_unknown_keys(value, annotation)
    except InvalidInput as problem:
        problem.option = option
        raise


def _run_step(
    tool: Tool,
    given: Mapping[str, object],
    sources: Sequence[Path | File],
    password: str | None,
    progress: Progress | None,
    workers: Workers | None,
) -> Result:
    _check_count(tool, len(sources))
    by_id = {f"f{number}": source for number, source in enumerate(sources, 1)}
    options, supporting = bound_options(tool, given, list(by_id), password)
    labels = {key: label_of(it) for key, it in (by_id | supporting).items()}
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
    job = Job(files)
    try:
        outcome = run_tool(tool, targets, options, job, by_id, progress, workers)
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
    result.findings = [
        Finding(it.code, it.is_fault, it.message, it.details, labels[it.file_id])
        for it in job.check_results
    ]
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
