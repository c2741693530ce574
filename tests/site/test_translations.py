"""Every language is complete: each string, with its blanks, and each prose page."""

import re

import pytest

from site_src.generator.extraction import source_catalogue
from site_src.generator.languages import SOURCE_LANGUAGE, site_languages
from site_src.generator.prose import CONTENT, PROSE_ROUTES, prose_file

TRANSLATED = [language for language in site_languages() if language.code != SOURCE_LANGUAGE]
each_language = pytest.mark.parametrize("language", TRANSLATED, ids=lambda it: it.code)


@pytest.fixture(scope="module")
def english():
    """The forms of each string, by its first."""
    forms = (as_forms(entry.id) for entry in source_catalogue() if entry.id)
    return {each[0]: each for each in forms}


def as_forms(text):
    return [text] if isinstance(text, str) else list(text)


def blanks(text):
    return set(re.findall(r"\{[^{}]*\}|%\(\w+\)s", text))


def test_indonesian_is_among_the_languages():
    assert "id" in [language.code for language in TRANSLATED]


@each_language
def test_no_string_is_missing(language, english):
    missing = sorted(english.keys() - language.translations.keys())
    assert missing == [], "Run `make translations`, and fill these in"


@each_language
def test_no_string_is_left_over(language, english):
    assert sorted(language.translations.keys() - english.keys()) == [], "Run `make translations`"


@each_language
def test_translations_keep_their_blanks(language, english):
    for template in english.keys() & language.translations.keys():
        forms = as_forms(language.translations[template])
        expected = blanks("".join(english[template]))
        assert blanks("".join(forms)) == expected, template


@each_language
@pytest.mark.parametrize("name", [prose_file(route) for route in PROSE_ROUTES])
def test_each_prose_page_has_the_sections_and_generated_parts_of_the_english(language, name):
    source, translation = (
        (CONTENT / code / name).read_text("utf-8") for code in (SOURCE_LANGUAGE, language.code)
    )
    assert translation != source
    for skeleton in (r"(?m)^#+ ", r"\{\{.*?\}\}|\{%.*?%\}"):
        assert sorted(re.findall(skeleton, translation)) == sorted(re.findall(skeleton, source))
