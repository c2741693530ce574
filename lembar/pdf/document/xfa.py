"""The XFA copy of a form, which Adobe's viewers show in place of the pages and their fields."""

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.document.document import Document
from lembar.pdf.document.fields.tree import form_of
from lembar.pdf.syntax.objects import as_list, as_stream
from lembar.pdf.syntax.streams import stream_data

XFA_REMOVED = Notice(
    "xfa_removed",
    _(
        "The form’s XFA copy was removed, so that every viewer shows the same. "
        "Its ordinary fields are not affected."
    ),
)


def has_xfa_scripts(document: Document) -> bool:
    packets = map(as_stream, as_list(form_of(document).get("/XFA")))
    return any(packet is not None and b"<script" in stream_data(packet) for packet in packets)


def remove_xfa(document: Document) -> bool:
    """For an edit that the XFA copy would not show. Says whether there was one."""
    if form_of(document).pop("/XFA", None) is None:
        return False
    document.notify(XFA_REMOVED)
    return True
