"""Runs a tool natively, through the same runner as the browser does."""

import asyncio
import importlib
import itertools
import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import msgspec

from tools.core import runner
from tools.core.catalogue import CATEGORY_NAMES
from tools.core.files import InputFile
from tools.core.job import Job
from tools.core.worker import operations

_outputs = tempfile.TemporaryDirectory(prefix="lembar-outputs-")
_output_numbers = itertools.count(1)


@dataclass
class Result:
    paths: list
    names: list
    agent_names: list
    notices: list
    reports: list
    failed: dict

    @property
    def path(self):
        (only,) = self.paths
        return only

    @property
    def codes(self):
        return {notice.code for notice in self.notices}


def run_tool(name, /, *paths, password=None, preview_page=None, options=None, **more_options):
    """`password` opens the files; an option of that name goes in `options`.

    A path as an option's value is a supporting file. If no file succeeds, its problem is raised.
    """
    targets = [input_file(path, f"f{n}", password) for n, path in enumerate(paths, 1)]
    files = {file.id: file for file in targets}

    def as_input(value):
        if isinstance(value, Path):
            file = input_file(value, f"f{len(files) + 1}", password)
            files[file.id] = file
            return file.id
        return [as_input(item) for item in value] if isinstance(value, list) else value

    given = {key: as_input(value) for key, value in {**(options or {}), **more_options}.items()}
    tool = getattr(importlib.import_module(_module_of(name)), name)
    outcome = finish(runner.run_tool(tool, targets, given, Job(files, preview_page), _store))
    if outcome.failed and not outcome.outputs:
        raise outcome.failed[0][1]
    return Result(
        paths=[
            output.handle.rename(output.handle.with_suffix(Path(output.agent_name).suffix))
            for output in outcome.outputs
        ],
        names=[output.name for output in outcome.outputs],
        agent_names=[output.agent_name for output in outcome.outputs],
        notices=[notice for _, notice in outcome.notices],
        reports=outcome.reports,
        failed=dict(outcome.failed),
    )


def ask(name, query, /, *paths, password=None, **options):
    """A query's answer, as the plain data that a panel gets."""
    files = [input_file(path, f"f{n}", password) for n, path in enumerate(paths, 1)]
    answer = finish(operations.ask(files, _module_of(name), query, options))
    return msgspec.to_builtins(answer, builtin_types=(bytes,))


def input_file(path, file_id="f1", password=None):
    path = Path(path)
    with path.open("rb") as stream:
        is_pdf = path.suffix == ".pdf" or b"%PDF-" in stream.read(1024)
    is_image = re.fullmatch(r"\.(jpe?g|png|gif|bmp|webp|avif|tiff?|heic)", path.suffix.lower())
    kind = "pdf" if is_pdf else "image" if is_image else "other"
    return InputFile(file_id, path.name, kind, str(path), password)


def finish(coroutine):
    """Playwright keeps an event loop running in the main thread, so this one gets its own."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(coroutine)
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def _module_of(name):
    root = Path(runner.__file__).parents[1]
    (category,) = (c for c in CATEGORY_NAMES if (root / c / f"{name}.py").exists())
    return f"tools.{category}.{name}"


def _store(chunks):
    path = Path(_outputs.name) / str(next(_output_numbers))
    with path.open("wb") as stream:
        stream.writelines(chunks)
    return path
