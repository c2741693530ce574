from datetime import date, datetime
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from lembar.office.cell_values import Ambiguity, ValueConventions, values_of
from lembar.office.values.printed import FormattedValue
from lembar.pdf.reading import cldr
from site_src.generator.locale_table import tables

NUMBER, DATE, TEXT = Ambiguity.NUMBER, Ambiguity.DATE, None
GERMAN = "Die Summe ist nicht mit der Rechnung für den Artikel und dem Preis zu verwechseln"
ENGLISH = "The parts that are listed for this year were sent from the works with a note"
MARCH_4, APRIL_3 = datetime(2026, 3, 4), datetime(2026, 4, 3)


def read(rows, prose="", **hints):
    convention = ValueConventions.of((it for row in rows for it in row), [prose], **hints)
    return [list(map(bare, row)) for row in values_of(rows, convention)]


def bare(value):
    if not isinstance(value, FormattedValue):
        return value
    return float(value.value) if isinstance(value.value, Decimal) else value.value


def column(heading, cells, **hints):
    return [row[1] for row in read([["", heading], *(["x", it] for it in cells)], **hints)[1:]]


@pytest.mark.parametrize(
    ("heading", "cells", "values"),
    [
        ("", ["Rp 12.500", "Rp150,000", "Rp. 7.500,-"], [12500, 150000, 7500]),
        ("", ["Rp 12.500", "11.5%"], [12500, 0.115]),
        ("(IDR)", ["12.500", "1.250"], [12500, 1250]),
        ("(Rp miliar)", ["12.500", "1.250"], [NUMBER, NUMBER]),
        ("", ["¥1,250", "1.250 ₫"], [1250, 1250]),
        ("Price", ["1.250 €", "EUR 2.400"], [1250, 2400]),
        ("", ["1,799 €", "0,899 €"], [1.799, 0.899]),
        ("Preis", ["1,799 €", "1,659 €"], [NUMBER, NUMBER]),
        ("", ["$1,250"], [1250]),
        ("", ["$3.499", "$3.299"], [NUMBER, NUMBER]),
        ("", ["$12.500", "$900"], [12500, 900]),
        ("", ["KWD 12.500", "KWD 1.250"], [12.5, 1.25]),
        ("", ["1.250", "0.400"], [1.25, 0.4]),
        ("", ["1.250", "1.250.000"], [1250, 1250000]),
        ("", ["1.250", "980"], [1250, 980]),
        ("", ["1.250", "2.375"], [NUMBER, NUMBER]),
        ("Weight", ["1.250", "2.375"], [NUMBER, NUMBER]),
        ("Weight", ["1.000", "2.500", "12"], [NUMBER, NUMBER, 12]),
        ("Amount", ["12.500", "350.000"], [12500, 350000]),
        ("Quantity", ["1,250", "2,375"], [1250, 2375]),
        ("Menge", ["1.250", "2.375"], [1250, 2375]),
        ("Cantidad", ["1.250", "2.375"], [NUMBER, NUMBER]),
        ("", ["12,34,567.50", "₹1,00,000", "1,2,345"], [1234567.5, 100000, TEXT]),
        ("", ["1’234.50", "CHF 12'000.–", "Fr. 5.50"], [1234.5, 12000, 5.5]),
        ("", ["1 234,50", "1\u202f234\xa0567", "12 34 567"], [1234.5, 1234567, TEXT]),
        ("", ["12,5 %", "%7,5", "−3 %"], [0.125, 0.075, -0.03]),
        ("", ["١٬٢٣٤٫٥٠", "١٢٪", "۱۲۳", "١٫٢٥٠", "250¹"], [1234.5, 0.12, 123, 1.25, TEXT]),
        ("", ["430.00 DB", "12.50 Cr", "7.00DR", "9.00"], [-430, 12.5, -7, 9]),
        ("", ["5.00-", "(6.00)", "($7.00)", "$(8.00)", "-$9.00"], [-5, -6, -7, -8, -9]),
        ("", ["12,50 S", "7,00 H"], [-12.5, 7]),
        ("", ["12.5 C", "50 K", "3 dB", "65+", "(5", "-5 CR"], [TEXT] * 6),
        ("", ["12.50", "80.00 CR"], [12.5, NUMBER]),
        ("", ["12.50 CR", "0.00"], [12.5, 0]),
        ("", ["(2019)", "(300)"], [NUMBER, -300]),
        ("", ["007", "120"], [TEXT, TEXT]),
        ("", ["4111111111111111", "12", "+62 812 345 678"], [TEXT] * 3),
        ("Rp", ["12500000000", "1234567890123456"], [12500000000, TEXT]),
        ("Phone", ["555 123 456"], [TEXT]),
        ("Customer no.", ["12.345.678"], [TEXT]),
        ("No. of shares", ["12.345.678"], [12345678]),
        ("", ["192.168.100.200", "10.0.0.1"], [TEXT, TEXT]),
        ("", ["01.03", "13.03"], [TEXT, TEXT]),
        ("", ["1,2", "1,234.50", "0.25", "0.75"], [NUMBER, 1234.5, 0.25, 0.75]),
    ],
    ids=str,
)
def test_a_column_of_numbers(heading, cells, values):
    assert column(heading, cells) == values


@pytest.mark.parametrize(
    ("hints", "values"),
    [
        ({"tag": "de-DE"}, [1250, 2.375]),
        ({"tag": "de-CH"}, [1.25, 2375]),
        ({"tag": "es-MX"}, [1.25, 2375]),
        ({"tag": "x-none"}, [NUMBER, NUMBER]),
        ({"prose": ENGLISH}, [1.25, 2375]),
        ({"prose": GERMAN, "tag": "en-US"}, [1250, 2.375]),
        ({"prose": f"{ENGLISH}: 1.234,50 in all."}, [1250, 2.375]),
        ({"prose": "3.2 or 10.30"}, [NUMBER, NUMBER]),
    ],
    ids=str,
)
def test_the_rest_of_the_document_settles_what_a_column_does_not(hints, values):
    assert [column("", [it], **hints)[0] for it in ("1.250", "2,375")] == values


def test_round_thousands_are_no_decimals_for_the_language_alone():
    assert column("Jumlah", ["12,000", "75,500"], tag="id") == [NUMBER, NUMBER]


def test_where_years_come_first_a_short_one_is_not_guessed():
    assert column("日期", ["25/12/20", "99/12/20"]) == [DATE, datetime(1999, 12, 20)]


def test_each_column_has_its_own_habit():
    rows = [["a", "b"], ["1.250", "1.250"], ["0.5", "1.000.000"]]
    assert read(rows)[1:] == [[1.25, 1250], [0.5, 1000000]]


def test_numbered_sections_stay_text_and_are_no_decimals():
    rows = [["", "Jumlah"], ["1.1", "12.500"], ["1.2", "3.250"], ["2.1", "1.750"]]
    assert read(rows)[1:] == [[TEXT, 12500], [TEXT, 3250], [TEXT, 1750]]


def test_brackets_round_column_numbers_and_errors_are_no_minus():
    estimate, error = ["Age", "0.52", "0.61"], ["", "(0.02)", "(0.03)"]
    rows = [["", "(1)", "(2)"], estimate, error, estimate, error]
    assert [row[1] for row in read(rows)] == [TEXT, 0.52, TEXT, 0.52, TEXT]
    assert read([["", "a", "b"], ["Loss", "(5)", "(6)"], ["", "(5)", "(6)"]])[2] == [TEXT, -5, -6]


@pytest.mark.parametrize(
    "text",
    [
        *("4 March 2026", "4th Mar. 2026", "March 4, 2026", "04-MAR-26", "04MAR2026", "2026-03-04"),
        *("4. März 2026", "4 Mrz 2026", "4 mars 2026", "4 mrt 2026", "4 de marzo de 2026"),
        *("4 Maret 2026", "4 de MARCO de 2026", "٤ مارس ٢٠٢٦", "2026年3月4日", "4.3.2026"),
    ],
)
def test_a_date_in_any_language(text):
    assert column("", [text]) == [MARCH_4]


@pytest.mark.parametrize(
    "text",
    ["3 Novels 2019", "10 Marketing 2020", "10 Decks 20", "4 jui 2026", "31/02/2026", "1.2.10"],
)
def test_what_only_looks_like_a_date_stays_text(text):
    assert column("", [text]) == [TEXT]


def test_a_foreign_abbreviation_among_words_is_no_month():
    assert column("Description", ["3 set 2019", "Spoons", "Forks"]) == [TEXT] * 3


@pytest.mark.parametrize(
    ("heading", "others", "hints", "value"),
    [
        ("Date", [], {}, DATE),
        ("Date", ["13/04/2026"], {}, APRIL_3),
        ("Date", ["04/13/2026"], {"tag": "de"}, MARCH_4),
        ("Date", ["04/13/2026", "13/04/2026"], {"tag": "de"}, DATE),
        ("Date (MM/DD/YYYY)", [], {}, MARCH_4),
        ("Tanggal", [], {"tag": "en-US"}, APRIL_3),
        ("Date", [], {"prose": "Until 30/04/2026."}, APRIL_3),
        ("Date", [], {"tag": "en-GB"}, APRIL_3),
        ("Date", [], {"tag": "en-US"}, DATE),
        ("Date", [], {"tag": "en-US", "is_on_us_paper": True}, MARCH_4),
    ],
    ids=str,
)
def test_the_order_of_day_and_month(heading, others, hints, value):
    assert column(heading, ["03/04/2026", *others], **hints)[0] == value


def test_a_sort_code_is_no_date():
    assert column("", ["20-12-14", "40-47-84"]) == [TEXT, TEXT]


LOCALES = st.sampled_from(["en_US", "en_IN", "de_DE", "de_CH", "fr_FR", "id_ID", "pt_BR", "nl_NL"])


@given(
    st.lists(st.decimals(-(10**9), 10**9, places=2), min_size=1, max_size=4),
    st.sampled_from(["EUR", "USD", "IDR", "JPY"]),
    LOCALES,
)
def test_money_comes_back_as_it_was_or_as_text(amounts, currency, locale):
    cells = [format_currency(it, currency, locale=locale) for it in amounts]
    for amount, value in zip(amounts, column("", cells), strict=True):
        assert value in (TEXT, NUMBER) or value == pytest.approx(float(amount), abs=0.51)


@given(
    st.dates(date(1950, 1, 1), date(2100, 1, 1)),
    st.sampled_from(["en", "de", "fr", "nl", "it", "es", "pt", "id", "ar", "ar_JO"]),
    st.sampled_from(["d MMM y", "d MMMM y"]),
)
def test_every_month_is_known(day, locale, pattern):
    assert column("", [format_date(day, pattern, locale)])[0].date() == day


def test_the_table_of_locales_is_up_to_date():
    assert {name: getattr(cldr, name) for name in tables()} == tables(), "run `make generated`"
