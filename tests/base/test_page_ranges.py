import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.base.errors import InvalidInput, LembarError, TooLarge
from lembar.base.messages import use_translations
from lembar.base.page_ranges import PageOrder, PageRanges, describe_pages


def pages(typed, page_count=9):
    return [index + 1 for index in PageRanges(typed).indices(page_count)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("1-3, 7", [1, 2, 3, 7]),
        ("1 3 5", [1, 3, 5]),
        ("1;3", [1, 3]),
        ("7-", [7, 8, 9]),
        ("-3", [1, 2, 3]),
        ("8-, -2", [8, 9, 1, 2]),
        ("2 – 4", [2, 3, 4]),
        ("2—4", [2, 3, 4]),
        ("2..4", [2, 3, 4]),
        ("2 TO 4", [2, 3, 4]),
        ("2to4", [2, 3, 4]),
        ("3-1", [3, 2, 1]),
        ("Last", [9]),
        ("last-8", [9, 8]),
        ("7-End", [7, 8, 9]),
        ("odd", [1, 3, 5, 7, 9]),
        ("Even pages", [2, 4, 6, 8]),
        ("ALL", list(range(1, 10))),
        ("1 last", [1, 9]),
        ("even odd", [2, 4, 6, 8, 1, 3, 5, 7, 9]),
        ("1, 1, 2", [1, 1, 2]),
        ("pages 1 and 3.", [1, 3]),
        ("p. 2 to page 4", [2, 3, 4]),
        ("p2-p3", [2, 3]),
        (" 1,,2, ", [1, 2]),
        ("１－３，５", [1, 2, 3, 5]),
        ("٢-٣", [2, 3]),
        ("1\u00a0-\u200e2\n4\t06", [1, 2, 4, 6]),
        ('["1-2", 4]', [1, 2, 4]),
    ],
)
def test_pages_as_people_type_them(typed, expected):
    assert pages(typed) == expected


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("abc", "“abc”"),
        ("1, 2x, 3", "“2x”"),
        ("1, x2", "“x2”"),
        ("1-2-3", "“1-2-3”"),
        ("1.5", "“1.5”"),
        ("-", "“-”"),
        ("odd-3", "“odd-3”"),
        ("last 3", "“last 3”"),
        ("1-9 odd", "“1-9 odd”"),
        ("blank", "“blank”"),
        ("0", "page 0"),
        ("3-12", "page 12"),
        ("9" * 5000, "page 999"),
        ("", "No page"),
    ],
    ids=lambda value: value[:12],
)
def test_a_mistake_names_the_bad_part_and_the_page_count(typed, named):
    with pytest.raises(InvalidInput) as raised:
        pages(typed)
    assert named in str(raised.value)
    assert "9 pages" in str(raised.value)


def test_a_choice_that_matches_no_page_is_no_success():
    with pytest.raises(InvalidInput, match="No page is chosen"):
        pages("even", 1)


def test_each_range_is_a_group():
    assert PageRanges("1-2, 5 7-").groups(8) == [[0, 1], [4], [6, 7]]


def test_an_order_may_have_blank_pages():
    assert PageOrder("3, 1, 1, Blank, 3-").slots(4) == [2, 0, 0, None, 2, 3]


def test_repeats_cannot_pass_the_page_limit():
    with pytest.raises(TooLarge):
        pages("all " * 100, 2000)


def test_the_words_of_the_pages_language_work_beside_english():
    use_translations({"odd, odds": "ganjil", "to, through, thru, until": "sampai, s/d"})
    try:
        assert pages("Ganjil, 2 s/d 3, last", 4) == [1, 3, 2, 3, 4]
    finally:
        use_translations({})


@given(st.sets(st.integers(0, 19), min_size=1))
def test_described_pages_read_back_as_themselves(indices):
    assert PageRanges(describe_pages(indices).text).indices(20) == sorted(indices)


@given(st.text() | st.text("0123456789-–,;. lastodevn"), st.integers(1, 30))
def test_any_text_gives_pages_of_the_document_or_a_problem(typed, page_count):
    try:
        indices = PageRanges(typed).indices(page_count)
    except LembarError:
        return
    assert indices
    assert set(indices) <= set(range(page_count))
