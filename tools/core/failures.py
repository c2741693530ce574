"""The one boundary where an exception becomes a problem that can be told."""

import zlib

from pypdf.errors import LimitReachedError, PyPdfError

from tools.core.messages import _
from tools.core.outcomes import DamagedFile, Problem, TooLarge


def as_problem(error: Exception) -> Problem:
    """A library's own words may quote the document, so they are only ever detail."""
    if isinstance(error, Problem):
        return error
    detail = _("Technical detail: {error}", error=f"{type(error).__name__}: {error}"[:300])
    problem: Problem
    if isinstance(error, MemoryError):
        problem = TooLarge(
            _("The browser ran out of memory. Your files are still here: try fewer at a time.")
        )
    elif isinstance(error, LimitReachedError):
        problem = TooLarge(
            _("Part of this file is far larger than any real document's. Ask for a new copy.")
        )
    elif _is_from_a_reader(error):
        message = _("Part of this file is damaged. Try Repair PDF, or ask for a new copy.")
        problem = DamagedFile(message, detail)
    else:
        message = _(
            "Something went wrong inside Lembar, and nothing was made. Your files are safe."
        )
        problem = Problem("internal", message, detail)
    problem.__cause__ = error
    return problem


def _is_from_a_reader(error: Exception) -> bool:
    # PDFium's error is known by name, as importing it would download PDFium.
    from_pdfium = type(error).__name__ == "PdfiumError"
    return from_pdfium or isinstance(error, PyPdfError | zlib.error | RecursionError)
