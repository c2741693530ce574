"""Writes what numbers and dates need of Unicode's CLDR, which is too large to ship whole."""

import pprint
import subprocess
import sys
from collections import defaultdict

from babel import Locale
from babel.core import get_cldr_version, get_global
from babel.localedata import LocaleDataDict, locale_identifiers
from babel.numbers import get_currency_symbol, get_decimal_symbol, get_territory_currencies

from .settings import PROJECT

TABLE = PROJECT / "lembar/pdf/reading/cldr.py"
_LANGUAGES = "ar cs da de en es fi fr hi hu id it ja ko ms nb nl pl pt ro ru sv th tr uk vi zh"
_WRITTEN_LANGUAGES = "de en es fr id nl pt"
"""In which dates are also written out. A month's name there is the same in any sentence."""
_TERRITORIES = (
    "AE AR AU BD BH BR CA CH CL CN CO CZ DE DK DZ EG GB HK HU ID IL IN IQ IS JO JP KE KR KW LK LY "
    "MA MX MY NG NO NZ OM PE PH PK PL PY QA RO RU SA SE SG TH TN TR TW UA US VN ZA"
)
"""Whose currencies are known. Among all the others are words such as ALL, CUP and TOP."""
_HEADING = (
    '"""From CLDR {version}, under the Unicode licence. `make generated` writes this file."""\n'
)


def tables() -> dict[str, object]:
    locales = [
        Locale.parse(it)
        for it in sorted(locale_identifiers())
        if it.partition("_")[0] in _LANGUAGES.split()
    ]
    locales = [it for it in locales if it.script in (None, "Hans", "Hant")]
    habits = {
        "-".join(filter(None, (it.language, it.territory))): (get_decimal_symbol(it), _order(it))
        for it in locales
    }
    signs = _currency_signs(locales)
    fractions = get_global("currency_fractions")
    return {
        "HABITS": {
            tag: it
            for tag, it in habits.items()
            if "-" not in tag or it != habits[tag.partition("-")[0]]
        },
        "MONTHS": {
            language: _months([it for it in locales if it.language == language])
            for language in _LANGUAGES.split()
        },
        "FULL_MONTHS": {it: _in_order(Locale(it).months) for it in _WRITTEN_LANGUAGES.split()},
        "WEEKDAYS": {it: _in_order(Locale(it).days) for it in _WRITTEN_LANGUAGES.split()},
        "CURRENCIES": signs,
        "DECIMALS": {
            code: fractions[code][0]
            for code in sorted(set(signs.values()))
            if fractions.get(code, fractions["DEFAULT"])[0] != 2
        },
    }


def _in_order(names: LocaleDataDict) -> list[str]:
    """From January, or from Monday."""
    return [name for _number, name in sorted(names["format"]["wide"].items())]


def _order(locale: Locale) -> str:
    return "".join(dict.fromkeys(it for it in locale.date_formats["short"].pattern if it in "dMy"))


def _months(locales: list[Locale]) -> list[str]:
    """Each month's names and abbreviations, but for those with a digit or two meanings."""
    names = defaultdict[int, set[str]](set)
    for locale in locales:
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for month, name in locale.months[context][width].items():
                    if not any(map(str.isdigit, name)):
                        names[month].add(name.lower().removeprefix("de ").rstrip("."))

    def is_clear(name: str, month: int) -> bool:
        others = (it for other, some in names.items() if other != month for it in some)
        return len(name) > 3 or not any(it.startswith(name) for it in others)

    return ["|".join(it for it in sorted(names[at]) if is_clear(it, at)) for at in sorted(names)]


def _currency_signs(locales: list[Locale]) -> dict[str, str]:
    """The code for each code and symbol. Of those that share a symbol, English's or the first."""
    signs: dict[str, str] = {}
    for territory in _TERRITORIES.split():
        code = get_territory_currencies(territory)[0]
        signs |= {code: code, get_currency_symbol(code, "en"): code}
        for locale in (it for it in locales if it.territory == territory):
            symbol = get_currency_symbol(code, locale).strip("\u200f").rstrip(".")
            if len(symbol) > 1 or not symbol.isalpha():
                signs.setdefault(symbol, code)
    return dict(sorted(signs.items()))


if __name__ == "__main__":
    lines = [f"{name} = {pprint.pformat(it, width=10_000)}" for name, it in tables().items()]
    text = "\n".join([_HEADING.format(version=get_cldr_version()), *lines])
    TABLE.write_text(text + "\n", "utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", "-q", TABLE], check=True)
