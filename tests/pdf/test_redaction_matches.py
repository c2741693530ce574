"""What the matcher gives redaction to cover."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.pdf.reading.search.matcher import Matcher
from tests.support.drawn_pages import Drawing, line
from tests.support.readers import page_texts
from tests.support.running import run_tool


@pytest.mark.parametrize(
    ("term", "text"),
    [
        ("Ann", "annual planning, Anna, Joanna, ANNEX, McCann"),
        ("Ann", "Ann-\nual, Herm-\nann, Ann\x02ual, ann\xadual"),
        ("Ann", "planning@example.org annual.report@example.org"),
        ("Mark", "market, remarks"),
        ("Don", "Don't, don’t"),
        ("of", "oﬀ"),
        ("500", "1500, 12,500, 500.25, 0.500"),
        ("राम", "रामायण"),
        ("דן", "ירדן"),
    ],
)
def test_a_short_term_leaves_longer_words_alone(term, text):
    assert Matcher([term]).scrub(text) == text


@pytest.mark.parametrize(
    ("term", "text", "left"),
    [
        ("Ann", "Ann's (ANN), d’Ann; 'Ann'", "___ (___), ___; '___'"),
        ("Ann", "Ann_CV AnnReport2024 CVAnn ann2024.pdf", "____CV ___ ___ ___.pdf"),
        ("Ann", "Ann-\nMarie", "___-\nMarie"),
        ("Ann", "by A N N L E E today", "by ___ today"),
        ("Ann", "Annさんと", "___さんと"),
        ("Lee", "to ann.lee@example.org or <alee@example.org>", "to ___ or <___>"),
        ("500", "Rp500, 500.00 and 7", "___, ___ and 7"),
        ("1980", "on 12.03.1980.", "on ___."),
        ("4321", "17,4321,5", "___"),
        ("Иван", "с Иваном, диван", "с ___, диван"),
        ("דוד", "לדוד", "___"),
        ("王伟", "请王伟来", "请___来"),
        ("Halloran", "O'Halloran, the Hallorans, jhalloran@example.org.", "___, the ___, ___."),
        ("Halloran", "the Mc-\nhallorans' home", "the ___' home"),
        ("81234567890", "tel 0812 3456 7890.", "tel ___."),
    ],
)
def test_all_of_a_word_that_holds_the_term_goes(term, text, left):
    assert Matcher([term]).scrub(text) == left


@given(st.text("anAN1 .,_-\n", max_size=30), st.sampled_from(["Ann", "Annan", "11"]))
def test_no_match_ends_inside_a_word(text, term):
    for start, end, _sought in Matcher([term]).find(text):
        assert not re.search(r"[^\W_]\Z", text[:start])
        assert not text[end : end + 1].isalnum()


def covered(text, pattern):
    return Matcher([], [pattern]).scrub(text)


NUMBERS = [
    ("phone", "+62 812 3456 7890"),
    ("phone", "+44 20 7946 0958"),
    ("phone", "0812-3456-7890"),
    ("phone", "01 23 45 67 89"),
    ("phone", "(202) 555-0143"),
    ("phone", "555-0143"),
    ("card", "4111 1111 1111 1111"),
    ("card", "5555-5555-5555-4444"),
    ("account", "1234 5678 9012"),
    ("identity", "078-05-1120"),
    ("identity", "AB 12 34 56 C"),
    ("email", "ann_lee.2@mail.example.co.id"),
]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(("pattern", "written"), NUMBERS)
def test_a_pattern_that_wraps_goes_whole(pattern, written, end):
    for gap in re.finditer(r"[ .@_-]", written):
        wrapped = written[: gap.end()].rstrip() + end + written[gap.end() :]
        assert covered(f"account {wrapped} today", pattern) == "account ___ today"


@pytest.mark.parametrize("under", ["2024 was", "1 2 3", "1,200.00", "03/04/2024", "-250.00"])
@pytest.mark.parametrize(("pattern", "written"), NUMBERS)
def test_figures_on_the_next_line_neither_hide_a_pattern_nor_go_with_it(pattern, written, under):
    assert covered(f"account {written}\n{under}", pattern) == f"account ___\n{under}"


@pytest.mark.parametrize(
    ("pattern", "text", "left"),
    [
        ("phone", "ref 012\n0812-3456-7890", "ref 012\n___"),
        ("phone", "on 01 02\n0812-3456-7890", "on 01 02\n___"),
        ("phone", "030 123456\n030 654321", "___\n___"),
        ("card", "no. 41111111111\n11111 ok", "no. ___ ok"),
        ("card", "1\n41111111\n11111111\n2", "1\n41111111\n11111111\n2"),
        ("email", "ann@exampl\ne.org, ann@example\n.org, ann@example.o\nrg", "___, ___, ___"),
        ("email", "ann@example.org-\n5 days", "___-\n5 days"),
        ("email", "ann@example.org1 and", "___ and"),
    ],
)
def test_patterns_at_the_edge_of_a_line(pattern, text, left):
    assert covered(text, pattern) == left


def redacted(tmp_path, content, **options):
    drawing = Drawing(tmp_path / "a.pdf")
    drawing.page(content)
    return page_texts(run_tool("redact_pdf", drawing.save(), **options).path)[0]


def test_a_phone_number_that_wraps_in_a_cell(tmp_path):
    row = line("+62 812") + line("3 May", x=120) + line("Paid", x=220)
    assert redacted(tmp_path, row + line("3456 7890", y=186), patterns=["phone"]) == "3 May Paid"


def test_a_column_of_times_is_no_phone_number(tmp_path):
    times = ["08.00", "09.30", "10.45"]
    rows = (
        line(it, y=200 - 14 * at) + line("Hall", 90, 200 - 14 * at) for at, it in enumerate(times)
    )
    left = redacted(tmp_path, b"".join(rows), terms=["Hall"], patterns=["phone"])
    assert left.split() == times


HYPHENATED = [line("Ted has limi-"), line("ted means", y=186), line("other words", x=200)]


def test_half_of_a_hyphenated_word_in_a_column_is_not_a_name(tmp_path):
    left = redacted(tmp_path, b"".join(HYPHENATED), terms=["Ted"])
    assert ("Ted" in left, "limi" in left, "ted means" in left) == (False, True, True)


def test_a_half_that_is_drawn_apart_takes_its_word_with_it(tmp_path):
    first, second, beside = HYPHENATED
    left = redacted(tmp_path, first + beside + second, terms=["Ted"])
    assert sorted(left.split()) == ["has", "means", "other", "words"]
