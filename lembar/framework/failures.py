"""The one boundary where an exception becomes a problem that can be told."""

import errno
import zlib

from lembar.base.errors import DamagedFile, LembarError, TooLarge
from lembar.base.messages import _


def as_lembar_error(error: Exception) -> LembarError:
    """A library's own words may quote the document, so they are only ever detail."""
    if isinstance(error, LembarError):
        return error
    detail = _("Technical detail: {error}", error=f"{type(error).__name__}: {error}"[:300])
    problem: LembarError
    if isinstance(error, MemoryError):
        problem = TooLarge(
            _("The browser ran out of memory. Your files are still here: try fewer at a time.")
        )
    elif _is_from_a_reader(error):
        message = _("Part of this file is damaged. Try Repair PDF, or ask for a new copy.")
        problem = DamagedFile(message, detail)
    else:
        message = _(
            "Something went wrong inside Lembar, and nothing was made. Your files are safe."
        )
        problem = LembarError("internal", message, detail)
    problem.__cause__ = error
    return problem


def is_disk_full(error: BaseException | None) -> bool:
    """A quota, or a limit on a file's size, comes to the same."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def _is_from_a_reader(error: Exception) -> bool:
    # PDFium's error is known by name, as importing it would download PDFium.
    from_pdfium = type(error).__name__ == "PdfiumError"
    return from_pdfium or isinstance(error, zlib.error | RecursionError)
