"""Runs a tool over its files: opening, batches, saving, naming and notices."""

import gc
import inspect
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from lembar.base.errors import LembarError, Notice
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.declaration import Operation, Tool
from lembar.framework.failures import as_lembar_error
from lembar.framework.garbage import rare_collections
from lembar.framework.job import Job, Output, PieceMade
from lembar.framework.locks import lock_notice, locked_input, locked_like
from lembar.framework.naming import name_for_agent, name_for_person, suffix_of
from lembar.framework.options import ToolOptions
from lembar.framework.preview_page import strip_to_preview
from lembar.framework.scans import ScanOptions, read_scans
from lembar.framework.validation import parse_options
from lembar.pdf.document.document import Document
from lembar.pdf.document.saving import keeps_signatures, write_document
from lembar.pdf.syntax.writer import SaveOptions

Store = Callable[[Iterable[bytes]], Any]
"""Keeps one output's bytes outside Python's memory, and gives a handle for them."""

_BYTES_WORTH_COLLECTING = 5_000_000
_PORTFOLIO = Notice(
    "portfolio",
    _(
        "This file is a portfolio: its pages are only a cover, and its documents are attached "
        "to it. To work on those, use Extract attachments first."
    ),
)


@dataclass(frozen=True)
class SavedOutput:
    handle: Any
    source: str
    name: str
    agent_name: str
    page_count: int | None
    locked_like: str | None
    """The id of the input whose password opens it."""


@dataclass
class Outcome:
    outputs: list[SavedOutput] = field(default_factory=list)
    notices: list[tuple[str, Notice]] = field(default_factory=list)
    """Each with the id of the file that it came up with."""
    failed: list[tuple[str, LembarError]] = field(default_factory=list)
    reports: list[Any] = field(default_factory=list)
    pieces: list[bytes] = field(default_factory=list)
    """For `Job.pieces`, in the place of all else, from a share that came to `job.gather`."""


async def run_tool(
    tool: Tool,
    targets: Sequence[InputFile],
    given: Mapping[str, object],
    job: Job,
    store: Store,
    given_by_file: Mapping[str, Mapping[str, object]] | None = None,
) -> Outcome:
    """In a batch, a file that fails is listed and the rest go on. Any other failure is raised.

    `given_by_file` has, for the id of each file of a batch, the options that are its own.
    """
    own = {id: parse_options(tool, {**given, **it}) for id, it in (given_by_file or {}).items()}
    options_of = own or dict.fromkeys((file.id for file in targets), parse_options(tool, given))
    groups = [[file] for file in targets] if tool.each_file else [list(targets)]
    job.files_total, job.kept_claims = len(groups), tool.keeps
    job.batch = job.batch or targets
    outcome = Outcome(reports=job.reports)
    for job.files_done, group in enumerate(groups):
        if not job.pieces:
            job.progress(0, 1)
        source, options = group[0], options_of[group[0].id]
        if job.files_done and source.size > _BYTES_WORTH_COLLECTING:
            gc.collect()  # Earlier documents are full of cycles, and the heap never shrinks.
        try:
            with rare_collections():
                outcome.outputs += await _make_outputs(tool, group, options, job, store)
        except PieceMade as made:
            return Outcome(pieces=[made.pickled])
        except Exception as error:
            if not tool.each_file or isinstance(error, MemoryError):
                raise
            outcome.failed.append((source.id, as_lembar_error(error)))
            if tool.fails_whole and tool.fails_whole(options):
                return Outcome(failed=outcome.failed)
        else:
            outcome.notices += [(source.id, notice) for notice in job.notices]
        job.notices.clear()
        job.opened.clear()
        job.recognised_text.clear()
    if tool.combines and job.collected:
        first = job.files[next(iter(job.collected))]
        whole = tool.combines.finish(options_of[first.id], job)
        outcome.outputs += await _saved(tool, whole, [first], options_of[first.id], job, store)
        outcome.notices += job.late_notices
    return outcome


async def call_operation(
    operation: Operation, files: Sequence[InputFile], options: ToolOptions, job: Job
) -> Any:
    inputs = [job.open(file) if operation.input_type is Document else file for file in files]
    arguments = (inputs[0] if operation.each_file else inputs, options, job)
    returned = operation.function(*arguments[: len(operation.parameter_types)])
    return await returned if inspect.isawaitable(returned) else returned


async def _make_outputs(
    tool: Tool, files: Sequence[InputFile], options: ToolOptions, job: Job, store: Store
) -> list[SavedOutput]:
    if isinstance(options, ScanOptions) and options.reads_scans:
        for file in files:
            await read_scans(file, options, job)
    made = await call_operation(tool, files, options, job)
    return await _saved(tool, made, files, options, job, store)


async def _saved(
    tool: Tool, made: Any, files: Sequence[InputFile], options: ToolOptions, job: Job, store: Store
) -> list[SavedOutput]:
    source = files[0]
    saved: list[SavedOutput] = []
    async for output in _outputs_in(made):
        locked = locked_input(job.opened, files) if _keeps_lock(tool, output, job) else None
        handle, page_count = _save(tool, output, locked, options, job, store)
        if tool.lock != "replaced" and (notice := lock_notice(job.opened, locked)):
            job.notify(notice)
        suffix = suffix_of(output, tool.suffix.translated(), len(saved) + 1)
        names = name_for_person(source, output, suffix), name_for_agent(source, output, suffix)
        lock_source = locked.file.id if locked and locked.file else None
        saved.append(SavedOutput(handle, source.id, *names, page_count, lock_source))
    _pass_on_notices(job.opened, job)
    if not tool.knows_portfolios and any(document.is_portfolio for document in job.opened):
        job.notify(_PORTFOLIO)
    return saved


def _keeps_lock(tool: Tool, output: Output, job: Job) -> bool:
    """An export's bytes are no version of the input, even if they are an attached PDF."""
    is_own_pdf = isinstance(output.content, Document) or (
        output.extension == "pdf" and not tool.exports
    )
    return is_own_pdf and tool.lock == "kept" and job.preview_page is None


def _save(
    tool: Tool,
    output: Output,
    locked: Document | None,
    options: ToolOptions,
    job: Job,
    store: Store,
) -> tuple[Any, int | None]:
    """Gives the store's handle, and the page count if the whole document was written here."""
    content, page_count = output.content, None
    if not isinstance(content, Document):
        return store([locked_like(locked, content) if locked else content]), None
    if update := _as_update(tool, content, options, job):
        handle = store([update])
    else:
        if job.preview_page is not None:
            strip_to_preview(content, job.preview_page)
        save = SaveOptions(encryption=locked.store.decryption if locked else None)
        handle, page_count = store(write_document(content, save)), len(content.pages)
    _pass_on_notices([content], job)
    return handle, page_count


def _as_update(tool: Tool, document: Document, options: ToolOptions, job: Job) -> bytes | None:
    """A signed file with the tool's edit appended, if its signatures permit that."""
    appends = tool.appends
    if appends is None or job.preview_page is not None:
        return None
    if appends.unless and getattr(options, appends.unless):
        return None
    if not keeps_signatures(document, appends.change):
        return None
    from lembar.pdf.document.revisions.incremental import as_incremental_update

    return as_incremental_update(document)


async def _outputs_in(returned: Any) -> AsyncIterator[Output]:
    if isinstance(returned, Document):
        yield Output(returned)
    elif isinstance(returned, Output):
        yield returned
    elif isinstance(returned, AsyncIterator):
        async for output in returned:
            yield output
    else:
        for output in returned:
            yield output


def _pass_on_notices(documents: Iterable[Document], job: Job) -> None:
    for document in documents:
        for notice in document.notices:
            job.notify(notice)
