"""Finding strings to translate, and using their translations."""

from lembar.base.messages import _, ngettext
from site_src.generator.extraction import source_catalogue, templates_in_script
from site_src.generator.languages import Language

POLISH = Language("pl", {"{count} page": ["{count} strona", "{count} strony", "{count} stron"]})


def test_strings_are_found_in_tsx():
    source = r"""
    const [name] = useState<string>(_("It's \"new\""));
    return <p title={_(
      'Say "hi" ' + "to {name}", { name })}>Don't {ngettext("{count} file", "{count} files", n)}
      {_(tool.title)} {other._("not ours")}</p>;
    """
    assert list(templates_in_script(source)) == [
        'It\'s "new"',
        'Say "hi" to {name}',
        ("{count} file", "{count} files"),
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
