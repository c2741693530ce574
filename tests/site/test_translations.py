"""Indonesian is complete. The others may lack strings and pages, but break none."""

import re

import pytest

from lembar.base.messages import PLURAL_RULE
from site_src.generator.extraction import source_catalogue
from site_src.generator.languages import SOURCE_LANGUAGE, plural_rule, site_languages, template_of
from site_src.generator.prose import CONTENT, PROSE_ROUTES, prose_file

TRANSLATED = [language for language in site_languages() if language.code != SOURCE_LANGUAGE]
each_language = pytest.mark.parametrize("language", TRANSLATED, ids=lambda it: it.code)


@pytest.fixture(scope="module")
def english():
    """The forms of each string, by its first."""
    return {template_of(entry): as_forms(entry.id) for entry in source_catalogue() if entry.id}


def as_forms(text):
    return [text] if isinstance(text, str) else list(text)


def blanks(text):
    return set(re.findall(r"\{[^{}]*\}|%\(\w+\)s", text))


def test_indonesian_lacks_nothing(english):
    (language,) = (it for it in TRANSLATED if it.code == "id")
    assert all((CONTENT / "id" / prose_file(route)).exists() for route in PROSE_ROUTES)
    missing = sorted(english.keys() - language.translations.keys())
    assert missing == [], "Run `make translations`, and fill these in"


@each_language
def test_no_string_is_left_over(language, english):
    assert language.translations.keys() - english.keys() == {PLURAL_RULE}, "Run `make translations`"


@each_language
def test_translations_keep_their_blanks(language, english):
    for template in english.keys() & language.translations.keys():
        forms = as_forms(language.translations[template])
        expected = blanks("".join(english[template]))
        assert blanks("".join(forms)) == expected, template
        if len(english[template]) > 1:
            assert len(forms) == len(set(plural_rule(language.code))), template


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
