"""What the person is told about the files that went into a saved document."""

from collections.abc import Iterable

from tools.core.document import Document
from tools.core.messages import _
from tools.core.outcomes import Notice
from tools.core.syntax.store import ObjectStore

PROTECTION_REMOVED = Notice(
    "protection_removed",
    _(
        "The original was encrypted, with a password or with restrictions. The result has "
        "neither: encrypt it again if it needs them."
    ),
)
REPAIRED = Notice("repaired", _("The original was damaged, and has been repaired."))
PARTS_LOST = Notice(
    "parts_lost",
    _("Parts of the original were missing or unreadable. Check the pages of the result."),
)


def report(document: Document, stores: Iterable[ObjectStore], is_protected: bool) -> None:
    for store in stores:
        if store.decryption and not is_protected:
            document.notify(PROTECTION_REMOVED)
        if store.repairs:
            document.notify(REPAIRED)
        if store.repairs & {"lost", "pages"}:
            document.notify(PARTS_LOST)
