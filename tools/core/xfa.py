"""The XFA copy of a form, which Adobe's viewers show in place of the pages and their fields."""

from tools.core.document import Document
from tools.core.messages import _
from tools.core.objects import as_dict
from tools.core.outcomes import Notice

XFA_REMOVED = Notice(
    "xfa_removed",
    _(
        "The form’s XFA copy was removed, so that every viewer shows the same. "
        "Its ordinary fields are not affected."
    ),
)


def remove_xfa(document: Document) -> bool:
    """For an edit that the XFA copy would not show. Says whether there was one."""
    if as_dict(document.catalog.get("/AcroForm")).pop("/XFA", None) is None:
        return False
    document.notify(XFA_REMOVED)
    return True
