"""What the months and the days of the week are called."""

from functools import cache

from lembar.pdf.reading.search.matcher import fold

_MONTHS = {
    "en": "January February March April May June July August September October November December",
    "id": "Januari Februari Maret April Mei Juni Juli Agustus September Oktober November Desember",
    "de": "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
    "nl": "januari februari maart april mei juni juli augustus september oktober november december",
    "fr": "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "es": "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre "
    "diciembre",
    "pt": "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro "
    "dezembro",
}
_WEEKDAYS = {
    "en": "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "id": "Senin Selasa Rabu Kamis Jumat Sabtu Minggu",
    "de": "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonntag",
    "nl": "maandag dinsdag woensdag donderdag vrijdag zaterdag zondag",
    "fr": "lundi mardi mercredi jeudi vendredi samedi dimanche",
    "es": "lunes martes miércoles jueves viernes sábado domingo",
    "pt": "segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado domingo",
}
MONTHS = {language: names.split() for language, names in _MONTHS.items()}
WEEKDAYS = {language: names.split() for language, names in _WEEKDAYS.items()}
"""From Monday."""
SHORT_NAME = 3
"""The letters of a name that is cut short."""


def month_named(word: str) -> int | None:
    """Counted from 1, by its name or the start of that, in any of the languages."""
    return _months_by_name().get(fold(word))


@cache
def _months_by_name() -> dict[str, int]:
    months: dict[str, set[int]] = {}
    for names in MONTHS.values():
        for number, name in enumerate(map(fold, names), 1):
            for length in range(SHORT_NAME, len(name) + 1):
                months.setdefault(name[:length], set()).add(number)
    return {name: numbers.pop() for name, numbers in months.items() if len(numbers) == 1}
