from pathlib import Path
from typing import Annotated

import msgspec

from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.declaration import tool
from lembar.framework.job import CheckResult, Job
from lembar.framework.options import FileId, Option, ToolOptions
from lembar.pdf.document.document import Document
from lembar.pdf.document.opener import open_document
from lembar.pdf.document.revisions.history import RevisionHistory
from lembar.pdf.operations.signing.findings import (
    INTACT,
    SignatureReport,
    SignatureSummary,
    notices_of,
    summary_of,
)
from lembar.pdf.operations.signing.report import write_report
from lembar.pdf.operations.signing.verdict import SignatureVerdict
from lembar.pdf.syntax.byte_source import ByteSource, ByteSpan


class Options(ToolOptions):
    trusted: Annotated[
        list[FileId],
        Option(
            _("Trusted certificates"),
            "Ids of certificate files (.cer, .crt, .pem, .p7b) of signers or issuers to trust.",
            hint=_("Optional: the signer’s or the issuer’s, as a .cer, .crt, .pem or .p7b file."),
            accepts=("other",),
        ),
    ] = msgspec.field(default_factory=list)


@tool(
    title=_("Check signatures"),
    summary=_("See whether a digital signature holds, and what changed after it."),
    action=_("Check"),
    how_to=(
        _("Choose the signed PDFs."),
        _("To verify who signed, add a certificate that you trust."),
        _("Press Check. Read the findings, or download them as a report."),
    ),
    keywords=_("verify, validate, digital signature, certificate, tampered, authentic, pades"),
    icon="badge-check",
    suffix=_("signatures"),
    rank=60,
    exports=True,
    result_panel="signatures",
    report=SignatureReport,
)
async def check_signatures(file: InputFile, options: Options, job: Job) -> Document:
    """Check a PDF's certificate signatures: whether each is intact, what changed after it, and
    whether its signer leads to a trusted certificate. Notices give the verdict: without
    signatures_intact, do not rely on the file. Names are for the person alone, on the page and in
    a PDF report. Revocation is not checked, so never call a signature valid, least of all with
    signer_not_verified."""
    from lembar.pdf.operations.signing.certificates import read_certificates
    from lembar.pdf.operations.signing.schemes import digest
    from lembar.pdf.operations.signing.validation import check_signatures_of

    trusted = [it for named in options.trusted for it in read_certificates(job.file(named))]
    source = ByteSource(Path(file.path))
    history = RevisionHistory(source, file.password)
    job.opened.append(document := open_document(file))  # `job.open` would refuse an XFA form.
    verdicts = await check_signatures_of(document, history, trusted)
    for notice in notices_of(verdicts):
        job.notify(notice)
    report = SignatureReport(file.id, [summary_of(it, n) for n, it in enumerate(verdicts, 1)])
    job.reports.append(report)
    for verdict, summary in zip(verdicts, report.signatures, strict=True):
        job.check_results.append(_check_result(file, verdict, summary))
    sha256 = digest("sha256", ByteSpan(source, 0, source.size).chunks())
    return write_report(report, file.name, sha256.hex())


def _check_result(
    file: InputFile, verdict: SignatureVerdict, summary: SignatureSummary
) -> CheckResult:
    """What could not be checked is a fault too: a script must not take it to be intact."""
    details = {
        "integrity": verdict.integrity,
        "changes": sorted(verdict.changes),
        "covered_pages": verdict.covered_pages,
        "trust": verdict.trust,
        "signer": verdict.signer,
        "issuer": verdict.issuer,
        "fingerprint": verdict.fingerprint,
        "time": verdict.time and verdict.time.isoformat(),
        "is_time_proved": verdict.is_time_proved,
        "is_timestamp": verdict.is_timestamp,
        "is_weak": verdict.is_weak,
    }
    code, message = f"signature_{verdict.standing}", f"{summary.title}: {summary.standing}."
    return CheckResult(file.id, code, verdict.standing not in INTACT, message, details)
