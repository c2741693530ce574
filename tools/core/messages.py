"""Words for people, kept as a template and its blanks until the page translates them.

Templates are literals, so they form a closed set. What fills a blank decides who may read it:
numbers and `Public` text reach an agent, `Typed` text reaches only the agent that typed it, and
any other text is for the person alone.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, LiteralString, TypeAlias


@dataclass(frozen=True)
class Public:
    """Text that holds nothing from a document or a person: an option's name, a list of pages."""

    text: str


@dataclass(frozen=True)
class Typed:
    """A piece of an option's value, quoted back to whoever gave it."""

    text: str


Blank: TypeAlias = "int | float | str | Public | Typed | Message"

_translations: dict[str, str | list[str]] = {}


def use_translations(translations: Mapping[str, str | list[str]]) -> None:
    _translations.clear()
    _translations.update(translations)


@dataclass(frozen=True)
class Message:
    template: str
    blanks: Mapping[str, Blank] = field(default_factory=dict, hash=False)
    plural: str | None = None

    def __str__(self) -> str:
        """The English text, with every blank filled."""
        return self._filled({})

    def translated(self) -> str:
        """The text in the page's language, for words that go into a file or are read as input."""
        return self._filled(_translations)

    def _filled(self, translations: Mapping[str, str | list[str]]) -> str:
        forms = translations.get(self.template) or [self.template, self.plural or self.template]
        if not isinstance(forms, str):
            forms = forms[0 if self.blanks.get("count") == 1 else -1]
        texts: dict[str, object] = dict(self.blanks)
        for name, blank in self.blanks.items():
            if isinstance(blank, Message):
                texts[name] = blank._filled(translations)
            elif isinstance(blank, Public | Typed):
                texts[name] = blank.text
        return forms.format_map(texts)

    def as_data(self) -> dict[str, Any]:
        blanks = {name: _blank_as_data(blank) for name, blank in self.blanks.items()}
        return {"template": self.template, "plural": self.plural, "blanks": blanks}


def _(template: LiteralString, /, **blanks: Blank) -> Message:
    return Message(template, blanks)


def ngettext(
    singular: LiteralString, plural: LiteralString, count: int, /, **blanks: Blank
) -> Message:
    """A message whose form depends on `count`, which also fills the blank `{count}`."""
    return Message(singular, {"count": count, **blanks}, plural)


def _blank_as_data(blank: Blank) -> object:
    match blank:
        case Message():
            return blank.as_data()
        case Public(text):
            return {"text": text, "audience": "anyone"}
        case Typed(text):
            return {"text": text, "audience": "author"}
        case int() | float():
            return blank
        case _:
            return {"text": str(blank), "audience": "person"}
