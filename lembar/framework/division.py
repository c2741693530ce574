"""Shares one long document among workers. Every host follows the same three steps.

1. `plan_shares` says how many shares pay, and reads the scans, so that no page is read twice.
2. Each worker runs the tool with its `job.share`. It makes the outputs of `job.share_of`, or it
   gets as far as `job.gather`, and hands back the piece for its run of the pages.
3. Outputs only follow one another. With pieces, the tool runs once more, and `job.gather` gives
   them all at once.
"""

from collections.abc import Mapping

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


async def plan_shares(
    tool: Tool, file: InputFile, given: Mapping[str, object], job: Job, workers: int
) -> SharePlan:
    """What is recognised is added to `job.recognitions`."""
    options = parse_options(tool, given)
    if not (tool.divides and tool.divides.when(options)):
        return SharePlan()
    try:
        page_count = file.page_count or len(job.open(file).pages)
        if isinstance(options, ScanOptions):
            page_count = len(options.pages_read(page_count))
        plan = SharePlan(max(min(workers, page_count // tool.divides.least_pages), 1))
        if plan.count > 1 and isinstance(options, ScanOptions) and options.reads_scans:
            plan.scanned_pages = await read_scans(file, options, job)
    except LembarError:
        return SharePlan()  # The tool's own run says what is wrong, in its usual place.
    return plan
