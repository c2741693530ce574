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


@dataclass(frozen=True)
class Message:
    template: str
    blanks: Mapping[str, Blank] = field(default_factory=dict, hash=False)
    plural: str | None = None

    def __str__(self) -> str:
        """The English text, with every blank filled."""
        template = self.plural if self.plural and self.blanks["count"] != 1 else self.template
        return template.format_map(
            {
                name: blank.text if isinstance(blank, Public | Typed) else blank
                for name, blank in self.blanks.items()
            }
        )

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
