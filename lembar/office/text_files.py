"""The text of a file that a person saved, or why it cannot be used."""

import re
from collections.abc import Callable

from lembar.base.charsets import decodings_of
from lembar.base.errors import DamagedFile, Notice, TooLarge
from lembar.base.files import InputFile
from lembar.base.messages import _

MAX_TEXT_BYTES = 10_000_000

Notify = Callable[[Notice], None]

_WORD_TO_CHECK = re.compile(r"\w{0,20}[^\0-\x7f]\w{0,20}")


def read_text(file: InputFile, notify: Notify) -> str:
    if file.size > MAX_TEXT_BYTES:
        raise TooLarge(
            _(
                "A text or CSV file may have at most {limit} MB. Split it into smaller files.",
                limit=MAX_TEXT_BYTES // 1_000_000,
            )
        )
    return text_of(file.read(), notify)


def text_of(data: bytes, notify: Notify = lambda _notice: None) -> str:
    readings = decodings_of(data)
    if not readings:
        raise DamagedFile(
            _("This file could not be read as text. Save it again as UTF-8, and use that.")
        )
    if len(readings) > 1 and (word := _WORD_TO_CHECK.search(readings[0])):
        message = _(
            "The text is not in UTF-8, so its encoding was guessed. If some letters are wrong, "
            "save it again as UTF-8, and use that."
        )
        notify(Notice("encoding_guessed", message, _("Check “{word}”.", word=word[0])))
    return readings[0]
