"""A file's name from a pattern such as `{date} {number}`."""

import re
from collections.abc import Sequence

from lembar.base.errors import InvalidInput
from lembar.base.messages import Public, _
from lembar.office.records.sheet import label_meant
from lembar.office.records.typing_values import Value

_BLANK = re.compile(r"\{([^{}]*[^{}\s:：][^{}]*)\}")
_OWN_NAME = "name"
_PATH_SIGNS = re.compile(r"[/\\:]")
_LONGEST_VALUE = 80


class NamePattern:
    def __init__(self, typed: str) -> None:
        self._typed = re.sub(r"(?i)\.pdf$", "", typed.strip())
        if not self._typed or re.search("[{}]", _BLANK.sub("", self._typed)):
            message = _(
                "Put each label between a pair of braces, as in {example}.",
                example=Public("{date} {number}"),
            )
            raise InvalidInput(message, option="pattern")
        blanks = (label_meant(it) for it in _BLANK.findall(self._typed))
        self.labels = [it for it in dict.fromkeys(blanks) if it != _OWN_NAME]

    def filled(self, values: Sequence[Value | None], own_stem: str) -> str | None:
        """The values are those of `labels`. None if one is missing."""
        texts = {_OWN_NAME: own_stem}
        for label, value in zip(self.labels, values, strict=True):
            if value is None:
                return None
            texts[label] = _PATH_SIGNS.sub("-", value.text[:_LONGEST_VALUE].strip())
        return _BLANK.sub(lambda it: texts[label_meant(it[1])], self._typed) + ".pdf"
