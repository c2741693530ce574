"""What the page asks of the engine. Each function takes the request's files, then its arguments."""

import importlib
from binascii import a2b_base64, b2a_base64
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, cast

from lembar.base.files import InputFile
from lembar.base.host import host
from lembar.base.limits import check_job_size, check_page_count
from lembar.base.ocr_languages import OcrLanguage
from lembar.base.page_ranges import PageOrder
from lembar.framework import division, runner
from lembar.framework.fields import as_plain_data
from lembar.framework.job import Job, Share
from lembar.framework.scans import Recognitions, ScanOptions, ScanReading
from lembar.framework.validation import parse_options, read_values
from lembar.hosts.browser.inspected import is_waiting, keep_for_first_job, open_for_job
from lembar.hosts.catalogue import tool_named
from lembar.pdf.document.document import Document
from lembar.pdf.document.opener import open_document
from lembar.pdf.document.saving import appendable_changes

if TYPE_CHECKING:
    from lembar.hosts.browser.host import BrowserHost

_SCANS_IN_A_QUESTION = 6
"""As many as there can be OCR workers. Other questions get their turn in between."""


async def inspect_file(files: list[InputFile]) -> dict[str, object]:
    """Raises for a file that is locked or cannot be read."""
    (file,) = files
    if file.kind == "pdf":
        keep_for_first_job(file, document := open_document(file))
        return {"pageCount": len(document.pages), "signaturesPermit": appendable_changes(document)}
    from lembar.pdf.graphics.images import check_image

    await check_image(file)
    return {"pageCount": None}


def check_options(
    files: list[InputFile], name: str, options: dict[str, object], by_agent: bool, whole: bool
) -> Any:
    """The options as the form would hold them. Unless `whole`, the person may yet add more."""
    tool = tool_named(name)
    values = read_values(tool, options, by_agent=by_agent)
    if whole:
        parse_options(tool, options)
    return as_plain_data(values)


async def run_tool(
    files: list[InputFile],
    name: str,
    targets: list[str],
    options: dict[str, object],
    preview_page: int | None = None,
    batch: list[str] | None = None,
    recognitions: Recognitions | None = None,
    options_by_file: dict[str, dict[str, object]] | None = None,
    workers: int = 1,
    share: tuple[int, int] = (0, 1),
    scanned_pages: list[int] | None = None,
    pieces: Sequence[str] = (),
) -> dict[str, object]:
    """The last four arguments are for the steps of `framework.division`.

    If several of the `workers` would pay, it only gives their `plan`.
    """
    job = Job({file.id: file for file in files}, preview_page, recognitions=recognitions or {})
    job.share, job.opener = Share(*share), open_for_job
    job.scanned_pages, job.pieces = scanned_pages, list(map(a2b_base64, pieces))
    job.batch = [job.files[file_id] for file_id in batch or targets]
    inputs = [job.files[target] for target in targets]
    check_job_size(files)
    check_page_count(sum(file.page_count or 0 for file in inputs))
    store = cast("BrowserHost", host()).store
    tool, plan, outcome = tool_named(name), division.SharePlan(), runner.Outcome()
    if workers > 1:
        own = options | (options_by_file or {}).get(targets[0], {})
        planning = Job(job.files, recognitions=job.recognitions)
        plan = await division.plan_shares(tool, inputs, own, planning, workers)
    if plan.count == 1:
        outcome = await runner.run_tool(tool, inputs, options, job, store, options_by_file)
    return {
        "plan": plan if plan.count > 1 else None,
        "outputs": outcome.outputs,
        "notices": [{"source": id, "notice": notice.as_data()} for id, notice in outcome.notices],
        "failed": [{"source": id, "problem": problem.as_data()} for id, problem in outcome.failed],
        "reports": outcome.reports,
        "summaries": [message.as_data() for message in job.summaries],
        "recognitions": job.recognitions,
        "pieces": [b2a_base64(piece).decode() for piece in outcome.pieces],
    }


async def load_tool(files: list[InputFile], name: str) -> None:
    """So that a worker has all that it needs, and has opened the files, before its work comes."""
    for module in tool_named(name).preloads:
        importlib.import_module(module)
    for file in files:
        if not is_waiting(file):
            await inspect_file([file])


def count_shares(files: list[InputFile], name: str, workers: int) -> int:
    return division.count_shares(tool_named(name), files, Job(), workers)


def check_batch(files: list[InputFile]) -> None:
    """The limits are the whole job's, also where each file goes to a worker by itself."""
    check_job_size(files)
    check_page_count(sum(file.page_count or 0 for file in files))


async def ask(
    files: list[InputFile], tool: str, name: str, options: dict[str, object]
) -> dict[str, object]:
    """Scans are read first, a few to a question. Until that is done there is no `answer`."""
    query = getattr(importlib.import_module(tool_named(tool).module), name)
    given = parse_options(query, options)
    job = Job({file.id: file for file in files}, opener=_shown_document)
    if isinstance(given, ScanOptions) and given.reads_scans:
        scans = _shown_scans(files[0], tuple(given.languages), given.reads_pictures)
        pages = given.pages_read(len(_shown_document(files[0]).pages))
        share = await scans.read(pages, job.recognitions, job.progress, _SCANS_IN_A_QUESTION)
        if share < 1:
            return {"share_read": share, "recognitions": job.recognitions}
        if scans.text:
            job.recognised_text[files[0].id] = scans.text
            job.opener = partial(_document_with_scans, scans, len(scans.text))
    answer = await runner.call_operation(query, files, given, job)
    return {"answer": answer, "share_read": 1, "recognitions": job.recognitions}


def read_pages(files: list[InputFile], text: str, page_count: int) -> list[list[int | None]]:
    return PageOrder(text).slot_groups(page_count)


def read_workflow(files: list[InputFile]) -> object:
    from lembar.framework.workflows import read_workflow

    return read_workflow(files[0])


@lru_cache(maxsize=2)
def _shown_document(file: InputFile) -> Document:
    return open_document(file)


@lru_cache(maxsize=2)
def _shown_scans(
    file: InputFile, languages: tuple[OcrLanguage, ...], pictures: bool
) -> ScanReading:
    return ScanReading(_shown_document(file), languages, pictures)


@lru_cache(maxsize=1)
def _document_with_scans(scans: ScanReading, pages_read: int, file: InputFile) -> Document:
    """Another whenever its words change, as what was read of a document is remembered with it."""
    return open_document(file)
