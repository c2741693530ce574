"""What the tools share that make parts of a document."""

from typing import Annotated

from lembar.base.messages import _
from lembar.framework.options import Option

KeepAttachments = Annotated[
    bool,
    Option(
        _("Keep the attachments"),
        "Copy the files attached to the whole document into each new file.",
        hint=_("Each new file gets every file that is attached to the document."),
        advanced=True,
    ),
]
