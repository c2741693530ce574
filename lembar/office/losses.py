"""What an Office file cannot take over from a PDF."""

from collections.abc import Iterator

from lembar.base.errors import Notice
from lembar.base.messages import _


def substitution_notices(families: set[str]) -> Iterator[Notice]:
    if families:
        names = ", ".join(sorted(filter(None, families)))
        message = _(
            "Fonts that Office lacks gave way to similar ones, so lines may break elsewhere."
        )
        yield Notice(
            "fonts_substituted", message, _("Replaced: {names}.", names=names) if names else None
        )
