"""The site's languages: English, and one for each catalogue in `locales/`."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from gettext import c2py

from babel import Locale
from babel.messages.catalog import Catalog
from babel.messages.catalog import Message as Entry
from babel.messages.pofile import read_po
from babel.plural import to_gettext

from lembar.base.messages import CONTEXT_END, PLURAL_RULE, Message, Translations

from .branding import PRODUCT_NAME
from .packs import Pack
from .settings import SOURCES, BuildError

LOCALES = SOURCES / "locales"
SOURCE_LANGUAGE = "en"
_PLURAL_CATEGORIES = ("zero", "one", "two", "few", "many", "other")
_COUNTS_IN_RULE = 200


@dataclass(frozen=True)
class SiteLanguage:
    code: str
    translations: Translations = field(default_factory=dict, repr=False)

    @property
    def name(self) -> str:
        name = Locale.parse(self.code, sep="-").get_display_name() or self.code
        return name[:1].upper() + name[1:]

    @property
    def direction(self) -> str:
        return Locale.parse(self.code, sep="-").text_direction

    @property
    def prefix(self) -> str:
        return "" if self.code == SOURCE_LANGUAGE else f"{self.code}/"

    def gettext(self, template: str) -> str:
        """With its blanks as they are."""
        found = self.translations.get(template, template)
        return found if isinstance(found, str) else found[-1]

    def say(self, message: Message) -> str:
        return message.said_in(self.translations)


def read_catalogue(code: str) -> Catalog:
    """An empty one, for a language that has none yet."""
    path = LOCALES / f"{code}.po"
    if path.exists():
        with path.open("rb") as file:
            return read_po(file)
    catalogue = Catalog(
        code.replace("-", "_"),
        header_comment="# `make translations` keeps this list current.",
        project=PRODUCT_NAME,
        version="1",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=" ",
        revision_date=datetime.now(UTC),
        fuzzy=False,
    )
    catalogue.mime_headers = [("Plural-Forms", _plural_forms(code))]
    return catalogue


def _plural_forms(code: str) -> str:
    """A form for each CLDR category that `PLURAL_RULE` can choose.

    Babel's own header would also ask for one that is never shown: Spanish's for whole millions.
    """
    cldr = Locale.parse(code, sep="-").plural_form
    used = set(map(cldr, range(_COUNTS_IN_RULE)))
    *tested, _rest = (it for it in _PLURAL_CATEGORIES if it in used)
    return to_gettext({it: cldr.rules[it] for it in tested})


def plural_rule(code: str) -> str:
    """See `PLURAL_RULE`. The catalogue's header says which of its forms a count takes."""
    form_of = c2py(read_catalogue(code).plural_expr)
    return "".join(str(form_of(count)) for count in range(_COUNTS_IN_RULE))


def site_languages(wanted: tuple[str, ...] = (), name: str = PRODUCT_NAME) -> list[SiteLanguage]:
    """English comes first, wanted or not: the others fall back on it."""
    codes = sorted(path.stem for path in LOCALES.glob("*.po"))
    known = {code.lower(): code for code in (SOURCE_LANGUAGE, *codes)}
    chosen = {known.get(it.lower().replace("_", "-")) for it in wanted}
    if None in chosen:
        raise BuildError(f"--languages takes some of {', '.join(known.values())}.")
    english = dict(_renamed_english(name))
    return [SiteLanguage(SOURCE_LANGUAGE, english)] + [
        SiteLanguage(code, {**english, **dict(_read(code, name)), PLURAL_RULE: plural_rule(code)})
        for code in codes
        if code in chosen or not wanted
    ]


def template_of(entry: Entry) -> str:
    first = entry.id if isinstance(entry.id, str) else entry.id[0]
    return f"{entry.context}{CONTEXT_END}{first}" if entry.context else first


def _read(code: str, name: str) -> Iterator[tuple[str, str | list[str]]]:
    entries = [entry for entry in read_catalogue(code) if entry.id and not entry.fuzzy]
    for entry in entries:
        template = template_of(entry)
        if isinstance(entry.string, str) and entry.string:
            # Elsewhere, the name is just the Indonesian for a sheet.
            is_named = PRODUCT_NAME in template
            yield template, entry.string.replace(PRODUCT_NAME, name) if is_named else entry.string
        elif entry.string and all(entry.string):
            yield template, list(entry.string)


def _renamed_english(name: str) -> Iterator[tuple[str, str]]:
    from .extraction import source_catalogue  # It imports this module.

    for template in map(template_of, source_catalogue()) if name != PRODUCT_NAME else ():
        if PRODUCT_NAME in template:
            yield template, template.replace(PRODUCT_NAME, name)


def locales_pack(languages: list[SiteLanguage]) -> Pack:
    files = {
        f"{language.code}.json": json.dumps(
            language.translations, ensure_ascii=False, sort_keys=True, separators=(",", ":")
        ).encode()
        for language in languages
        if language.prefix
    }
    return Pack(files)
