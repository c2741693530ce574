"""Finding strings to translate, and using their translations."""

import pytest
from babel import Locale

from lembar.base.messages import PLURAL_RULE, _, ngettext, pgettext
from site_src.generator.extraction import source_catalogue, templates_in_script
from site_src.generator.languages import SiteLanguage, plural_rule

PAGES = ["{count} strona", "{count} strony", "{count} stron"]
POLISH = SiteLanguage(
    "pl", {"{count} page": PAGES, PLURAL_RULE: plural_rule("pl"), "verb\x04Type": "Wpisz"}
)


def test_strings_are_found_in_tsx():
    source = r"""
    const [name] = useState<string>(_("It's \"new\""));
    return <p title={_(
      'Say "hi" ' + "to {name}", { name })}>Don't {ngettext("{count} file", "{count} files", n)}
      {_(tool.title)} {other._("not ours")} {pgettext("verb", "Type")}</p>;
    """
    assert list(templates_in_script(source)) == [
        'It\'s "new"',
        'Say "hi" to {name}',
        ("{count} file", "{count} files"),
        "verb\x04Type",
    ]


def test_strings_come_from_python_templates_and_browser_code():
    suffixes = {
        file.rpartition(".")[2] for entry in source_catalogue() for file, _ in entry.locations
    }
    assert suffixes == {"py", "html", "ts", "tsx"}


def test_plurals_follow_the_language():
    said = [POLISH.say(ngettext("{count} page", "{count} pages", count)) for count in (1, 3, 5)]
    assert said == ["1 strona", "3 strony", "5 stron"]


def test_a_missing_string_stays_english_around_a_translated_one():
    pages = ngettext("{count} page", "{count} pages", 2)
    assert POLISH.say(_("Kept: {pages}", pages=pages)) == "Kept: 2 strony"


@pytest.mark.parametrize("count", [0, 1, 2, 3, 11, 100, 102, 203, 1011, 20_000])
def test_arabic_has_six_forms_as_cldr_gives_them(count):
    forms = ["zero", "one", "two", "few", "many", "other"]
    arabic = SiteLanguage("ar", {"{count} page": forms, PLURAL_RULE: plural_rule("ar")})
    assert arabic.say(ngettext("{count} page", "{count} pages", count)) == Locale("ar").plural_form(
        count
    )


def test_a_context_tells_senses_apart_and_never_shows():
    assert [POLISH.say(pgettext(it, "Type")) for it in ("verb", "noun")] == ["Wpisz", "Type"]
