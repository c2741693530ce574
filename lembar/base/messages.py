"""Words for people, kept as a template and its placeholders until the page translates them.

Templates are literals, so they form a closed set. What fills a placeholder decides who may read it:
numbers and `Public` text reach an agent, `UserText` text reaches only the agent that typed it, and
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
class UserText:
    """A piece of an option's value, quoted back to whoever gave it."""

    text: str


Placeholder: TypeAlias = "int | float | str | Public | UserText | Message"

Translations: TypeAlias = Mapping[str, str | list[str]]
"""By English template. What is missing stays English."""

PLURAL_RULE = ""
"""Its key holds a digit for each count under 200: the form that CLDR gives it in that language.

Any greater count goes as 100 and its last two digits do.
"""
CONTEXT_END = "\x04"
"""In a template, as in gettext, it follows a context that tells two senses of a word apart."""

_translations: dict[str, str | list[str]] = {}


def use_translations(translations: Translations) -> None:
    _translations.clear()
    _translations.update(translations)


@dataclass(frozen=True)
class Message:
    template: str
    placeholders: Mapping[str, Placeholder] = field(default_factory=dict, hash=False)
    plural: str | None = None

    def __str__(self) -> str:
        """The English text, with every placeholder filled."""
        return self.said_in({})

    def translated(self) -> str:
        """The text in the page's language, for words that go into a file or are read as input."""
        return self.said_in(_translations)

    def said_in(self, translations: Translations) -> str:
        texts: dict[str, object] = dict(self.placeholders)
        for name, placeholder in self.placeholders.items():
            if isinstance(placeholder, Message):
                texts[name] = placeholder.said_in(translations)
            elif isinstance(placeholder, Public | UserText):
                texts[name] = placeholder.text
        return self._form_in(translations).format_map(texts)

    def _form_in(self, translations: Translations) -> str:
        given = self.placeholders.get("count")
        count, forms = given if isinstance(given, int) else 1, translations.get(self.template)
        if not forms:
            english = self.plural if self.plural and count != 1 else self.template
            return english.rpartition(CONTEXT_END)[2]
        if isinstance(forms, str):
            return forms
        listed_count = min(count, 100 + count % 100)  # See PLURAL_RULE.
        return forms[int(translations[PLURAL_RULE][listed_count])]

    def as_data(self) -> dict[str, Any]:
        placeholders = {
            name: _placeholder_as_data(placeholder)
            for name, placeholder in self.placeholders.items()
        }
        return {"template": self.template, "plural": self.plural, "placeholders": placeholders}


def _(template: LiteralString, /, **placeholders: Placeholder) -> Message:
    return Message(template, placeholders)


def pgettext(context: LiteralString, template: LiteralString, /) -> Message:
    return Message(context + CONTEXT_END + template)


def ngettext(
    singular: LiteralString, plural: LiteralString, count: int, /, **placeholders: Placeholder
) -> Message:
    """A message whose form depends on `count`, which also fills the placeholder `{count}`."""
    return Message(singular, {"count": count, **placeholders}, plural)


def _placeholder_as_data(placeholder: Placeholder) -> object:
    match placeholder:
        case Message():
            return placeholder.as_data()
        case Public(text):
            return {"text": text, "audience": "anyone"}
        case UserText(text):
            return {"text": text, "audience": "author"}
        case int() | float():
            return placeholder
        case _:
            return {"text": str(placeholder), "audience": "person"}
