"""Takes one job to its end in this process."""

import inspect
import threading
from collections.abc import Coroutine, Mapping
from contextlib import closing
from typing import Any, TypeVar, cast

from lembar.base.host import install_host
from lembar.framework.declaration import Tool
from lembar.framework.scans import ScanOptions
from lembar.framework.validation import parse_options
from lembar.hosts.native.host import NativeHost, Progress

Value = TypeVar("Value")

_ONE_JOB_AT_A_TIME = threading.RLock()
"""PDFium is not safe in threads."""


def complete(
    work: Coroutine[Any, Any, Value],
    tool: Tool,
    given: Mapping[str, object],
    progress: Progress | None,
) -> Value:
    """`work` is the tool's, with these options."""
    with closing(work), _ONE_JOB_AT_A_TIME:
        install_host(NativeHost(progress))
        return finish(work) if _may_wait(tool, given) else _finish_without_loop(work)


def finish(work: Coroutine[Any, Any, Value]) -> Value:
    """Also inside a running event loop, as in a notebook."""
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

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


def _finish_without_loop(work: Coroutine[Any, Any, Value]) -> Value:
    """For work that never waits. Importing asyncio takes longer than a small job does."""
    with closing(work):
        try:
            work.send(None)
        except StopIteration as end:
            return cast("Value", end.value)
    raise RuntimeError("The work waited for something, with no event loop.")


def _may_wait(tool: Tool, given: Mapping[str, object]) -> bool:
    if inspect.iscoroutinefunction(tool.function) or inspect.isasyncgenfunction(tool.function):
        return True
    options = parse_options(tool, given) if issubclass(tool.options_type, ScanOptions) else None
    return isinstance(options, ScanOptions) and options.reads_scans
