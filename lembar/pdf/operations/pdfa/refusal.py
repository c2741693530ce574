"""Why a file cannot be made to conform to PDF/A."""

from lembar.base.errors import Refusal
from lembar.base.messages import Message, _


def cannot_conform(cause: Message, detail: Message | None = None) -> Refusal:
    return Refusal("pdfa_not_reached", _("This cannot become PDF/A. {cause}", cause=cause), detail)


def exceeds_implementation_limit() -> Refusal:
    return cannot_conform(
        _(
            "It has a name, a string or a nesting that is longer than the standard allows. "
            "Export it again from the program that made it."
        )
    )
