"""A file's claims to be PDF/A (for archives) or PDF/UA (accessible)."""

from tools.core import xmp
from tools.core.document import Document
from tools.core.messages import _
from tools.core.outcomes import Notice

PDFA_REMOVED = Notice(
    "pdfa_removed",
    _("The result no longer claims to be PDF/A, as this change may break that standard."),
)
PDFUA_REMOVED = Notice(
    "pdfua_removed",
    _("The result no longer claims to be PDF/UA, as this change may break that standard."),
)
_CLAIM_PROPERTIES = ("part", "conformance", "amd", "corr", "rev")


def pdfa_part(document: Document) -> str | None:
    """The part of PDF/A that the document claims, such as "1"."""
    return _claimed_part(document, "pdfaid")


def pdfua_part(document: Document) -> str | None:
    return _claimed_part(document, "pdfuaid")


def withdraw_claims(document: Document, pdfa: bool = True, pdfua: bool = True) -> None:
    """Call it when an edit may have made the claims false."""
    for is_doubtful, prefix, notice in (
        (pdfa, "pdfaid", PDFA_REMOVED),
        (pdfua, "pdfuaid", PDFUA_REMOVED),
    ):
        if is_doubtful and _claimed_part(document, prefix):
            xmp.update(document, {f"{prefix}:{name}": None for name in _CLAIM_PROPERTIES})
            document.notify(notice)


def _claimed_part(document: Document, prefix: str) -> str | None:
    # Most files claim nothing, and are spared the parse.
    if xmp.NAMESPACES[prefix].encode() not in xmp.packet(document):
        return None
    return next(iter(xmp.read(document, f"{prefix}:part")), None)
