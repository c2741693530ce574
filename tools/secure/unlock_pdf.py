from lembar.base.errors import Notice
from lembar.base.files import InputFile
from lembar.base.messages import _
from lembar.framework.declaration import tool
from lembar.framework.job import Job, Output
from lembar.framework.options import ToolOptions
from lembar.pdf.document.document import EVERY_STANDARD


@tool(
    title=_("Unlock PDF"),
    summary=_("Remove a password that you know, and any restrictions."),
    action=_("Unlock"),
    how_to=(
        _("Choose the locked PDFs."),
        _("Type each file’s password beside its name. Lembar never guesses one."),
        _("Press Unlock to get a copy that opens without it."),
    ),
    keywords=_("decrypt, remove password, unprotect, restrictions, permissions, open, locked"),
    icon="lock-open",
    suffix=_("unlocked"),
    keeps=EVERY_STANDARD,
    lock="removed",
    knows_portfolios=True,
    rank=20,
)
def unlock_pdf(file: InputFile, options: ToolOptions, job: Job) -> Output:
    """Remove a PDF's password and its restrictions on printing, copying and editing (RC4 or AES).
    Never ask for or pass a password: the person types it into the page. It cannot guess or recover
    a lost one."""
    document = job.open(file)
    if document.was_encrypted:
        return Output(document)
    # Saving it anew would only cost it its signature.
    job.notify(
        Notice(
            "not_encrypted",
            _("This file had no password, so it is unchanged."),
            tone="info",
            headline=_("It had no password"),
        )
    )
    return Output(file.read())
