"""Which passwords every reader of AES-256 takes as they are typed."""

import stringprep
import unicodedata

from lembar.base.errors import InvalidInput
from lembar.base.messages import _
from lembar.pdf.syntax.file_keys import MAX_PASSWORD_BYTES

_PROHIBITED = (
    stringprep.in_table_a1,
    stringprep.in_table_c21_c22,
    stringprep.in_table_c3,
    stringprep.in_table_c4,
    stringprep.in_table_c5,
    stringprep.in_table_c6,
    stringprep.in_table_c7,
    stringprep.in_table_c8,
    stringprep.in_table_c9,
)


def saslprep(password: str) -> str:
    """The form that AES-256 takes a password in (RFC 4013), or nothing if it allows none."""
    visible = (it for it in password if not stringprep.in_table_b1(it))
    spaced = "".join(" " if stringprep.in_table_c12(it) else it for it in visible)
    prepared = unicodedata.normalize("NFKC", spaced)
    if any(is_prohibited(it) for it in prepared for is_prohibited in _PROHIBITED):
        return ""
    right_to_left = [stringprep.in_table_d1(it) for it in prepared]
    if any(right_to_left):  # RFC 3454, section 6.
        is_mixed = any(map(stringprep.in_table_d2, prepared))
        return prepared if right_to_left[0] and right_to_left[-1] and not is_mixed else ""
    return prepared


def check_password(password: str, option: str) -> None:
    """Only some readers apply SASLprep, so a password that it changes would not open in the rest.

    Readers cut a long one short, so that is refused too.
    """
    result = saslprep(password)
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
    if len(result.encode()) > MAX_PASSWORD_BYTES:
        raise InvalidInput(
            _(
                "A PDF password holds at most {limit} Latin letters, and fewer in other scripts. "
                "Choose a shorter one.",
                limit=MAX_PASSWORD_BYTES,
            ),
            option=option,
        )
