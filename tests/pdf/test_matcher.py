from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.base.errors import InvalidInput
from lembar.pdf.reading.search.matcher import Matcher
from lembar.pdf.reading.search.own_pattern import OwnPattern


def found(text, terms=(), patterns=()):
    return [text[start:end] for start, end, _ in Matcher(terms, patterns).find(text)]


@pytest.mark.parametrize(
    ("term", "written"),
    [
        ("secret", "SeCrEt"),
        ("office", "oﬃce"),
        ("strasse", "Straße"),
        ("José", "JOSE\u0301"),
        ("Muller", "M¨uller"),
        ("secret", "sec-\r\nret"),
        ("secret", "sec\xadret"),
        ("secret", "S E C R E T"),
        ("Mary Jane", "Mary\nJane"),
        ("Mary Jane", "Mary–Jane"),
        ("Mary-Jane", "MaryJane"),
        ("O'Neil", "O’Neil"),
        ("a.b (c)*", "a.b (c)*"),
        ("秘密", "秘\n密"),
        ("שלום עולם", "םלוע םולש"),
    ],
)
def test_a_term_is_found_however_it_is_set(term, written):
    assert found(f"so {written}, then", [term]) == [written]


def test_a_term_is_not_found_across_unrelated_words():
    assert found("to me, hall oranges", ["Tom", "Halloran"]) == []


def test_terms_with_no_letters_find_nothing():
    assert not Matcher([" ", "-", ""], [])


@pytest.mark.parametrize(
    ("pattern", "written"),
    [
        ("email", "first.o'last+tag@mail.example.co.id"),
        ("email", "someone@long-\nname.example"),
        ("phone", "+62 812-3456-7890"),
        ("phone", "+44 (0)20 7946 0958"),
        ("phone", "(202) 555–0143"),
        ("phone", "1-800-555-0199"),
        ("phone", "202.555.0143"),
        ("phone", "081234567890"),
        ("phone", "01 23 45 67 89"),
        ("phone", "030/1234567"),
        ("card", "4111 1111 1111 1111"),
        ("card", "5555-5555-\n5555-4444"),
        ("card", "3782 822463 10005"),
        ("card", "4012888888881881"),
    ],
)
def test_patterns(pattern, written):
    assert found(f"At {written}. Next", patterns=[pattern]) == [written]


@pytest.mark.parametrize(
    "written",
    [
        "2024-01-31 and 01.02.2024 10:30",
        "06/01/2015 07/01/2015",
        "1998-2004 (2004) 123 456",
        "1,234,567,890.12 and 3.1415926535",
        "2000 1992 1995 1999",
        "4111 1111 1111 1112",
        "5 @ 3.50",
    ],
)
def test_dates_and_sums_are_not_personal_data(written):
    assert found(written, patterns=["email", "phone", "card"]) == []


@given(st.text("abAB -\nßﬁé", max_size=20), st.text("abAB -", min_size=1, max_size=4))
def test_a_term_as_typed_never_survives_scrubbing(text, term):
    matcher = Matcher([term], [])
    assert not matcher or f", {term}," not in matcher.scrub(f"{text}, {term}, {text}")


@pytest.mark.parametrize(
    ("pattern", "label", "written"),
    [
        ("iban", "", "DE89 3704 0044 0532 0130 00"),
        ("iban", "IBAN", "GB82WEST12345698765432"),
        ("iban", "", "FR14 2004 1010 0505\n0001 3M02 606"),
        ("iban", "", "BE68 5390 0754 7034"),
        ("account", "Account number:", "12345678"),
        ("account", "A/C No.", "012-345678-9"),
        ("account", "No. Rekening\n", "123 456 7890"),
        ("account", "Kontonummer", "0532013000"),
        ("account", "Sort code", "20-00-00"),
        ("account", "Acct #", "****4321"),
        ("identity", "", "078-05-1120"),
        ("identity", "", "AB 12 34 56 C"),
        ("identity", "", "3171014508900003"),
        ("identity", "Passport no", "X1234567"),
        ("identity", "Employee ID:", "EMP-00123"),
    ],
)
def test_identifiers(pattern, label, written):
    assert found(f"At {label} {written} BANK, next", patterns=[pattern]) == [written]


@pytest.mark.parametrize(
    "written",
    [
        "DE89 3704 0044 0532 0130 01",
        "Account 2023-2024, account 12500.00 and account 31/12/2024",
        "Account balance 1234567 and 12345678",
        "Accounting 101 23456",
        "a valid 1234567",
    ],
)
def test_other_figures_are_no_identifiers(written):
    assert found(written, patterns=["iban", "account", "identity"]) == []


def test_an_amount_after_an_account_number_stays():
    assert found("Account 12345678 250.00 1,200", patterns=["account"]) == ["12345678"]


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("emp-#####", "EMP-00123"),
        (r"case \d+/\d\d", "Case\n17/24"),
        (r"(\d[ -]?){5,8}\d", "12 34-567"),
        (r"\w+@\w+(\.\w+)+", "a@b.example"),
        (r"(Mr|Mrs|Ms)\.? [a-z]+", "Mrs. Tan"),
        (r"(?<=so )x.*z", "x y z"),
    ],
)
def test_a_pattern_of_the_persons_own(typed, written):
    text = f"so {written}, then"
    hits = Matcher([], own=OwnPattern(typed)).find(text)
    assert [text[start:end] for start, end, _ in hits] == [written]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("(ab", "typing mistake"),
        ("*a", "typing mistake"),
        ("(?<=a+)b", "typing mistake"),
        ("a{99999999999}", "typing mistake"),
        (r"\d*", "nothing at all"),
        ("(a+)+b", "for ever"),
        (r"(\w+\s?)+$", "for ever"),
        ("(a|aa)+b", "for ever"),
        ("(я|[а-яё]я)+!", "for ever"),
        (".*.*.*x", "for ever"),
        ("a?" * 30 + "a" * 30, "for ever"),
        ("(?=(a+)+b)a", "for ever"),
    ],
)
def test_a_faulty_pattern_is_explained(typed, said):
    with pytest.raises(InvalidInput, match=said):
        OwnPattern(typed)


@given(st.text("ab().*+?|[]^$\\d{}2,#", max_size=14))
def test_any_pattern_is_explained_or_runs_to_its_end(typed):
    with suppress(InvalidInput):
        assert all(start < end for start, end in OwnPattern(typed).spans("a" * 60 + "!"))
