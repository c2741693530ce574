"""What the tools that change or cut pages take for the words that were named."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.pdf.operations.editing.replacer import Replacer, TextReplacement
from lembar.pdf.reading.search.named import NamedMatcher
from lembar.pdf.reading.search.word_edges import SHIFT


def named(term):
    return NamedMatcher([term])


def replacer(term):
    return Replacer([TextReplacement(term, "x")], whole_words=True)


def found(matcher, text):
    return [text[start:end] for start, end, _sought in matcher.find(text)]


@pytest.mark.parametrize("matcher", [named, replacer])
@pytest.mark.parametrize(
    ("term", "printed"),
    [
        ("-500", "−500"),
        ("500-", "500-"),
        ("10-12", "10–12"),
        ("10-12", "10-\n12"),
        ("10-12", "10\xad12"),
        ("1 March", "1\nMarch"),
        ("1  March", "1\xa0March"),
        ("1st", f"1{SHIFT}st"),
        ("m²", f"m{SHIFT}2"),
        ("termination", "termi-\nnation"),
        ("termination", "termi\xadnation"),
        ("well-known", "well-\nknown"),
        ("office", "Oﬃce"),
        ("Jose", "JOSÉ"),
        ("José", "Jose\u0301"),
        ("Müller", "M¨uller"),
        ("O'Neil", "O’Neil"),
        ("Name:", "Name :"),
        ("paid", "P A I D"),
        ("example.org/help", "example.org/\nhelp"),
        ("秘密", "秘\n密"),
        ("2024年", "2024 年"),
        ("שלום עולם", "שָׁלוֹם עולם"),
    ],
)
def test_the_words_are_found_however_they_are_set(matcher, term, printed):
    assert found(matcher(term), f"so {printed}, then") == [printed]


@pytest.mark.parametrize("matcher", [named, replacer])
@pytest.mark.parametrize(
    ("term", "printed"),
    [
        ("-500", "500, 200-500, - 500, -5000, -500.25"),
        ("500", "-500, −$500, 1500, 12,500, 500.25, .500, 5 00, 50-0, 500kg"),
        ("2024", f"20-24, 20 24, 20\n24, 20-\n24, 202{SHIFT}4"),
        ("10-12", "1012, 10 12, 10 - 12"),
        ("10 12", "1012, 10-12"),
        ("1", f"1{SHIFT}st, 1.2"),
        ("Page 1", "Page 10, Page1, Homepage 1"),
        ("resign", "re-sign, re sign, re\nsign, resigned"),
        ("re-sign", "resign, re sign"),
        ("paid", "unpaid, un-paid, un-\npaid, U N P A I D, is_paid, paid_on"),
        ("Don", "Don't"),
        ("Neil", "O'Neil"),
        ("ABC", "A B C"),
        ("of", "oﬀ"),
        ("か", "が"),
        ("第1", "第10"),
        ("가방", "아버지가 방에"),
        ("רב", "בר"),
    ],
)
def test_look_alikes_are_left(matcher, term, printed):
    assert found(matcher(term), printed) == []


@pytest.mark.parametrize(
    ("term", "printed"),
    [
        ("US", "us"),
        ("Will", "will"),
        ("résumé", "resume"),
        ("bán", "bàn"),
        ("Smith", "Smith-Jones"),
        ("acme", "info@acme.com"),
        ("1001", "INV-1001"),
        ("24", "20–24"),
        ("Page 1", "Page 1/3"),
        ("30", "10:30"),
        ("500", "12 500"),
        ("500", "+500"),
        ("m2", "m²"),
    ],
)
def test_what_chooses_a_page_is_not_enough_to_be_replaced(term, printed):
    assert (len(found(named(term), printed)), found(replacer(term), printed)) == (1, [])


@pytest.mark.parametrize("text", ["Acme's", "(Acme)", "Acme—and", "Acme¹", "Acme/Zen", "__Acme__"])
def test_punctuation_ends_a_word(text):
    assert found(replacer("Acme"), text) == ["Acme"]


FIGURES = st.text("012 -.,", min_size=1, max_size=12)


@given(FIGURES, FIGURES)
def test_figures_that_are_found_are_those_that_were_typed(term, text):
    for figures in found(replacer(term), text):
        assert figures.split() == term.split()
