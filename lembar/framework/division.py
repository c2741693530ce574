"""Shares one run of a tool among workers. Every host follows the same three steps.

1. `plan_shares` says how many shares pay, and reads the scans, so that no page is read twice.
2. Each worker runs the tool with its `job.share`. It makes the outputs of `job.share_of`, or it
   gets as far as `job.gather`, and hands back the piece for its run of the pages.
3. Outputs only follow one another. With pieces, the tool runs once more, and `job.gather` gives
   them all at once.
"""

from collections.abc import Mapping, Sequence

import msgspec

from lembar.base.errors import LembarError
from lembar.base.files import InputFile
from lembar.framework.declaration import Tool
from lembar.framework.job import Job
from lembar.framework.scans import ScanOptions, read_scans
from lembar.framework.validation import parse_options


class SharePlan(msgspec.Struct):
    count: int = 1
    scanned_pages: list[int] | None = None
    """For `Job.scanned_pages`."""


def count_shares(tool: Tool, files: Sequence[InputFile], job: Job, workers: int) -> int:
    """How many would pay with options that let the tool divide its work."""
    assert tool.divides
    if tool.divides.by_content:
        wanted = sum(tool.divides.by_content(job.open(file)) for file in files)
    else:
        wanted = _page_count(files, job) // tool.divides.least_pages
    return max(min(workers, wanted), 1)


async def plan_shares(
    tool: Tool, files: Sequence[InputFile], given: Mapping[str, object], job: Job, workers: int
) -> SharePlan:
    """The files are those of one run of the tool. What is recognised joins `job.recognitions`."""
    options = parse_options(tool, given)
    if not (tool.divides and tool.divides.when(options)):
        return SharePlan()
    try:
        if not isinstance(options, ScanOptions):
            return SharePlan(count_shares(tool, files, job, workers))
        (file,), pages_read = files, options.pages_read(_page_count(files, job))
        plan = SharePlan(max(min(workers, len(pages_read) // tool.divides.least_pages), 1))
        if plan.count > 1 and options.reads_scans:
            plan.scanned_pages = await read_scans(file, options, job)
    except LembarError:
        return SharePlan()  # The tool's own run says what is wrong, in its usual place.
    return plan


def _page_count(files: Sequence[InputFile], job: Job) -> int:
    """A photo counts as a page."""
    return sum(it.page_count or len(job.open(it).pages) if it.kind == "pdf" else 1 for it in files)
