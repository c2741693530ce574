"""Missing glyphs: a stray character that no font has becomes a box, and the document is kept."""

import unicodedata

from lembar.base.errors import Notice
from lembar.base.messages import _
from lembar.pdf.graphics.text.fonts import MissingGlyphs, missing_glyphs

_EMPTY_BOX = "□"
_MOST_LETTERS_MISSING = 0.1
"""Past this share, the document is in a script that cannot be set."""


class MissingGlyphFiller:
    def __init__(self) -> None:
        self._missing: dict[str, None] = {}
        self._letters_missing = 0
        self._length = 0

    def filled(self, text: str) -> str:
        """With an empty box for each such character."""
        self._length += len(text)
        if text.isascii():
            return text
        text = unicodedata.normalize("NFC", text)
        for character in missing_glyphs(text, has_symbols=True):
            self._missing[character] = None
            if character.isalpha():
                self._letters_missing += text.count(character)
            text = text.replace(character, _EMPTY_BOX)
        return text

    def notices(self) -> list[Notice]:
        """Raises `MissingGlyphs` where too much of the text would be boxes."""
        if not self._missing:
            return []
        refusal = MissingGlyphs("".join(self._missing), typed=False)
        if self._letters_missing > _MOST_LETTERS_MISSING * self._length:
            raise refusal
        message = _("No font here has some of the characters, so they show as empty boxes.")
        return [Notice("missing_glyphs", message, refusal.detail)]
