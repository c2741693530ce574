from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.declaration import tool
from lembar.framework.job import CheckResult, Job
from lembar.framework.scans import ScanOptions, tell_of_ocr
from lembar.pdf.document.document import Document
from lembar.pdf.graphics.rendering import open_pdfium
from lembar.pdf.operations.comparison.differences import Comparison, Difference
from lembar.pdf.operations.comparison.report import write_report
from lembar.pdf.operations.comparison.version import ComparedDocument
from lembar.pdf.reading.extraction_warnings import covered_text_notice


@tool(
    title=_("Compare PDFs"),
    summary=_("See which words and areas changed between two versions."),
    action=_("Compare"),
    how_to=(
        _("Add the old version, then the new one."),
        _("Press Compare."),
        _("Step through the changes side by side, or download the report."),
    ),
    keywords=_("diff, difference, changes, versions, redline, track changes, revision"),
    icon="git-compare",
    suffix=_("comparison"),
    rank=60,
    min_files=2,
    max_files=2,
    exports=True,
    result_panel="comparison",
    report=Difference,
)
async def compare_pdf(files: list[InputFile], options: ScanOptions, job: Job) -> Document:
    """Compare two PDFs, given in files as the old and then the new. The person sees the changed
    words and areas side by side, and gets a PDF report. What changed is never returned to you.
    """
    with open_pdfium(files[0]) as old_pdf, open_pdfium(files[1]) as new_pdf:
        old = ComparedDocument(files[0].name, job.open(files[0]), old_pdf)
        new = ComparedDocument(files[1].name, job.open(files[1]), new_pdf)
        for version in job.track([old] * len(old.views) + [new] * len(new.views)):
            version.read_next_page()
        tell_of_ocr({*old.document.recognised_text, *new.document.recognised_text}, job)
        if covered := sorted({*old.with_covered_text, *new.with_covered_text}):
            job.notify(covered_text_notice(covered))
        comparison = Comparison(old, new)
        differences = [
            difference
            for pair in job.track(comparison.pairs)
            if (difference := comparison.difference(*pair))
        ]
        job.reports += differences
        job.check_results += [_check_result(files[1], it) for it in differences]
        return await write_report(old, new, differences, job.track)


def _check_result(file: InputFile, difference: Difference) -> CheckResult:
    old, new = difference.old, difference.new
    old_page, new_page = (side.page + 1 if side else None for side in (old, new))
    if old and new:
        code, message = "page_changed", f"Page {new_page} differs from the old page {old_page}."
    elif new:
        code, message = "page_added", f"Page {new_page} is new."
    else:
        code, message = "page_removed", f"The old page {old_page} is gone."
    details = {
        "old_page": old_page,
        "new_page": new_page,
        "removed": old.passages if old else [],
        "added": new.passages if new else [],
        "looks_different": bool(difference.areas),
    }
    return CheckResult(file.id, code, True, message, details)
