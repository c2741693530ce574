"""Options that the tools which make sheets share."""

from typing import Annotated, Literal

from lembar.base.measures import PAPER_LABELS
from lembar.base.messages import _
from lembar.framework.options import Option

Paper = Annotated[
    Literal["a4", "letter", "a3", "a5", "legal"],
    Option(_("Paper"), "Size of the sheets.", choices=PAPER_LABELS),
]
