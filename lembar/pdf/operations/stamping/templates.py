"""Text with placeholders in braces, such as `Page {n} of {total}`."""

import re
from collections.abc import Mapping, Sequence

from lembar.base.errors import InvalidInput
from lembar.base.messages import Public, UserText, _
from lembar.pdf.graphics.text import require_glyphs

_BLANK = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")
_OTHER_NAMES = {"page": "n", "n": "page", "pages": "total", "filename": "file", "name": "file"}
_LONGEST_QUOTE = 40


class Template:
    """Doubled braces stand for themselves."""

    def __init__(self, text: str, blanks: Sequence[str], option: str) -> None:
        require_glyphs(UserText(text))
        self._text = text
        self._names = {
            found[1]: _blank_named(found[1], blanks, option)
            for found in _BLANK.finditer(text)
            if found[1] is not None
        }

    def has(self, blank: str) -> bool:
        return blank in self._names.values()

    def filled(self, values: Mapping[str, object]) -> str:
        def value_of(found: re.Match[str]) -> str:
            if (typed := found[1]) is None:
                return "{" if found[0] == "{{" else "}"
            return str(values[self._names[typed]])

        return _BLANK.sub(value_of, self._text)


def _blank_named(typed: str, blanks: Sequence[str], option: str) -> str:
    word = re.sub(r"[\s_]", "", typed).casefold()
    name = word if word in blanks else _OTHER_NAMES.get(word)
    if name is None or name not in blanks:
        message = _(
            "“{blank}” is not something that can be filled in. Use {blanks}, "
            "or double the braces to print them.",
            blank=UserText(f"{{{typed[:_LONGEST_QUOTE]}}}"),
            blanks=Public(", ".join(f"{{{blank}}}" for blank in blanks)),
        )
        raise InvalidInput(message, option=option)
    return name
