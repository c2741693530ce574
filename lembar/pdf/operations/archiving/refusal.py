"""Why a file cannot be made to conform to PDF/A."""

from lembar.base.errors import Refusal
from lembar.base.messages import Message, _


def not_reached(cause: Message, detail: Message | None = None) -> Refusal:
    return Refusal("pdfa_not_reached", _("This cannot become PDF/A. {cause}", cause=cause), detail)


def past_a_limit() -> Refusal:
    return not_reached(
        _(
            "It has a name, a string or a nesting that is longer than the standard allows. "
            "Export it again from the program that made it."
        )
    )
