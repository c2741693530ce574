"""The site's languages: English, and one for each catalogue in `locales/`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from gettext import c2py

from babel import Locale
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po

from lembar.base.messages import Message

from .packs import Pack
from .settings import SOURCES

LOCALES = SOURCES / "locales"
SOURCE_LANGUAGE = "en"


@dataclass(frozen=True)
class Language:
    code: str
    translations: Mapping[str, str | list[str]] = field(default_factory=dict, repr=False)
    """By English template. What is missing stays English."""

    @property
    def name(self) -> str:
        name = Locale.parse(self.code, sep="-").get_display_name() or self.code
        return name[:1].upper() + name[1:]

    @property
    def prefix(self) -> str:
        return "" if self.code == SOURCE_LANGUAGE else f"{self.code}/"

    def gettext(self, template: str) -> str:
        found = self.translations.get(template, template)
        return found if isinstance(found, str) else found[0]

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        if isinstance(forms := self.translations.get(singular), list):
            return forms[c2py(get_plural(self.code.replace("-", "_")).plural_expr)(count)]
        return singular if count == 1 else plural

    def template_of(self, message: Message) -> str:
        count = message.placeholders.get("count")
        if message.plural and isinstance(count, int):
            return self.ngettext(message.template, message.plural, count)
        return self.gettext(message.template)

    def say(self, message: Message) -> str:
        placeholders = {
            name: self.say(placeholder) if isinstance(placeholder, Message) else placeholder
            for name, placeholder in message.placeholders.items()
        }
        return str(Message(self.template_of(message), placeholders))


def site_languages() -> list[Language]:
    languages = [Language(SOURCE_LANGUAGE)]
    for path in sorted(LOCALES.glob("*.po")):
        with path.open("rb") as file:
            entries = [entry for entry in read_po(file) if entry.id and not entry.fuzzy]
        translations: dict[str, str | list[str]] = {}
        for entry in entries:
            if isinstance(entry.id, str) and entry.string:
                translations[entry.id] = str(entry.string)
            elif entry.string and all(entry.string):
                translations[entry.id[0]] = list(entry.string)
        languages.append(Language(path.stem, translations))
    return languages


def locales_pack(languages: list[Language]) -> Pack:
    files = {
        f"{language.code}.json": json.dumps(
            language.translations, ensure_ascii=False, sort_keys=True, separators=(",", ":")
        ).encode()
        for language in languages
        if language.prefix
    }
    return Pack(files, core=True)
