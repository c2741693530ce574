from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lembar.pdf.operations.comparison.alignment import matching_words
from tests.support import documents, readers
from tests.support.running import run_tool
from tests.support.scans import prose, typed, word_boxes

PAGES = [prose(200, seed) for seed in range(3)]


def compare(folder, *new_pages):
    old, new = typed(folder / "old.pdf", *PAGES), typed(folder / "new.pdf", *new_pages)
    return run_tool("compare_pdf", old, new)


def test_changed_words_are_found_where_they_are(tmp_path):
    result = compare(tmp_path, PAGES[0], [*PAGES[1][:50], "never", *PAGES[1][52:]], PAGES[2])
    (difference,) = result.reports
    assert difference.old.passages == [" ".join(PAGES[1][50:52])]
    assert (difference.new.page, difference.new.passages, difference.areas) == (1, ["never"], [])
    (box,), (left, top, *_rest) = (
        difference.new.boxes,
        dict(word_boxes(tmp_path / "new.pdf", 2))["never"],
    )
    assert (box.left * 595, box.top * 842) == pytest.approx((left, top), abs=4)
    readers.assert_sound(result.path)
    (sheet,) = readers.page_texts(result.path)
    assert "Old: old.pdf, page 2" in sheet
    assert "never" in sheet
    colours = {colour for _count, colour in readers.picture(result.path).getcolors(99_999)}
    assert {(255, 176, 176), (160, 232, 176)} <= colours


def test_text_that_flows_onto_the_next_page_is_no_change(tmp_path):
    pages = ["Whereas", *PAGES[0][:-20]], PAGES[0][-20:] + PAGES[1], PAGES[2]
    (difference,) = compare(tmp_path, *pages).reports
    assert (difference.old.passages, difference.new.passages) == ([], ["Whereas"])


def test_an_added_page_does_not_upset_the_rest(tmp_path):
    (difference,) = compare(tmp_path, PAGES[0], ["Appendix"], *PAGES[1:]).reports
    assert (difference.old, difference.new.page) == (None, 1)


def test_a_change_without_words_is_an_area(tmp_path):
    with documents.editing(new := typed(tmp_path / "new.pdf", *PAGES)) as pdf:
        pdf.pages[2].contents_add(b"1 0 0 rg 119 0 119 421 re f")
    (difference,) = run_tool("compare_pdf", typed(tmp_path / "old.pdf", *PAGES), new).reports
    assert [area.edges for area in difference.areas] == [
        pytest.approx((0.2, 0.5, 0.4, 1), abs=0.01)
    ]


def test_a_changed_form_value_shows_in_the_report(tmp_path):
    forms = (documents.form(tmp_path / f"{value}.pdf", value=value) for value in ("Yes", "No"))
    result = run_tool("compare_pdf", *forms)
    (difference,) = result.reports
    assert (difference.old.passages, difference.new.passages) == (["Yes"], ["No"])
    assert sum(readers.picture(result.path).convert("L").histogram()[:60]) > 500


def test_the_same_twice_says_so_to_the_person_alone(tmp_path):
    result = compare(tmp_path, *PAGES)
    assert (result.reports, result.notices) == ([], [])
    assert readers.page_texts(result.path)[0].startswith("No differences were found")


@given(*[st.lists(st.sampled_from("abcd"), max_size=60)] * 2)
def test_matches_are_equal_words_in_order(old, new):
    matches = matching_words(old, new)
    assert all(old[a] == new[b] for a, b in matches)
    assert all(a < c and b < d for (a, b), (c, d) in pairwise(matches))
    assert matching_words(old, old) == [(at, at) for at in range(len(old))]
