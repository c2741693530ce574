from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.base.errors import InvalidInput
from lembar.base.messages import _
from lembar.base.page_ranges import ALL_PAGES, PageRanges
from lembar.framework.declaration import query
from lembar.framework.options import Option, Pages, ToolOptions
from lembar.framework.validation import parse_options, read_values
from lembar.pdf.document.document import Document


class Options(ToolOptions):
    degrees: Annotated[Literal[90, 180], Option(_("Turn"))] = 90
    corner: Annotated[Literal["top_left", "top_right"], Option(_("Corner"))] = "top_left"
    copies: Annotated[int, Option(_("Copies"), minimum=1, maximum=5000)] = 1
    size: Annotated[float | None, Option(_("Size"), minimum=0.1)] = None
    border: Annotated[bool, Option(_("Border"))] = False
    words: Annotated[list[str] | None, Option(_("Words"))] = None
    languages: Annotated[list[Literal["eng", "ind"]] | None, Option(_("Languages"))] = None
    text: Annotated[str, Option(_("Text"), maximum=10)] = "x"
    secret: Annotated[str, Option(_("Secret"), access="person")] = ""
    pages: Pages = ALL_PAGES


@query
def example(document: Document, options: Options):
    return options


@pytest.mark.parametrize(
    ("name", "sent", "expected"),
    [
        ("degrees", "180", 180),
        ("degrees", 180.0, 180),
        ("degrees", "180°", 180),
        ("degrees", None, 90),
        ("corner", "Top Right", "top_right"),
        ("copies", " 12 ", 12),
        ("size", "1,5", 1.5),
        ("size", "0,125", 0.125),
        ("size", "", None),
        ("border", "True", True),
        ("border", 0, False),
        ("words", '["a", "b, c"]', ["a", "b, c"]),
        ("words", "Smith, John", ["Smith, John"]),
        ("words", [2026], ["2026"]),
        ("languages", "eng+IND", ["eng", "ind"]),
        ("text", 7, "7"),
        ("text", "", ""),
        ("pages", 3, PageRanges("3")),
        ("pages", [1, "3-4"], PageRanges("1, 3-4")),
        ("pages", "", PageRanges("")),
    ],
)
def test_what_models_and_people_send_is_understood(name, sent, expected):
    assert getattr(parse_options(example, {name: sent}), name) == expected


@pytest.mark.parametrize(
    ("name", "sent", "allowed"),
    [
        ("degrees", 45, "one of 90, 180"),
        ("copies", 0, "from 1 to 5000"),
        ("copies", 1.5, "whole number"),
        ("copies", "1.000", "whole number"),
        ("copies", True, "whole number"),
        ("size", "1,000", "Type 1000 or 1"),
        ("size", "1.250", "Type 1250 or 1.25"),
        ("size", "2 MB", "a number"),
        ("copies", "50%", "whole number"),
        ("size", "nan", "a number"),
        ("border", "maybe", "true or false"),
        ("languages", ["klingon"], "eng, ind"),
        ("text", "x" * 11, "at most 10"),
        ("pages", {"from": 1}, "text"),
    ],
)
def test_a_wrong_value_names_its_option_and_what_is_allowed(name, sent, allowed):
    with pytest.raises(InvalidInput, match=allowed) as raised:
        parse_options(example, {name: sent})
    assert raised.value.option == name


def test_a_range_that_fails_only_against_the_document_still_names_its_option():
    with pytest.raises(InvalidInput) as raised:
        parse_options(example, {"pages": "9"}).pages.indices(3)
    assert raised.value.option == "pages"


def test_an_unknown_option_lists_the_known_ones():
    with pytest.raises(InvalidInput, match=r"“angel”.*degrees, corner"):
        parse_options(example, {"angel": 90})


def test_an_agent_cannot_set_what_is_the_persons_own():
    assert read_values(example, {"secret": "s"}) == {"secret": "s"}
    with pytest.raises(InvalidInput, match="no option “secret”"):
        read_values(example, {"secret": "s"}, by_agent=True)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)


@given(st.dictionaries(st.sampled_from(Options.__struct_fields__), JSON, max_size=2))
def test_any_json_is_read_or_called_invalid(sent):
    try:
        options = parse_options(example, sent)
    except InvalidInput:
        return
    assert options.degrees in (90, 180)
    assert 1 <= options.copies <= 5000
