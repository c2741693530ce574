"""What an Office file cannot take over from a PDF."""

from collections.abc import Iterator

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.fonts.font import UNKNOWN

_MOST_UNKNOWN = 0.3


def is_illegible(text: str) -> bool:
    """Its font does not say what its characters are, so only a picture can show them."""
    return text.count(UNKNOWN) > _MOST_UNKNOWN * len(text)


def substitution_notices(families: set[str]) -> Iterator[Notice]:
    if families:
        names = ", ".join(sorted(filter(None, families)))
        message = _(
            "Fonts that Office lacks gave way to similar ones, so lines may break elsewhere."
        )
        yield Notice(
            "fonts_substituted", message, _("Replaced: {names}.", names=names) if names else None
        )
