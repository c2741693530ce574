"""The XFA copy of a form, which repeats its text and its values and has scripts of its own."""

from tools.core.document import Document
from tools.core.messages import _
from tools.core.objects import as_dict
from tools.core.outcomes import Notice


def remove_xfa(document: Document) -> bool:
    """Whether there was one."""
    if as_dict(document.catalog.get("/AcroForm")).pop("/XFA", None) is None:
        return False
    message = _("The form’s XFA copy was removed. Its ordinary fields still work.")
    document.notify(Notice("xfa_removed", message))
    return True
