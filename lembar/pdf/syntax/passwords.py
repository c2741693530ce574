"""Which passwords every reader of AES-256 takes as they are typed."""

from lembar.base.errors import InvalidInput
from lembar.base.messages import _
from lembar.pdf.syntax.pypdf_parts import security

MAX_BYTES = 127


def check_password(password: str, option: str) -> None:
    """Only some readers apply SASLprep, so a password that it changes would not open in the rest.

    Readers cut a long one short, so that is refused too.
    """
    try:
        result = security()._saslprep(password)
    except ValueError:
        result = ""
    if result and result != password:
        changed = [c for c in password if c not in result] or [password[-1]]
        raise InvalidInput(
            _("Many PDF readers could not open a file with this password. Choose another."),
            _(
                "Readers disagree on how to read “{character}” (U+{code}). Leave it out, or type a "
                "plain letter instead.",
                character=changed[0],
                code=f"{ord(changed[0]):04X}",
            ),
            option=option,
        )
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
