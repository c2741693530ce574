"""Runs a tool natively, through the same runner as the browser does."""

import itertools
import tempfile
from dataclasses import dataclass
from pathlib import Path

import msgspec

from lembar.framework import runner
from lembar.framework.job import Job
from lembar.hosts.browser import operations
from lembar.hosts.catalogue import tool_named
from lembar.hosts.native import files as native_files
from lembar.hosts.native.completing import finish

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
    tool = tool_named(name)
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
    operations._shown_document.cache_clear()
    operations._shown_scans.cache_clear()
    while "answer" not in (reply := finish(operations.ask(files, name, query, options))):
        pass
    return msgspec.to_builtins(reply["answer"], builtin_types=(bytes,))


def input_file(path, file_id="f1", password=None):
    return native_files.input_file(Path(path), file_id, password)


def _store(chunks):
    path = Path(_outputs.name) / str(next(_output_numbers))
    with path.open("wb") as stream:
        stream.writelines(chunks)
    return path
