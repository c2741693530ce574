"""A typed password as the bytes that AES-256 encryption derives its keys from."""

from pypdf._encryption import _saslprep

from tools.core.messages import _
from tools.core.outcomes import InvalidInput

MAX_BYTES = 127


def prepared(password: str, option: str) -> str:
    """By SASLprep, as the standard says. Readers cut a long one short, so that is refused."""
    try:
        result = _saslprep(password)
    except ValueError:
        result = ""
    if not result:
        raise InvalidInput(
            _("A PDF cannot have this password. Choose another."),
            _(
                "Leave out emoji and invisible characters. A password in a right-to-left script "
                "must begin and end with one of its letters, and hold no Latin ones."
            ),
            option=option,
        )
    if len(result.encode()) > MAX_BYTES:
        raise InvalidInput(
            _(
                "A PDF password holds at most {limit} Latin letters, and fewer in other scripts. "
                "Choose a shorter one.",
                limit=MAX_BYTES,
            ),
            option=option,
        )
    return result
