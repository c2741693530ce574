"""What the page asks of the engine. Each function takes the request's files, then its arguments."""

import importlib
from collections.abc import Iterable
from typing import Any

from tools.core import runner
from tools.core.fields import as_plain_data
from tools.core.files import InputFile
from tools.core.host import host
from tools.core.job import Job
from tools.core.opener import open_document
from tools.core.page_ranges import PageOrder
from tools.core.validation import parse_options, read_values


async def inspect_file(files: list[InputFile]) -> int | None:
    """The page count of a PDF. Raises for a file that is locked or cannot be read."""
    (file,) = files
    if file.kind == "pdf":
        return len(open_document(file).pages)
    from tools.core.images import check_image

    await check_image(file)
    return None


def check_options(
    files: list[InputFile], module: str, options: dict[str, object], by_agent: bool, whole: bool
) -> Any:
    """The options as the form would hold them. Unless `whole`, the person may yet add more."""
    tool = _declared(module)
    values = read_values(tool, options, by_agent=by_agent)
    if whole:
        parse_options(tool, options)
    return as_plain_data(values)


async def run_tool(
    files: list[InputFile],
    module: str,
    targets: list[str],
    options: dict[str, object],
    preview_page: int | None = None,
    batch: list[str] | None = None,
) -> dict[str, object]:
    job = Job({file.id: file for file in files}, preview_page)
    job.batch = [job.files[file_id] for file_id in batch or targets]
    inputs = [job.files[target] for target in targets]
    outcome = await runner.run_tool(_declared(module), inputs, options, job, _store_as_blob)
    return {
        "outputs": outcome.outputs,
        "notices": [{"source": id, "notice": notice.as_data()} for id, notice in outcome.notices],
        "failed": [{"source": id, "problem": problem.as_data()} for id, problem in outcome.failed],
        "reports": outcome.reports,
    }


async def ask(files: list[InputFile], module: str, name: str, options: dict[str, object]) -> Any:
    query = _declared(module, name)
    job = Job({file.id: file for file in files})
    return await runner.call_operation(query, files, parse_options(query, options), job)


def read_pages(files: list[InputFile], text: str, page_count: int) -> list[list[int | None]]:
    return PageOrder(text).slot_groups(page_count)


def read_workflow(files: list[InputFile]) -> object:
    from tools.core.workflows import read_workflow

    return read_workflow(files[0])


def _declared(module: str, name: str | None = None) -> Any:
    """Imports that one module only, so that a tool's libraries load when it is first used."""
    return getattr(importlib.import_module(module), name or module.rpartition(".")[2])


def _store_as_blob(chunks: Iterable[bytes]) -> int:
    number: int = host().call_now("outputs.begin")
    for chunk in chunks:
        host().call_now("outputs.append", chunk)
    return number
