"""A pattern that is taken apart and put together matches as `re` has it."""

import re
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lembar.base.errors import InvalidInput
from lembar.pdf.reading.search.own_pattern import OwnPattern
from lembar.pdf.reading.search.pattern_syntax import parse, unparse

ATOMS = [*"ab0.{}#^ ", "[ab]", "[^]a]", "[(|]", "(?#c)"]
ATOMS += [r"\d", r"\(", r"\141", r"\x62", r"\N{SPACE}", r"\b", r"\1"]
OPENINGS = ["(", "(?:", "(?=", "(?!", "(?>", "(?x:", "(?-x:", "(?i:", "(?(1)"]
COUNTS = ["*", "+?", "{2}", "{,2}", "{1,}", "{}"]
PATTERNS = st.recursive(
    st.sampled_from(ATOMS),
    lambda part: st.one_of(
        st.tuples(part, st.sampled_from(["", "|"]), part),
        st.tuples(st.sampled_from(OPENINGS), part, st.just(")")),
        st.tuples(part, st.sampled_from(COUNTS)),
    ).map("".join),
    max_leaves=8,
)


@settings(max_examples=300)
@given(PATTERNS, st.sampled_from(["", "x"]))
def test_it_matches_as_before(pattern, letters):
    source, text = f"(a?){pattern}", "aab0 Ab{}(#\naa0"
    with warnings.catch_warnings(action="ignore"):
        try:
            expected = re.compile(source, re.VERBOSE if letters else 0)
        except re.error:
            return
        again = re.compile(unparse(parse(source, frozenset(letters))), expected.flags)
    assert [it.regs for it in again.finditer(text)] == [it.regs for it in expected.finditer(text)]


def test_a_possessive_repeat_ends_after_its_last_whole_turn():
    assert list(OwnPattern("x(?:ab?c)*+").spans("xaca xacac")) == [(0, 3), (5, 10)]


@pytest.mark.parametrize("typed", [r"(\w|_|-)+!", "(abc|abd)+!", "(?-i:a+A)+!", r"(\w+\W)+!"])
def test_a_choice_that_the_text_settles_is_taken(typed):
    assert list(OwnPattern(typed).spans("a_" * 40 + "abc" * 40)) == []


@pytest.mark.parametrize(
    "typed", ["(a+A)+!", r"(?a)(é+\W)+!", "(?x)(a+ # c\n)+!", r"([\u0500-\u0510]+[^\x00-\u04ff])+!"]
)
def test_a_flag_or_an_escape_hides_no_runaway(typed):
    with pytest.raises(InvalidInput, match="for ever"):
        OwnPattern(typed)
