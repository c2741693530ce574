"""Every language has every string and plural form. Indonesian has the prose pages too."""

import re

import pytest
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from lembar.base.messages import PLURAL_RULE, ngettext
from site_src.generator import extraction, languages
from site_src.generator.extraction import source_catalogue, update_catalogues
from site_src.generator.languages import (
    SOURCE_LANGUAGE,
    plural_rule,
    read_catalogue,
    site_languages,
    template_of,
)
from site_src.generator.prose import CONTENT, PROSE_ROUTES, prose_file

TRANSLATED = [language for language in site_languages() if language.code != SOURCE_LANGUAGE]
each_language = pytest.mark.parametrize("language", TRANSLATED, ids=lambda it: it.code)

COUNTS = (0, 1, 2, 3, 11, 100, 1_000_000)
PAGE = ("{count} page", "{count} pages")
PAGES_SAID = {
    "ar": "0 صفحة|صفحة واحدة|صفحتان|3 صفحات|11 صفحة|100 صفحة|1000000 صفحة",
    "es": "0 páginas|1 página|2 páginas|3 páginas|11 páginas|100 páginas|1000000 páginas",
    "id": "|".join(f"{count} halaman" for count in COUNTS),
    "pt-BR": "0 página|1 página|2 páginas|3 páginas|11 páginas|100 páginas|1000000 páginas",
    "zh-Hans": "|".join(f"{count} 页" for count in COUNTS),
}


@pytest.fixture(scope="module")
def english():
    """The forms of each string, by its first."""
    return {template_of(entry): as_forms(entry.id) for entry in source_catalogue() if entry.id}


def as_forms(text):
    return [text] if isinstance(text, str) else list(text)


def blanks(text):
    return set(re.findall(r"\{[^{}]*\}|%\(\w+\)s", text))


def pages_said(language):
    return [language.say(ngettext(*PAGE, count)) for count in COUNTS]


def test_indonesian_has_every_prose_page():
    assert all((CONTENT / "id" / prose_file(route)).exists() for route in PROSE_ROUTES)


@each_language
def test_no_string_or_plural_form_is_missing(language, english):
    """An entry that is fuzzy, or has an empty form, is not among the translations."""
    missing = sorted(english.keys() - language.translations.keys())
    assert missing == [], "Run `make translations`, and fill these in"


@each_language
def test_counts_take_the_right_form(language):
    assert pages_said(language) == PAGES_SAID[language.code].split("|")


@pytest.fixture
def locales(tmp_path, monkeypatch):
    """An empty folder of catalogues, for a source that has one string."""
    source = Catalog()
    source.add(PAGE)
    monkeypatch.setattr(extraction, "source_catalogue", lambda: source)
    for module in (extraction, languages):
        monkeypatch.setattr(module, "LOCALES", tmp_path)
    return tmp_path


def said_after_an_update(catalogue, path):
    with path.open("wb") as file:
        write_po(file, catalogue)
    update_catalogues([])
    return " ".join(pages_said(site_languages()[-1]))


@pytest.mark.parametrize(
    ("code", "forms", "expected"),
    [
        ("es", "one other", "other one other other other other other"),
        ("pt-BR", "one other", "one one other other other other other"),
        ("fr", "one other", "one one other other other other other"),
        ("ru", "one few many", "many one few few many many many"),
        ("pl", "one few many", "many one few few many many many"),
        ("ar", "zero one two few many other", "zero one two few many other other"),
        ("ja", "other", "other other other other other other other"),
    ],
)
def test_a_new_language_is_asked_for_just_the_forms_that_it_shows(locales, code, forms, expected):
    update_catalogues([code])
    catalogue = read_catalogue(code)
    assert catalogue[PAGE].string == ("",) * len(forms.split())
    catalogue[PAGE].string = tuple(forms.split())
    assert said_after_an_update(catalogue, locales / f"{code}.po") == expected


def test_a_catalogue_made_elsewhere_is_read_by_its_own_header(locales):
    catalogue = Catalog("fr", fuzzy=False)
    header = "nplurals=3; plural=n < 2 ? 0 : n % 1000000 == 0 ? 1 : 2;"
    catalogue.mime_headers = [("Plural-Forms", header)]
    catalogue.add(PAGE, ("one", "millions", "other"))
    said = said_after_an_update(catalogue, locales / "fr.po")
    assert said == "one one other other other other other"


@each_language
def test_no_string_is_left_over(language, english):
    assert language.translations.keys() - english.keys() == {PLURAL_RULE}, "Run `make translations`"


@each_language
def test_translations_keep_their_blanks(language, english):
    form_count = len(set(plural_rule(language.code)))
    for template in english.keys() & language.translations.keys():
        forms = as_forms(language.translations[template])
        expected = blanks("".join(english[template]))
        assert blanks("".join(forms)) == expected, template
        if len(english[template]) > 1:
            assert len(forms) == form_count, template


@pytest.mark.parametrize(
    "page",
    [page for it in TRANSLATED for page in sorted((CONTENT / it.code).glob("*.md"))],
    ids=lambda it: f"{it.parent.name}/{it.name}",
)
def test_each_prose_page_has_the_sections_and_generated_parts_of_the_english(page):
    source, translation = (
        (it / page.name).read_text("utf-8") for it in (CONTENT / "en", page.parent)
    )
    assert translation != source
    for skeleton in (r"(?m)^#+ ", r"\{\{.*?\}\}|\{%.*?%\}"):
        assert sorted(re.findall(skeleton, translation)) == sorted(re.findall(skeleton, source))
