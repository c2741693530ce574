import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.pdf.operations.redaction.matcher import Matcher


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


def test_a_term_is_found_inside_a_word_but_not_across_unrelated_words():
    assert found("Atoms, to me, pho-\ntometer", ["Tom"]) == ["tom", "tom"]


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
    assert not matcher or term not in matcher.scrub(text + term + text)
